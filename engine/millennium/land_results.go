package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A harm is what a result does to land units.
type harm string

const (
	disruptRegulars harm = "disrupt-regulars"
	disruptAll      harm = "disrupt-all"
	reduceOne       harm = "reduce-one"
	reduceAll       harm = "reduce-all"
	eliminateOne    harm = "eliminate-one"
	eliminateAll    harm = "eliminate-all"
)

// fallsOnOne reports whether the harm is to one unit, which somebody picks.
func (h harm) fallsOnOne() bool { return h == reduceOne || h == eliminateOne }

// An outcome is one of the Combat Results.
type outcome struct {
	name     string
	attacker harm
	defender harm
	// The loser retreats so many hexes, and the winner may advance if it has gone.
	attackerLoses bool
	defenderLoses bool
	retreat       int
}

var outcomes = map[result]outcome{
	"A1": {name: "attacker ambushed", attacker: reduceOne},
	"AD": {name: "attacker disrupted", attacker: reduceAll, attackerLoses: true, retreat: 2},
	"AE": {name: "attacker eliminated", attacker: eliminateAll, attackerLoses: true},
	"AR": {name: "attacker retreats", attackerLoses: true, retreat: 1},
	"B1": {name: "mutual attrition", attacker: reduceOne, defender: reduceAll},
	"BB": {name: "bloodbath", attacker: reduceAll, defender: reduceAll},
	"D1": {name: "defender ambushed", defender: reduceOne},
	"DD": {name: "defender disrupted", defender: reduceAll, defenderLoses: true, retreat: 2},
	"DE": {name: "defender eliminated", defender: eliminateAll, defenderLoses: true},
	"DR": {name: "defender retreats", defenderLoses: true, retreat: 1},
	"NE": {name: "no effect"},
}

// combatants are one side's units in a combat.
type combatants struct {
	Seat  seat     `json:"seat"`
	Hex   hex      `json:"hex"`             // of the combat
	Units []unitID `json:"units,omitempty"` // on Sortie's map

	role role // on the players' map

	// Label is never read. The first release stored it in tasks, which are facts.
	Label string `json:"role"`
}

// occupants returns a side's land units in a hex.
func (s *state) occupants(who seat, h hex) combatants {
	return s.party(who, h, s.field().stack(who, h).ids(), occupyingUnits)
}

func (s *state) party(who seat, h hex, units []unitID, r role) combatants {
	return combatants{Seat: who, Hex: h, Units: units, role: r, Label: r.inWording1(s.name(who))}
}

func (o outcome) apply(c ctx, t battle, l *narration) {
	s := c.State()
	attackers := s.party(t.Seat, t.Hex, t.Attackers, attackingUnits)
	defenders := s.occupants(s.enemy(t.Seat), t.Hex)
	attackedFrom := s.field().named(t.Attackers).hexes()

	defenders.suffer(c, o.defender, defenders.Seat, l)
	attackers.suffer(c, o.attacker, attackers.Seat, l)
	switch {
	case o.attackerLoses:
		loser := retreat{Party: attackers, Hexes: o.retreat}
		winner := advance{Party: defenders, Into: attackedFrom}
		s.board().retreatAndAdvance(c, loser, winner, l)
	case o.defenderLoses:
		loser := retreat{Party: defenders, Hexes: o.retreat}
		winner := advance{Party: attackers, Into: []hex{t.Hex}, Ordered: t.Advance}
		s.board().retreatAndAdvance(c, loser, winner, l)
	}
}

// suffer does a harm to the units, and tells of it. Where it falls on one unit, picker chooses.
func (p combatants) suffer(c ctx, h harm, picker seat, l *narration) {
	if h != "" {
		c.State().board().harm(c, p, h, picker, l)
	}
}

// harmUnits disrupts and eliminates units of one side, scores it, and tells of it.
func harmUnits(c ctx, disrupted, eliminated pieces, l *narration) {
	s := c.State()
	if disrupted != nil {
		changeUnits(c, disrupted, func(now *status) {
			now.Disrupted = true
			now.Seen = true
		})
		l.Text += fmt.Sprintf(" Disrupted: %s.", disrupted)
	}
	if eliminated != nil {
		changeUnits(c, eliminated, func(now *status) { *now = status{Off: lost} })
		points := eliminated.sum(func(p piece) int { return s.config.landWorth(p.nato) })
		shift := shiftIndex(c, eliminated[0].owner, -points, forLandUnits)
		l.Text += fmt.Sprintf(" Eliminated: %s. %s", eliminated, shift)
		l.restsOn(c, "points.land-unit", "points.nato-land-unit")
	}
}

func (c *config) landWorth(nato bool) int {
	if nato {
		return c.Points.NATOLandUnit
	}
	return c.Points.LandUnit
}

// askCasualty picks the one unit that a result falls on. All of them are face up.
type askCasualty struct {
	Units     []unitID `json:"units"`
	Eliminate bool     `json:"eliminate"`
}

func (q askCasualty) Form(v view) rules.Form {
	units := v.named(q.Units).strongestFirst()
	f := v.form("casualty", "Pick the unit that is hit. An effective one is disrupted, and a disrupted one eliminated.")
	if q.Eliminate {
		f.Prompt = "Pick the unit that is eliminated."
	}
	for _, p := range units {
		f.Choices = append(f.Choices, p.name+": "+p.details()+".")
	}
	if units[0].owner == v.seat {
		slices.Reverse(units)
		if !q.Eliminate {
			units = append(units.where(effective), units...)
		}
	}
	f.Examples = []string{"PICK " + units[0].name}
	f.Default = []string{"pick " + string(units[0].id)}
	return f
}

// Plan takes the first unit named that can be hit, so that a standing order can rank them all.
func (q askCasualty) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	for _, name := range o.Words("unit") {
		if id := idInOrder(name); slices.Contains(q.Units, id) {
			return []task{casualty{Unit: id, Eliminate: q.Eliminate}}, problems
		}
	}
	return nil, append(problems, o.Refuse("Pick one of: %s.", v.named(q.Units)))
}

// casualty applies the result to the unit that was picked.
type casualty struct {
	Unit      unitID `json:"unit"`
	Eliminate bool   `json:"eliminate"`
}

func (t casualty) Run(c ctx) {
	p := c.State().field().named([]unitID{t.Unit})[0]
	h := reduceOne
	if t.Eliminate {
		h = eliminateOne
	}
	l := narrate("The result falls on %s in %s.", p.name, p.hex())
	combatants{Seat: p.owner, Units: []unitID{t.Unit}}.suffer(c, h, "", l)
	l.announce(c)
}
