package loose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// This file keeps the reason that a player gives, where the order can pass one on to the other side.

// reasonGiven matches a "because", and the reason as far as the end of its sentence.
var reasonGiven = regexp.MustCompile(`(?is),?\s(?:because|since),?\s(.+?)(?:[.!]\s|[.!]?$)`)

// withQuotedReasons makes the reason of "I reject 3.1, because he has no grain" the text of its order.
func (r *reader) withQuotedReasons(text string) (string, doubt) {
	var quoted strings.Builder
	var d doubt
	done, sentenceStart := 0, 0
	for _, m := range reasonGiven.FindAllStringSubmatchIndex(text, mostOrders) {
		why := text[m[2]:m[3]]
		if r.endsInOrderWithReason(text[sentenceStart:m[0]]) {
			quoted.WriteString(text[done:m[0]] + " " + inQuotes(strings.ReplaceAll(why, "\n", " ")))
			done = m[3]
			d = d.or(r.doubtAboutReason(why))
		}
		sentenceStart = m[1]
	}
	return quoted.String() + text[done:], d
}

func (r *reader) endsInOrderWithReason(text string) bool {
	cut := sentences(r.findPhrases(tokenize(text)))
	if len(cut) == 0 {
		return false
	}
	order := cut[len(cut)-1]
	verb := order.at(order.lastIndex(phrase.isOrderVerb))
	return r.habits(verb.verbs).TakesReason && !order.is(refusal|otherTurn)
}

// doubtAboutReason asks about a reason that may run on into more orders.
func (r *reader) doubtAboutReason(why string) doubt {
	const mayAddOrTakeBack = along | rest | likewise | correction | exception | hedge | request
	mayBeOfOrder := func(p phrase) bool { return p.isResult() || p.isOrderVerb() && r.answers(p.verbs[0]) }
	words := r.findPhrases(tokenize(why))
	if words.has(mayBeOfOrder) || words.is(mayAddOrTakeBack) || words.has(func(p phrase) bool { return p.pauses }) {
		return doubtf("The reason has no double quotes, so it is not clear where it ends.")
	}
	return doubt{}
}

// lacksReason finds words that were set aside, though an order of the mail could have passed them on as its reason.
func (r *reader) lacksReason(s *statement, mail []orders.Order) doubt {
	at := slices.IndexFunc(mail, func(o orders.Order) bool {
		return r.Orders[o.Verb].TakesReason && !strings.Contains(o.Text, `"`)
	})
	saysWhy := func(p siftedPart) bool {
		return !s.isFitted(p) && !p.is(courtesy) && len(p.part) > 2 && p.has(func(q phrase) bool {
			return q.isOfRules() || q.isStrange() && !q.is(chatty)
		})
	}
	if at < 0 || !slices.ContainsFunc(s.parts, saysWhy) {
		return doubt{}
	}
	return doubtf("This is not passed on. To give a reason, put it in double quotes after %s.",
		orders.Display(mail[at].Text))
}
