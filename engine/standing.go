package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// standingOrders are the answers that seats have stored ahead of their questions.
type standingOrders struct {
	Standing map[Seat][]standingOrder `json:"standing,omitempty"`
	// Auto lists the seats that take the default for every minor question.
	Auto   []Seat                   `json:"auto,omitempty"`
	Wishes map[Seat][]standingOrder `json:"wishes,omitempty"`
	// OwnRound has the answer that came with a call for a sealed round, until that round asks.
	OwnRound map[Seat][]string `json:"own_round,omitempty"`
}

// A standingOrder answers the questions of one topic for which its condition holds.
type standingOrder struct {
	Topic  string    `json:"topic"`
	If     condition `json:"if,omitzero"`
	Orders []string  `json:"orders"`
}

// A condition compares a fact with a number. The zero condition always holds.
type condition struct {
	Fact       string `json:"fact"`
	Comparison string `json:"comparison"`
	N          int    `json:"n"`
}

func (c condition) holds(facts map[string]int) bool {
	value := facts[c.Fact]
	switch c.Comparison {
	case "<":
		return value < c.N
	case "<=":
		return value <= c.N
	case "=":
		return value == c.N
	case "!=":
		return value != c.N
	case ">=":
		return value >= c.N
	case ">":
		return value > c.N
	default:
		return true
	}
}

// Standing returns the seat's standing orders and wishes, as it would send them.
func (g *Game) Standing(seat Seat) []string {
	lines := asSent("STANDING", g.state.Standing[seat])
	if slices.Contains(g.state.Auto, seat) {
		lines = append(lines, "STANDING auto")
	}
	return append(lines, asSent("WISH", g.state.Wishes[seat])...)
}

func asSent(verb string, stored []standingOrder) (lines []string) {
	for _, s := range stored {
		head := verb + " " + s.Topic
		if s.If.Fact != "" {
			head += fmt.Sprintf(" IF %s %s %d", s.If.Fact, s.If.Comparison, s.If.N)
		}
		for _, text := range s.Orders {
			lines = append(lines, head+" THEN "+orders.Display(text))
		}
	}
	return lines
}

// storeStanding files one mail's standing orders. Its lines for a topic replace the older
// ones, and lines with the same condition make one answer.
func (s *standingOrders) storeStanding(seat Seat, list []orders.Order) {
	old := slices.Clone(s.Standing[seat])
	var fresh []standingOrder
	for _, o := range list {
		topic := o.Word("topic")
		allTopics := topic == ""
		onTopic := func(stored standingOrder) bool { return allTopics || stored.Topic == topic }
		if allTopics {
			s.Auto = without(s.Auto, []Seat{seat})
		}
		switch {
		case o.Has("auto") && !o.Has("off"):
			s.Auto = append(s.Auto, seat)
		case o.Has("cancel"):
			old = slices.DeleteFunc(old, onTopic)
			fresh = slices.DeleteFunc(fresh, onTopic)
		case o.Has("order"):
			old = slices.DeleteFunc(old, onTopic)
			fresh = addStandingLine(fresh, topic, o)
		}
	}
	if s.Standing == nil {
		s.Standing = map[Seat][]standingOrder{}
	}
	s.Standing[seat] = slices.Concat(old, fresh)
}

// addStandingLine adds a line to the standing order that has the topic and the line's condition.
func addStandingLine(stored []standingOrder, topic string, o orders.Order) []standingOrder {
	when := condition{Fact: o.Word("fact"), Comparison: o.Word("comparison"), N: o.Int("n", 0)}
	for i, s := range stored {
		if s.Topic == topic && s.If == when {
			stored[i].Orders = append(stored[i].Orders, o.Word("order"))
			return stored
		}
	}
	return append(stored, standingOrder{Topic: topic, If: when, Orders: []string{o.Word("order")}})
}

// standingAnswer returns the stored answer to the seat's open question, or nil if
// the seat must be asked. It tells the seat what became of its standing order.
func (g *Game) standingAnswer(seat Seat, n *narrator) ([]string, error) {
	question, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	if g.state.isOut(seat) {
		return defaultAnswer, nil
	}
	form := question.Form()
	if form.Again || g.topic(form.Topic).InPerson {
		return nil, nil
	}
	if form.Topic == roundTopic && g.state.OwnRound[seat] != nil {
		return g.takeOwnRound(seat, question, n), nil
	}
	if wished := g.wishedAnswer(seat, question, form); wished != nil {
		n.tellOnce(seat, fmt.Sprintf("Your wish answers for you: %s.", display(wished)))
		return wished, nil
	}
	for _, stored := range g.state.Standing[seat] {
		if stored.Topic != form.Topic || !stored.If.holds(form.Facts) {
			continue
		}
		_, problems := g.plan(question, g.grammar.Parse(stored.Orders...))
		if refused := refusals(problems); len(refused) > 0 {
			if form.Waived {
				break
			}
			n.tellf(seat, "Your standing order for %s does not fit this time, so you are asked. %s",
				form.Topic, refused[0].Cause)
			return nil, nil
		}
		n.tellf(seat, "Your standing order for %s answers: %s.", form.Topic, display(stored.Orders))
		return stored.Orders, nil
	}
	minor := g.topic(form.Topic).Minor && !form.Live
	if form.Waived || minor && slices.Contains(g.state.Auto, seat) {
		return defaultAnswer, nil
	}
	return nil, nil
}

// standingHint shows how to store an order that came too early.
func (g *Game) standingHint(o orders.Order) string {
	var topics []string
	for _, topic := range g.ruleset.Topics {
		if slices.Contains(topic.Verbs, o.Verb) {
			topics = append(topics, topic.Name)
		}
	}
	// With more topics than two, the first would be a poor guess.
	if len(topics) == 0 || len(topics) > 2 {
		return " Remove it for now."
	}
	if len(topics) == 1 && g.topic(topics[0]).Consequence && g.Revision() > rules.FirstRevision {
		return " Remove it, or have it kept until it is needed with: WISH " + orders.Display(o.Text)
	}
	return fmt.Sprintf(" Remove it, or store it for later with: STANDING %s THEN %s", topics[0], orders.Display(o.Text))
}

// display shows orders in normal form on one line, as a player would write them.
func display(normal []string) string {
	shown := make([]string, len(normal))
	for i, text := range normal {
		shown[i] = orders.Display(text)
	}
	return strings.Join(shown, "; ")
}
