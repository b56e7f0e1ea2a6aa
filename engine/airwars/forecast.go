package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A mishap is something that goes wrong with a plan.
type mishap int

const (
	turnsBack mishap = iota + 1 // it could not fly the plan and still land
	recalled                    // it must leave its station early, to land in time
	crowded                     // the stacking limit holds it up
	forbidden                   // a card keeps it on the ground
	diverted                    // it lands at a base other than the one named
	crashed
)

// mishapTexts say what an aircraft will do.
var mishapTexts = map[mishap]string{
	turnsBack: "gives up its plan, as there is no time to fly it and land",
	recalled:  "turns for home early, to land in time",
	crowded:   "is held back by the stacking limit",
	forbidden: "is kept on the ground by a card",
	crashed:   "crashes, out of fuel",
}

// A comingMishap is a mishap that will come in some hour, unless orders change.
type comingMishap struct {
	unit
	mishap mishap
	hour   int
}

// forecast flies the seat's plans through the rest of the day, in an empty sky.
func (v view) forecast() []comingMishap {
	var coming []comingMishap
	v.own = slices.Clone(v.own)
	v.others = nil
	v.Phasing = v.seat
	for ; v.Hour <= v.config.Hours; v.Hour++ {
		v.own = v.altered(v.own)
		for _, m := range v.moves() {
			u := m.outcome(v.Hour)
			if m.mishap != 0 {
				coming = append(coming, comingMishap{unit: m.unit, mishap: m.mishap, hour: v.Hour})
			}
			if m.lands && m.Plan != nil && m.Plan.Base != "" && m.Plan.Base != u.At {
				coming = append(coming, comingMishap{unit: m.unit, mishap: diverted, hour: v.Hour})
			}
			if u.Where == airborne && v.deadline(u) <= v.Hour {
				coming = append(coming, comingMishap{unit: u, mishap: crashed, hour: v.Hour})
				u.status = status{Where: damaged}
			}
			v.own.replace(u)
		}
	}
	return coming
}

// outcome returns the unit as the move leaves it, if no enemy is in the way.
func (m move) outcome(hour int) unit {
	u := m.unit
	if m.grounded {
		return u
	}
	if u.Where == based {
		u.Where = airborne
		u.TookOff = hour
		u.From = u.At
	}
	u.Plan = u.Plan.after(hour, m.trail())
	u.At = u.At.end(m.path)
	if m.lands {
		u.Where = based
		u.Plan = nil
	}
	return u
}

// willCrash returns the aircraft that will crash as things stand.
func (v view) willCrash() force {
	var all force
	for _, o := range v.forecast() {
		if o.mishap == crashed {
			all = append(all, o.unit)
		}
	}
	return all
}

// warn refuses the plans that cannot be flown. A note would come too late, as an
// accepted mail is final (17.0); the word "anyway" overrides it.
func (d *draft) warn() {
	var late force
	for _, w := range d.forecast() {
		o, ordered := d.flights[w.name]
		p := d.own.named(w.name)[0].Plan
		switch {
		case !ordered && w.mishap == crashed:
			d.warnOfBystander(w.unit)
		case !ordered, o.Has("anyway") && w.mishap != crowded:
		case w.mishap == turnsBack, w.mishap == crashed:
			d.refuse(o, "%s would crash: %s Shorten the flight or, to lose the aircraft, add the word anyway.",
				w.unit, d.endurance(w))
		case w.mishap == recalled:
			d.problems = append(d.problems, o.Query(
				"%s cannot stay until hour %d: to land in time, it turns for home in hour %d.",
				w.unit, p.Until, w.hour))
		case w.mishap == forbidden:
			if !late.holds(w.unit) {
				late = append(late, w.unit)
				d.problems = append(d.problems, o.Query("A card will hold %s down in hour %d.", w.unit, w.hour))
			}
		case w.mishap == diverted:
			d.refuse(o, "%s could not land at %s, which will be full or too far. Name another base, or none.",
				w.unit, p.Base)
		case w.hour == d.Hour && len(p.Route) > 0 && w.At.distanceVia(p.Route) <= p.Speed:
			d.refuse(o,
				"Your Command Level lets %d aircraft end a move at %s, "+
					"and your other orders leave no room for %s. Send fewer there.",
				d.command(d.seat), w.At.end(p.Route), w.unit)
		case !late.holds(w.unit):
			late = append(late, w.unit)
			d.problems = append(d.problems, o.Query("The stacking limit will hold %s back in hour %d.", w.unit, w.hour))
		}
	}
}

// warnOfBystander refuses flights that doom an aircraft which has no new order.
func (d *draft) warnOfBystander(u unit) {
	var last orders.Order
	for _, name := range rules.Keys(d.flights) {
		last = d.flights[name]
		if last.Has("anyway") {
			return
		}
	}
	if !d.before.willCrash().holds(u) {
		d.refuse(last,
			"%s would crash, as your new flights leave it no room to land in time. "+
				"Change them or, to lose it, add the word anyway.",
			u)
	}
}

func (v view) endurance(w comingMishap) string {
	v.Hour = w.hour
	return fmt.Sprintf("with a speed of %d, it cannot fly this and land on a free airbase by the end of hour %d.",
		w.Speed, v.deadline(w.unit))
}
