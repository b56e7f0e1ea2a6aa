package airwars

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file has what a card does to the position at once, whether by an effect or by ENACT.

// begin does what a clause does to a side as its card is played.
func (cl clause) begin(c ctx, who seat) {
	s := c.State()
	switch cl.Effect {
	case commandEffect:
		c.Then(stacking{Seat: who})
	case pointsEffect:
		c.Emit(scored{Seat: who, Points: cl.Amount})
	case drawEffect:
		pick{Seat: who, Cards: cl.Amount}.Run(c) // now, as the next effect may discard
	case discardEffect:
		discardAtRandom(c, who, cl.Amount)
	case revealEffect:
		revealAll(c, s.force().of(who).where(unit.onMap).where(cl.picks))
	case abortEffect:
		abortAll(c, cl.chooseUnits(s, who, unit.onMap))
	case destroyEffect:
		destroyAll(c, cl.chooseUnits(s, who, unit.onMap))
	case rearmEffect:
		rearm(c, cl.chooseUnits(s, who, func(u unit) bool { return u.Dropped }))
	case bombEffect:
		bombAll(c, cl.choosePlaces(s.targetSheet(who)))
	case repairEffect:
		repairAll(c, cl.choosePlaces(s.ruins(who)))
	default: // it lasts, and the rules look for it
	}
}

// chooseUnits returns as many as the clause takes, choosing as their owner would:
// the least valuable to be harmed, and the most valuable to be helped.
func (cl clause) chooseUnits(s *state, who seat, eligible func(unit) bool) force {
	units := s.force().of(who).where(eligible).where(cl.picks).sorted(s.config.compareValue)
	if cl.Effect == rearmEffect {
		slices.Reverse(units)
	}
	return first(units, cmp.Or(cl.Amount, len(units)))
}

func (cl clause) choosePlaces(eligible []*installation) []*installation {
	places := rules.Where(eligible, cl.picksPlace)
	slices.SortStableFunc(places, func(p, q *installation) int { return cmp.Compare(p.Worth, q.Worth) })
	if cl.Effect == repairEffect {
		slices.Reverse(places)
	}
	return first(places, cmp.Or(cl.Amount, len(places)))
}

// ruins returns a side's bombed installations.
func (b openState) ruins(who seat) []*installation {
	return rules.Where(b.config.installations, func(p *installation) bool { return p.Side == who && !b.stands(who, p) })
}

// discardAtRandom shows cards of a hand, which go back to the deck as the phase ends.
func discardAtRandom(c ctx, who seat, cards int) {
	s := c.State()
	for range cards {
		hand := s.Secrets[who].Hand
		hand = without(hand, s.config.immediates(who, hand)...) // those are about to be played
		if len(hand) == 0 {
			return
		}
		name := hand[c.Draw(len(hand))-1]
		c.Emit(shown{Seat: who, Card: name, Returns: true})
		c.Announce(prose.Line("%s loses the card %s, which goes back to its deck.", s.name(who), name))
	}
}

// revealAll reveals one side's units, square by square.
func revealAll(c ctx, units force) {
	for _, q := range units.squares() {
		reveal(c, units.at(q), q)
	}
}

// abortAll takes one side's units off the map until tomorrow, even if today's planning is still to come.
func abortAll(c ctx, units force) {
	if len(units) == 0 {
		return
	}
	c.Emit(boxed{Units: units.names(), Box: aborted})
	c.Emit(benched{Units: units.names()})
	c.Announce(prose.Line("%s %s to the Abort Box.", units, units.agree("goes", "go")))
	afterLoss(c, units[0].side)
}

// destroyAll destroys one side's units, which score as usual.
func destroyAll(c ctx, units force) {
	if len(units) > 0 {
		destroy(c, units, prose.Line("%s %s destroyed.", units, units.agree("is", "are")))
		afterLoss(c, units[0].side)
	}
}

func afterLoss(c ctx, who seat) {
	raiseAlarm(c, who, lossAlarm)
	c.Then(stacking{Seat: who}) // it may have lost a headquarters
}

func rearm(c ctx, units force) {
	if len(units) > 0 {
		c.Emit(rearmed{Units: units.names()})
		c.Announce(prose.Line("%s %s bombs again.", units, units.agree("has", "have")))
	}
}

func bombAll(c ctx, places []*installation) {
	for _, p := range places {
		destroyInstallation(c, p)
		wreckGrounded(c, p.Side, p.At)
	}
}

func repairAll(c ctx, places []*installation) {
	for _, p := range places {
		c.Emit(repaired{Installation: p.name})
		c.Announce(prose.Line("%s is repaired.", p))
	}
}
