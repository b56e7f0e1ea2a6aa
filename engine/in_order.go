package engine

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file puts the work of a mail's orders that need no question in the order written.

// workOf returns that work for the orders of a stored input, whose lines count from 1. Some of it
// may come later than the mail's answer.
func (g *Game) workOf(seat Seat, mail sortedOrders) (now, later []rules.Job) {
	jobs, _ := g.position.Anytime(seat, mail.anytime)
	jobsAbove := func(o orders.Order) int {
		above := rules.Where(mail.anytime, func(other orders.Order) bool { return other.Line < o.Line })
		planned, _ := g.position.Anytime(seat, above)
		return min(len(planned), len(jobs))
	}
	if g.answersInPlace(mail) {
		cut := jobsAbove(mail.answer[0])
		return jobs[:cut], jobs[cut:]
	}

	placed := 0
	for _, o := range rules.WithVerb(mail.outsideRules, "roll") {
		upTo := len(jobs) // the first revision rolled last
		if g.Revision() > rules.FirstRevision {
			upTo = max(placed, jobsAbove(o))
		}
		now = append(now, jobs[placed:upTo]...)
		now = append(now, rules.Job{Roll: &rules.OwnRoll{Seat: seat, Order: o.Text}})
		placed = upTo
	}
	return slices.Concat(now, jobs[placed:]), nil
}

// answersInPlace reports whether the mail's answer is carried out where it stands, as a journal's unsealed one is.
func (g *Game) answersInPlace(mail sortedOrders) bool {
	return g.ruleset.Journal && g.Phase() == Answering && len(mail.answer) > 0
}
