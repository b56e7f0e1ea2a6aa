package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// An attack is one mission flown at one hex, with the facts that its owner declared.
type attack struct {
	Seat    seat   `json:"seat"`
	Mission place  `json:"mission"`
	Units   force  `json:"units"`
	Hex     hex    `json:"hex"`
	Target  string `json:"target,omitempty"` // of a bombardment: a word of the term <target>
	survey
	Fort     bool `json:"fort,omitempty"`
	HQ       bool `json:"hq,omitempty"`       // an effective enemy one, in or next to the hex
	Occupied bool `json:"occupied,omitempty"` // the enemy holds an airfield, town or city there
	Fleet    bool `json:"fleet,omitempty"`

	IfEffective bool `json:"if-effective,omitempty"` // only while the hex has an effective enemy unit
}

// facilityCounter is the one target that is not printed on the map.
const facilityCounter = "facility"

// pointless reports whether a bombardment has nothing left to destroy.
func (a attack) pointless(g ground) bool {
	return a.Mission == bombardment && (g.Contaminated || g.Destroyed && a.Target != facilityCounter)
}

func (a attack) nato() bool { return len(a.Units.ofClass(true)) > 0 }

// observe completes the attack's facts: on Sortie's map by looking, which turns
// the target face up, and otherwise from what was declared. It tells of them.
func (a *attack) observe(c ctx) (ground, string) {
	s := c.State()
	g := s.groundAt(a.Hex, a.survey)
	if !s.mapped() {
		facts := []string{"no-hq"}
		if a.HQ {
			facts = []string{"hq"}
		}
		for i, holds := range []bool{a.Fort, a.Occupied, a.Fleet} {
			if holds {
				facts = append(facts, []string{"fort", "occupied", "fleet"}[i])
			}
		}
		return g, a.remember(c, a.Hex, facts)
	}
	f := s.field()
	enemy := s.enemy(a.Seat)
	at := s.cell(a.Hex)
	stack := f.stack(enemy, a.Hex)
	a.Fort, a.Fleet, a.Occupied = at.Fort, f.fleets(enemy, a.Hex, 0) != nil, stack != nil && (at.Airfield || at.Kind != "")
	a.HQ = f.army(enemy).any(func(p piece) bool { return p.Type == hqBranch && !p.Disrupted && p.hex().Distance(a.Hex) <= 1 })
	reveal(c, stack)
	c.Emit(traced{Seat: a.Seat, Kind: report.Strike, Path: []hex{a.Hex}})
	if stack == nil {
		return g, ""
	}
	return g, fmt.Sprintf("It finds %s.", stack)
}

// noTarget says why the attack cannot be made on Sortie's map, or returns "".
func (f field) noTarget(a attack) string {
	if a.Hex == remote {
		return "Sortie keeps this map, so name the hex."
	}
	switch refusal, enemy := f.offMap(a.Hex), f.enemy(a.Seat); {
	case refusal != "":
		return refusal
	case a.Mission == airToGround && f.stack(enemy, a.Hex) == nil:
		return fmt.Sprintf("There is no enemy land unit in %s.", a.Hex)
	case a.Mission == airToNaval && f.fleets(enemy, a.Hex, 0) == nil:
		return fmt.Sprintf("There is no enemy fleet in %s.", a.Hex)
	case a.Mission == bombardment && !slices.Contains(f.cell(a.Hex).targets(), a.Target):
		return fmt.Sprintf("There is no %s in %s. It has: %s.", a.Target, a.Hex, prose.OrNone(prose.Spell(f.cell(a.Hex).targets())))
	case a.Mission == bombardment && a.pointless(f.Hexes[a.Hex]):
		return fmt.Sprintf("What is printed in %s is destroyed already.", a.Hex)
	case a.Mission == specialWeapons && (f.stack(a.Seat, a.Hex) != nil || f.fleets(a.Seat, a.Hex, 0) != nil):
		return fmt.Sprintf("A special weapon may not fall on its own side, which has a unit in %s.", a.Hex)
	}
	return ""
}

