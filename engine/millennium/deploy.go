package millennium

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// arrival returns how a power's land units stand when it joins.
func (c *config) arrival(name powerName) map[unitID]status {
	units := map[unitID]status{}
	for _, u := range c.roster {
		switch {
		case u.Power != name:
		case u.At == "":
			units[u.id] = status{Off: pool}
		default:
			units[u.id] = status{At: u.At, Seen: u.Type == fleetBranch}
		}
	}
	return units
}

// shuffleUnits lets the units of each group trade starting hexes by hidden draws,
// so that reading the scenario does not tell where each one is.
func shuffleUnits(c ctx) {
	groups := map[string]pieces{}
	for _, p := range c.State().field().pieces.where(piece.ashore) {
		groups[p.Shuffle] = append(groups[p.Shuffle], p)
	}
	delete(groups, "")
	for _, name := range rules.Keys(groups) {
		left := slices.Clone(groups[name])
		for _, p := range groups[name] {
			i := c.Draw(len(left)) - 1
			alter(c, pieces{p}, func(now *status) { now.At = left[i].hex() })
			left = slices.Delete(left, i, i+1)
		}
	}
}

// land puts an ally's units on the field. One whose hex is taken waits in the pool.
func (f *field) land(name powerName) (landed pieces) {
	arrival := f.config.arrival(name)
	for _, p := range f.named(rules.Keys(arrival)) {
		p.status = arrival[p.id]
		if p.ashore() && !f.vacancy(p.owner, p.hex()) {
			p.status = status{Off: pool}
		} else if p.fleet() && p.hex() != "" {
			p.At = f.anchorage(p.owner, p.hex())
		}
		p.Seen = p.hex() != ""
		f.put(p)
		landed = append(landed, p)
	}
	return landed
}

// vacancy reports whether one more of a side's units can be placed in a hex.
func (f field) vacancy(who seat, h hex) bool {
	return f.cell(h).terrain != sea && !f.Hexes[h].Contaminated && f.stack(f.enemy(who), h) == nil && f.room(who, h) > 0
}

