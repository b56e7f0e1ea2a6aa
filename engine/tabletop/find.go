package tabletop

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file finds the cards and the deck that an order names, among those that its seat can see.

// A reach is where an order can take cards from.
type reach struct {
	kinds []string // of place
	about string
	// fromStock lets it take a card from a deck whose stock is known, as setting a game up needs.
	fromStock bool
}

var inHand = reach{kinds: []string{"hand"}, about: "in your hand"}

var reaches = map[string]reach{
	"play":    inHand,
	"give":    inHand,
	"show":    inHand,
	"choose":  inHand,
	"leave":   {kinds: []string{"hand", "discards"}, about: "in your hand or the discards", fromStock: true},
	"discard": {kinds: []string{"hand", "play"}, about: "in your hand or in play"},
	"return":  {kinds: []string{"hand", "play", "discards"}, about: "in your hand, in play or in the discards"},
	"remove": {
		kinds:     []string{"hand", "play", "discards"},
		about:     "in your hand, in play or in the discards",
		fromStock: true,
	},
	"retrieve": {kinds: []string{"play", "discards", "removed"}, about: "face up on the table", fromStock: true},
}

// find returns the cards that an order names.
func (v view) find(o orders.Order) (found []located, refusal string) {
	names := v.cardNames(o)
	if len(names) == 0 {
		return nil, ""
	}
	if _, exists := v.Decks[o.Word("name")]; o.Has("name") && !exists {
		return nil, v.noSuchDeck(o.Word("name"))
	}
	near, inStock := v.within(o)
	for _, named := range names {
		name := named.name
		hasNumber := func(c located) bool { return named.number == "" || v.card(c.ID).Number == named.number }
		matches := v.matching(name, rules.Where(near, hasNumber))
		if len(matches) == 0 {
			matches = v.matching(name, rules.Where(inStock, hasNumber))
		}
		if refusal := v.whyNotOne(name, matches, o); refusal != "" {
			return nil, refusal
		}
		found = append(found, matches[0])
		near = withoutOne(near, matches[0])
		inStock = withoutOne(inStock, matches[0])
	}
	return found, ""
}

// within returns the cards in an order's reach, and apart from them those in a stock.
func (v view) within(o orders.Order) (near, inStock []located) {
	r := reaches[o.Verb]
	inDeck := func(name string) bool { return !o.Has("name") || name == o.Word("name") }
	near = v.cardsIn(func(name string, where place) bool {
		isNamed := !o.Has("pile") || where.kind() == o.Word("pile")
		isVisible := where.isOpen() || where == handOf(v.seat)
		return inDeck(name) && isNamed && isVisible && slices.Contains(r.kinds, where.kind())
	})
	inStock = v.cardsIn(func(name string, where place) bool {
		return r.fromStock && !o.Has("pile") && inDeck(name) && where == stock && v.Decks[name].stockIsKnown()
	})
	return near, inStock
}

// matching returns the different cards that fit a name best: by number, by whole name, or else by a part of it.
func (v view) matching(name string, cards []located) []located {
	typed := searchKey(name)
	tests := []func(card) bool{
		func(c card) bool { return c.Number != "" && c.Number == tidyNumber(name) },
		func(c card) bool { return strings.EqualFold(c.Name, name) },
		func(c card) bool { return typed != "" && searchKey(c.Name) == typed },
		// A number that no card has is more likely a slip than a part of "Plan 17".
		func(c card) bool {
			isSlip := c.Number != "" && numberShape.MatchString(name)
			return typed != "" && !isSlip && strings.Contains(searchKey(c.Name), typed)
		},
	}
	for _, fits := range tests {
		matches := rules.Where(cards, func(c located) bool { return c.ID != unseen && fits(v.card(c.ID)) })
		if len(matches) > 0 {
			return slices.Compact(matches)
		}
	}
	return nil
}

// searchKey leaves out of a name what people do not type alike: case, accents, punctuation and "and".
func searchKey(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r), r == '\'', r == '’':
			return -1
		case unicode.IsLetter(r), unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(name))
	return strings.Join(slices.DeleteFunc(strings.Fields(plain), func(word string) bool { return word == "and" }), " ")
}

// tidyNumber writes a card's number in one way, whether it came as "#07", "7.0" or "CP 7".
func tidyNumber(number string) string {
	number = strings.ToLower(strings.Join(strings.Fields(strings.TrimPrefix(number, "#")), ""))
	number = wholeNumber(number)
	for len(number) > 1 && number[0] == '0' && unicode.IsDigit(rune(number[1])) {
		number = number[1:]
	}
	return number
}

func (v view) whyNotOne(name string, matches []located, o orders.Order) string {
	if len(matches) == 0 {
		return fmt.Sprintf("No card %q is %s. Give its number, or a part of its name in double quotes. "+
			"A card that this mail draws can be named in the next.", name, reaches[o.Verb].about)
	}
	if len(matches) == 1 {
		return ""
	}
	const mostShown = 6
	var shown []string
	for _, c := range matches[:min(len(matches), mostShown)] {
		shown = append(shown, fmt.Sprintf("%s (%s, %s)", v.card(c.ID), c.Deck, c.Place.kind()))
	}
	isElsewhere := func(c located) bool { return c.Place.kind() != matches[0].Place.kind() }
	switch {
	case slices.ContainsFunc(matches, isElsewhere):
		return fmt.Sprintf("%q could be %s. Say where it is, as in: from %s",
			name, strings.Join(shown, " or "), matches[0].Place.kind())
	case len(slices.Compact(idsOf(matches))) == 1:
		return "" // copies that lie before different seats
	}
	return fmt.Sprintf("%q could be %s. Give its number or more of its name, or add: from %s",
		name, strings.Join(shown, " or "), matches[0].Deck)
}

func withoutOne(cards []located, one located) []located {
	if i := slices.Index(cards, one); i >= 0 {
		return slices.Delete(cards, i, i+1)
	}
	return cards
}

// deckFor returns the deck that a seat means: the one named, else the only one, else that with the seat's name.
func (s *state) deckFor(who seat, name string) (found, refusal string) {
	if name == "" && len(s.Decks) == 1 {
		return rules.Keys(s.Decks)[0], ""
	}
	if _, hasOwn := s.Decks[string(who)]; name == "" && hasOwn {
		return string(who), ""
	}
	if _, exists := s.Decks[name]; !exists {
		return "", s.noSuchDeck(name)
	}
	return name, ""
}

func (s *state) noSuchDeck(name string) string {
	choices := choicesOr(s.Decks, "The game has none yet: attach a CSV file of cards, or send DECK.")
	if name == "" {
		return "Name the deck. " + choices
	}
	return fmt.Sprintf("There is no deck %s. %s", name, choices)
}

// handAsNamed returns a way to name each card of the seat's hand, as far as one fits no other card.
func (v view) handAsNamed() (names []string) {
	hand := v.hand(v.seat, "")
	for _, held := range slices.Compact(slices.Clone(hand)) {
		c := v.card(held.ID)
		if c.Number != "" && len(v.matching(c.Number, hand)) == 1 {
			names = append(names, c.Number)
		} else if len(v.matching(c.Name, hand)) == 1 {
			names = append(names, orders.Quote(c.Name))
		}
	}
	return names
}
