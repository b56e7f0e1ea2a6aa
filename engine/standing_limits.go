package engine

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file keeps standing orders and defaults from playing a game that only its players can.

// needsPlayer reports whether some player must answer the open step, even if standing orders could answer for all.
func (g *Game) needsPlayer() (bool, error) {
	if g.Revision() == rules.FirstRevision || !slices.ContainsFunc(g.ruleset.Topics, repeats) {
		return false, nil
	}
	return g.stepRepeats()
}

// Idle reports whether the open step asks every seat whether or not it has anything to do, and none has answered.
// Nobody can then tell which of them is holding up the game.
func (g *Game) Idle() (bool, error) {
	if g.Phase() != Sealing || len(without(rules.Keys(g.Commitments()), g.state.Out)) > 0 {
		return false, nil
	}
	return g.stepRepeats()
}

func (g *Game) stepRepeats() (bool, error) {
	question, err := g.pose(rules.Keys(g.state.Asks)[0])
	if err != nil {
		return false, err
	}
	return g.topic(question.Form().Topic).Repeats, nil
}

func repeats(t rules.Topic) bool { return t.Repeats }

const allAreAsked = "Standing orders would answer this for every seat, again and again, so all are asked. " +
	"To go on as before, one seat should send STANDING cancel."

// runawayDoubts asks about a standing order that would run a game of the first revision to its end.
// Those rules cannot change, but the mail can be held before it becomes an input.
func (g *Game) runawayDoubts(seat Seat, list []orders.Order) (doubts []Doubt) {
	if g.Revision() > rules.FirstRevision {
		return nil
	}
	for _, o := range rules.WithVerb(list, "standing") {
		topic := g.topic(o.Word("topic"))
		onTopic := func(stored standingOrder) bool { return stored.Topic == topic.Name }
		lacksOne := func(other Seat) bool { return !slices.ContainsFunc(g.state.Standing[other], onTopic) }
		if topic.Repeats && o.Has("order") && !slices.ContainsFunc(without(g.playing(), []Seat{seat}), lacksOne) {
			doubts = append(doubts, Doubt{Problem: o.Query("With this, standing orders may answer for every seat. " +
				"All the rounds that are left would then be played at once, and the game would be over for good.")})
		}
	}
	return doubts
}

// inPerson refuses a standing order or a DEFAULT for a question that the seat must answer itself.
func (c checker) inPerson() (problems []orders.Problem) {
	g := c.game
	for _, o := range c.mail.standing {
		if topic := g.topic(o.Word("topic")); topic.InPerson && o.Has("order") {
			problems = append(problems, o.Refuse("No standing order answers the topic %s. Leave this out.", topic.Name))
		}
	}
	for _, o := range rules.WithVerb(c.mail.answer, "default") {
		if topic, inPerson := g.askedInPerson(c.seat); inPerson {
			problems = append(problems, o.Refuse("This question has no default. Answer it with one of: %s.",
				verbList(topic.Verbs)))
		}
	}
	return problems
}

// askedInPerson returns the topic of the seat's open question, if nothing but its own orders can answer that.
func (g *Game) askedInPerson(seat Seat) (topic rules.Topic, inPerson bool) {
	if !slices.ContainsFunc(g.ruleset.Topics, func(t rules.Topic) bool { return t.InPerson }) {
		return topic, false
	}
	if form, _ := g.Form(seat); form != nil { // with a fault there is none, and planning the answer reports it
		topic = g.topic(form.Topic)
	}
	return topic, topic.InPerson
}
