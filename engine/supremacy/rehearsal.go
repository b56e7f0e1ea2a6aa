package supremacy

import (
	"slices"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A rehearsal is a copy of the world, in which one seat plays as if the others
// did nothing and every attack won without loss.
type rehearsal struct {
	*state
	seat     seat
	attacks  []attack
	lines    []report.Line // what would be announced
	problems []orders.Problem
}

func (w *world) rehearsal(who seat) *rehearsal { return &rehearsal{state: w.scratch(), seat: who} }

func (r *rehearsal) Emit(e event) { e.Apply(r.state) }

func (r *rehearsal) AnnounceResults(l report.Line, _ ...result) (ref string) {
	r.lines = append(r.lines, l)
	return ""
}

func (r *rehearsal) actor() actor {
	return actor{world: &r.world, recorder: r, seat: r.seat, exact: true}
}

// play takes the seat through some stages.
func (r *rehearsal) play(some []stage, list []orders.Order) {
	a := r.actor()
	skip := func(o orders.Order, refused *refusal) { r.problems = append(r.problems, refused.problem(o)) }
	for _, s := range some {
		if s == moving {
			r.advance(a)
		}
		a.play(s, list, r.fight, skip)
	}
}

// rehearse plays the seat's whole turn, and returns the world that would follow.
func (v view) rehearse(list []orders.Order) (*world, []orders.Problem) {
	r := v.rehearsal(v.seat)
	r.play(stages, list)
	return &r.world, append(r.problems, onlyOnce("research", list)...)
}

// fight pays for an attack. The defenders stay for now, so that a second attack
// can be ordered in case the first fails.
func (r *rehearsal) fight(a actor, o orders.Order) *refusal {
	if len(r.attacks) == a.config.Attacks {
		allowed := attacks.count(a.config.Attacks)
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
	a.say(a.announcement(at))
	return nil
}

// advance takes every territory that was attacked with units that could hold it.
func (r *rehearsal) advance(a actor) {
	for _, at := range r.attacks {
		target := a.Territories[at.to]
		occupiers := at.force.within(a.Territories[at.from].Force).only(target.holdableBy)
		if target.Owner != a.seat && occupiers.size() > 0 {
			a.remove(at.to, target.Force)
			a.occupy(at, occupiers)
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

// understudy returns the seat as an actor in a copy of the world. As in the game itself, its
// attacks go ahead with the units that are left.
func (w *world) understudy(who seat) actor {
	a := w.rehearsal(who).actor()
	a.exact = false
	return a
}
