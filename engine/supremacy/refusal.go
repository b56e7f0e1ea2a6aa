package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A refusal is why an order cannot be carried out. A rule that returns one has
// changed nothing.
type refusal struct {
	cause  string
	remedy string // left out once it is too late to follow
	// unsure marks what does no harm, or another seat's orders may yet put right, so the mail is accepted.
	unsure bool
}

func refuse(format string, a ...any) *refusal {
	return &refusal{cause: prose.Capital(fmt.Sprintf(format, a...))}
}

func (r *refusal) advise(format string, a ...any) *refusal {
	r.remedy = fmt.Sprintf(format, a...)
	return r
}

func (r *refusal) problem(o orders.Order) orders.Problem {
	if r.unsure {
		return o.Query("%s %s", r.cause, r.remedy)
	}
	return o.Refuse("%s %s", r.cause, r.remedy)
}

// suggest offers the name that a word may be a slip for, or else the other advice.
func suggest(word string, places []place, otherwise string) string {
	var words []string
	others := rules.Where(places, func(p place) bool { return p.word() != word })
	for _, p := range others {
		words = append(words, p.word())
	}
	if meant, ok := orders.Nearest(word, words); ok {
		return fmt.Sprintf("Did you mean %s?", others[slices.Index(words, meant)])
	}
	return otherwise
}
