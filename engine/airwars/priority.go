package airwars

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is RESOLVE, by which the attacker chooses the order of its combats and
// bombings (18.1, 20.1). It is said beforehand, so the game never stops for it.

const mostPriorities = 20

// A priority is a square or a target that the attacker wants resolved before others.
type priority struct {
	At     square `json:"at,omitempty"`     // none for a unit, which may be anywhere
	Target aim    `json:"target,omitempty"` // none for a whole square
}

func (p priority) String() string { return cmp.Or(string(p.Target), p.At.String()) }

// setPriorities stores a player's order of resolution for the day.
type setPriorities prioritiesSet

func (t setPriorities) Run(c ctx) { c.Emit(prioritiesSet(t)) }

// prioritize takes the RESOLVE orders.
func (d *draft) prioritize(list []orders.Order) {
	for i, o := range rules.WithVerb(list, "resolve") {
		switch items := o.Each("spot", "target"); {
		case !d.config.rulebook.attackerSetsOrder:
			d.refuse(o, "This game's rules resolve combats in order of their squares. Remove this order.")
		case i > 0:
			d.refuse(o, "Send one RESOLVE, with the whole order in it. Remove the other.")
		case len(items) > mostPriorities:
			d.refuse(o, "Name at most %d squares and targets. The rest come after them.", mostPriorities)
		case d.onMap(o, "spot"):
			d.secrets.Priorities = nil
			for _, item := range items {
				d.secrets.Priorities = append(d.secrets.Priorities, d.readPriority(o, item))
			}
			d.tasks = append(d.tasks, setPriorities{Seat: d.seat, Priorities: d.secrets.Priorities})
		}
	}
}

func (d *draft) readPriority(o orders.Order, item orders.Args) priority {
	if item.Has("spot") {
		return priority{At: square(item.Word("spot"))}
	}
	word := item.Word("target")
	sheet := d.targetSheet(d.enemy())
	for _, p := range sheet {
		if sameName(p.name, word) {
			return priority{At: p.At, Target: aim(p.name)}
		}
	}
	for _, c := range d.config.roster {
		if c.side == d.enemy() && sameName(c.name, word) {
			return priority{Target: aim(c.name)}
		}
	}
	if kind := kindsOfTarget[word]; kind != "" {
		return priority{Target: kind}
	}
	d.refuse(o, "%q is no square and no target. Name squares, enemy units, or some of: %s.",
		word, prose.OrNone(prose.Join(sheet)))
	return priority{}
}

// rank returns the place of the first priority that fits. What none fits comes last.
func (v view) rank(fits func(priority) bool) int {
	if i := slices.IndexFunc(v.secrets.Priorities, fits); i >= 0 {
		return i
	}
	return len(v.secrets.Priorities)
}

// inOrder sorts squares as the seat has asked, and then by what is at stake in each. A waiting
// card goes to the first roll that it changes, so that should be the one that matters most.
func (v view) inOrder(squares []square, targets func(square) []target, stake func(square) int) []square {
	if !v.config.rulebook.attackerSetsOrder {
		return squares
	}
	rank := func(q square) int {
		seen := v.others.at(q).where(unit.known).names()
		return v.rank(func(p priority) bool {
			return p.At == q || slices.Contains(seen, unitName(p.Target)) || len(p.Target.matching(targets(q))) > 0
		})
	}
	return slices.SortedStableFunc(slices.Values(squares), func(a, b square) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(stake(b), stake(a)))
	})
}

// combatOrder returns the squares in which the seat has aircraft up: by default, the most crowded first.
func (v view) combatOrder() []square {
	noTargets := func(square) []target { return nil }
	return v.inOrder(v.own.in(airborne).squares(), noTargets, func(q square) int {
		return len(v.own.at(q).in(airborne)) + len(v.others.at(q).in(airborne))
	})
}

// bombingOrder returns the same squares: by default, the one with the most valuable installation first.
func (v view) bombingOrder() []square {
	sheet := v.targetSheet(v.enemy())
	targets := func(q square) []target { return v.targets(bomb, q) }
	return v.inOrder(v.own.in(airborne).squares(), targets, func(q square) int {
		if i := slices.IndexFunc(sheet, func(p *installation) bool { return p.At == q }); i >= 0 {
			return sheet[i].Worth
		}
		return 0
	})
}

// sortPasses puts a square's attacks on the targets that the seat has named before the others.
func (v view) sortPasses(passes []pass) {
	rank := func(attack pass) int {
		return v.rank(func(p priority) bool { return len(p.Target.matching([]target{attack.target})) > 0 })
	}
	slices.SortStableFunc(passes, func(a, b pass) int { return cmp.Compare(rank(a), rank(b)) })
}

// resolving offers RESOLVE for the squares in which the seat is most likely to attack.
func (o offer) resolving() []choice.Choice {
	if o.holds("resolve") || !o.config.rulebook.attackerSetsOrder {
		return nil
	}
	likely := slices.Concat(o.others.in(airborne).squares(), o.installationSquares())
	likely = slices.Compact(slices.Sorted(slices.Values(first(likely, mostPriorities))))
	return []choice.Choice{{words("resolve"), choice.SomeOf("spot", likely...)}}
}
