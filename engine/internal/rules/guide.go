package rules

import (
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A Guide tells a seat what it needs in order to choose. It has only that seat's
// view and no [Ctx], so it can tell no secret, roll no die and change nothing.
type Guide[S, V any] struct {
	// Victory says who the seat is, how it wins, and how long the game lasts, in a sentence or two for each.
	Victory func(V) []string
	// Aid returns the player aid for RULES and the invitation, made from the game's own values.
	Aid func(V) []report.Table
	// Inquire answers an order that has one of the forms of [About.Inquiries], or refuses it.
	Inquire func(V, orders.Order) (answer []report.Table, refusal string)
	// Preview, if set, says for CHECK what the tasks of a legal answer would cost and could come to.
	Preview func(V, Question[S, V], []Task[S, V]) []report.Table
	// Wishing, if set, returns the view by which Preview goes when the seat has wished for those orders.
	Wishing func(V, []orders.Order) V
}

// A SeatGuide is a [Guide] bound to one seat's view.
type SeatGuide interface {
	Victory() []string
	Aid() []report.Table
	Inquire(orders.Order) (answer []report.Table, refusal string)
}

type seatGuide[S, V any] struct {
	guide Guide[S, V]
	view  V
}

func (g seatGuide[S, V]) Victory() []string {
	if g.guide.Victory == nil {
		return nil
	}
	return g.guide.Victory(g.view)
}

func (g seatGuide[S, V]) Aid() []report.Table {
	if g.guide.Aid == nil {
		return nil
	}
	return g.guide.Aid(g.view)
}

func (g seatGuide[S, V]) Inquire(o orders.Order) (answer []report.Table, refusal string) {
	return g.guide.Inquire(g.view, o)
}
