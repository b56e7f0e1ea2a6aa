package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// This file asks before a journal's mail gives a card away.

// unsealedCardDoubts asks about a card that is shown while its seat has yet to answer a sealed round.
func (g *Game) unsealedCardDoubts(seat Seat, written []orders.Order) (doubts []Doubt) {
	owesAnswer := g.isSealing(seat) && !g.state.Asks[seat].committed()
	for _, o := range written {
		owesAnswer = owesAnswer || o.Verb == roundVerb
		if owesAnswer && showsCard(o) {
			doubts = append(doubts, Doubt{Problem: o.Query("A sealed round is open, but this is not sealed: " +
				"everybody sees the card at once. To seal a card as your answer, write CHOOSE and its name.")})
		}
	}
	return doubts
}

func showsCard(o orders.Order) bool {
	isPublic := slices.Contains([]string{"play", "leave", "discard", "remove", "show"}, o.Verb)
	return o.Fault == nil && isPublic && o.Has("card") && !o.Has("down") && !o.Has("seat")
}

// cardWords are the words by which a seat may speak of cards, in lower case.
type cardWords struct {
	names       []string // of all the game's cards
	heldWords   []string // the telling words in the names of the seat's own
	heldNumbers []string
	places      []string // decks and hands
}

var (
	wordInProse = regexp.MustCompile(`[\pL\pN]+(?:'s\b)?`)
	sentenceEnd = regexp.MustCompile(`[.!?]\s|\n\n`)
	// The 2 of "2 CU" counts something, and is no card.
	loneNumber = regexp.MustCompile(`(?i)#(\w+)|\b([a-z]*[0-9]\w*)\s*(?:$|[^\w\s]|(?:and|as|face|for|from|in|to)\b)`)

	smallWords = strings.Fields("a an and as at by for from in is it of on or the then to with")
)

func wordsOf(text string) []string { return wordInProse.FindAllString(strings.ToLower(text), -1) }

func (g *Game) cardWords(seat Seat) cardWords {
	c := cardWords{places: strings.Fields("card cards deck hand discards random")}
	for _, who := range g.Seats() {
		c.places = append(c.places, string(who)+"'s")
	}
	for _, name := range g.position.Names(seat).Known {
		words := wordsOf(name.Value)
		switch {
		case slices.Contains(name.Terms, "card"):
			c.names = append(c.names, strings.Join(words, " "))
		case !slices.Contains(g.Seats(), Seat(name.Value)): // Carthage may be a deck, but it is a city first
			c.places = append(c.places, strings.Join(words, " "))
		}
		if slices.Contains(name.Kinds, "held") {
			isSmall := func(word string) bool { return len(words) > 1 && slices.Contains(smallWords, word) }
			c.heldWords = append(c.heldWords, slices.DeleteFunc(slices.Clone(words), isSmall)...)
			c.heldNumbers = append(c.heldNumbers, name.Called...)
		}
	}
	return c
}

// areNamedIn reports whether a text names a card, perhaps with a slip, or a deck or a hand.
func (c cardWords) areNamedIn(text string) bool {
	words := wordsOf(text)
	spaced := " " + strings.Join(words, " ") + " "
	isThere := func(name string) bool { return strings.Contains(spaced, " "+name+" ") }
	if slices.ContainsFunc(c.names, isThere) || slices.ContainsFunc(c.places, isThere) {
		return true
	}
	// The name may have several words, and starts after the verb.
	const longestName = 6
	for n := range min(len(words), longestName) {
		if isSlipFor(strings.Join(words[:n+1], " "), c.names) {
			return true
		}
	}
	return c.isHeldIn(text)
}

// isHeldIn reports whether a text names a card of the seat's hand, by its number or by a word of its name.
func (c cardWords) isHeldIn(text string) bool {
	for _, m := range loneNumber.FindAllStringSubmatch(text, -1) {
		if slices.Contains(c.heldNumbers, strings.ToLower(m[1]+m[2])) {
			return true
		}
	}
	return slices.ContainsFunc(wordsOf(text), func(word string) bool {
		return slices.Contains(c.heldWords, word) || isSlipFor(word, c.heldWords)
	})
}

func isSlipFor(typed string, names []string) bool {
	_, isNear := orders.Nearest(typed, names)
	return isNear && !slices.Contains(smallWords, typed)
}

// faceDownDoubts asks about prose that tells which card of the hand is face down.
func (c cardWords) faceDownDoubts(u Understanding) (doubts []Doubt) {
	tells := func(sentence string) bool { return orders.SaysFaceDown(sentence) && c.isHeldIn(sentence) }
	for _, o := range u.Orders {
		if !o.Prose {
			continue
		}
		for _, sentence := range sentenceEnd.Split(orders.Unescape(o.Word("text")), -1) {
			isAsked := slices.ContainsFunc(u.Doubts, func(d Doubt) bool { return strings.Contains(d.Order, sentence) })
			if tells(sentence) && !isAsked {
				doubts = append(doubts, Doubt{Problem: o.Query(
					`This prose names a card of your hand with "face down". ` +
						"As it stands, it goes to everybody, and no card is moved. " +
						"To discard unseen, start a line with DISCARD, then the card, then: face down")})
				break
			}
		}
	}
	return doubts
}