// readAttack turns an order into an attack by some of the units left, or says why not.
func (v view) readAttack(o orders.Order, left map[place]force) (a attack, refusal string) {
	a = attack{
		Seat:        v.seat,
		Hex:         hex(cmp.Or(o.Word("hex"), string(remote))),
		Target:      o.Word("target"),
		IfEffective: says(o, "if-effective"),
	}
	a.Mission = map[string]place{"strike": airToGround, "bombard": bombardment, "launch": specialWeapons}[o.Verb]
	if o.Verb == "strike" && (o.Has("fleet") || says(o, "fleet")) {
		a.Mission = airToNaval
	}
	box := left[a.Mission]
	alone := a.Mission == specialWeapons
	switch {
	case !alone:
		a.Units, refusal = draw(box, a.Mission, o.Each("type"))
	case o.Has("type"):
		a.Units, refusal = draw(box, a.Mission, []orders.Args{o.Args})
	case len(box) == 1:
		a.Units = box.first(1)
	default:
		refusal = fmt.Sprintf("Say which unit flies, after the word with. In %s you have: %s.", a.Mission, box)
	}
	switch {
	case refusal != "":
	case a.Units.size() == 0:
		refusal = "An attack needs at least one unit."
	case alone && a.Units.size() > 1:
		refusal = "This mission is flown by one unit. Give each an order of its own."
	case a.nato() && len(a.Units.ofClass(false)) > 0:
		refusal = "NATO and non-NATO units cannot attack together. Give each an order of its own."
	case a.IfEffective && a.Mission != airToGround && !alone:
		refusal = "Only an attack on land units can depend on their being effective. Leave the condition out."
	case v.mapped() && (o.Has("terrain") || len(o.Words("detail")) > boolInt(a.IfEffective)+boolInt(says(o, "fleet"))):
		refusal = "Sortie keeps this map, and finds the facts of a hex itself. Leave them out."
	case v.mapped():
		refusal = v.noTarget(a)
	default:
		refusal = a.readFacts(o, v.Hexes[a.Hex])
	}
	return a, refusal
}

// draw returns the units that an order takes from a box, or says why it cannot.
func draw(from force, box place, items []orders.Args) (units force, refusal string) {
	for _, item := range items {
		k := from.meant(item, unitType(item.Word("type")))
		units = units.plus(force{k: item.Int("n", 1)})
		if units[k] > from[k] {
			return nil, fmt.Sprintf("For this you have, in %s and not yet used: %s. Use no more than that.", box, from)
		}
	}
	return units, ""
}

// readFacts takes the target's facts from the order, or says what is missing or in doubt.
func (a *attack) readFacts(o orders.Order, known ground) (refusal string) {
	if o.Has("remote") {
		a.Stated.NearTown = new(false)
		if o.Has("detail") || o.Has("terrain") {
			return "A remote hex is empty and far from any town. To declare facts, give the hex's number."
		}
		return ""
	}
	a.survey, refusal = readSurvey(o)
	if refusal != "" {
		return refusal
	}
	a.Fort = says(o, "fort")
	a.HQ = says(o, "hq")
	a.Occupied = says(o, "occupied")
	a.Fleet = a.Mission == airToNaval || a.Mission == specialWeapons && says(o, "fleet")
	g, agree := a.over(known)
	switch {
	case !agree && !a.Corrected:
		return queryContradiction(a.Hex, known)
	case a.pointless(known):
		return fmt.Sprintf("What you aim at in %s is destroyed already. Choose another target.", a.Hex)
	case a.Mission == airToNaval && a.Stated.surveyed():
		return "A fleet is at sea, where terrain does not count. Leave the terrain out."
	case (a.Mission == airToGround || a.Mission == bombardment) && !g.surveyed():
		return askTerrain(a.Hex)
	case a.Mission != specialWeapons:
	case g.NearTown == nil:
		return fmt.Sprintf("Say whether %s is in or next to a town or city: add near-town or no-town.", a.Hex)
	case *g.NearTown && !a.Occupied && !says(o, "empty"):
		return fmt.Sprintf(
			"Say whether the enemy holds an airfield, town or city in %s itself: add occupied or empty.",
			a.Hex)
	}
	a.pin(g)
	return ""
}
