package engine

import (
	"regexp"
	"slices"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

// linkShape is the shape of a link or an anchor of a dice chain.
var linkShape = regexp.MustCompile(`^[0-9a-f]{64}$`)

// strictDice checks what a game with strict dice asks of a mail.
func (c checker) strictDice() []orders.Problem {
	var problems []orders.Problem
	if acts := c.actsThatCouldChangeRoll(); len(acts) > 0 {
		if cause := c.whyFixed(); cause != "" {
			problems = append(problems, acts[0].Refuse("%s", cause))
		}
	}
	if c.mail.join != nil {
		if cause := c.whyNotAnchor(); cause != "" {
			problems = append(problems, c.mail.join.Refuse("%s", cause))
		}
	}
	if c.mail.luck != nil {
		if cause := c.whyNotLuck(); cause != "" {
			problems = append(problems, c.mail.luck.Refuse("%s", cause))
		}
	}
	return problems
}

// actsThatCouldChangeRoll returns the orders, apart from an answer, that could
// change what the next roll decides.
func (c checker) actsThatCouldChangeRoll() []orders.Order {
	acts := slices.Concat(c.mail.standing, c.mail.wishes, withoutTalk(c.mail.anytime), c.mail.outsideRules)
	return slices.DeleteFunc(acts, func(o orders.Order) bool {
		// A rewind needs the consent of the seat that gave the LUCK, and a
		// resignation that ends the game leaves no roll to change.
		endsGame := o.Verb == "resign" && len(c.game.playing()) == 2
		return o.Verb == "rewind" || endsGame
	})
}

// whyFixed says why the seat may change nothing before the next roll, or returns "".
func (c checker) whyFixed() string {
	g := c.game
	switch {
	case !g.setup.Strict():
		return ""
	case g.Phase() == Revealing, g.Phase() == Lucking:
		return "The orders for the next roll are fixed. Send this after the next report."
	case g.setup.binds(c.seat) && !slices.Contains(g.Waiting(), c.seat):
		return "In this game you may send this only when it is your move: " +
			"the other side's LUCK must answer all that you have ordered."
	}
	return ""
}

// whyNotAnchor says why the words of a JOIN cannot start the seat's own chain, or returns "".
func (c checker) whyNotAnchor() string {
	g := c.game
	words := c.mail.join.Word("words")
	switch {
	case !g.setup.SharedDice, g.state.hasJoined(c.seat):
		return ""
	case !linkShape.MatchString(words):
		return "This game has shared dice, so you join with the anchor of a chain of your own."
	case g.spent[words]:
		return "That chain has served in this game, and is spent. Make a new one."
	}
	return ""
}

// whyNotLuck says why the mail's LUCK is refused, or returns "".
func (c checker) whyNotLuck() string {
	g := c.game
	words := c.mail.luck.Word("words")
	joinsWithWords := c.mail.join != nil && !g.setup.SharedDice
	answers := len(c.mail.answer) > 0 || c.mail.reveal != nil || joinsWithWords
	isLastAnswer := answers && g.WelcomesLuck(c.seat)
	switch {
	case !g.strictDice().owes(c.seat):
		return "Nobody asks you for LUCK. Leave it out."
	case g.Phase() != Lucking && !isLastAnswer:
		return "LUCK goes only with the last answer of a step. Leave it out; you will be asked when a roll needs it."
	case g.setup.SharedDice && dice.Hash(words) != g.Words(c.seat):
		return "That is not the next link of your chain."
	case g.spent[words]:
		return "Those words have been used, so the host could foresee the dice. Choose new ones."
	}
	return ""
}
