package freeform

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

const (
	mostCards       = 500 // in one deck
	mostDrawn       = 12  // by one order
	longestCardName = 60
)

type moved struct {
	Deck  string   `json:"deck"`
	From  string   `json:"from,omitempty"` // none for new cards
	To    string   `json:"to"`
	Cards []string `json:"cards"`
}

func (e moved) Apply(s *state) {
	if s.Cards[e.Deck] == nil {
		s.Cards[e.Deck] = map[string][]string{}
	}
	places := s.Cards[e.Deck]
	for _, card := range e.Cards {
		if i := slices.Index(places[e.From], card); i >= 0 {
			places[e.From] = slices.Delete(places[e.From], i, i+1)
		}
	}
	places[e.To] = slices.Sorted(slices.Values(append(places[e.To], e.Cards...)))
}

type counted struct {
	Name string `json:"name"`
	By   int    `json:"by"`
}

func (e counted) Apply(s *state) { s.Counters[e.Name] += e.By }

// An act is one of the orders that may be sent at any time.
type act struct {
	Seat  seat     `json:"seat"`
	Verb  string   `json:"verb"`
	Name  string   `json:"name"`
	N     int      `json:"n,omitempty"`
	Cards []string `json:"cards,omitempty"`
}

func planActs(v view, list []orders.Order) (tasks []task, problems []orders.Problem) {
	for _, o := range list {
		t := act{Seat: v.seat, Verb: o.Verb, Name: o.Word("name"), N: o.Int("n", o.Int("change", 1))}
		if refusal := v.try(&t, o.Word("text")); refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
		tasks = append(tasks, t)
	}
	return tasks, problems
}

var several = regexp.MustCompile(`^([0-9]{1,3}) ?[x×] (.+)`)

// try completes an act and makes it in the view, so that the mail's later orders
// are checked on top of it. It returns why the act cannot be made, or "".
func (v view) try(t *act, text string) (refusal string) {
	deck := pile{Deck: t.Name, Place: inDeck}
	discards := pile{Deck: t.Name, Place: inDiscards}
	switch t.Verb {
	case "deck":
		return v.tryDeck(t, text)
	case "take":
		if t.N < 1 || t.N > min(v.sizes[deck], mostDrawn) {
			return fmt.Sprintf(
				"The deck %s has %d cards left, and an order takes 1 to %d. RESHUFFLE puts its discards back.",
				t.Name, v.sizes[deck], mostDrawn)
		}
		v.sizes[deck] -= t.N
	case "reshuffle":
		if v.sizes[discards] == 0 {
			return fmt.Sprintf("The deck %s has no discards. Leave it out.", t.Name)
		}
		v.sizes[deck] += v.sizes[discards]
		v.sizes[discards] = 0
	case "play", "discard":
		return v.tryPlay(t, text)
	}
	return ""
}

func (v view) tryDeck(t *act, list string) (refusal string) {
	deck := pile{Deck: t.Name, Place: inDeck}
	for card := range strings.SplitSeq(list, ",") {
		card := strings.TrimSpace(card)
		n := 1
		if m := several.FindStringSubmatch(card); m != nil {
			n, _ = strconv.Atoi(m[1]) // it is digits
			card = m[2]
		}
		v.sizes[deck] += n
		if card == "" || len(card) > longestCardName || v.sizes[deck] > mostCards {
			return fmt.Sprintf("A deck holds up to %d cards, each with a name of up to %d bytes. "+
				"Separate them with commas.", mostCards, longestCardName)
		}
		t.Cards = append(t.Cards, slices.Repeat([]string{card}, n)...)
	}
	if most := v.rulebook.mostCardsInAll; v.cardsInAll() > most {
		return fmt.Sprintf("A game holds up to %d cards in all its decks and hands. Add fewer.", most)
	}
	return ""
}

func (v view) cardsInAll() (total int) {
	for _, n := range v.sizes {
		total += n
	}
	return total
}

// tryPlay finds the card in the seat's hand, and moves it to its deck's discards.
func (v view) tryPlay(t *act, card string) (refusal string) {
	for _, deck := range rules.Keys(v.hand) {
		i := slices.IndexFunc(v.hand[deck], func(held string) bool { return strings.EqualFold(held, card) })
		if i < 0 {
			continue
		}
		t.Name = deck
		t.Cards = []string{v.hand[deck][i]}
		v.hand[deck] = slices.Delete(v.hand[deck], i, i+1)
		v.sizes[pile{Deck: deck, Place: inDiscards}]++
		return ""
	}
	return "You hold no such card. Your report lists your hand; a card that this mail takes can be used in the next."
}

func (t act) Run(c ctx) {
	cards := c.State().Cards[t.Name]
	hand := string(t.Seat)
	say := func(quote, format string, a ...any) {
		c.Announce(report.Line{Text: fmt.Sprintf("The seat %s ", t.Seat) + fmt.Sprintf(format, a...), Quote: quote})
	}
	switch t.Verb {
	case "deck":
		c.Emit(moved{Deck: t.Name, To: inDeck, Cards: t.Cards})
		say(strings.Join(t.Cards, ", "), "puts these in the deck %s:", t.Name)
	case "take":
		say("", "takes %d from %s.", t.N, t.Name)
		for range t.N {
			card := cards[inDeck][c.Draw(len(cards[inDeck]))-1]
			c.Emit(moved{Deck: t.Name, From: inDeck, To: hand, Cards: []string{card}})
			c.Tell(t.Seat, report.Line{Text: "You draw:", Quote: card})
		}
	case "reshuffle":
		c.Emit(moved{Deck: t.Name, From: inDiscards, To: inDeck, Cards: cards[inDiscards]})
		say("", "puts the discards back in %s.", t.Name)
	case "play":
		c.Emit(moved{Deck: t.Name, From: hand, To: inDiscards, Cards: t.Cards})
		say(t.Cards[0], "plays, from %s:", t.Name)
	case "discard":
		c.Emit(moved{Deck: t.Name, From: hand, To: inDiscards, Cards: t.Cards})
		say("", "discards a card of %s, unseen.", t.Name)
	case "counter":
		c.Emit(counted{Name: t.Name, By: t.N})
		say("", "changes %s by %+d, to %d.", t.Name, t.N, c.State().Counters[t.Name])
	}
}
