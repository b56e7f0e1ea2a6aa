package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// askBombing asks which aircraft attack, beyond those that are planned to.
type askBombing struct{}

func (askBombing) Form(v view) rules.Form {
	f := v.form("bombing", "You have aircraft over targets. Say which attack; planned attacks go ahead in any case.")
	able := v.overTargets()
	for _, q := range able.squares() {
		f.Choices = append(f.Choices, fmt.Sprintf("%s: %s over %s.", q, able.at(q).faces(), v.describeTargets(q)))
	}
	f.Choices = append(f.Choices,
		"A bomber bombs once a day. Name no target, and you choose it when the square has been revealed.")
	if order := v.bombingOrder(); len(able.squares()) > 1 && v.config.rulebook.attackerSetsOrder {
		order = rules.Where(order, func(q square) bool { return able.at(q) != nil })
		f.Choices = append(f.Choices, "Attacks go in the order "+prose.Join(order)+". RESOLVE changes that.")
	}
	for _, a := range []attack{bomb, strafe} {
		// An aircraft that can do both is shown bombing.
		units := able.where(func(u unit) bool { return v.canAttack(u, a) && (a == bomb || !u.hasBombs()) })
		if units != nil {
			f.Examples = append(f.Examples, orders.Display(string(a)+" with "+units.String()))
		}
	}
	f.Default = []string{"pass"}
	f.Narrow = func(o orders.Order) string { return narrowAttack(o, able) }
	return f
}

func (v view) describeTargets(q square) string {
	var sites []target
	var units force
	for _, t := range v.targets(bomb, q) {
		if t.installation != nil {
			sites = append(sites, t)
		} else {
			units = append(units, t.unit)
		}
	}
	return prose.Join(without([]string{prose.Join(sites), units.faces()}, ""))
}

func (askBombing) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := v.draft()
	d.cards(list, inCombat)
	d.prioritize(list)
	runs := d.runs(list, v.overTargets(), v.plannedRuns())
	return append(d.tasks, d.approaches(runs)...), d.problems
}

// runs takes the BOMB and STRAFE orders for aircraft that are able, and keeps the
// earlier runs of those that they leave out.
func (d *draft) runs(list []orders.Order, able force, earlier []run) []run {
	var runs []run
	busy := func(name unitName) bool { return slices.ContainsFunc(runs, func(r run) bool { return r.Unit == name }) }
	for _, o := range rules.WithVerb(list, "bomb", "strafe") {
		a := attack(o.Verb)
		units := d.units(o)
		if !o.Has("unit") {
			units = able.where(func(u unit) bool { return d.canAttack(u, a) && !busy(u.name) })
			if units == nil {
				d.refuse(o, "No aircraft is left that can %s now. Remove this order.", a)
			}
		}
		for _, u := range units {
			switch {
			case !a.suits(u):
				d.refuse(o, "%s Leave out %s.", a.needs(), u)
			case !able.holds(u) || !d.canAttack(u, a):
				d.refuse(o, "%s has nothing to %s now. Leave it out.", u, a)
			case busy(u.name):
				d.refuse(o, "%s may make one attack in an hour. Keep one order for it.", u)
			default:
				runs = append(runs, run{Unit: u.name, Attack: a, Target: d.readAim(o, a, u.At)})
			}
		}
	}
	unchanged := rules.Where(earlier, func(r run) bool { return !busy(r.Unit) })
	return append(unchanged, runs...)
}

// askTargets asks for the targets in a square that has just been revealed (20.1).
type askTargets strike

func (q askTargets) attackers(v view) force {
	var all force
	for _, r := range q.Runs {
		all = append(all, v.own.named(r.Unit)...)
	}
	return all
}

func (q askTargets) Form(v view) rules.Form {
	f := v.form("targets", fmt.Sprintf("Choose the targets at %s for %s. All are fixed before any die is rolled.",
		q.At, q.attackers(v)))
	f.Choices = []string{"Choose from: " + v.describeTargets(q.At) + "."}
	add := func(a attack, t target, units force) {
		if units != nil {
			order := fmt.Sprintf("%s %s with %s", a, t, units)
			f.Examples = append(f.Examples, orders.Display(order))
			f.Default = append(f.Default, normal("%s", order))
		}
	}
	for _, p := range v.designate(q.At, q.Runs) {
		add(bomb, p.target, p.bombers)
		add(strafe, p.target, p.strafers)
	}
	f.Narrow = func(o orders.Order) string { return narrowAttack(o, q.attackers(v)) }
	return f
}

func (q askTargets) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := v.draft()
	runs := d.runs(list, q.attackers(v), q.Runs)
	for _, o := range list {
		// Nothing is hidden now, so an aim that finds nothing is a mistake.
		a := attack(o.Verb)
		if named := d.readAim(o, a, q.At); named != "" && len(named.matching(v.targets(a, q.At))) == 0 {
			d.refuse(o, "There is no such target to %s at %s. Choose from: %s.",
				a, q.At, prose.OrNone(prose.Join(v.targets(a, q.At))))
		}
	}
	return []task{strike{At: q.At, Runs: runs}}, d.problems
}
