package millennium

import (
	"cmp"
	"fmt"

	"github.com/sortie/sortie/orders"
)

// An airAttack is one mission flown at one hex, with the facts that its owner declared.
type airAttack struct {
	Seat     seat   `json:"seat"`
	Mission  place  `json:"mission"`
	Units    force  `json:"units"`
	Hex      hex    `json:"hex"`
	Target   string `json:"target,omitempty"`   // of a bombardment: a word of the term <target>
	Facility string `json:"facility,omitempty"` // the name of that counter, if it has one
	statedGround
	Fort     bool `json:"fort,omitempty"`
	HQ       bool `json:"hq,omitempty"`       // an effective enemy one, in or next to the hex
	Occupied bool `json:"occupied,omitempty"` // the enemy holds an airfield, town or city there
	Fleet    bool `json:"fleet,omitempty"`
	Fleets   int  `json:"fleets,omitempty"` // how many, if an order said

	IfEffective bool `json:"if-effective,omitempty"` // only while the hex has an effective enemy unit
}

// facilityCounter is the one target that is not printed on the map.
const facilityCounter = "facility"

// pointless reports whether a hex's markers leave a bombardment nothing to destroy.
func (a airAttack) pointless(g ground) bool {
	return a.Mission == bombardment && (g.Contaminated || g.Destroyed && a.Target != facilityCounter)
}

func (a airAttack) nato() bool { return len(a.Units.ofClass(true)) > 0 }

// observe completes the attack's facts. It returns the ground, and a sentence that tells of them.
func (a *airAttack) observe(c ctx) (ground, string) {
	s := c.State()
	g := s.groundAt(a.Hex, a.statedGround)
	return g, s.board().observe(c, a)
}

// readAttack turns an order into an attack by some of the units left, or says why not.
func (v view) readAttack(o orders.Order, left map[place]force) (a airAttack, refusal string) {
	a = airAttack{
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
		a.Units, refusal = takeUnits(box, a.Mission, o.Each("type"))
	case o.Has("type"):
		a.Units, refusal = takeUnits(box, a.Mission, []orders.Args{o.Args})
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
	default:
		refusal = v.readFacility(o, &a)
	}
	if refusal == "" {
		refusal = v.board().readTarget(v, o, &a)
	}
	return a, refusal
}

// takeUnits returns the units that an order takes from a box, or says why it cannot.
func takeUnits(from force, box place, items []orders.Args) (units force, refusal string) {
	for _, item := range items {
		k := from.meant(item, unitType(item.Word("type")))
		units = units.plus(force{k: item.Int("n", 1)})
		if units[k] > from[k] {
			return nil, fmt.Sprintf("For this you have, in %s and not yet used: %s. Use no more than that.", box, from)
		}
	}
	return units, ""
}
