package tabletop

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file carries out the orders that may be sent at any time. The same code checks a mail,
// in a rehearsal on the sender's view, and then plays it.

// A stage is where an order is carried out: the game, or a rehearsal.
type stage interface {
	State() *state
	Emit(rules.Event[state])
	Announce(report.Line)
	AnnounceResults(report.Line, ...rules.Result[state]) string
	Tell(seat, report.Line)
	Roll(who seat, sides int, purpose string) int
	Draw(n int) int
	Playing() []seat
}

// A rehearsal changes only its own state, tells nobody, and rolls nothing.
type rehearsal struct {
	state *state
	dice  int // how many it was asked for
	// gambled is set once the seat has lost a card at random, after which its hand is not known.
	gambled bool
}

func (r *rehearsal) State() *state             { return r.state }
func (r *rehearsal) Emit(e rules.Event[state]) { e.Apply(r.state) }
func (r *rehearsal) Playing() []seat           { return without(r.state.Seats, r.state.Out...) }

func (*rehearsal) Announce(report.Line)                                       {}
func (*rehearsal) AnnounceResults(report.Line, ...rules.Result[state]) string { return "" }
func (*rehearsal) Tell(seat, report.Line)                                     {}
func (*rehearsal) Draw(int) int                                               { return 1 }

func (r *rehearsal) Roll(seat, int, string) int {
	r.dice++
	return 1
}

// An act is one order. The cards that it names are found when its mail is checked,
// so that none drawn in between can be taken for them.
type act struct {
	Seat  seat      `json:"seat"`
	Order string    `json:"order"` // in normal form
	Cards []located `json:"cards,omitempty"`
}

const mostDiceInMail = 500

func planActs(v view, list []orders.Order) (tasks []task, problems []orders.Problem) {
	r := &rehearsal{state: v.state}
	for _, o := range list {
		cards, refusal := r.try(v.seat, o)
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
		if o.Common {
			tasks = append(tasks, act{Seat: v.seat, Order: o.Text, Cards: cards})
		}
	}
	if len(rules.WithVerb(list, "winner")) > 0 {
		tasks = append(tasks, endGame{}) // last, so that the rest of the mail is on the record too
	}
	return tasks, problems
}

// try rehearses an order on top of those before it, and returns the cards that it names.
func (r *rehearsal) try(who seat, o orders.Order) (cards []located, refusal string) {
	if o.Has("card") && r.gambled {
		return nil, "After a discard at random, it is not known what you hold. " +
			"Put this order above that one, or in your next mail."
	}
	cards, refusal = view{state: r.state, seat: who}.find(o)
	if refusal != "" {
		return nil, refusal
	}
	if !o.Common {
		return cards, "" // it answers a round that this mail calls, and does nothing yet
	}
	r.turnOver(who, o)
	refusal = actor{stage: r, seat: who, cards: cards}.do(o)
	r.gambled = r.gambled || o.Verb == "discard" && o.Has("random")
	if refusal == "" && o.Verb == "roll" && r.dice > mostDiceInMail {
		refusal = fmt.Sprintf("A mail may roll %d dice. Send the rest in another.", mostDiceInMail)
	}
	return cards, refusal
}

// turnOver hides the cards from which an order picks at random, even if the seat knows them all.
// Otherwise a later order could name the one that the rehearsal happened to pick.
func (r *rehearsal) turnOver(who seat, o orders.Order) {
	switch o.Verb {
	case "deal":
		for _, to := range dealtSeats(o, r.Playing()) {
			name, _ := r.state.deckFor(to, o.Word("name"))
			clear(r.state.Decks[name][stock])
		}
	case "draw", "peek":
		name, _ := r.state.deckFor(who, o.Word("name"))
		clear(r.state.Decks[name][stock])
	case "take":
		for _, d := range r.state.Decks {
			clear(d[handOf(seat(o.Word("seat")))])
		}
	}
}

func (t act) Run(c ctx) {
	o := grammar().Parse(t.Order)[0]
	refusal := "A card that it names is no longer there."
	if c.State().holdsAll(t.Cards) {
		refusal = actor{stage: c, seat: t.Seat, cards: t.Cards}.do(o)
	}
	if refusal != "" {
		c.Announce(prose.Line("An order of %s can no longer be carried out, and is skipped.", t.Seat))
		c.Tell(t.Seat, report.Line{Text: refusal + " The order was:", Quote: orders.Display(t.Order)})
	}
}

// An actor carries out one order of a seat. Each of its rules returns a refusal before it changes anything.
type actor struct {
	stage
	seat  seat
	cards []located // those that the order names
}

var rulesByVerb = map[string]func(actor, orders.Order) (refusal string){
	"say":       actor.say,
	"turn":      actor.beginTurn,
	"seal":      actor.callRound,
	"winner":    actor.vote,
	"counter":   actor.count,
	"attached":  actor.file,
	"roll":      actor.roll,
	"die":       actor.makeDie,
	"table":     actor.writeTable,
	"deck":      actor.makeDeck,
	"draw":      actor.draw,
	"deal":      actor.deal,
	"peek":      actor.peek,
	"add":       actor.addDeck,
	"reshuffle": actor.reshuffle,
	"play":      actor.play,
	"leave":     actor.leave,
	"discard":   actor.discard,
	"remove":    actor.remove,
	"give":      actor.give,
	"show":      actor.show,
	"retrieve":  actor.retrieve,
	"return":    actor.putBack,
	"take":      actor.take,
}

func (a actor) do(o orders.Order) (refusal string) {
	if refusal := whyNotSeats(o, a.Playing()); refusal != "" {
		return refusal
	}
	return rulesByVerb[o.Verb](a, o)
}

// line returns narration whose subject is the seat.
func (a actor) line(format string, args ...any) report.Line {
	return prose.Line("%s %s", title(a.seat), fmt.Sprintf(format, args...))
}

func (a actor) announce(format string, args ...any) { a.Announce(a.line(format, args...)) }

// title writes a seat's name at the start of a sentence.
func title(who seat) string { return report.SeatName(string(who)) }

// seatsOf returns the seats that an order names, each once.
func seatsOf(o orders.Order) (named []seat) {
	for _, word := range o.Words("seat") {
		if !slices.Contains(named, seat(word)) {
			named = append(named, seat(word))
		}
	}
	return named
}

func whyNotSeats(o orders.Order, playing []seat) string {
	if strangers := without(seatsOf(o), playing...); len(strangers) > 0 {
		return fmt.Sprintf("No seat %s is in the game. Choose from: %s.", strangers[0], prose.Spell(playing))
	}
	return ""
}

func without(seats []seat, leftOut ...seat) []seat {
	return rules.Where(seats, func(who seat) bool { return !slices.Contains(leftOut, who) })
}

// withLabel ends a line's sentence, with a player's label below it if there is one.
func withLabel(line report.Line, label string) report.Line {
	if label == "" {
		line.Text += "."
		return line
	}
	line.Text += ", for:"
	line.Quote = label
	return line
}

// choicesOr lists the names that there are, or says how to make one.
func choicesOr[T any](named map[string]T, advice string) string {
	if len(named) == 0 {
		return advice
	}
	return "Choose from: " + prose.Spell(rules.Keys(named)) + "."
}
