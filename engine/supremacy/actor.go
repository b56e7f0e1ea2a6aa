package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A recorder takes what a rule does: the game's own context, or a rehearsal.
type recorder interface {
	Emit(event)
	AnnounceResults(report.Line, ...result) (ref string)
}

// An actor is a seat carrying out its orders.
type actor struct {
	*world
	recorder
	seat seat
	// exact refuses an order for more units than there are. Without it, those that
	// have survived the turn so far go instead.
	exact bool
}

func acting(c ctx, who seat) actor { return actor{world: &c.State().world, recorder: c, seat: who} }

// as returns the actor for another seat in the same game.
func (a actor) as(who seat) actor {
	a.seat = who
	return a
}

// A refusal is why an order cannot be carried out. A rule that returns one has
// changed nothing.
type refusal struct {
	cause  string
	remedy string // left out once it is too late to follow
	// unsure marks what another seat's orders may yet put right, so the mail is accepted.
	unsure bool
}

func refuse(format string, a ...any) *refusal {
	return &refusal{cause: prose.Capital(fmt.Sprintf(format, a...))}
}

func (r *refusal) advise(format string, a ...any) *refusal {
	r.remedy = fmt.Sprintf(format, a...)
	return r
}

func (r *refusal) problem(o orders.Order) orders.Problem {
	if r.unsure {
		return o.Query("%s %s", r.cause, r.remedy)
	}
	return o.Refuse("%s %s", r.cause, r.remedy)
}

// say announces a line. Players with a board of their own are also told what the
// changed territories now hold.
func (a actor) say(l report.Line, changed ...place) {
	var results []result
	if !a.config.mapped() {
		for _, p := range changed {
			now := territoryHolds{At: p, Territory: a.Territories[p]}
			l.Map = append(l.Map, fmt.Sprintf("%s: %s", now.At, now.Territory.describe()))
			results = append(results, now)
		}
	}
	a.AnnounceResults(l, results...)
}

// territoryHolds is an instruction for the players' own board: what a territory now holds.
type territoryHolds struct {
	At        place     `json:"at"`
	Territory territory `json:"territory"`
}

// resting marks a line if any of the keys that it rests on holds a house value.
func (w *world) resting(l report.Line, keys ...string) report.Line {
	l.House = w.config.house(keys...)
	return l
}

func (a actor) stock() stock { return a.Powers[a.seat].Stock }

// pay takes the cost from the seat, if it has all of it.
func (a actor) pay(cost stock) *refusal {
	if a.stock().covers(cost) {
		a.Emit(stockChanged{Seat: a.seat, By: cost.times(-1)})
		return nil
	}
	short := refuse("That costs %s, and by then you are short of %s.", cost, cost.minus(cost.within(a.stock())))
	switch {
	case !a.config.mapped():
		return short.advise("Order less, or DECLARE what you have.")
	case a.config.Market.Buy > 0:
		return short.advise("Order less, or BUY or SELL supplies.")
	default:
		return short.advise("Order less.")
	}
}

// remove takes units off the board. Cargo is lost with the air units that carried
// it, and nobody keeps an empty sea or an empty warlord's land.
func (a actor) remove(at place, lost force) {
	if lost.size() == 0 {
		return
	}
	a.Emit(forceChanged{At: at, By: lost.times(-1)})
	t := a.Territories[at]
	if lost[laden] > 0 {
		a.Emit(cargoChanged{At: at, By: a.config.stow(t.Cargo, t.Force[laden]).minus(t.Cargo)})
	}
	if t.Force.size() == 0 && (t.Sea || t.Owner == warlord) {
		a.Emit(ownerChanged{At: at, Owner: nobody})
	}
}

// add puts units in a territory, which becomes the seat's.
func (a actor) add(at place, units force) {
	if a.Territories[at].Owner != a.seat {
		a.Emit(ownerChanged{At: at, Owner: a.seat})
	}
	a.Emit(forceChanged{At: at, By: units})
}

func (a actor) transfer(units force, from, to place) {
	a.remove(from, units)
	a.add(to, units)
}

// find checks a territory's name. On the players' own board, any name will do.
func (w *world) find(word string) (place, *refusal) {
	if _, known := w.Territories[place(word)]; known || !w.config.mapped() {
		return place(word), nil
	}
	return "", refuse("The map has no %s.", place(word)).advise("%s", suggest(word, w.places(), "Your report lists the territories."))
}

// held finds a territory that is the seat's own.
func (a actor) held(word string) (place, *refusal) {
	p, no := a.find(word)
	if no != nil || a.Territories[p].Owner == a.seat {
		return p, no
	}
	otherwise := "Name one of yours: " + prose.Join(a.holdings(a.seat)) + "."
	if !a.config.mapped() {
		otherwise = "If you do on your board, DECLARE what is there."
	}
	return "", refuse("You do not hold %s.", p).advise("%s", suggest(word, a.holdings(a.seat), otherwise))
}

// suggest offers the name that a word may be a slip for, or else the other advice.
func suggest(word string, places []place, otherwise string) string {
	var names []string
	for _, p := range places {
		if string(p) != word {
			names = append(names, string(p))
		}
	}
	if meant, ok := orders.Nearest(word, names); ok {
		return fmt.Sprintf("Did you mean %s?", place(meant))
	}
	return otherwise
}

// detach returns the units that an order lists or, if it lists none, all in the territory.
func (a actor) detach(o orders.Order, from place) (force, *refusal) {
	if !o.Has("unit") {
		return a.muster(a.Territories[from].Force, from)
	}
	wanted := force{}
	for _, item := range o.Each("unit") {
		u := unit(item.Word("unit"))
		wanted[u] += item.Int("n", a.Territories[from].Force[u])
	}
	return a.muster(wanted, from)
}

// muster returns the wanted units, if the territory has them.
func (a actor) muster(wanted force, from place) (force, *refusal) {
	present := a.Territories[from].Force
	units := wanted.within(present)
	if present.size() == 0 {
		return nil, refuse("By then %s has no units left.", from).advise(
			"Name another territory, or send fewer away in your other orders.")
	}
	if units.size() == 0 || a.exact && !present.covers(wanted) {
		return nil, refuse("By then %s holds %s.", from, present).advise("Name some of those, and no more.")
	}
	return units, nil
}

// checkAirRoom holds a seat or a warlord to its twenty pieces.
func (w *world) checkAirRoom(who seat, at place, n int) *refusal {
	if room := w.airRoom(who, at); n > room {
		return refuse("%s has pieces left for only %s.", name(who), air.count(room)).advise("Order no more than that.")
	}
	return nil
}
