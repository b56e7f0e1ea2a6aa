package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A standing order is a stored answer.
type standing struct {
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
	switch value := facts[c.Fact]; {
	case c.Fact == "":
		return true
	case value == c.N:
		return strings.Contains(c.Comparison, "=") && c.Comparison != "!="
	case value < c.N:
		return strings.ContainsAny(c.Comparison, "<!")
	default:
		return strings.ContainsAny(c.Comparison, ">!")
	}
}

// Standing returns the seat's standing orders, as it would send them.
func (g *Game) Standing(seat Seat) []string {
	var lines []string
	for _, s := range g.desk.Standing[seat] {
		head := "STANDING " + s.Topic
		if s.If.Fact != "" {
			head += fmt.Sprintf(" IF %s %s %d", s.If.Fact, s.If.Comparison, s.If.N)
		}
		for _, text := range s.Orders {
			lines = append(lines, head+" THEN "+orders.Display(text))
		}
	}
	if slices.Contains(g.desk.Auto, seat) {
		lines = append(lines, "STANDING auto")
	}
	return lines
}

func (g *Game) checkStanding(list []orders.Order) []orders.Problem {
	var problems []orders.Problem
	for _, o := range list {
		if !o.Has("order") {
			continue
		}
		topic := g.topic(o.Word("topic"))
		verb := g.grammar.Parse(o.Word("order"))[0].Verb
		if verb != "default" && !slices.Contains(topic.Verbs, verb) {
			problems = append(problems, o.Refuse(
				"The topic %s is answered with %s or DEFAULT. Change the topic or the order.",
				topic.Name, verbList(topic.Verbs)))
		}
		if o.Has("fact") && !slices.Contains(topic.Facts, o.Word("fact")) {
			problems = append(problems, o.Refuse("The topic %s has no fact %s. Choose from: %s.",
				topic.Name, o.Word("fact"), strings.Join(topic.Facts, ", ")))
		}
	}
	return problems
}

// standingHint shows how to store an order that came too early.
func (g *Game) standingHint(o orders.Order) string {
	topics := slices.DeleteFunc(slices.Clone(g.ruleset.Topics), func(t rules.Topic) bool { return !slices.Contains(t.Verbs, o.Verb) })
	if len(topics) == 0 || len(topics) > 2 {
		return " Remove it for now."
	}
	return fmt.Sprintf(" Remove it, or store it for later with: STANDING %s THEN %s",
		topics[0].Name, orders.Display(o.Text))
}

// storeStanding files one mail's standing orders. Its lines for a topic replace
// the older ones, and lines with the same condition make one answer.
func (d *desk) storeStanding(seat Seat, list []orders.Order) {
	old := slices.Clone(d.Standing[seat])
	fresh := []standing(nil)
	for _, o := range list {
		topic := o.Word("topic")
		onTopic := func(s standing) bool { return topic == "" || s.Topic == topic }
		if topic == "" {
			d.Auto = slices.DeleteFunc(d.Auto, func(s Seat) bool { return s == seat })
		}
		switch {
		case o.Has("auto") && !o.Has("off"):
			d.Auto = append(d.Auto, seat)
		case o.Has("cancel"):
			old = slices.DeleteFunc(old, onTopic)
			fresh = slices.DeleteFunc(fresh, onTopic)
		case o.Has("order"):
			old = slices.DeleteFunc(old, onTopic)
			when := condition{Fact: o.Word("fact"), Comparison: o.Word("comparison"), N: o.Int("n", 0)}
			i := slices.IndexFunc(fresh, func(s standing) bool { return s.Topic == topic && s.If == when })
			if i < 0 {
				i = len(fresh)
				fresh = append(fresh, standing{Topic: topic, If: when})
			}
			fresh[i].Orders = append(fresh[i].Orders, o.Word("order"))
		}
	}
	if d.Standing == nil {
		d.Standing = map[Seat][]standing{}
	}
	d.Standing[seat] = slices.Concat(old, fresh)
}

// standingAnswer returns the stored answer to the seat's open question, or nil
// if the seat must be asked.
func (s *session) standingAnswer(seat Seat) ([]string, error) {
	q, err := s.pose(seat)
	if err != nil {
		return nil, err
	}
	form := q.Form()
	if slices.Contains(s.desk.Out, seat) {
		return defaultAnswer, nil
	}
	if form.Again {
		return nil, nil
	}
	for _, order := range s.desk.Standing[seat] {
		if order.Topic != form.Topic || !order.If.holds(form.Facts) {
			continue
		}
		_, problems := s.plan(q, s.grammar.Parse(order.Orders...))
		if i := slices.IndexFunc(problems, refuses); i >= 0 {
			s.Tell(seat, report.Line{Text: fmt.Sprintf(
				"Your standing order for %s does not fit this time, so you are asked. %s",
				form.Topic, problems[i].Cause)})
			return nil, nil
		}
		s.Tell(seat, report.Line{Text: fmt.Sprintf("Your standing order for %s answers: %s.",
			form.Topic, display(order.Orders))})
		return order.Orders, nil
	}
	if slices.Contains(s.desk.Auto, seat) && s.topic(form.Topic).Minor && !form.Live {
		return defaultAnswer, nil
	}
	return nil, nil
}

func refuses(p orders.Problem) bool { return p.Kind != orders.Slip }

func display(normal []string) string {
	shown := make([]string, len(normal))
	for i, text := range normal {
		shown[i] = orders.Display(text)
	}
	return strings.Join(shown, "; ")
}
