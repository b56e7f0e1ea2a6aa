package tabletop

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is the orders that move or show the cards in hands and on the table.

func (a actor) faces(cards []located) string { return a.State().list(idsOf(cards)) }

// confide tells some seats which cards the last line was about.
func (a actor) confide(cards []located, seats ...seat) {
	for _, who := range seats {
		a.Tell(who, prose.Line("That is %s.", a.faces(cards)))
	}
}

// whence says where the named cards come from, if that is one place and not a hand.
func (a actor) whence() string {
	first := a.cards[0]
	if slices.ContainsFunc(a.cards, func(c located) bool { return c.Place != first.Place }) {
		return ""
	}
	return map[string]string{
		"stock":    " from the deck",
		"play":     " from play",
		"discards": " from the discards",
		"removed":  " from the removed cards",
	}[first.Place.kind()]
}

func (a actor) play(o orders.Order) (refusal string) {
	a.move(a.cards, faceUp)
	a.Announce(withLabel(a.line("plays %s", a.faces(a.cards)), labelOf(o)))
	a.readOut(a.cards)
	return ""
}

func (a actor) leave(o orders.Order) (refusal string) {
	a.move(a.cards, before(a.seat))
	a.Announce(withLabel(a.line("puts %s in play%s", a.faces(a.cards), a.whence()), labelOf(o)))
	a.readOut(a.cards)
	return ""
}

// readOut gives the notes of the cards that come out of a hand, so that nobody needs to look them up.
func (a actor) readOut(cards []located) {
	for _, held := range slices.Compact(slices.Clone(cards)) {
		if c := a.State().card(held.ID); c.Notes != "" && !held.Place.isOpen() {
			line := prose.Line("%s reads:", c)
			line.Quote = c.Notes
			a.Announce(line)
		}
	}
}

func (a actor) discard(o orders.Order) (refusal string) {
	if !o.Has("random") {
		a.discardThese(a.cards, a.whence(), o.Has("down"))
		return ""
	}
	if o.Has("pile") && o.Word("pile") != "hand" {
		return "Only a card of your hand can be discarded at random."
	}
	cards, refusal := a.pickAtRandom(a.seat, o)
	if refusal == "" {
		a.discardThese(cards, " at random", o.Has("down"))
	}
	return refusal
}

func (a actor) discardThese(cards []located, how string, isHidden bool) {
	if !isHidden {
		a.move(cards, faceUp)
		a.announce("discards %s%s.", a.faces(cards), how)
		return
	}
	a.move(cards, faceDown)
	a.announce("discards %s%s, face down.", backs(cards), how)
	a.confide(cards, a.seat)
}

// pickAtRandom picks as many cards of a hand as the order says.
func (a actor) pickAtRandom(holder seat, o orders.Order) (picked []located, refusal string) {
	s := a.State()
	if _, exists := s.Decks[o.Word("name")]; o.Has("name") && !exists {
		return nil, s.noSuchDeck(o.Word("name"))
	}
	hand := s.hand(holder, o.Word("name"))
	n := o.Int("n", 1)
	if n < 1 || n > len(hand) {
		return nil, fmt.Sprintf("%s holds %s. Ask for 1 or more, and no more than that.",
			title(holder), prose.Count(len(hand), "such card"))
	}
	for range n {
		i := a.Draw(len(hand)) - 1
		picked = append(picked, hand[i])
		hand = slices.Delete(hand, i, i+1)
	}
	return picked, ""
}

func (a actor) remove(orders.Order) (refusal string) {
	a.move(a.cards, removed)
	a.announce("takes %s%s out of the game.", a.faces(a.cards), a.whence())
	return ""
}

func (a actor) retrieve(orders.Order) (refusal string) {
	a.move(a.cards, handOf(a.seat))
	a.announce("retrieves %s%s.", a.faces(a.cards), a.whence())
	return ""
}

func (a actor) putBack(orders.Order) (refusal string) {
	open := rules.Where(a.cards, func(c located) bool { return c.Place.isOpen() })
	hidden := rules.Where(a.cards, func(c located) bool { return !c.Place.isOpen() })
	for _, c := range a.cards {
		a.shuffle(c.Deck)
	}
	a.move(a.cards, stock)
	if len(open) > 0 {
		a.announce("shuffles %s back into the deck.", a.faces(open))
	}
	if len(hidden) > 0 {
		a.announce("shuffles %s back into the deck, unseen.", backs(hidden))
		a.confide(hidden, a.seat)
	}
	return ""
}

const notYourself = "That is your own seat. Name another."

func (a actor) give(o orders.Order) (refusal string) {
	to := seat(o.Word("seat"))
	if to == a.seat {
		return notYourself
	}
	a.move(a.cards, handOf(to))
	a.announce("gives %s to %s.", backs(a.cards), to)
	a.confide(a.cards, a.seat, to)
	return ""
}

func (a actor) take(o orders.Order) (refusal string) {
	from := seat(o.Word("seat"))
	if from == a.seat {
		return notYourself
	}
	cards, refusal := a.pickAtRandom(from, o)
	if refusal != "" {
		return refusal
	}
	a.move(cards, handOf(a.seat))
	a.announce("takes %s at random from %s.", backs(cards), from)
	a.confide(cards, a.seat, from)
	return ""
}

func (a actor) show(o orders.Order) (refusal string) {
	cards := a.cards
	whole := ""
	if o.Has("hand") {
		cards = a.State().hand(a.seat, o.Word("name"))
		whole = "the whole hand, "
	}
	to := seatsOf(o)
	switch {
	case len(cards) == 0:
		return "You hold no such cards. Leave this out."
	case slices.Contains(to, a.seat):
		return notYourself
	case to == nil:
		a.announce("shows everybody %s%s.", whole, a.faces(cards))
	default:
		a.announce("shows %s%s, to %s.", whole, backs(cards), prose.Spell(to))
		a.confide(cards, append(to, a.seat)...)
	}
	return ""
}
