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
	candidates := []string{"done"}
	if !g.ruleset.Journal {
		candidates = languageOf(g.ruleset).YesAndNo(form.Topic)
	}
	for _, normal := range append(candidates, "pass") {
		offer(normal, []string{normal})
	}
	offer("default", form.Default)
	return answers
}

// AsStanding returns the standing orders that would always answer the seat's open question as a mail does.
// It returns none for an answer that suits only this position, or if the seat has one for the topic already.
func (g *Game) AsStanding(seat Seat, mail []orders.Order) []string {
	form, _ := g.Form(seat) // with a fault there is no form, and nothing to offer
	answer := Sealable(mail)
	if form == nil || !form.Minor || len(answer) == 0 || slices.ContainsFunc(answer, g.namesSomething) {
		return nil
	}
	onTopic := func(stored standingOrder) bool { return stored.Topic == form.Topic }
	storesOne := func(o orders.Order) bool { return o.Verb == "standing" }
	if slices.ContainsFunc(g.state.Standing[seat], onTopic) || slices.ContainsFunc(mail, storesOne) {
		return nil
	}
	return asSent("STANDING", []standingOrder{{Topic: form.Topic, Orders: orders.Texts(answer)}})
}

// namesSomething reports whether an order names a unit, a place or the like.
func (g *Game) namesSomething(o orders.Order) bool {
	return slices.ContainsFunc(g.ruleset.Terms, func(t orders.Term) bool { return t.Shape != nil && o.Has(t.Name) })
}
