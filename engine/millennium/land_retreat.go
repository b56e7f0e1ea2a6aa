package millennium

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// retreat follows the charts' Retreats.
type retreat struct {
	Party combatants `json:"party"`
	Hexes int        `json:"hexes"`
}

// ends returns the hexes where a unit's retreat can end, and for each whether every way
// there enters an enemy Zone of Control. That each hex is further from the combat is a house
// rule, so it gives way where it would cost the unit.
func (t retreat) ends(g *obstacles, p piece) map[hex]bool {
	away := t.routes(g, p, func(from, to hex) bool { return to.Distance(t.Party.Hex) > from.Distance(t.Party.Hex) })
	survives := func(throughZOC bool) bool { return !throughZOC || !p.Disrupted }
	if g.config.retreatsOnlyAway || slices.ContainsFunc(slices.Collect(maps.Values(away)), survives) {
		return away
	}
	return t.routes(g, p, func(_, to hex) bool { return to != p.hex() })
}

// routes is [retreat.ends] for the ways whose every step is allowed.
func (t retreat) routes(g *obstacles, p piece, allowed func(from, to hex) bool) map[hex]bool {
	ends := map[hex]bool{p.hex(): false}
	for i := range t.Hexes {
		next := map[hex]bool{}
		for h, throughZOC := range ends {
			from := g.cell(h)
			for _, e := range from.edges {
				passable := g.open(e.to) && g.cost(p.mechanized, from, e) > 0
				fliesOver := p.airmobile && i < t.Hexes-1
				if !allowed(h, e.to.hex) || !passable && !fliesOver {
					continue
				}
				othersEnterZOC, reached := next[e.to.hex]
				if reached && !othersEnterZOC {
					continue // a safe way there is known already
				}
				next[e.to.hex] = !p.airmobile && (throughZOC || g.enemyZOC[e.to.index])
			}
		}
		ends = next
	}
	return ends
}

func (t retreat) units(f field) pieces { return f.named(t.Party.Units).where(piece.ashore) }

// usual sends each unit that has no hex yet to its safest: clear of enemy zones,
// with room, and nearest to one of its side's cities.
func (t retreat) usual(f field, to map[unitID]hex) map[unitID]hex {
	g := f.obstaclesFor(t.Party.Seat)
	for _, p := range t.units(f) {
		if h, chosen := to[p.id]; chosen {
			p.At = h
			f.put(p)
		}
	}
	for _, p := range t.units(f) {
		if _, chosen := to[p.id]; chosen {
			continue
		}
		if p.At = t.safest(f, g, p, homeward); p.At != "" {
			to[p.id] = p.At
			f.put(p)
		}
	}
	return to
}

// homeward is the goal of a retreat toward the nearest of its side's cities.
const homeward hex = ""

// safest returns the hex where a unit's retreat best ends, or "" if it has none. One that is
// clear of enemy zones comes first, then one with room, and then the nearest to the goal.
func (t retreat) safest(f field, g *obstacles, p piece, goal hex) hex {
	refuges := t.ends(g, p)
	if len(refuges) == 0 {
		return ""
	}
	danger := func(h hex) int {
		distance := f.fromHome(p.owner, h)
		if goal != homeward {
			distance = h.Distance(goal)
		}
		return 1000*boolInt(refuges[h]) + 100*boolInt(f.room(p.owner, h) < 1) + distance
	}
	return slices.MinFunc(rules.Keys(refuges), func(a, b hex) int { return cmp.Compare(danger(a), danger(b)) })
}

// fromHome returns the distance to a side's nearest city.
func (o openState) fromHome(who seat, h hex) int {
	nearest := 99
	for at, s := range o.config.Map.Places {
		if s.Kind == city && o.cell(at).country == who {
			nearest = min(nearest, at.Distance(h))
		}
	}
	return nearest
}

func (t retreat) Run(c ctx) {
	f := c.State().field()
	g := f.obstaclesFor(t.Party.Seat)
	switch units := t.units(f); {
	case units == nil || t.Hexes == 0:
	case units.any(func(p piece) bool { return len(t.ends(g, p)) > 1 }):
		c.Ask(ask{Seat: t.Party.Seat, Question: askRetreat{Retreat: t}})
	default:
		c.Then(withdraw{Retreat: t, To: t.usual(f, map[unitID]hex{})})
	}
}

type askRetreat struct {
	Retreat retreat `json:"retreat"`
}

