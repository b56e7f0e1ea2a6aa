package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// This file lets a seat that cannot reveal take the default at once. It gets just
// what silence would get it at the deadline.

const howToGiveUp = "If you have lost the salt or the orders, send DEFAULT alone."

// GivesUp reports whether the orders would give up the seat's commitment for good:
// they answer a request to reveal with DEFAULT alone.
func (g *Game) GivesUp(seat Seat, list []orders.Order) bool {
	mail, _ := g.sortOrders(list)
	return g.givesUp(seat, mail)
}

func (g *Game) givesUp(seat Seat, mail sortedOrders) bool {
	onlyDefault := slices.Equal(orders.Texts(mail.answer), defaultAnswer)
	return onlyDefault && mail.reveal == nil && mail.commit == nil && g.awaitsReveal(seat)
}

func (g *Game) awaitsReveal(seat Seat) bool {
	return g.Phase() == Revealing && g.state.Asks[seat].unrevealed()
}

// giveUp tells only the seat. To the others it looks like a reveal until the step
// opens, or one that has yet to reveal could choose knowing this seat's answer.
func (s sealer) giveUp(seat Seat) {
	s.game.state.Asks.markGivenUp(seat)
	s.narrator.tellf(seat, "Your sealed orders are given up, and you get the default.")
}

// cannotReveal may be generous, as the host asks before any orders are given up.
var cannotReveal = regexp.MustCompile(`\b(` + strings.Join([]string{
	`lost|forgot|forgotten|mislaid|misplaced|deleted|wiped`,
	`(salt|file|reveal|orders) (is |are |has |have )?(gone|missing)`,
	`no (longer have|salt)`,
	`(can'?t|cannot|can not|unable to|couldn'?t) (find|reveal|remember|open)`,
	`(don'?t|do not|didn'?t|did not) (have|know|remember|keep|save)`,
	`giv(e|ing) up`,
}, "|") + `)\b`)

// readLostSalt reads a mail such as "I lost my salt" as DEFAULT, if the seat is asked to reveal.
func (g *Game) readLostSalt(seat Seat, parts []string, exact orders.Reading) (orders.Reading, bool) {
	isSound := func(o orders.Order) bool { return o.Fault == nil }
	if !g.awaitsReveal(seat) || slices.ContainsFunc(exact.Orders, isSound) {
		return orders.Reading{}, false
	}
	for _, piece := range g.grammar.Pieces(parts) {
		if cannotReveal.MatchString(strings.ToLower(piece.Raw)) {
			list := g.grammar.Parse(defaultAnswer...)
			list[0].Line = piece.Line
			list[0].Raw = piece.Raw
			return orders.Reading{Orders: list}, true
		}
	}
	return orders.Reading{}, false
}