// depots returns where a side's reinforcements can be placed: a house rule.
func (f field) depots(who seat) (hexes []hex) {
	for _, h := range rules.Keys(f.config.Map.Places) {
		if at := f.cell(h); at.country == who && (at.Kind == city || at.Port) && f.operational(who, at) && f.vacancy(who, h) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// addUnit buys a named unit for Sortie's map, or says why not.
func (b *basket) addUnit(o orders.Order) (refusal string) {
	replacement := o.Verb == "replace"
	from := pool
	what := "your reinforcements"
	if replacement {
		from = lost
		what = "your eliminated units"
	}
	if !b.mapped() {
		return "On your own map, name the kind of unit, as in: BUY 1 mechanized-division"
	}
	picked, refusal := pick(b.pieces.where(func(p piece) bool { return p.owner == b.seat && p.Off == from }), o.Words("unit"), what)
	if refusal != "" {
		return refusal
	}
	p := picked[0]
	h := hex(o.Word("hex"))
	switch depots := b.depots(b.seat); {
	case p.fleet() && (b.offMap(h) != "" || b.cell(h).terrain != sea || b.fleets(b.enemy(b.seat), h, 0) != nil):
		return "Name the open sea hex where the fleet arrives, after the word at."
	case !p.fleet() && !slices.Contains(depots, h):
		return fmt.Sprintf("After the word at, name an operational city or port of yours that has room: %s.",
			prose.OrNone(prose.Spell(depots)))
	}
	if p.Type == hqBranch && !replacement {
		b.FromHQs += b.config.Powers[p.Power].DefensePerHQ
	}
	p.status = status{At: h, Seen: true}
	b.put(p)
	b.Placed = append(slices.Clip(b.Placed), march{Unit: p.id, To: h})
	b.Land = append(slices.Clip(b.Land), fmt.Sprintf("%s at %s", p.name, h))
	return b.charge(p.ware(), p.nato, replacement, 1)
}

// unitOffers describes the land units that the seat could buy.
func (v view) unitOffers() (choices []string) {
	for _, from := range []place{pool, lost} {
		var parts []string
		for _, p := range v.pieces.where(func(p piece) bool { return p.owner == v.seat && p.Off == from }) {
			if price, ok := v.price(p.ware(), p.nato, from == lost); ok {
				parts = append(parts, fmt.Sprintf("%s (%d-%d) for %g", p.name, p.Strength, p.Move, price))
			}
		}
		if depots := v.depots(v.seat); parts != nil && depots != nil {
			verb := map[place]string{pool: "BUY", lost: "REPLACE"}[from]
			choices = append(choices, fmt.Sprintf("%s a unit at one of %s: %s.", verb, prose.Spell(depots), prose.Spell(parts)))
		}
	}
	return choices
}

// returnFleets brings back a side's fleets that are due, where they were last.
func returnFleets(c ctx, who seat) {
	s := c.State()
	for _, f := range s.Sides[who].Fleets {
		if f.Returns == s.Turn {
			alter(c, s.field().named([]unitID{f.Unit}), func(now *status) {
				*now = status{
					At:   s.field().anchorage(who, f.Hex),
					Seen: true,
				}
			})
			l := newPassage("A fleet of %s returns, at no cost.", s.name(who))
			l.instruct(c, placeFleet{Seat: who})
			l.announce(c)
		}
	}
}

// anchorage returns the nearest sea hex to h that no enemy fleet has taken.
func (f field) anchorage(who seat, h hex) hex {
	best := h
	least := math.MaxInt
	for _, at := range f.config.atlas.cells {
		if at.terrain == sea && at.hex.Distance(h) < least && f.fleets(f.enemy(who), at.hex, 0) == nil {
			best = at.hex
			least = at.hex.Distance(h)
		}
	}
	return best
}

// partisans returns the paramilitary units that a side has yet to place.
func (f field) partisans(who seat) pieces {
	return f.pieces.where(func(p piece) bool { return p.owner == who && p.Off != "" && p.Type == paramilitary })
}

// havens returns the hexes where guerrillas can rise: cities, then towns, then the rest.
func (f field) havens(who seat) (hexes []hex) {
	for _, kind := range []terrain{city, town, ""} {
		for _, at := range f.config.atlas.cells {
			if at.Kind == kind && at.country == who && f.vacancy(who, at.hex) {
				hexes = append(hexes, at.hex)
			}
		}
	}
	return hexes
}

func raiseGuerrillas(c ctx, who seat, die int, l *passage) {
	f := c.State().field()
	l.instruct(c, placeGuerrillas{Seat: who, N: die})
	if !f.mapped() {
		return
	}
	if n := min(die, len(f.partisans(who)), len(f.havens(who))); n > 0 {
		c.Ask(ask{Seat: who, Question: askGuerrillas{N: n}})
	} else {
		l.Text += " It has none to place."
	}
}

type askGuerrillas struct {
	N int `json:"n"`
}

func (q askGuerrillas) Form(v view) rules.Form {
	f := v.form("guerrillas", fmt.Sprintf("Place up to %s, at no cost.", prose.Count(q.N, "paramilitary unit")))
	f.Choices = []string{"Name a hex for each, in your own country and free of the enemy."}
	f.Default = []string{"place " + prose.Spell(v.havens(v.seat)[:q.N])}
	f.Examples = []string{orders.Display(f.Default[0])}
	return f
}

func (q askGuerrillas) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := sole(list)
	t := rise{Seat: v.seat}
	for _, word := range o.Words("hex")[:min(q.N, len(o.Words("hex")))] {
		if h := hex(word); !slices.Contains(v.havens(v.seat), h) {
			problems = append(problems, o.Refuse(
				"%s is not a hex of your country with room and no enemy. Choose another.",
				h))
		} else {
			p := v.partisans(v.seat)[0]
			p.status = status{At: h}
			v.put(p)
			t.Placed = append(t.Placed, march{Unit: p.id, To: h})
		}
	}
	return []task{t}, problems
}

func (q askGuerrillas) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

type rise struct {
	Seat   seat    `json:"seat"`
	Placed []march `json:"placed"`
}

func (t rise) Run(c ctx) {
	var parts []string
	for _, m := range t.Placed {
		parts = append(parts, fmt.Sprintf("%s at %s", enter(c, m), m.To))
	}
	c.Announce(line("%s places guerrillas: %s.", c.State().name(t.Seat), prose.OrNone(prose.Spell(parts))))
}

// enter brings a unit onto the map, face up.
func enter(c ctx, m march) pieces {
	unit := c.State().field().named([]unitID{m.Unit})
	alter(c, unit, func(now *status) { *now = status{At: m.To, Seen: true} })
	return unit
}
