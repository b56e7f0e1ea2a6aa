package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/orders"
)

// A mode is one of the choices under How to Attack with Air Units.
type mode string

const (
	groundAttack mode = "ground"
	airToAir     mode = "air-to-air"
	bombing      mode = "bombing"
	// airborne is the base game's assault. It is fought as a ground attack.
	airborne mode = "airborne"
)

// An attack is an order to fight, as it stands at one moment.
type attack struct {
	trip
	order   orders.Order
	mode    mode
	force   force
	bombers buildings // air units by their target
	entered []place
	ifClear bool
}

func (at attack) convoyed() bool { return len(at.entered) > 1 && at.mode != airborne }

func (at attack) String() string {
	text := fmt.Sprintf("%s from %s", at.to, at.from)
	if at.convoyed() {
		text += " by convoy"
	}
	text += byWayOf(at.entered)
	if at.mode == airToAir || at.mode == airborne {
		text += fmt.Sprintf(" (%s)", at.mode)
	}
	return text + " with " + at.force.String()
}

// holdableBy reports whether the unit can occupy the territory. Aircraft never can.
func (t territory) holdableBy(u unit) bool {
	if t.Sea {
		return u.isNavy()
	}
	return u.isGround()
}

// checkNoEnemyAir stops an attack that needs the enemy's air units gone.
func (w *world) checkNoEnemyAir(at attack) *refusal {
	if n := w.Territories[at.to].Force[air]; n > 0 && at.ifClear {
		return refuse("%s still has %s.", at.to, air.count(n)).
			advise("Put this before it: ATTACK %s from %s air-to-air", at.to.word(), at.from.word())
	}
	return nil
}

func (a actor) readAttack(o orders.Order) (at attack, refused *refusal) {
	at.order = o
	switch {
	case o.Verb == "bomb":
		at.mode = bombing
	case o.Has("mode"):
		at.mode = mode(o.Word("mode"))
	default:
		at.mode = groundAttack
	}
	at.ifClear = at.mode == bombing || o.Has("clear")
	at.trip, refused = a.readOwnTrip(o)
	if refused != nil {
		return at, refused
	}
	refused = a.checkTarget(at)
	if refused != nil {
		return at, refused
	}
	if at.mode == bombing {
		at.bombers, refused = a.readBombers(o, at.trip)
		at.force = force{air: at.bombers.size()}
	} else {
		at.force, refused = a.readAttackers(o, at)
	}
	if refused != nil {
		return at, refused
	}
	at.entered, refused = a.approach(at)
	return at, refused
}

func (a actor) checkTarget(at attack) *refusal {
	target := a.Territories[at.to]
	// Only a mail is held to this. In play, the attack may follow up one that has just emptied the place.
	vacant := target.Owner == nobody && a.exact
	if target.Owner == a.seat {
		return refuse("You hold %s.", at.to).advise("Name an opponent's territory.")
	}
	if refused := a.config.board.checkTarget(a, at, vacant); refused != nil {
		return refused
	}
	switch {
	case vacant && at.mode != groundAttack:
		return refuse("Nobody holds %s.", at.to).advise("MOVE there.")
	case at.mode == airToAir && target.Force[air] == 0:
		return refuse("%s has no air units to fight.", at.to).advise("Make a ground attack, or BOMB it.")
	}
	return nil
}

// readAttackers returns the units named or, if none are, all that can join in.
func (a actor) readAttackers(o orders.Order, at attack) (force, *refusal) {
	target := a.Territories[at.to]
	able := func(u unit) bool {
		if u == air {
			return at.mode != airborne
		}
		return at.mode != airToAir && target.holdableBy(u)
	}
	units := a.Territories[at.from].Force.only(able)
	if o.Has("unit") {
		var refused *refusal
		units, refused = a.namedUnits(o, at.from)
		if refused != nil {
			return nil, refused
		}
	}
	unable := units.minus(units.only(able))
	switch {
	case at.mode == airborne && unable.only(unit.isAircraft).size() > 0:
		return nil, refuse("Air units may not be used in an airborne assault.").advise("Leave them out.")
	case unable.size() > 0:
		return nil, refuse("%s cannot take part in that attack.", unable).
			advise("Air-to-air takes only air units. Otherwise use air units without cargo, " +
				"ground units against land, and navies against a sea.")
	case units.size() == 0:
		return nil, refuse("By then %s has no unit that can make that attack.", at.from).
			advise("Attack from somewhere else.")
	case target.Force.size() == 0 && units.only(target.holdableBy).size() == 0:
		return nil, refuse("%s has no units to fight, and air units cannot occupy it.", at.to).
			advise("Send units that can.")
	}
	return units, nil
}

// approach keeps an attack to the next territory, unless navies convoy it as Amphibious Assaults allows.
func (a actor) approach(at attack) ([]place, *refusal) {
	through := a.convoy(a.config.naviesFor(at.force))
	switch {
	case at.mode == airborne:
		through = byAir
	case a.Territories[at.to].Sea:
		through = passage{
			about:  "across one border",
			remedy: "A sea is attacked from beside it.",
			open:   func(place) bool { return false },
		}
	}
	return a.route(at.trip, through)
}
