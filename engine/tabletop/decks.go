package tabletop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is the orders that make a deck, shuffle it, and take cards from its top.

const (
	mostDecks    = 40
	mostCards    = 2000 // in a game
	mostDrawn    = 50   // for one seat, by one order
	longestNotes = 600  // characters
)

// A batch is a new card, and how many of it there are.
type batch struct {
	card
	Copies int `json:"copies"`
}

func (b batch) whyNot() string {
	switch {
	case b.Name == "" || isTooLong(b.Name):
		return fmt.Sprintf("A card needs a name of up to %d characters.", longestName)
	case len([]rune(b.Notes)) > longestNotes:
		return fmt.Sprintf("A card's notes may have %d characters. Shorten those of %s.", longestNotes, b.card)
	case b.Copies < 1:
		return fmt.Sprintf("Give 1 or more copies of %s, or leave it out.", b.card)
	}
	return ""
}

type cardsMade struct {
	Deck    string  `json:"deck"`
	Batches []batch `json:"batches"`
}

func (e cardsMade) Apply(s *state) {
	d := s.Decks[e.Deck]
	if d == nil {
		d = deck{}
		s.Decks[e.Deck] = d
	}
	var ids []cardID
	for _, b := range e.Batches {
		i := slices.Index(s.Cards, b.card)
		if i < 0 {
			i = len(s.Cards)
			s.Cards = append(s.Cards, b.card)
		}
		ids = append(ids, slices.Repeat([]cardID{cardID(i + 1)}, b.Copies)...)
	}
	d.put(stock, ids...)
}

// notDecks are words that orders use where a deck could stand.
var notDecks = strings.Fields("and at card cards chit discard discards from game hand play removed the")

func (a actor) makeDeck(o orders.Order) (refusal string) {
	s := a.State()
	name := o.Word("name")
	_, exists := s.Decks[name]
	switch {
	case exists && !o.Has("add"):
		return fmt.Sprintf("There is a deck %s already. "+
			"Give this one another name, or add to it with: DECK %[1]s add ...", name)
	case !exists && o.Has("add"):
		return s.noSuchDeck(name)
	case !exists && len(s.Decks) == mostDecks:
		return fmt.Sprintf("A game may have %d decks. Add these cards to one of them.", mostDecks)
	case slices.Contains(notDecks, name):
		return fmt.Sprintf("Orders use the word %q. Give the deck another name.", name)
	}

	made := cardsMade{Deck: name}
	added := 0
	for _, item := range o.Each("text") {
		b := batchIn(item)
		if refusal := b.whyNot(); refusal != "" {
			return refusal
		}
		made.Batches = append(made.Batches, b)
		added += b.Copies
	}
	if s.cardsInAll()+added > mostCards {
		return fmt.Sprintf("A game may have %d cards in all its decks. Add fewer.", mostCards)
	}
	a.shuffle(name)
	a.Emit(made)
	a.announce("shuffles %s into the deck %s. RULES lists them.", prose.Count(added, "new card"), name)
	return ""
}

func batchIn(item orders.Args) batch {
	texts := item.Words("text")
	b := batch{card: card{Name: oneLine(texts[0])}, Copies: item.Int("n", 1)}
	if numbers := item.Words("number"); numbers != nil {
		b.Number = tidyNumber(numbers[1]) // the first is the word "number"
	}
	if item.Has("notes") {
		b.Notes = oneLine(texts[1])
	}
	return b
}

func (s *state) cardsInAll() (total int) {
	for _, d := range s.Decks {
		for _, pile := range d {
			total += len(pile)
		}
	}
	return total
}

// shuffle puts the cards that a PEEK has fixed, and those of any other piles, into a deck's stock.
func (a actor) shuffle(deckName string, piles ...place) {
	a.move(a.State().cardsIn(func(name string, where place) bool {
		return name == deckName && (where == top || slices.Contains(piles, where))
	}), stock)
}

func (a actor) reshuffle(o orders.Order) (refusal string) {
	name, refusal := a.State().deckFor(a.seat, o.Word("name"))
	if refusal != "" {
		return refusal
	}
	d := a.State().Decks[name]
	discards := prose.Count(len(d[faceUp])+len(d[faceDown]), "discard")
	a.shuffle(name, faceUp, faceDown)
	a.announce("shuffles %s back into %s, which now has %s.", discards, name, prose.Count(d.left(), "card"))
	return ""
}

type decksMerged struct {
	From string `json:"from"`
	Into string `json:"into"`
}

func (e decksMerged) Apply(s *state) {
	for where, pile := range s.Decks[e.From] {
		s.Decks[e.Into].put(where, pile...)
	}
	delete(s.Decks, e.From)
}

func (a actor) addDeck(o orders.Order) (refusal string) {
	s := a.State()
	names := o.Words("name")
	for _, name := range names {
		if _, exists := s.Decks[name]; !exists {
			return s.noSuchDeck(name)
		}
	}
	from, into := names[0], names[1]
	if from == into {
		return "Name two different decks."
	}
	a.shuffle(from)
	a.shuffle(into)
	a.Emit(decksMerged{From: from, Into: into})
	a.announce("shuffles the deck %s into %s, which now has %s.", from, into, prose.Count(s.Decks[into].left(), "card"))
	return ""
}

