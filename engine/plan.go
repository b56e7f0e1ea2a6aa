package engine

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file turns an answer to a question into work for the agenda.

// defaultAnswer is the order DEFAULT, in normal form.
var defaultAnswer = []string{"default"}

// pose returns the seat's open question, bound to what the seat knows.
func (g *Game) pose(seat Seat) (rules.Posed, error) {
	return g.position.Pose(seat, g.state.Asks[seat].Question)
}

func (g *Game) topic(name string) rules.Topic {
	for _, t := range g.ruleset.Topics {
		if t.Name == name {
			return t
		}
	}
	return rules.Topic{Name: name}
}

// plan checks an answer to the question, and returns the work that it sets.
func (g *Game) plan(question rules.Posed, answer []orders.Order) ([]rules.Job, []orders.Problem) {
	form := question.Form()
	if len(answer) == 1 && answer[0].Verb == "default" {
		jobs, problems := question.Plan(g.grammar.Parse(form.Default...))
		return jobs, refusals(problems)
	}

	topic := g.topic(form.Topic)
	var problems []orders.Problem
	var onTopic []orders.Order
	for _, o := range answer {
		switch {
		case o.Fault != nil:
			problems = append(problems, *o.Fault)
		case o.Verb == "default":
			problems = append(problems, o.Refuse(
				"DEFAULT stands for the whole answer. Send it alone, or only your own orders."))
		case !slices.Contains(topic.Verbs, o.Verb):
			problems = append(problems, o.Refuse("This order does not answer the open question, which takes %s.%s",
				verbList(topic.Verbs), g.standingHint(o)))
		default:
			onTopic = append(onTopic, o)
		}
	}
	if len(onTopic) == 0 {
		return nil, append(problems, orders.Problem{
			Kind:  orders.NotAllowed,
			Cause: "You are asked this: " + form.Prompt,
		})
	}
	jobs, more := question.Plan(onTopic)
	return jobs, append(problems, more...)
}

// planLegalPart plans an answer without its illegal orders. Only a revealed answer
// can hold any, as it could not be checked before it was final. The cause of a
// refusal may name a secret, so only the seat is told it.
func (g *Game) planLegalPart(seat Seat, answer []orders.Order, n *narrator) ([]rules.Job, error) {
	question, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	for len(answer) > 0 {
		jobs, problems := g.plan(question, answer)
		refused := refusals(problems)
		if len(refused) == 0 {
			return jobs, nil
		}
		illegal := slices.IndexFunc(answer, func(o orders.Order) bool { return o.Line == refused[0].Line })
		if illegal < 0 {
			n.announcef("The orders of %s do not make a legal answer, so it gets the default.", seat)
			n.tellf(seat, "%s", refused[0].Cause)
			break
		}
		n.Announce(report.Line{
			Text:  fmt.Sprintf("This order of %s is not legal, and is skipped:", seat),
			Quote: answer[illegal].Text,
		})
		n.tellf(seat, "%s", refused[0].Cause)
		answer = slices.Delete(answer, illegal, illegal+1)
	}

	jobs, problems := g.plan(question, g.grammar.Parse(defaultAnswer...))
	if len(problems) > 0 {
		return nil, fmt.Errorf("the ruleset refuses its own default for %s", question.Form().Topic)
	}
	return jobs, nil
}

// fittingPart returns those orders that the question takes after the earlier ones that it took,
// and whether they make a whole answer.
func (g *Game) fittingPart(question rules.Posed, normal []string) (fitting []string, isWhole bool) {
	for _, order := range normal {
		longer := append(slices.Clip(fitting), order)
		_, problems := g.plan(question, g.grammar.Parse(longer...))
		refused := refusals(problems)
		// An answer that only lacks something is refused with no line's number.
		if !slices.ContainsFunc(refused, func(p orders.Problem) bool { return p.Line > 0 }) {
			fitting = longer
			isWhole = len(refused) == 0
		}
	}
	return fitting, isWhole
}

// refusals returns the problems that stop a mail, which are all but the likely slips.
func refusals(problems []orders.Problem) []orders.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p orders.Problem) bool {
		return p.Kind == orders.Slip
	})
}
