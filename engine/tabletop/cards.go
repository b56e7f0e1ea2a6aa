package tabletop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is where the cards are, and who can see them.

// A card is what is printed on a card or a chit, and on each of its copies.
type card struct {
	Number string `json:"number,omitempty"`
	Name   string `json:"name"`
	Notes  string `json:"notes,omitempty"`
}

func (c card) String() string {
	if c.Number == "" {
		return `"` + c.Name + `"`
	}
	return fmt.Sprintf(`#%s "%s"`, strings.ToUpper(c.Number), c.Name)
}

// A cardID counts through [state.Cards] from 1. Copies share one.
type cardID int

// unseen stands, in a view, for a card whose face is hidden.
const unseen cardID = 0

func (s *state) card(id cardID) card {
	if id == unseen {
		return card{}
	}
	return s.Cards[id-1]
}

// list names cards, with the copies that stand together counted.
func (s *state) list(ids []cardID) string {
	var names []string
	for _, run := range runsOf(ids) {
		names = append(names, run.times(s.card(run.id).String()))
	}
	return strings.Join(names, ", ")
}

// A run is some copies of one card.
type run struct {
	id     cardID
	copies int
}

func (r run) times(name string) string {
	if r.copies == 1 {
		return name
	}
	return fmt.Sprintf("%d x %s", r.copies, name)
}

func runsOf(ids []cardID) (runs []run) {
	for i, id := range ids {
		if i == 0 || id != ids[i-1] {
			runs = append(runs, run{id: id})
		}
		runs[len(runs)-1].copies++
	}
	return runs
}

// A place is one of the piles in which a deck's cards can be.
type place string

const (
	// No deck is shuffled ahead: each card is drawn at random from the stock. Only a PEEK fixes some on top.
	stock    place = "stock"
	top      place = "top"
	faceUp   place = "discards"
	faceDown place = "face-down"
	removed  place = "removed"
)

func handOf(who seat) place { return "hand:" + place(who) }
func before(who seat) place { return "play:" + place(who) }

// kind returns the word by which an order names the place.
func (p place) kind() string {
	kind, _, _ := strings.Cut(string(p), ":")
	return kind
}

func (p place) isOpen() bool { return p == faceUp || p == removed || p.kind() == "play" }

// A deck is all of its cards, wherever they are. Each pile but the top is kept sorted.
type deck map[place][]cardID

// left returns how many cards there are to draw.
func (d deck) left() int { return len(d[stock]) + len(d[top]) }

// all returns every card of the deck, sorted.
func (d deck) all() (ids []cardID) {
	for _, pile := range d {
		ids = append(ids, pile...)
	}
	slices.Sort(ids)
	return ids
}

// stockIsKnown reports whether anybody could work out the stock, as no other card is hidden.
func (d deck) stockIsKnown() bool {
	for where, pile := range d {
		if where != stock && !where.isOpen() && len(pile) > 0 {
			return false
		}
	}
	return true
}

func (d deck) seenBy(viewer seat) deck {
	seen := deck{}
	for where, pile := range d {
		seen[where] = make([]cardID, len(pile))
		if where.isOpen() || where == handOf(viewer) || where == stock && d.stockIsKnown() {
			copy(seen[where], pile)
		}
	}
	return seen
}

func (d deck) put(where place, ids ...cardID) {
	d[where] = append(d[where], ids...)
	if where != top {
		slices.Sort(d[where])
	}
}

// A located card is a card, and where it is.
type located struct {
	Deck  string `json:"deck"`
	Place place  `json:"place"`
	ID    cardID `json:"id"`
}

func idsOf(cards []located) []cardID {
	ids := make([]cardID, len(cards))
	for i, c := range cards {
		ids[i] = c.ID
	}
	return ids
}

// cardsIn returns the cards in the places that are wanted, by deck.
func (s *state) cardsIn(wanted func(deckName string, where place) bool) (cards []located) {
	for _, name := range rules.Keys(s.Decks) {
		for _, where := range rules.Keys(s.Decks[name]) {
			if !wanted(name, where) {
				continue
			}
			for _, id := range s.Decks[name][where] {
				cards = append(cards, located{Deck: name, Place: where, ID: id})
			}
		}
	}
	return cards
}

// hand returns a seat's cards of one deck or, for "", of all.
func (s *state) hand(who seat, deckName string) []located {
	return s.cardsIn(func(name string, where place) bool {
		return where == handOf(who) && (deckName == "" || name == deckName)
	})
}

func (s *state) holdsAll(cards []located) bool {
	for _, c := range cards {
		wanted := rules.Where(cards, func(other located) bool { return other == c })
		there := rules.Where(s.Decks[c.Deck][c.Place], func(id cardID) bool { return id == c.ID })
		if len(there) < len(wanted) {
			return false
		}
	}
	return true
}

// backs says what can be seen of cards that are face down: how many they are, and of which decks.
func backs(cards []located) string {
	counts := map[string]int{}
	for _, c := range cards {
		counts[c.Deck]++
	}
	var parts []string
	for _, name := range rules.Keys(counts) {
		parts = append(parts, prose.Count(counts[name], "card")+" of "+name)
	}
	return strings.Join(parts, " and ")
}

type cardsMoved struct {
	Cards []located `json:"cards"`
	To    place     `json:"to"`
}

func (e cardsMoved) Apply(s *state) {
	for _, c := range e.Cards {
		d := s.Decks[c.Deck]
		i := slices.Index(d[c.Place], c.ID)
		d[c.Place] = slices.Delete(d[c.Place], i, i+1)
		d.put(e.To, c.ID)
	}
}

// move moves cards to another place of their own decks.
func (a actor) move(cards []located, to place) {
	if len(cards) > 0 {
		a.Emit(cardsMoved{Cards: cards, To: to})
	}
}
