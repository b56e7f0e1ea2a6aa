package engine

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file answers what a seat may ask without playing.

// IsInquiry reports whether an order only asks about the game. [Game.Inquire] answers it, and it is never stored.
func IsInquiry(o orders.Order) bool {
	return slices.Contains([]string{"rules", "odds", "reach", "supply", "score"}, o.Verb)
}

// Inquire answers an inquiry that has passed [Game.Check], from what the seat knows.
func (g *Game) Inquire(seat Seat, o orders.Order) []report.Table {
	guide := g.position.Guide(seat)
	if o.Verb != "rules" {
		answer, _ := guide.Inquire(o)
		return answer
	}
	victory := report.Table{Title: "How to win"}
	for _, sentence := range guide.Victory() {
		victory.Add(sentence)
	}
	return withoutEmpty(append([]report.Table{victory}, guide.Aid()...))
}

// Victory says who the seat is, how it wins, and how long the game lasts.
func (g *Game) Victory(seat Seat) []string { return g.position.Guide(seat).Victory() }

// Aid returns the player aid of the game's scenario.
func (g *Game) Aid(seat Seat) []report.Table { return g.position.Guide(seat).Aid() }

// Preview says what a mail's answer to the open question would cost, and what it could come to.
// The mail must have passed [Game.Check].
func (g *Game) Preview(seat Seat, mail []orders.Order) ([]report.Table, error) {
	answer := Sealable(mail)
	if _, asked := g.state.Asks[seat]; !asked || len(answer) == 0 {
		return nil, nil
	}
	question, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	if answer[0].Verb == "default" {
		answer = g.grammar.Parse(question.Form().Default...)
	}
	// The orders that come with a REVEAL have not been checked.
	if _, problems := g.plan(question, answer); orders.Refuses(problems) {
		return nil, nil
	}
	preview := question.Preview(answer, g.firmWishes(seat, mail))
	return withoutEmpty(append(preview, unusedOrders(question.Choices(answer)))), nil
}

// firmWishes returns the orders that the seat would wish for after the mail, whatever the facts.
func (g *Game) firmWishes(seat Seat, mail []orders.Order) (wished []orders.Order) {
	sorted, _ := g.sortOrders(mail)
	trial := *g
	trial.state.Wishes = maps.Clone(g.state.Wishes)
	trial.storeWishes(seat, sorted.wishes)
	for _, wish := range trial.state.Wishes[seat] {
		if wish.If == (condition{}) {
			wished = append(wished, g.grammar.Parse(wish.Orders...)...)
		}
	}
	return wished
}

// unusedOrders says what kinds of order could still be added to a draft.
func unusedOrders(choices []Choice) report.Table {
	var verbs []string
	for _, c := range choices {
		if verb := c.Verb(); verb != "pass" && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	table := report.Table{Title: "You could still add"}
	if verbs != nil {
		table.Add(verbList(verbs))
	}
	return table
}

// A Choice is a family of legal orders, as data.
type Choice = choice.Choice

// Choices returns the orders that the seat could add to a draft of its answer. The draft
// is in normal form. Any of its orders that the question refuses are passed over.
func (g *Game) Choices(seat Seat, draft []string) ([]Choice, error) {
	if _, asked := g.state.Asks[seat]; !asked {
		return nil, nil
	}
	question, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	sound, _ := g.fittingPart(question, draft)
	if slices.Contains(sound, "default") {
		return nil, nil
	}
	return question.Choices(g.grammar.Parse(sound...)), nil
}

// inquiries refuses those that the ruleset cannot answer.
func (c checker) inquiries() (problems []orders.Problem) {
	for i, o := range c.mail.inquiries {
		if i == mostInquiries {
			tooMany := o.Refuse("A mail may ask %d such things. Send the others in another.", mostInquiries)
			return append(problems, tooMany)
		}
		if o.Verb == "rules" {
			continue
		}
		if _, refusal := c.game.position.Guide(c.seat).Inquire(o); refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	return problems
}

const mostInquiries = 20

// readStored returns the orders of a stored input. The first release knew no inquiry and no wish, so in
// its games a line like one can only be a faulty order among revealed ones, which their commitment covers.
func (g *Game) readStored(normal []string) []orders.Order {
	list := g.grammar.Parse(normal...)
	for i, o := range list {
		if g.Revision() == rules.FirstRevision && (IsInquiry(o) || o.Verb == "wish") {
			list[i].Common = false
		}
	}
	return list
}

func withoutEmpty(tables []report.Table) []report.Table {
	return slices.DeleteFunc(tables, func(t report.Table) bool { return len(t.Rows) == 0 })
}