func (q askRetreat) Form(v view) rules.Form {
	t := q.Retreat
	g := v.obstaclesFor(v.seat)
	f := v.form("retreat", fmt.Sprintf(
		"Retreat from the combat at %s. A hex marked * is reached through an enemy zone, which disrupts a unit, "+
			"or eliminates a disrupted one.",
		t.Party.Hex))
	usual := t.usual(v.field, map[unitID]hex{})
	for _, p := range t.units(v.field) {
		var ends []string
		refuges := t.ends(g, p)
		for _, h := range rules.Keys(refuges) {
			ends = append(ends, string(h)+strings.Repeat("*", boolInt(refuges[h])))
		}
		f.Choices = append(f.Choices, fmt.Sprintf("%s: %s.", p.name, prose.OrNone(prose.Spell(ends))))
		if ends != nil {
			f.Default = append(f.Default, fmt.Sprintf("retreat %s to %s", p.id, usual[p.id]))
			f.Examples = append(f.Examples, fmt.Sprintf("RETREAT %s to %s", p.name, usual[p.id]))
		}
	}
	return f
}

func (q askRetreat) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	t := q.Retreat
	to := map[unitID]hex{}
	after := v.field // with the units where the orders so far put them
	var problems []orders.Problem
	for _, o := range list {
		left := t.units(v.field).where(func(p piece) bool { return to[p.id] == "" })
		group, refusal := pick(left, o.Words("unit"), "the units that have yet to retreat")
		if !o.Has("unit") {
			group = left
		}
		for _, p := range group {
			end, whyNot := t.orderedEnd(after, p, o)
			refusal = cmp.Or(whyNot, refusal)
			if end != "" {
				to[p.id] = end
				p.At = end
				after.put(p)
			}
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	return []task{withdraw{Retreat: t, To: t.usual(v.field, to)}}, problems
}

// orderedEnd returns where an order ends a unit's retreat, or says why it cannot.
// A unit with no way out has no end, and that is no fault of an order that only gives a direction.
func (t retreat) orderedEnd(f field, p piece, o orders.Order) (end hex, refusal string) {
	g := f.obstaclesFor(p.owner)
	h := hex(o.Word("hex"))
	switch {
	case o.Has("home"):
		return t.safest(f, g, p, homeward), ""
	case o.Has("toward") || o.Has("towards"):
		if refusal := f.board().refuseHex(h); refusal != "" {
			return "", refusal
		}
		return t.safest(f, g, p, h), ""
	}
	refuges := t.ends(g, p)
	if _, ok := refuges[h]; !ok {
		return "", fmt.Sprintf("%s cannot retreat to %s. Choose from: %s.",
			p.name, h, prose.OrNone(prose.Spell(rules.Keys(refuges))))
	}
	return h, ""
}

// withdraw carries a retreat out. A unit with nowhere to go is eliminated.
type withdraw struct {
	Retreat retreat        `json:"retreat"`
	To      map[unitID]hex `json:"to"`
}

func (t withdraw) Run(c ctx) {
	f := c.State().field()
	who := t.Retreat.Party.Seat
	g := f.obstaclesFor(who)
	var parts []string
	var disrupted, eliminated pieces
	for _, p := range t.Retreat.units(f) {
		to, ok := t.To[p.id]
		if !ok {
			parts = append(parts, p.name+" has no way out")
			eliminated = append(eliminated, p)
			continue
		}
		text := fmt.Sprintf("%s to %s", p.name, to)
		if t.Retreat.ends(g, p)[to] {
			text += " through an enemy zone"
			if p.Disrupted {
				eliminated = append(eliminated, p)
			} else {
				disrupted = append(disrupted, p)
			}
		}
		parts = append(parts, text)
		changeUnits(c, pieces{p}, func(now *status) { now.At = to })
		c.Emit(arrowDrawn{Seat: who, Kind: report.Retreat, Path: []hex{p.hex(), to}})
		noteRetreat(c, to)
	}
	l := narrate("%s retreats: %s.", f.name(who), strings.Join(parts, "; "))
	harmUnits(c, disrupted, eliminated, l)
	l.announce(c)
	identifyFacilities(c)
}

// noteRetreat records where a retreat has ended, for the test of overstacking.
func noteRetreat(c ctx, h hex) {
	s := c.State()
	if s.config.overstackingRecurs || slices.Contains(s.Impulse.Retreats, h) {
		return
	}
	now := s.Impulse.clone()
	now.Retreats = append(now.Retreats, h)
	c.Emit(impulseChanged{To: now})
}

// overstacking disrupts the stacks that retreats have left too big at the end of a Combat Step.
type overstacking struct{}

func (overstacking) Run(c ctx) {
	f := c.State().field()
	for _, who := range f.seats() {
		for _, h := range f.army(who).hexes() {
			tested := slices.Contains(f.Impulse.Retreats, h) || f.config.overstackingRecurs
			if crowd := f.stack(who, h).where(effective); tested && f.room(who, h) < 0 && crowd != nil {
				l := narrate("%s is overstacked.", h)
				l.restsOn(c, "land.stacking")
				harmUnits(c, crowd, nil, l)
				l.announce(c)
			}
		}
	}
}
