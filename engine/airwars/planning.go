package airwars

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// planning brings on a side's reinforcements (12.0) and asks for its plans. They
// may be redeployed at once, so where they first stand is no choice.
type planning struct {
	Seat seat `json:"seat"`
}

func (t planning) Run(c ctx) {
	d := c.State().view(t.Seat).draft()
	d.callReinforcements()
	d.placeDueUnits()
	d.deployment().Run(c)
	c.Ask(ask{Seat: t.Seat, Question: askPlanning{}})
}

// callReinforcements makes the reinforcements due: aborted units and decoys, and those that the
// day or a card brings.
func (d *draft) callReinforcements() {
	var played []cardName
	for _, c := range d.inEffect(d.seat, reinforceEffect) {
		played = append(played, c.card)
	}
	coming := d.own.where(func(u unit) bool {
		isBrought := u.Day <= d.Day && (u.Card == "" || slices.Contains(played, u.Card))
		return u.Where == aborted && !u.Benched || u.Where == scheduled && isBrought
	})
	d.update(coming, func(u *status) { u.Where = due })
}

// placeDueUnits puts each unit that is due in its own square, or else the first with room (12.1).
func (d *draft) placeDueUnits() {
	for _, u := range d.own.in(due) {
		for _, q := range slices.Concat(without([]square{u.Start}, ""), d.config.grid.squares()) {
			if d.obstacle(u, q, d.own) == "" {
				d.update(force{u}, func(s *status) {
					s.Where = u.whereWhenDown()
					s.At = q
				})
				break
			}
		}
	}
}

// deployment returns the task that takes units from where they were to where the draft has them.
func (d *draft) deployment() deploy {
	t := deploy{Seat: d.seat}
	for i, u := range d.own {
		if was := d.before.own[i]; was.Where != u.Where || was.At != u.At {
			t.Units = append(t.Units, placed{Unit: u.name, Where: u.Where, At: u.At})
		}
	}
	return t
}

// deploy reinforces, refits and redeploys (12.0, 13.0). It tells what leaves the
// boxes, but not where any unit goes.
type deploy struct {
	Seat  seat     `json:"seat"`
	Units []placed `json:"units"`
}

func (t deploy) Run(c ctx) {
	s := c.State()
	var refitted, arrived, waiting []unitName
	for _, p := range t.Units {
		if s.Units[p.Unit].Where == damaged {
			refitted = append(refitted, p.Unit)
		}
		if p.At == "" {
			waiting = append(waiting, p.Unit)
		} else if was := s.Units[p.Unit]; was.At == "" && was.Where != damaged {
			arrived = append(arrived, p.Unit)
		}
		c.Emit(p)
	}
	tell := func(what string, names []unitName) {
		if names != nil {
			c.Announce(prose.Line("%s %s %s.", s.name(t.Seat), what, prose.Join(names)))
		}
	}
	tell("refits", refitted)
	tell("brings on", arrived)
	tell("has no room yet for", waiting)
}

// refits returns how many damaged units the seat may bring back today.
func (v view) refits() int {
	byCards := v.inEffect(v.seat, refitEffect).amount()
	return byCards + v.config.Headquarters.Refits*v.own.headquartersOnMap()
}

type askPlanning struct {
	Again bool `json:"again,omitempty"`
}

func (q askPlanning) Form(v view) rules.Form {
	f := v.form("planning", fmt.Sprintf(
		"Plan day %d: play cards and redeploy. You may also file the day's flight plans now.",
		v.Day))
	f.Choices = []string{"PLACE moves aircraft to any of your airbases, and ground units to any of your ground. " +
		"The enemy sees only how many stand where."}
	if wrecks := v.own.in(damaged); wrecks != nil && v.refits() > 0 {
		f.Choices = append(f.Choices, fmt.Sprintf(
			"REFIT up to %d of: %s. If you name fewer, the most valuable come back.",
			v.refits(), wrecks))
		if v.config.rulebook.refitsFreely {
			f.Choices[len(f.Choices)-1] += " Add the word only to leave the rest, or send REFIT none."
		}
	}
	v.offerFlights(&f, inPlanning)
	f.Default = []string{"pass"}
	f.Again = q.Again
	f.Facts["hand"] = len(v.secrets.Hand)
	f.Facts["damaged"] = len(v.own.in(damaged))
	return f
}

