package airwars

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A draft checks one mail's orders. Its view is a copy, which each order changes
// for those that come after it.
type draft struct {
	view
	before   view
	tasks    []task
	problems []orders.Problem
	flights  map[unitName]orders.Order // the order that gave each unit its plan
	looks    bool                      // a card will reveal units
}

func (v view) draft() *draft {
	d := &draft{view: v, before: v, flights: map[unitName]orders.Order{}}
	own := *v.Sides[v.seat]
	own.Today = slices.Clone(own.Today)
	d.Sides = maps.Clone(v.Sides)
	d.Sides[v.seat] = &own
	d.own = slices.Clone(v.own)
	return d
}

// refuse keeps only an order's first problem, as later ones mostly follow from that.
func (d *draft) refuse(o orders.Order, format string, a ...any) {
	refusedAlready := slices.ContainsFunc(d.problems, func(p orders.Problem) bool {
		return p.Line == o.Line && p.Order == o.Raw && p.Kind != orders.Slip
	})
	if !refusedAlready {
		d.problems = append(d.problems, o.Refuse(format, a...))
	}
}

// cards takes the PLAY and KEEP orders.
func (d *draft) cards(list []orders.Order, now timing) {
	for _, o := range rules.WithVerb(list, "keep") {
		d.keep(o)
	}
	for _, o := range rules.WithVerb(list, "play") {
		d.play(o, now)
	}
}

// units returns the seat's units that an order names, or nil if it is refused.
func (d *draft) units(o orders.Order) force {
	var named force
	for _, word := range o.Words("unit") {
		found := d.own.where(func(u unit) bool { return sameName(u.name, word) })
		switch {
		case found == nil:
			d.refuse(o, "You have no unit called %s. Choose from: %s.", word, d.own)
			return nil
		case named.holds(found[0]):
			d.refuse(o, "%s is named twice. Name it once.", found)
			return nil
		}
		named = append(named, found[0])
	}
	return named
}

// update changes units in the draft's view.
func (d *draft) update(units force, change func(*status)) {
	for i, u := range d.own {
		if units.holds(u) {
			change(&d.own[i].status)
		}
	}
}

func squares(o orders.Order, slot string) []square {
	var all []square
	for _, word := range o.Words(slot) {
		all = append(all, square(word))
	}
	return all
}

// onMap checks the squares in an order's slots.
func (d *draft) onMap(o orders.Order, slots ...string) bool {
	for _, slot := range slots {
		for _, q := range squares(o, slot) {
			if !d.config.grid.holds(q) {
				d.refuse(o, "%s is off the map. Choose a square from %s.", q, d.config.grid)
				return false
			}
		}
	}
	return true
}

// whereIs completes "The unit is ...".
func whereIs(u unit) string {
	switch u.Where {
	case airborne:
		return "in the air at " + u.At.String()
	case based, onGround:
		return "at " + u.At.String()
	}
	return "in the " + boxNames[u.Where]
}

var boxNames = map[whereabouts]string{
	scheduled: "Reinforcement Box",
	due:       "Reinforcement Box",
	aborted:   "Abort Box",
	damaged:   "Damage Box",
}
