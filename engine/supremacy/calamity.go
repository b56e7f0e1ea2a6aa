package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/orders"
)

// A calamity is an attack or a disaster from another expansion. The players play
// it out and declare it, and Sortie applies what the variant says of air units.
type calamity string

const (
	neutron    calamity = "neutron"
	saboteur   calamity = "saboteur"
	envirowar  calamity = "envirowar"
	earthquake calamity = "earthquake"
	revolt     calamity = "revolt"
)

// An incident is a calamity as it was declared.
type incident struct {
	What   calamity `json:"what"`
	At     place    `json:"at"`
	Points int      `json:"points,omitempty"`
}

// declareEvent applies an incident once, however many seats tell of it: their mail
// is sealed, so none knows whether another has.
func (a actor) declareEvent(o orders.Order) *refusal {
	told := incidentDeclared{
		Seat: a.seat,
		Incident: incident{
			What:   calamity(o.Word("calamity")),
			At:     a.placeCalled(o.Word("territory")),
			Points: o.Int("n", 0),
		},
	}
	for _, earlier := range a.Incidents {
		if earlier.Incident == told.Incident && earlier.Seat != a.seat {
			return refuse("%s has declared that event already.", a.name(earlier.Seat)).advise("Leave this out.")
		}
	}
	if refused := a.applyCalamity(o); refused != nil {
		return refused
	}
	a.Emit(told)
	return nil
}

// applyCalamity follows "Rules Relating to Other Expansion Sets".
func (a actor) applyCalamity(o orders.Order) *refusal {
	at := a.placeCalled(o.Word("territory"))
	what := calamity(o.Word("calamity"))
	t := a.Territories[at]
	if refused := a.config.board.checkEvent(); refused != nil {
		return refused
	}
	switch {
	case t.aircraft() == 0:
		advice := suggest(at.word(), a.places(), "DECLARE what the event does to other units.")
		return refuse("%s has no air units.", at).advise("%s", advice)
	case what == revolt:
		return a.revolt(at, o.Int("n", t.aircraft()))
	}
	n, detail, refused := a.config.airLosses(what, o, t.aircraft())
	if refused != nil {
		return refused
	}
	lost := t.someAircraft(n)
	a.remove(at, lost)
	l := line("%s declares an event in %s: %s%s. Air units destroyed: %d.",
		a.name(a.seat), at, what, detail, lost.size())
	l.House = a.config.anyHouse("air-kill-points." + string(what))
	a.say(l, at)
	return nil
}

// airLosses returns how many air units a calamity can destroy, and what was declared of it.
func (c *config) airLosses(what calamity, o orders.Order, present int) (n int, detail string, refused *refusal) {
	points := o.Int("n", 0)
	if !o.Has("n") && (what == neutron || what == saboteur || what == envirowar) {
		return 0, "", refuse("That attack needs its points.").
			advise("Add those that fall on air units, such as: 6 points")
	}
	detail = ", " + noun{one: "point", many: "points"}.count(points)
	switch what {
	case neutron:
		return points / c.AirKillPoints.Neutron, detail, nil
	case envirowar:
		return points / c.AirKillPoints.Envirowar, detail, nil
	case saboteur:
		if points >= c.AirKillPoints.Saboteur {
			n = 1
		}
		return n, detail, nil
	case earthquake:
		if o.Has("paid") {
			return 0, ", paid for", nil
		}
		if o.Has("unpaid") {
			return present, ", not paid for", nil
		}
		return 0, "", refuse("Air units survive an earthquake only if the damage is paid for.").
			advise("Add the word paid or unpaid.")
	default: // biowar, chemwar and disease
		return 0, ", which cannot harm air units", nil
	}
}

// someAircraft returns up to n of the territory's air units, those without cargo first.
func (t territory) someAircraft(n int) force {
	empty := min(n, t.Force[air])
	return force{air: empty, laden: min(n-empty, t.Force[laden])}
}

// revolt applies a "Warlord Revolt" that has succeeded. The warlord gets the air units that
// were there when it began. Those sent later to stop it fly back, if they have a base.
func (a actor) revolt(at place, atStart int) *refusal {
	t := a.Territories[at]
	if t.Owner == warlord || atStart > t.aircraft() {
		return refuse("%s holds %s.", at, a.describe(t)).
			advise("Name a player's territory, and no more air units than it has.")
	}
	a.remove(at, t.Force)
	a.Emit(ownerChanged{At: at, Owner: warlord})
	taken := a.as(warlord).seize(at, atStart)
	text := fmt.Sprintf("%s declares a revolt in %s. The warlord takes it, with %s.",
		a.name(a.seat), at, air.count(taken))
	changed := []place{at}
	if relief := (force{air: t.aircraft() - atStart}); relief.size() > 0 {
		bases := a.land(t.Owner)
		if len(bases) == 0 {
			text += fmt.Sprintf(" %s has no base for the other %s, and loses them.", a.name(t.Owner), relief)
		} else {
			a.as(t.Owner).add(bases[0], relief)
			text += fmt.Sprintf(" %s withdraws %s to %s.", a.name(t.Owner), relief, bases[0])
			changed = append(changed, bases[0])
		}
	}
	a.say(line("%s", text), changed...)
	return nil
}
