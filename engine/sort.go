package engine

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// sortedOrders are the orders of one mail, sorted by what they do. Orders that
// only the host acts on, such as STATUS, are left out.
type sortedOrders struct {
	answer []orders.Order // the ruleset's orders, and DEFAULT
	// ownRound has those of them that answer a round which the same mail calls. They are not in answer.
	ownRound []orders.Order

	// A mail holds at most one of each of these.
	join   *orders.Order
	commit *orders.Order
	reveal *orders.Order
	luck   *orders.Order

	standing     []orders.Order
	wishes       []orders.Order
	press        []orders.Order
	anytime      []orders.Order // the ruleset's orders that need no question
	outsideRules []orders.Order // see verbsOutsideRules
	inquiries    []orders.Order
}

// verbsOutsideRules are what players may do in any game, whatever its rules say.
var verbsOutsideRules = []string{"roll", "amend", "draw", "resign", "rewind"}

// Sealable returns the orders that a commitment covers: the ruleset's, and DEFAULT.
func Sealable(list []orders.Order) []orders.Order {
	return slices.DeleteFunc(slices.Clone(list), func(o orders.Order) bool {
		return o.Common && o.Verb != "default"
	})
}

func (g *Game) sortOrders(list []orders.Order) (sortedOrders, []orders.Problem) {
	var mail sortedOrders
	mail.answer, mail.ownRound = g.splitOwnRound(list)
	var problems []orders.Problem
	onlyOne := func(earlier *orders.Order, o orders.Order) *orders.Order {
		if earlier == nil {
			return &o
		}
		problems = append(problems, o.Refuse("A mail may hold one %s. Remove the other.", strings.ToUpper(o.Verb)))
		return earlier
	}
	for _, o := range list {
		if o.Fault != nil {
			continue
		}
		switch {
		case o.Verb == "join":
			mail.join = onlyOne(mail.join, o)
		case o.Verb == "commit":
			mail.commit = onlyOne(mail.commit, o)
		case o.Verb == "reveal":
			mail.reveal = onlyOne(mail.reveal, o)
		case o.Verb == "luck":
			mail.luck = onlyOne(mail.luck, o)
		case o.Verb == "standing" && !o.Has("list"):
			mail.standing = append(mail.standing, o)
		case o.Verb == "wish" && o.Common:
			mail.wishes = append(mail.wishes, o)
		case o.Verb == "press" && o.Has("seat") && !slices.Contains(g.Seats(), Seat(o.Word("seat"))):
			problems = append(problems, o.Refuse("There is no such seat. Choose from: %v.", g.Seats()))
		case o.Verb == "press":
			mail.press = append(mail.press, o)
		case takesAnytime(g.ruleset, o.Verb):
			mail.anytime = append(mail.anytime, o)
		case slices.Contains(verbsOutsideRules, o.Verb):
			mail.outsideRules = append(mail.outsideRules, o)
		case IsInquiry(o) && o.Common:
			mail.inquiries = append(mail.inquiries, o)
		}
	}
	return mail, problems
}

// takesAnytime reports whether the ruleset takes orders with this verb at any time.
func takesAnytime(rs *Ruleset, verb string) bool {
	return slices.ContainsFunc(rs.Forms, func(f orders.Form) bool {
		return f.Common && f.Verb() == verb
	})
}

// wouldGoOnRecord reports whether the mail holds anything that a closed ledger cannot take.
func (m sortedOrders) wouldGoOnRecord() bool {
	return len(slices.Concat(m.answer, m.standing, m.wishes, m.press, m.outsideRules, m.anytime)) > 0
}
