package supremacy

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// Choices offers each order once for all battles, and once for each territory.
func (q askBattle) Choices(v view, draft []orders.Order) []choice.Choice {
	var choices []choice.Choice
	for _, field := range q.fields() {
		var where choice.Choice
		if field != "" {
			where = inTerritory(field)
		}
		said := rules.Where(draft, func(o orders.Order) bool { return v.placeCalled(o.Word("territory")) == field })
		fronts := rules.Where(q.Fronts, func(f front) bool { return field == "" || f.To == field })
		if len(rules.WithVerb(said, "target")) == 0 {
			types := choice.SomeOf("unit", air.all()...) // an earlier battle may bring any type there
			choices = append(choices, append(choice.Choice{choice.Words("target"), types}, where...))
		}
		isAttacked := slices.ContainsFunc(fronts, func(f front) bool { return f.Attacker != v.seat })
		hasStance := len(rules.WithVerb(said, string(defend), string(resist))) > 0
		if !hasStance && (isAttacked || field == "") {
			choices = append(choices, append(words(string(defend)), where...), append(words(string(resist)), where...))
		}
	}
	return choices
}

// fields returns the empty place, which is everywhere, and then each territory that is attacked.
func (q askBattle) fields() []place {
	fields := []place{""}
	for _, f := range q.Fronts {
		if !slices.Contains(fields, f.To) {
			fields = append(fields, f.To)
		}
	}
	return fields
}
