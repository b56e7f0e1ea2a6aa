package engine

import (
	"slices"

	"github.com/sortie/sortie/orders"
)

// ShortAnswers returns the whole answers to a seat's question that need no detail, in normal form:
// what yes and no stand for, PASS, and DEFAULT if it is none of those. Each would be accepted.
func (g *Game) ShortAnswers(seat Seat) (answers []string) {
	form, _ := g.Form(seat) // with a fault there is no form, and nothing to offer
	if form == nil {
		return nil
	}
	var effects []string
	offer := func(normal string, means []string) {
		problems, err := g.Check(seat, orders.Reading{Orders: g.grammar.Parse(normal)})
		effect := g.effectOf(seat, means)
		if err == nil && !orders.Refuses(problems) && !slices.Contains(effects, effect) {
			answers = append(answers, normal)
			effects = append(effects, effect)
		}
	}
	for _, normal := range append(languageOf(g.ruleset).YesAndNo(form.Topic), "pass") {
		offer(normal, []string{normal})
	}
	offer("default", form.Default)
	return answers
}
