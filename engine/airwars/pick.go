package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// cardPick is a side's Campaign Card Pick (11.1). Only an Immediate card could be a
// reason to pick fewer. None is ever held, so all know whether the deck has one.
type cardPick struct {
	Seat seat `json:"seat"`
}

func (t cardPick) Run(c ctx) {
	v := c.State().public()
	if v.immediatesInDeck(t.Seat) != nil {
		c.Ask(ask{Seat: t.Seat, Question: askPick{}})
	} else {
		c.Then(pick{Seat: t.Seat, Cards: v.mostPicks(t.Seat)})
	}
}

// pickTogether reports whether both sides can be asked in one step. They cannot if a
// card of the Intruder's could change how many the Interceptor may pick.
func (v view) pickTogether() bool {
	limitsEnemy := func(name cardName) bool {
		return v.config.Cards[intruder][name].has(func(c clause) bool {
			changesPick := c.Effect == commandEffect || c.Effect == picksEffect || c.Effect.rule().interrupts
			return changesPick && c.bearsOn(interceptor, intruder)
		})
	}
	bothChoose := v.immediatesInDeck(intruder) != nil && v.immediatesInDeck(interceptor) != nil
	return v.config.rulebook.picksTogether && bothChoose &&
		!slices.ContainsFunc(v.immediatesInDeck(intruder), limitsEnemy)
}

func (b openState) immediatesInDeck(who seat) []cardName {
	return b.config.immediates(who, b.unseen(who))
}

// immediates returns the Immediate ones among a side's cards, or nil.
func (c *config) immediates(who seat, cards []cardName) (found []cardName) {
	for _, name := range cards {
		if c.Cards[who][name].When == immediately {
			found = append(found, name)
		}
	}
	return found
}

func (v view) deckSize(who seat) int { return len(v.unseen(who)) - v.handSizes[who] }

func (v view) mostPicks(who seat) int {
	allowed := max(0, v.command(who)+v.inEffect(who, picksEffect).amount())
	return min(allowed, v.deckSize(who))
}

type askPick struct{}

func (askPick) Form(v view) rules.Form {
	most := prose.Count(v.mostPicks(v.seat), "card")
	f := v.form("pick", fmt.Sprintf("Pick up to %s from your deck of %d.", most, v.deckSize(v.seat)))
	for _, name := range v.immediatesInDeck(v.seat) {
		f.Choices = append(f.Choices, fmt.Sprintf("If you pick %s, it is played at once: %s.",
			name, v.config.Cards[v.seat][name]))
	}
	f.Examples = []string{"PICK all"}
	f.Default = []string{"pick all"}
	f.Facts["hand"] = len(v.secrets.Hand)
	return f
}

func (askPick) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o := list[0]
	most := v.mostPicks(v.seat)
	n := o.Int("n", most)
	switch {
	case len(list) > 1:
		return nil, []orders.Problem{list[1].Refuse("Send one PICK. Remove the other.")}
	case n > most:
		return nil, []orders.Problem{o.Refuse("You may pick at most %d. Send a lower number, or PICK all.", most)}
	case o.Has("none"):
		n = 0
	}
	return []task{pick{Seat: v.seat, Cards: n}}, nil
}

// pick draws cards, each from those that remain, and plays the Immediate ones (11.2).
type pick struct {
	Seat  seat `json:"seat"`
	Cards int  `json:"cards"`
}

func (t pick) Run(c ctx) {
	s := c.State()
	t.Cards = min(t.Cards, len(s.unseen(t.Seat))-len(s.Secrets[t.Seat].Hand)) // a card may ask for more than are left
	if t.Cards == 0 {
		return
	}
	c.Announce(prose.Line("%s picks %s.", s.name(t.Seat), prose.Count(t.Cards, "card")))
	var names []cardName
	for range t.Cards {
		deck := without(s.unseen(t.Seat), s.Secrets[t.Seat].Hand...)
		name := deck[c.Draw(len(deck))-1]
		c.Emit(picked{Seat: t.Seat, Card: name})
		names = append(names, name)
		if s.config.Cards[t.Seat][name].When == immediately {
			c.Then(play{Seat: t.Seat, Card: name})
		}
	}
	c.Tell(t.Seat, prose.Line("You draw %s.", prose.Join(names)))
}

// reshuffle returns cards to their decks, at the end of a phase (11.3).
type reshuffle struct{}

func (reshuffle) Run(c ctx) {
	for _, who := range seats {
		if len(c.State().Sides[who].ToReshuffle) > 0 {
			c.Emit(reshuffled{Seat: who})
		}
	}
}
