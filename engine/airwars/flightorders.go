package airwars

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// operations takes the orders for aircraft, and tries the plans out.
func (d *draft) operations(list []orders.Order) {
	for _, o := range rules.WithVerb(list, "cancel") {
		d.cancel(o)
	}
	for _, o := range rules.WithVerb(list, "intercept") {
		d.intercept(o)
	}
	for _, o := range rules.WithVerb(list, "fly", "land") {
		if flight := d.flight(o); flight != nil && d.onMap(o, "square", "waypoint", "turnpoint", "base") {
			d.filePlan(o, flight)
		}
	}
	if len(d.flights) > 0 && !orders.Refuses(d.problems) {
		d.warn()
	}
}

func (d *draft) cancel(o orders.Order) {
	units := d.units(o)
	if o.Has("all") {
		units = d.own
	}
	d.update(units, func(u *status) {
		u.Plan = nil
		u.Intercept = nil
	})
	d.tasks = append(d.tasks, filePlan{Units: units.names()}, setIntercept{Units: units.names()})
}

// flight returns the aircraft of an order, or nil if they cannot fly it together.
func (d *draft) flight(o orders.Order) force {
	flight := d.units(o)
	for _, u := range flight {
		switch _, twice := d.flights[u.name]; {
		case !u.flies():
			d.refuse(o, "%s is a ground unit, which moves only by PLACE in planning. Leave it out.", u)
		case u.At == "":
			d.refuse(o, "%s is %s. Leave it out.", u, whereIs(u))
		case !u.canFly():
			d.refuse(o, "%s has long range and has flown its one mission today. Leave it out.", u)
		case twice:
			d.refuse(o, "%s has two flights in this mail. Keep one; it can hold the way out and the way home.", u)
		case o.Has("origin") && u.At != square(o.Word("origin")):
			d.refuse(o, "%s is %s. Correct the square after from, or leave it out.", u, whereIs(u))
		case o.Verb == "fly" && u.At != flight[0].At:
			d.refuse(o, "A flight starts in one square, but %s is %s and %s is %s. Give each its own order.",
				flight[0], whereIs(flight[0]), u, whereIs(u))
		default:
			continue
		}
		return nil
	}
	return flight
}

// filePlan checks what can be told from a FLY or LAND order alone, and gives the flight its plan.
func (d *draft) filePlan(o orders.Order, flight force) {
	p := d.readPlan(o, flight)
	parked := flight.in(based).where(func(u unit) bool { return d.goesNowhere(u, p) })
	leavesToday := p.Leaves >= d.Hour && p.Leaves <= d.config.Hours
	staysTooLongOrShort := o.Has("end") && (p.Until < p.Leaves || p.Until > d.config.Hours)
	switch {
	case parked != nil:
		d.refuse(o, "%s is already down at %s. Leave it out, or name another base.", parked[0], parked[0].At)
	case !leavesToday || staysTooLongOrShort:
		d.refuse(o, "Give hours from %d to %d, and leave no later than you stay.", d.Hour, d.config.Hours)
	case p.Base != "" && d.capacity(d.seat, p.Base) == 0:
		d.refuse(o, "%s is not a working airbase of yours. Choose from: %s.",
			p.Base, prose.OrNone(prose.Join(d.bases(d.seat))))
	case len(p.Route) > 0 && len(flight) > d.command(d.seat):
		d.refuse(o, "Your Command Level lets %d aircraft end a move together. Split the flight.", d.command(d.seat))
	case len(o.Words("attack")) > 1:
		d.refuse(o, "A flight bombs or strafes, not both. Give the fighters an order of their own.")
	case len(targetWords(o)) > 1 || o.Has("target") && p.Attack == "":
		d.refuse(o, "%q is not understood here. Follow this form: %s", strings.Join(o.Words("target"), " "), flyExample)
	case p.Attack != "" && !flight.has(p.Attack.suits):
		d.refuse(o, "%s Change the flight or its mission.", p.Attack.needs())
	default:
		if p.Attack != "" {
			p.Target = d.readAim(o, p.Attack, p.Route[len(p.Route)-1])
		}
		d.update(flight, func(u *status) { u.Plan = p })
		d.tasks = append(d.tasks, filePlan{Units: flight.names(), Plan: p})
		d.stack(flight)
		for _, u := range flight {
			d.flights[u.name] = o
		}
	}
}

// goesNowhere reports whether a plan would only lift an aircraft off its base and put it back.
func (d *draft) goesNowhere(u unit, p *plan) bool {
	return len(without(p.waypoints(), u.At)) == 0 && len(p.Route) == 0 && d.capacity(d.seat, u.At) > 0
}

func (d *draft) readPlan(o orders.Order, flight force) *plan {
	p := &plan{
		Speed:  slices.MinFunc(flight, func(a, b unit) int { return cmp.Compare(a.Speed, b.Speed) }).Speed,
		Leaves: o.Int("start", d.Hour),
		Route:  append(squares(o, "waypoint"), squares(o, "square")...),
		Attack: attack(o.Word("attack")),
		Until:  o.Int("end", 0),
		Back:   squares(o, "turnpoint"),
		Base:   square(o.Word("base")),
		Anyway: o.Has("anyway"),
	}
	mission := p.Attack != "" || o.Has("end")
	p.Home = mission || o.Has("home") || o.Verb == "land"
	// "FLY to B2 and land" is a landing there, with no hour on station.
	goal := square(o.Word("square"))
	landsAtGoal := d.capacity(d.seat, goal) > 0 && cmp.Or(p.Base, goal) == goal
	if p.Home && !mission && p.Back == nil && landsAtGoal {
		p.Route = nil
		p.Back = squares(o, "waypoint")
		p.Base = goal
	}
	return p
}

// stack does in the draft what the event stacked will do.
func (d *draft) stack(flight force) {
	top := slices.MaxFunc(d.own, func(a, b unit) int { return cmp.Compare(a.Layer, b.Layer) }).Layer + len(flight)
	for i, u := range flight {
		d.update(force{u}, func(s *status) { s.Layer = top - i })
	}
}
