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
	pauses   bool                      // the mail is a card or a proposal, after which the question is put again
}

func (v view) draft() *draft {
	d := &draft{view: v.withOwnSide(), before: v, flights: map[unitName]orders.Order{}}
	d.own = slices.Clone(v.own)
	return d
}

// withOwnSide returns a view in which cards can be added to the seat's side, without changing the game's.
func (v view) withOwnSide() view {
	own := *v.Sides[v.seat]
	own.Record = slices.Clip(own.Record)
	v.Sides = maps.Clone(v.Sides)
	v.Sides[v.seat] = &own
	return v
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

// pause ends a mail that changes the position in ways that its other orders could not foresee.
// It reports whether this mail is one.
func (d *draft) pause(list []orders.Order) bool {
	d.propose(rules.WithVerb(list, "enact"))
	if !d.pauses {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(list), func(o orders.Order) bool { return o.Verb == "enact" })
	if i := slices.IndexFunc(others, func(o orders.Order) bool { return o.Verb == "play" }); i >= 0 {
		others = slices.Delete(others, i, i+1)
	}
	for _, o := range others {
		d.refuse(o, "This mail may change the position, so it may hold only one PLAY and any ENACT. "+
			"Keep this order until you are asked again.")
	}
	d.tasks = append(d.tasks, askAgain{Planner: d.planner()})
	return true
}

// planner returns the seat if it is planning, and otherwise nobody.
func (v view) planner() seat {
	if v.Hour == 0 {
		return v.seat
	}
	return ""
}

// units returns the seat's units that an order names, or nil if it is refused.
func (d *draft) units(o orders.Order) force { return d.unitsCalled(o, o.Words("unit")) }

func (d *draft) unitsCalled(o orders.Order, words []string) force {
	var named force
	for _, word := range words {
		found := d.own.where(func(u unit) bool { return sameName(u.name, word) })
		switch {
		case found == nil && d.own.ofModel(word) != nil:
			counters := d.own.ofModel(word)
			d.refuse(o, "%s is a type of unit. Name the counters: %s.", counters[0].model, counters)
			return nil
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
