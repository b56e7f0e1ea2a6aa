package engine

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A wish is a standing order for the consequences of one set of orders: which losses, where to
// retreat, whether to advance. It lapses when its seat is next asked something that is no consequence.

// wishedTopics returns the topics that a WISH could be for. A sound one has exactly one.
func (g *Game) wishedTopics(wish orders.Order) (names []string) {
	verb := g.grammar.Parse(wish.Word("order"))[0].Verb
	for _, topic := range g.ruleset.Topics {
		isNamed := !wish.Has("topic") || wish.Word("topic") == topic.Name
		takesVerb := verb == "default" || slices.Contains(topic.Verbs, verb)
		if topic.Consequence && isNamed && takesVerb {
			names = append(names, topic.Name)
		}
	}
	return names
}

// usefulWishes returns those of a question's wishes whose topics the seat has not provided for.
func (g *Game) usefulWishes(seat Seat, offered []string) (useful []string) {
	if g.Revision() == rules.FirstRevision {
		return nil
	}
	stored := slices.Concat(g.state.Wishes[seat], g.state.Standing[seat])
	for _, wish := range g.grammar.Parse(offered...) {
		topic := g.topic(g.wishedTopics(wish)[0])
		isStored := slices.ContainsFunc(stored, func(s standingOrder) bool { return s.Topic == topic.Name })
		isAutomatic := topic.Minor && slices.Contains(g.state.Auto, seat)
		if !isStored && !isAutomatic {
			useful = append(useful, wish.Text)
		}
	}
	return useful
}

func (c checker) wishes() (problems []orders.Problem) {
	g := c.game
	for _, o := range c.mail.wishes {
		if g.Revision() == rules.FirstRevision {
			problems = append(problems, o.Refuse("This game's rules are older than wishes. Use STANDING instead."))
			continue
		}
		if !o.Has("order") {
			continue
		}
		switch topics := g.wishedTopics(o); len(topics) {
		case 0:
			problems = append(problems, o.Refuse(
				"No wish can be kept for this. HELP wish lists the questions that take one, and their orders."))
		case 1:
			problems = append(problems, unknownFact(o, g.topic(topics[0]))...)
		default:
			problems = append(problems, o.Refuse("This could answer %s. Say which, as in: WISH %s THEN %s",
				strings.Join(topics, " or "), topics[0], orders.Display(o.Word("order"))))
		}
	}
	return problems
}

// storeWishes files one mail's wishes. Its lines for a topic replace the older ones.
func (g *Game) storeWishes(seat Seat, list []orders.Order) {
	old := slices.Clone(g.state.Wishes[seat])
	var fresh []standingOrder
	for _, o := range list {
		if !o.Has("order") {
			old = nil
			fresh = nil
			continue
		}
		topic := g.wishedTopics(o)[0]
		old = slices.DeleteFunc(old, func(stored standingOrder) bool { return stored.Topic == topic })
		fresh = addStandingLine(fresh, topic, o)
	}
	g.state.setWishes(seat, slices.Concat(old, fresh))
}

func (s *standingOrders) setWishes(seat Seat, wishes []standingOrder) {
	if len(wishes) == 0 {
		delete(s.Wishes, seat)
		return
	}
	if s.Wishes == nil {
		s.Wishes = map[Seat][]standingOrder{}
	}
	s.Wishes[seat] = wishes
}

// lapseWishes drops the seat's wishes if its new question is no consequence of what it has ordered.
func (g *Game) lapseWishes(seat Seat) error {
	if len(g.state.Wishes[seat]) == 0 {
		return nil
	}
	question, err := g.pose(seat)
	if err == nil && !g.topic(question.Form().Topic).Consequence {
		g.state.setWishes(seat, nil)
	}
	return err
}

// wishedAnswer returns the answer that the seat's wishes make to a question, or nil.
func (g *Game) wishedAnswer(seat Seat, question rules.Posed, form rules.Form) []string {
	for _, wish := range g.state.Wishes[seat] {
		if wish.Topic != form.Topic || !wish.If.holds(form.Facts) {
			continue
		}
		// The rest are for another unit or another battle, or are second choices.
		if answer, isWhole := g.fittingPart(question, g.narrowed(wish, form)); isWhole {
			return answer
		}
	}
	return nil
}

// narrowed returns a wish's orders as far as they bear on the question.
func (g *Game) narrowed(wish standingOrder, form rules.Form) (normal []string) {
	if form.Narrow == nil {
		return wish.Orders
	}
	for _, o := range g.grammar.Parse(wish.Orders...) {
		if part := form.Narrow(o); part != "" {
			normal = append(normal, part)
		}
	}
	return normal
}
