package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is the choices that follow from a land combat, and those of recovery and guerrillas.

func (q askResistance) Choices(v view, draft []orders.Order) []choice.Choice {
	offered := q.offered(v)
	var free []string
	if len(offered.Support) > 0 {
		free = append(free, "support")
	}
	if offered.Fleet {
		free = append(free, "fleet")
	}
	shifts := choice.SomeOf("factor", free...)
	payments := choice.OneOf("factor", v.board().columnPayments(v, q.Battle.Hex)...)
	return unlessAnswered(draft, order("resist", shifts), order("resist", optional(shifts), payments), passChoice)
}

func (q askCasualty) Choices(_ view, draft []orders.Order) []choice.Choice {
	return unlessAnswered(draft, order("pick", choice.OneOf("unit", q.Units...)))
}

func (q askRetreat) Choices(v view, draft []orders.Order) (choices []choice.Choice) {
	g := v.obstaclesFor(v.seat)
	for _, p := range q.Retreat.units(v.field) {
		movesIt := func(o orders.Order) bool { return !o.Has("unit") || namesUnit(o, p.id) }
		if !slices.ContainsFunc(draft, movesIt) {
			ends := choice.OneOf("hex", rules.Keys(q.Retreat.ends(g, p))...)
			choices = append(choices, order("retreat", choice.OneOf("unit", p.id), choice.Words("to"), ends))
		}
	}
	return choices
}

func (q askAdvance) Choices(v view, draft []orders.Order) []choice.Choice {
	able := q.Advance.able(v.field)
	choices := []choice.Choice{passChoice}
	if len(able) == 1 {
		choices = append(choices, order("advance"))
	}
	for _, h := range rules.Keys(able) {
		units := groupsOf(able[h], func(group pieces) bool { return len(group) <= v.room(v.seat, h) })
		choices = append(choices, order("advance", optional(units), choice.Words("to"), choice.OneOf("hex", h)))
	}
	return unlessAnswered(draft, choices...)
}

func (askRecovery) Choices(v view, draft []orders.Order) []choice.Choice {
	if hasVerb(draft, "pass") {
		return nil
	}
	choices := unlessAnswered(draft, passChoice, order("recover none"))
	for _, where := range v.declaredHexChoices(func(hex) bool { return true }) {
		units := order("recover", choice.Number(1, mostCounted), choice.Words("at"))
		zone := choice.Choice{choice.OneOf("zone", "zoc", "no-zoc")}
		choices = append(choices, slices.Concat(units, where.target, where.facts, zone))
	}
	return append(choices, v.draftOutsideStep(draft).declarationOrders()...)
}

// Choices may name more hexes than there are units, as only the first are used.
func (askGuerrillas) Choices(v view, draft []orders.Order) []choice.Choice {
	return unlessAnswered(draft, order("place", choice.SomeOf("hex", v.guerrillaHexes(v.seat)...)), passChoice)
}
