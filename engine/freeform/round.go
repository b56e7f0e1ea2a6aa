package freeform

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

type began struct{}

func (began) Apply(s *state) {
	s.Round++
	s.Finished = nil
}

type finished struct {
	Seat seat `json:"seat"`
}

func (e finished) Apply(s *state) { s.Finished = append(s.Finished, e.Seat) }

// round asks every seat at once, which seals the answers.
type round struct{}

func (round) Run(c ctx) {
	s := c.State()
	goesOn := func(who seat) bool { return !slices.Contains(s.Finished, who) }
	if !slices.ContainsFunc(c.Playing(), goesOn) || s.Round >= s.Rounds {
		c.Announce(report.Line{Text: "The game is over. Who has won is for the players to say."})
		c.End()
		return
	}
	c.Emit(began{})
	var asks []rules.Ask[state, view]
	for _, who := range c.Playing() {
		asks = append(asks, rules.Ask[state, view]{Seat: who, Question: askRound{}})
	}
	c.Ask(asks...)
	c.Then(round{})
}

type askRound struct{}

func (askRound) Form(v view) rules.Form {
	return rules.Form{
		Facts: map[string]int{"turn": v.round},
		Form: report.Form{
			Topic:  "round",
			Prompt: "Write this round's secret text. Everybody's is opened together.",
			Choices: []string{
				"If you are only waiting for another seat, send PASS. Then the delay counts against that seat.",
				"FINISH, from every seat in one round, ends the game.",
				"At any time: ROLL, DECK, TAKE, PLAY, DISCARD, RESHUFFLE and COUNTER.",
			},
			Examples: []string{`SECRET "2nd Army to Metz"`},
			Default:  []string{"pass"},
		},
	}
}

func (askRound) Plan(v view, list []orders.Order) (tasks []task, _ []orders.Problem) {
	finishes := false
	for _, o := range list {
		finishes = finishes || o.Verb == "finish"
		if o.Verb == "secret" {
			tasks = append(tasks, speak{Seat: v.seat, Text: o.Word("text")})
		}
	}
	if finishes {
		tasks = append(tasks, speak{Seat: v.seat})
	}
	return tasks, nil
}

func (askRound) Choices(_ view, draft []orders.Order) []choice.Choice {
	choices := []choice.Choice{{choice.Words("secret"), choice.Any("text", `"2nd Army to Metz"`)}}
	if len(rules.WithVerb(draft, "finish")) == 0 {
		choices = append(choices, choice.Choice{choice.Words("finish")})
	}
	if len(draft) == 0 {
		choices = append(choices, choice.Choice{choice.Words("pass")})
	}
	return choices
}

func (askRound) Bot(v view, r *rand.Rand) []string {
	if v.round > 3 {
		return []string{"finish"}
	}
	texts := []string{fmt.Sprintf(`secret "I bid %d"`, r.IntN(10))}
	if v.sizes[pile{Deck: "chits", Place: inDeck}] > 0 {
		return append(texts, "take from chits")
	}
	return append(texts, `deck chits "Rain, Sun, 3 x Cloud"`)
}

// speak opens a seat's text or, with none, its wish to finish.
type speak struct {
	Seat seat   `json:"seat"`
	Text string `json:"text,omitempty"`
}

func (t speak) Run(c ctx) {
	if t.Text == "" {
		c.Emit(finished{Seat: t.Seat})
		c.Announce(report.Line{Text: fmt.Sprintf("The seat %s would finish.", t.Seat)})
		return
	}
	c.AnnounceResults(report.Line{Text: fmt.Sprintf("The seat %s wrote:", t.Seat), Quote: t.Text}, wrote(t))
}

// wrote is the result of a round for one seat: its text, which no event holds.
type wrote speak

func (r wrote) InWording1(*state) rules.Told {
	return rules.Told{Phrases: []string{fmt.Sprintf("The seat %s wrote:", r.Seat)}, Quote: r.Text}
}