// fromStock picks a card of the stock at random.
func (a actor) fromStock(deckName string) located {
	pile := a.State().Decks[deckName][stock]
	return located{Deck: deckName, Place: stock, ID: pile[a.Draw(len(pile))-1]}
}

// drawTo moves a deck's next n cards to a place, and returns them.
func (a actor) drawTo(deckName string, n int, to place) (drawn []cardID) {
	for range n {
		var next located
		if fixed := a.State().Decks[deckName][top]; len(fixed) > 0 {
			next = located{Deck: deckName, Place: top, ID: fixed[0]}
		} else {
			next = a.fromStock(deckName)
		}
		a.move([]located{next}, to)
		drawn = append(drawn, next.ID)
	}
	return drawn
}

func (s *state) whyNotEnough(deckName string, wanted int) string {
	if left := s.Decks[deckName].left(); wanted > left {
		return fmt.Sprintf("That needs %s, and the deck %s has %d left. "+
			"Put RESHUFFLE above it, or take those first and then RESHUFFLE.",
			prose.Count(wanted, "card"), deckName, left)
	}
	return ""
}

func whyNotCount(n int) string {
	if n < 1 || n > mostDrawn {
		return fmt.Sprintf("Give a number from 1 to %d.", mostDrawn)
	}
	return ""
}

// deckAndCount returns the deck and the number that an order gives.
func (a actor) deckAndCount(o orders.Order) (deckName string, n int, refusal string) {
	n = o.Int("n", 1)
	if refusal := whyNotCount(n); refusal != "" {
		return "", 0, refusal
	}
	deckName, refusal = a.State().deckFor(a.seat, o.Word("name"))
	return deckName, n, refusal
}

func (a actor) draw(o orders.Order) (refusal string) {
	if o.Text == "draw" && len(a.State().Decks) == 0 {
		return "Here DRAW draws a card, and the game has no deck. To offer a drawn game, send: WINNER none"
	}
	name, n, refusal := a.deckAndCount(o)
	switch {
	case refusal != "":
		return refusal
	case o.Has("to") && (o.Has("face") || !o.Has("n")):
		return "To fill your hand, give its size and no more, as in: DRAW up to 7"
	case !o.Has("face"):
		return a.fillHands(map[seat]string{a.seat: name}, n, o.Has("to"))
	}
	if refusal := a.State().whyNotEnough(name, n); refusal != "" {
		return refusal
	}
	drawn := a.drawTo(name, n, faceUp)
	a.announce("draws from %s, face up: %s.", name, a.State().list(drawn))
	return ""
}

func (a actor) deal(o orders.Order) (refusal string) {
	if refusal := whyNotCount(o.Int("n", 1)); refusal != "" {
		return refusal
	}
	decks := map[seat]string{}
	for _, who := range dealtSeats(o, a.Playing()) {
		decks[who], refusal = a.State().deckFor(who, o.Word("name"))
		if refusal != "" {
			return refusal
		}
	}
	return a.fillHands(decks, o.Int("n", 1), o.Has("up"))
}

func dealtSeats(deal orders.Order, playing []seat) []seat {
	if named := seatsOf(deal); named != nil {
		return named
	}
	return playing
}

// fillHands gives each seat n cards of its deck or, with upTo, what it lacks of n.
func (a actor) fillHands(decks map[seat]string, n int, upTo bool) (refusal string) {
	s := a.State()
	due := map[seat]int{}
	totals := map[string]int{}
	for who, deckName := range decks {
		due[who] = n
		if upTo {
			due[who] = max(0, n-len(s.hand(who, deckName)))
		}
		totals[deckName] += due[who]
	}
	for _, deckName := range rules.Keys(totals) {
		if refusal := s.whyNotEnough(deckName, totals[deckName]); refusal != "" {
			return refusal
		}
	}
	for _, who := range rules.Keys(due) {
		deckName := decks[who]
		drawn := a.drawTo(deckName, due[who], handOf(who))
		count := prose.Count(len(drawn), "card")
		held := len(s.hand(who, deckName))
		if who == a.seat {
			a.announce("draws %s from %s, and holds %d.", count, deckName, held)
		} else {
			a.announce("deals %s from %s to %s, who holds %d.", count, deckName, who, held)
		}
		if len(drawn) > 0 {
			a.Tell(who, prose.Line("You get %s.", s.list(drawn)))
		}
	}
	return ""
}

func (a actor) peek(o orders.Order) (refusal string) {
	s := a.State()
	name, n, refusal := a.deckAndCount(o)
	if refusal != "" {
		return refusal
	}
	if refusal := s.whyNotEnough(name, n); refusal != "" {
		return refusal
	}
	for len(s.Decks[name][top]) < n {
		a.move([]located{a.fromStock(name)}, top)
	}
	a.announce("looks at the top %s of %s.", prose.Count(n, "card"), name)
	a.Tell(a.seat, prose.Line("From the top, %s.", s.list(s.Decks[name][top][:n])))
	return ""
}
