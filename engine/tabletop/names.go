package tabletop

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is what players call cards.

// names lists the decks and the cards, so that the engine can tell when prose speaks of them.
func (v view) names() (names loose.Names) {
	for _, deckName := range rules.Keys(v.Decks) {
		names.Known = append(names.Known, loose.Name{Value: deckName, Terms: []string{"name"}})
	}
	hand := idsOf(v.hand(v.seat, ""))
	for i, c := range v.Cards {
		name := loose.Name{Value: c.Name, Terms: []string{"card"}}
		if c.Number != "" {
			name.Called = []string{c.Number}
		}
		if slices.Contains(hand, cardID(i+1)) {
			name.Kinds = []string{"held"}
		}
		names.Known = append(names.Known, name)
	}
	return names
}

// A cardName is how an order names one card.
type cardName struct {
	name   string // or its number, if that stands alone
	number string // if it has both, as in: 7 "Truce"
}

// cardNames returns the names and numbers in an order. Words without quotes make one name, unless all are numbers.
func (v view) cardNames(o orders.Order) (names []cardName) {
	var bare []string
	for words := o.Words("card"); len(words) > 0; {
		both, length := v.numberAndName(words)
		switch {
		case length > 0:
			names = append(names, both)
		case isQuoted(words[0]):
			names = append(names, cardName{name: oneLine(unquoted(words[0]))})
		default:
			bare = append(bare, words[0])
		}
		words = words[max(1, length):]
	}
	if slices.ContainsFunc(bare, func(word string) bool { return !numberShape.MatchString(word) }) {
		bare = []string{strings.Join(bare, " ")}
	}
	for _, word := range bare {
		names = append(names, cardName{name: word})
	}
	return names
}

func isQuoted(word string) bool { return strings.HasPrefix(word, `"`) }

// numberAndName reads a number and its own card's name from the start of some words, and says how many they take.
func (v view) numberAndName(words []string) (both cardName, length int) {
	if len(words) < 2 || !numberShape.MatchString(words[0]) {
		return cardName{}, 0
	}
	number := tidyNumber(words[0])
	longest := slices.IndexFunc(words, isQuoted)
	if longest < 0 {
		longest = len(words)
	}
	const mostWords = 12
	for length = min(max(2, longest), mostWords); length >= 2; length-- {
		name := oneLine(unquoted(strings.Join(words[1:length], " ")))
		key := searchKey(name)
		// The number may be a part of a name, as in "1 Corps".
		startsName := func(c card) bool { return strings.HasPrefix(searchKey(c.Name), number+" "+key) }
		if key == "" || numberShape.MatchString(words[1]) && length == 2 ||
			!isQuoted(words[1]) && slices.ContainsFunc(v.Cards, startsName) {
			continue
		}
		fits := func(c card) bool { return c.Number == number && strings.Contains(searchKey(c.Name), key) }
		if slices.ContainsFunc(v.Cards, fits) {
			return cardName{name: name, number: number}, length
		}
	}
	return cardName{}, 0
}
