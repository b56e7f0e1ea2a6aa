package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

type cardName string

// wildEffect names what a deck's wild cards do when played together (11.4). It is
// written like a card, but is in no deck.
const wildEffect cardName = "wild"

// A card is a Campaign Card (11.0).
type card struct {
	When  timing      `json:"when"`
	After disposition `json:"after"`
	Wild  bool        `json:"wild"`
	Text  string      `json:"text"` // for the players to carry out

	// Effects are carried out in the order of their labels.
	Effects map[string]clause `json:"effects"`

	// A card with one simple effect may give it in these, which are the first keys of a clause.
	Effect effect   `json:"effect"`
	Amount int      `json:"amount"`
	Each   bool     `json:"each"`
	Only   unitType `json:"only"`
	Enemy  bool     `json:"enemy"`

	clauses []clause // its effects, whichever way it gives them
}

// isSimple reports whether the card is one effect that needs no record of when or where it was played.
func (c card) isSimple() bool { return c.Effects == nil && c.Text == "" }

func (c card) has(test func(clause) bool) bool { return slices.ContainsFunc(c.clauses, test) }

// interrupts reports whether the card may change the position in ways that a mail's other orders could not foresee.
func (c card) interrupts() bool {
	return c.Text != "" || c.has(func(cl clause) bool { return cl.Effect.rule().interrupts })
}

func (c card) reinforces() bool {
	return c.Effect == reinforceEffect || slices.ContainsFunc(rules.Keys(c.Effects), func(label string) bool {
		return c.Effects[label].Effect == reinforceEffect
	})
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

// timings returns those that make sense for the card.
func (c card) timings(name cardName) []timing {
	all := []timing{immediately, inPlanning, inFlying}
	allForRolls := !c.has(func(cl clause) bool { return cl.Effect.rule().rolls == nil })
	onlyText := c.Text != "" && c.clauses == nil
	if allForRolls && !onlyText && name != wildEffect {
		all = append(all, inCombat)
	}
	for _, cl := range c.clauses {
		all = without(all, cl.Effect.rule().notWhen...)
	}
	// A wild card could never be held with the others, and nobody is asked where an Immediate one falls.
	if c.Wild || name == wildEffect || c.has(clause.needsSquare) {
		return without(all, immediately)
	}
	return all
}

// String says what the card does.
func (c card) String() string {
	parts := prose.Texts(c.clauses)
	if c.Text != "" {
		parts = append(parts, `for the players to carry out: "`+c.Text+`"`)
	}
	return strings.Join(parts, "; ")
}

// houseCard reports whether a card is a house value.
func (c *config) houseCard(who seat, name cardName) bool {
	key := "when"
	if c.Cards[who][name].isSimple() {
		key = "effect"
	}
	return c.source.House(fmt.Sprintf("cards.%s.%s.%s", who, name, key))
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
