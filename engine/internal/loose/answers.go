package loose

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/orders"
)

// addBareAnswer takes "yes", "no thanks" or "nothing this turn" for the answer to the open
// question, if the mail has no other.
func (r *reader) addBareAnswer(result *Result, statements []*statement) {
	answered := slices.ContainsFunc(result.Orders, func(o orders.Order) bool { return !o.Common || o.Verb == "default" })
	if answered || len(result.Layout) > 0 {
		return
	}

	var chosen *statement
	var answer reading
	for _, s := range statements {
		one, found := r.bareAnswer(s)
		switch {
		case !found || s.piece.OutsideBlock:
		case chosen == nil || answer.doubt.exists() && slices.Equal(one.orders, answer.orders):
			chosen = s
			answer = one
		case !slices.Equal(one.orders, answer.orders) && !answer.doubt.exists():
			answer.doubt = doubtf("The mail also says %q.", clip(s.typed()))
		}
	}
	for _, s := range statements {
		if chosen != nil && s.passedOver && !s.piece.OutsideBlock {
			answer.doubt = answer.doubt.or(doubtf("The mail also says %q, which was not read as an order.", clip(s.typed())))
		}
	}
	if chosen == nil {
		chosen, answer = r.proseAsText(statements)
	}
	if chosen != nil {
		result.Unread = slices.DeleteFunc(result.Unread, func(text string) bool { return text == clip(chosen.typed()) })
		result.add(chosen, r.grammar.Parse(answer.orders...))
		result.doubt(chosen, answer.doubt)
	}
}

func (r *reader) bareAnswer(s *statement) (answer reading, found bool) {
	topic := r.Topics[r.Question.Topic]
	noAnswer := topic.No
	if r.answers("pass") {
		noAnswer = cmp.Or(noAnswer, "pass")
	}
	asksYesOrNo := topic.Yes != "" || topic.No != ""

	switch {
	case s.suggested && r.Question.Suggested:
		answer.orders = r.Question.Examples
	case s.suggested && r.Question.Topic != "":
		answer.orders = []string{"default"}
		answer.doubt = doubtf("The report's examples only show the form, so this is taken for the default.")
	case (s.no || s.declines) && noAnswer != "":
		answer.orders = []string{noAnswer}
		if !asksYesOrNo && !s.declines || s.unsure {
			answer.doubt = doubtf("This is taken for your whole answer.")
		}
	case s.yes && topic.Yes != "":
		answer.orders = []string{topic.Yes}
	case s.yes && r.Question.Suggested:
		answer.orders = r.Question.Examples
		answer.doubt = doubtf("This is taken to mean the orders that the report suggests.")
	}
	return answer, answer.orders != nil
}

// onlyYesOrNo reports whether a mail without orders plainly agrees, or plainly does not.
func onlyYesOrNo(statements []*statement) (onlyYes, onlyNo bool) {
	var saysYes, saysNo, saysMore bool
	for _, s := range statements {
		saysYes = saysYes || s.yes
		saysNo = saysNo || s.no || s.declines
		saysMore = saysMore || s.passedOver || s.kept.has(phrase.needed) || s.sentence.is(hedge|future) ||
			s.sentence.has(func(p phrase) bool { return p.asks || key(p.typed) == "but" })
	}
	return saysYes && !saysNo && !saysMore, saysNo && !saysYes
}

// proseAsText takes a mail's one line of prose for its answer, where the answer is text.
func (r *reader) proseAsText(statements []*statement) (*statement, reading) {
	bare := r.bareVerbs()
	prose := slices.DeleteFunc(slices.Clone(statements), func(s *statement) bool {
		return !s.chat && !s.kept.has(phrase.ofTheGame) || s.exact != nil || s.verdict.orders != nil || s.sentence.has(talks)
	})
	if len(bare) == 0 || !r.takes(bare[0], textTerm) || len(prose) != 1 {
		return nil, reading{}
	}
	return prose[0], reading{
		orders: []string{bare[0] + " " + textPhrase(prose[0].typed()).value(textTerm)},
		doubt:  doubtf("This has no verb, and is taken for your text."),
	}
}