func (q askPlanning) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := q.draft(v, list)
	return d.tasks, d.problems
}

func (askPlanning) draft(v view, list []orders.Order) *draft {
	d := v.draft()
	d.cards(list, inPlanning)
	if d.pause(list) {
		return d
	}
	d.refit(rules.WithVerb(list, "refit"))
	d.callReinforcements()
	d.place(rules.WithVerb(list, "place"))
	d.placeDueUnits()
	d.tasks = append(d.tasks, d.deployment())
	if d.config.rulebook.refitsFreely {
		d.countHeadquarters()
	}
	d.Hour = 1 // the first that a plan can be flown in
	d.own = d.altered(d.own)
	d.prioritize(list)
	d.operations(list)
	d.waitOrPass(list, 0)
	return d
}

// countHeadquarters gives the seat the Command Level of the units that the draft has on the map.
func (d *draft) countHeadquarters() {
	d.commands = maps.Clone(d.commands)
	d.commands[d.seat] = d.config.commandWith(d.seat, d.own)
}

// refit makes damaged units due: those that are named and then, unless the player wants no more, the most valuable.
func (d *draft) refit(list []orders.Order) {
	left := d.refits()
	restore := func(units force) {
		d.update(units, func(u *status) { u.Where = due })
		left -= len(units)
	}
	for _, o := range list {
		units := d.units(o)
		whole := units.except(func(u unit) bool { return u.Where == damaged })
		switch {
		case wantsNoMore(o) && !d.config.rulebook.refitsFreely:
			d.refuse(o, "This game's rules use every refit. Name the units that you want first.")
		case whole != nil:
			d.refuse(o, "%s is %s. Refit only what is in the Damage Box: %s.",
				whole[0], whereIs(whole[0]), prose.OrNone(d.own.in(damaged).String()))
		case len(units) > left:
			d.refuse(o, "You may refit %s today. Name no more, or PLAY a card that allows it.",
				prose.Count(d.refits(), "unit"))
		default:
			restore(units)
		}
	}
	if slices.ContainsFunc(list, wantsNoMore) {
		return
	}
	mostValuableFirst := d.own.in(damaged).sorted(func(a, b unit) int { return d.config.compareValue(b, a) })
	restore(first(mostValuableFirst, left))
}

func wantsNoMore(refit orders.Order) bool { return refit.Has("none") || refit.Has("only") }

// compareValue orders units from the one that its owner would miss least.
func (c *config) compareValue(a, b unit) int {
	punch := func(u unit) int {
		if u.hasBombs() {
			return u.Combat + 2*u.Bombs
		}
		return u.Combat + u.AA
	}
	return cmp.Or(cmp.Compare(c.worth(a), c.worth(b)), cmp.Compare(punch(a), punch(b)))
}

// place takes the PLACE orders. Stacking is judged after them all, so units may trade places.
func (d *draft) place(list []orders.Order) {
	type move struct {
		unit
		order orders.Order
	}
	var moves []move
	for _, o := range list {
		if !d.onMap(o, "square") {
			continue
		}
		for _, u := range d.units(o) {
			switch {
			case slices.ContainsFunc(moves, func(m move) bool { return m.name == u.name }):
				d.refuse(o, "%s is placed twice. Keep one order for it.", u)
			case u.At == "" && u.Where != due:
				d.refuse(o, "%s is %s, and cannot be placed today. Leave it out.", u, whereIs(u))
			case u.At != "" && d.affects(u, noRedeployEffect):
				d.refuse(o, "A card keeps %s from redeploying. Leave it out.", u)
			default:
				moves = append(moves, move{unit: u, order: o})
				d.update(force{u}, func(s *status) {
					s.Where = u.whereWhenDown()
					s.At = square(o.Word("square"))
				})
			}
		}
	}
	for _, m := range moves {
		if cause := d.obstacle(m.unit, square(m.order.Word("square")), d.own); cause != "" {
			d.refuse(m.order, "%s Choose another square for %s, or make room.", cause, m.unit)
		}
	}
}
