package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// advance is Advance after Combat, into one hex that the enemy has left.
type advance struct {
	Party   combatants `json:"party"`
	Into    []hex      `json:"into"`
	Ordered *bool      `json:"ordered,omitempty"`
}

// able returns, for each hex that is open to them, the units that could enter it.
func (t advance) able(f field) map[hex]pieces {
	able := map[hex]pieces{}
	g := f.obstaclesFor(t.Party.Seat)
	for _, h := range t.Into {
		units := f.named(t.Party.Units).where(func(p piece) bool {
			from := f.cell(p.hex())
			return p.ashore() && g.open(f.cell(h)) && f.cost(p.mechanized, from, *from.edge(h)) > 0
		})
		if units != nil {
			able[h] = units.strongestFirst()
		}
	}
	return able
}

// most returns the advance of as many of the strongest units as the hex holds.
func (t advance) most(f field, h hex) occupy {
	units := t.able(f)[h]
	return occupy{Units: units[:min(len(units), f.room(t.Party.Seat, h))].ids(), Hex: h}
}

func (t advance) Run(c ctx) {
	f := c.State().field()
	switch able := t.able(f); {
	case len(able) == 0:
	case t.Ordered == nil:
		c.Ask(ask{Seat: t.Party.Seat, Question: askAdvance{Advance: t}})
	case *t.Ordered:
		c.Then(t.most(f, rules.Keys(able)[0]))
	}
}

type askAdvance struct {
	Advance advance `json:"advance"`
}

func (q askAdvance) Form(v view) rules.Form {
	f := v.form("advance", fmt.Sprintf("You have won the combat at %s. Do you advance?", q.Advance.Party.Hex))
	able := q.Advance.able(v.field)
	for _, h := range rules.Keys(able) {
		f.Choices = append(f.Choices, fmt.Sprintf("To %s, up to %d of: %s.", h, v.room(v.seat, h), able[h]))
		f.Examples = []string{fmt.Sprintf("ADVANCE %s to %s", able[h][0].name, h)}
	}
	f.Default = pass
	f.Facts["attacking"] = boolInt(slices.Contains(q.Advance.Into, q.Advance.Party.Hex))
	return f
}

func (q askAdvance) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	able := q.Advance.able(v.field)
	h := hex(o.Word("hex"))
	declines := o.Has("none") && (h == "" || able[h] != nil)
	if o.Verb == "pass" || declines {
		return nil, problems
	}
	if h == "" && len(able) == 1 {
		h = rules.Keys(able)[0]
	}
	units, refusal := pick(able[h], o.Words("unit"), "the units that can advance there")
	switch {
	case able[h] == nil:
		refusal = fmt.Sprintf("Name the hex to advance to, one of: %s.", prose.Spell(rules.Keys(able)))
	case !o.Has("unit"):
		return []task{q.Advance.most(v.field, h)}, problems
	case len(units) > v.room(v.seat, h):
		refusal = fmt.Sprintf("%s holds %s. Advance fewer.", h, prose.Count(v.room(v.seat, h), "unit"))
	}
	if refusal != "" {
		problems = append(problems, o.Refuse("%s", refusal))
	}
	return []task{occupy{Units: units.ids(), Hex: h}}, problems
}

// occupy carries an advance out.
type occupy struct {
	Units []unitID `json:"units"`
	Hex   hex      `json:"hex"`
}

func (t occupy) Run(c ctx) {
	units := c.State().field().named(t.Units)
	for _, from := range units.hexes() {
		c.Emit(arrowDrawn{Seat: units[0].owner, Kind: report.Move, Path: []hex{from, t.Hex}})
	}
	changeUnits(c, units, func(now *status) { now.At = t.Hex })
	c.Announce(line("%s advances to %s with %s.", c.State().name(units[0].owner), t.Hex, units))
	identifyFacilities(c)
}
