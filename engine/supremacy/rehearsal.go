package supremacy

import (
	"slices"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A rehearsal is a copy of the world in which nothing is announced.
type rehearsal struct {
	*state
	attacks []attack
}

func (r *rehearsal) Emit(e event)                                { e.Apply(r.state) }
func (*rehearsal) AnnounceResults(report.Line, ...result) string { return "" }

// rehearse plays the seat's turn as if the other seats did nothing and every attack
// won without loss. It returns the world that would follow.
func (v view) rehearse(list []orders.Order) (*world, []orders.Problem) {
	r := &rehearsal{state: v.scratch()}
	a := actor{world: &r.world, recorder: r, seat: v.seat, exact: true}
	var problems []orders.Problem
	for _, s := range stages {
		a.play(s, list, r.fight, func(o orders.Order, refused *refusal) {
			problems = append(problems, refused.problem(o))
		})
		if s == fighting {
			r.advance(a)
		}
	}
	return a.world, append(problems, onlyOnce("research", list)...)
}

// fight pays for an attack. The defenders stay for now, so that a second attack
// can be ordered in case the first fails.
func (r *rehearsal) fight(a actor, o orders.Order) *refusal {
	if len(r.attacks) == a.config.Attacks {
		allowed := noun{one: "attack", many: "attacks"}.count(a.config.Attacks)
		return refuse("You have ordered the %s that a turn allows.", allowed).advise("Leave this one out.")
	}
	at, refused := a.readAttack(o)
	if refused != nil {
		return refused
	}
	// An earlier battle there may clear the sky for this attack.
	contested := slices.ContainsFunc(r.attacks, func(earlier attack) bool {
		return earlier.to == at.to && earlier.mode != bombing
	})
	if refused := a.checkNoEnemyAir(at); refused != nil && !contested {
		return refused
	}
	if refused := a.pay(a.config.Drill.Supplies); refused != nil {
		return refused
	}
	r.attacks = append(r.attacks, at)
	return nil
}

// advance takes every territory that was attacked with units that could hold it.
func (r *rehearsal) advance(a actor) {
	for _, at := range r.attacks {
		target := a.Territories[at.to]
		occupiers := at.force.within(a.Territories[at.from].Force).only(target.holdableBy)
		if target.Owner != a.seat && occupiers.size() > 0 {
			a.remove(at.to, target.Force)
			a.transfer(occupiers, at.from, at.to)
		}
	}
}

func onlyOnce(verb string, list []orders.Order) []orders.Problem {
	var problems []orders.Problem
	seen := false
	for _, o := range list {
		if o.Verb == verb && seen {
			problems = append(problems, o.Refuse("That can be done once in a turn. Leave this one out."))
		}
		seen = seen || o.Verb == verb
	}
	return problems
}
