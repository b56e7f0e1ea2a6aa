package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

type cardName string

// wildEffect names what a deck's wild cards do when played together (11.4). It is
// written like a card, but is in no deck.
const wildEffect cardName = "wild"

// A card is a Campaign Card (11.0).
type card struct {
	When   timing      `json:"when"`
	After  disposition `json:"after"`
	Wild   bool        `json:"wild"`
	Effect effect      `json:"effect"`
	Amount int         `json:"amount"`
	Each   bool        `json:"each"`  // the amount is for each unit, not for the whole roll
	Only   unitType    `json:"only"`  // and only for units of this type
	Enemy  bool        `json:"enemy"` // it changes the enemy's dice or level
}

// A timing says when a card is played (11.2).
type timing string

const (
	immediately timing = "immediate"
	inPlanning  timing = "planning"
	inFlying    timing = "flying"
	inCombat    timing = "combat"
)

// A disposition says what becomes of a played card (11.3).
type disposition string

const (
	discardCard   disposition = "discard"
	permanentCard disposition = "permanent"
	reshuffleCard disposition = "reshuffle"
)

// An effect is what a card does.
type effect string

const (
	airCombatEffect effect = "air-combat"
	aaEffect        effect = "aa"
	bombingEffect   effect = "bombing"
	commandEffect   effect = "command"
	refitEffect     effect = "refit"
	reinforceEffect effect = "reinforce"
	revealEffect    effect = "reveal"
	jamEffect       effect = "jam"
	pointsEffect    effect = "points"
)

var effects = []effect{
	airCombatEffect,
	aaEffect,
	bombingEffect,
	commandEffect,
	refitEffect,
	reinforceEffect,
	revealEffect,
	jamEffect,
	pointsEffect,
}

// bonusNames has the effects that change the dice of a combat (11.4).
var bonusNames = map[effect]string{airCombatEffect: "air combat", aaEffect: "AA", bombingEffect: "bombing"}

func (e effect) isBonus() bool { return bonusNames[e] != "" }

// timings returns those that make sense for the card.
func (c card) timings(name cardName) []timing {
	all := []timing{immediately, inPlanning, inFlying}
	switch {
	case c.Effect == revealEffect:
		all = []timing{inFlying}
	case c.Effect == refitEffect, c.Effect == reinforceEffect:
		all = []timing{immediately, inPlanning}
	case c.Effect.isBonus() && name != wildEffect:
		all = append(all, inCombat)
	}
	if c.Wild || name == wildEffect {
		return without(all, immediately) // it could never be held with the others
	}
	return all
}

// String says what the card does.
func (c card) String() string {
	span := "today"
	if c.After == permanentCard {
		span = "every day"
	} else if c.When == inCombat {
		span = "in one combat"
	}
	whose := "own"
	if c.Enemy {
		whose = "enemy"
	}
	switch c.Effect {
	case commandEffect:
		return fmt.Sprintf("%s Command Level %+d %s", whose, c.Amount, span)
	case refitEffect:
		return fmt.Sprintf("refit %s %s", prose.Count(c.Amount, "unit"), span)
	case reinforceEffect:
		return "reinforcements arrive"
	case revealEffect:
		return fmt.Sprintf("reveal the enemy in a square, and up to %d from it", c.Amount)
	case jamEffect:
		return "enemy radar is blind " + span
	case pointsEffect:
		return fmt.Sprintf("points %+d", c.Amount)
	}
	each := ""
	if c.Only != "" {
		each = " for each " + string(c.Only)
	} else if c.Each {
		each = " for each unit"
	}
	return fmt.Sprintf("%s %s dice %+d%s %s", whose, bonusNames[c.Effect], c.Amount, each, span)
}

// cardText says what a card does, when it is played, and what then becomes of it.
func (c *config) cardText(who seat, name cardName) string {
	card := c.Cards[who][name]
	kind := string(card.After)
	if name == wildEffect {
		kind = "takes all of " + prose.Join(c.wildCards(who))
	} else if card.Wild {
		kind = "wild card"
	}
	return fmt.Sprintf("%s (%s; %s)", card, card.When, kind)
}

// deck returns a side's cards in order of name. No deck is shuffled ahead.
func (c *config) deck(who seat) []cardName { return without(rules.Keys(c.Cards[who]), wildEffect) }

func (c *config) wildCards(who seat) []cardName {
	return slices.DeleteFunc(c.deck(who), func(name cardName) bool { return !c.Cards[who][name].Wild })
}

// cardsNeeded returns the cards that must be in the hand to play the name.
func (c *config) cardsNeeded(who seat, name cardName) []cardName {
	if name == wildEffect {
		return c.wildCards(who)
	}
	return []cardName{name}
}

// unseen returns a side's cards that are in its deck or its hand.
func (b openState) unseen(who seat) []cardName {
	return without(b.config.deck(who), slices.Concat(b.Sides[who].Spent, b.Sides[who].ToReshuffle)...)
}
