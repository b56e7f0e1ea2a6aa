package engine

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file lets a journal's mail call a sealed round and answer it too. The answer is kept until the round asks.

const (
	roundVerb  = "seal"
	roundTopic = "round"
)

// splitOwnRound returns a mail's answer to the open question, and its answer to a round that it calls itself.
func (g *Game) splitOwnRound(list []orders.Order) (open, ownRound []orders.Order) {
	callsRound := g.ruleset.Journal && len(rules.WithVerb(list, roundVerb)) > 0
	for _, o := range Sealable(list) {
		if callsRound && slices.Contains(g.topic(roundTopic).Verbs, o.Verb) {
			ownRound = append(ownRound, o)
		} else {
			open = append(open, o)
		}
	}
	return open, ownRound
}

func (g *Game) answersOwnRound(list []orders.Order) bool {
	_, answer := g.splitOwnRound(list)
	return answer != nil
}

// ownRound checks that answer, which the ruleset tries after the mail's other orders.
func (c checker) ownRound() []orders.Problem {
	g := c.game
	answer := rules.Where(c.mail.ownRound, func(o orders.Order) bool { return o.Fault == nil })
	if len(answer) == 0 {
		return nil
	}
	if g.setup.HostPlays != "" || g.setup.SharedDice {
		// There an answer binds its seat, or must wait for the host's.
		return []orders.Problem{answer[0].Refuse(
			"With this game's dice, a round cannot be answered before it asks. Send SEAL first, and this when asked.")}
	}
	_, ofOthers := g.position.Anytime(c.seat, c.mail.anytime)
	_, ofAll := g.position.Anytime(c.seat, slices.Concat(c.mail.anytime, answer))
	return ofAll[len(ofOthers):]
}

func (s *standingOrders) keepForOwnRound(seat Seat, answer []orders.Order) {
	if len(answer) > 0 {
		s.OwnRound = map[Seat][]string{seat: orders.Texts(answer)} // only one round is called at a time
	}
}

// takeOwnRound returns the answer that came with the seat's call for a round, or nil. It serves once.
func (g *Game) takeOwnRound(seat Seat, question rules.Posed, n *narrator) []string {
	answer := g.state.OwnRound[seat]
	g.state.OwnRound = nil
	_, problems := g.plan(question, g.grammar.Parse(answer...))
	if refused := refusals(problems); len(refused) > 0 {
		n.tellf(seat, "Your answer to the round no longer fits, so you are asked. %s", refused[0].Cause)
		return nil
	}
	return answer
}
