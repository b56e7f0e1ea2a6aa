package tabletop

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A round is a sealed round. It comes between two questions of the move, which then goes on where it was.
type round struct {
	Caller  seat   `json:"caller"`
	Seats   []seat `json:"seats"`
	Purpose string `json:"purpose,omitempty"`
}

type roundCalled round

func (e roundCalled) Apply(s *state) { s.Round = new(round(e)) }

type roundEnded struct{}

func (roundEnded) Apply(s *state) { s.Round = nil }

func (a actor) callRound(o orders.Order) (refusal string) {
	if a.State().Round != nil {
		return "A sealed round has been called already. Call the next once it is opened."
	}
	seats := a.Playing()
	if o.Has("with") {
		seats = append(without(seatsOf(o), a.seat), a.seat)
	}
	if len(seats) < 2 {
		return "A sealed round needs another seat than yours. Name one, or send SEAL alone for all."
	}
	slices.Sort(seats)
	a.Emit(roundCalled{Caller: a.seat, Seats: seats, Purpose: labelOf(o)})
	a.Announce(withLabel(a.line("calls a sealed round of %s", prose.Spell(seats)), labelOf(o)))
	return ""
}

// beginRound asks the round's seats at once, which seals their answers.
func beginRound(c ctx) {
	s := c.State()
	var asks []rules.Ask[state, view]
	for _, who := range without(s.Round.Seats, s.Out...) {
		asks = append(asks, rules.Ask[state, view]{Seat: who, Question: askRound{}})
	}
	c.Ask(asks...)
	c.Then(endRound{})
}

type endRound struct{}

func (endRound) Run(c ctx) {
	c.Emit(roundEnded{})
	c.Announce(prose.Line("The sealed round is over, and %s has the move.", c.State().holder()))
}

type askRound struct{}

func (askRound) Form(v view) rules.Form {
	prompt := fmt.Sprintf("%s has called a sealed round.", title(v.Round.Caller))
	if v.Round.Purpose != "" {
		prompt = fmt.Sprintf("%s has called a sealed round: \"%s\"", title(v.Round.Caller), v.Round.Purpose)
	}
	return rules.Form{
		Facts: map[string]int{"turn": v.Turn},
		Form: report.Form{
			Topic:  "round",
			Prompt: prompt,
			Choices: []string{
				"Send SECRET and your text in double quotes, CHOOSE and a card of your hand, or PASS.",
				"Your answer, and any prose beside it, is opened with everybody else's. " +
					"Other orders, such as PLAY, are carried out at once and in the open.",
			},
			Examples: []string{`SECRET "2nd Army to Metz"`},
			Default:  []string{"pass"},
		},
	}
}

func (askRound) Plan(v view, list []orders.Order) (tasks []task, problems []orders.Problem) {
	if len(rules.WithVerb(list, "secret", "choose")) == 0 {
		tasks = append(tasks, unsealText{Seat: v.seat})
	}
	for _, o := range list {
		switch o.Verb {
		case "secret", "remark":
			text := orders.Unescape(o.Word("text"))
			tasks = append(tasks, unsealText{Seat: v.seat, Text: text, Sealed: o.Verb == "secret"})
		case "choose":
			cards, refusal := v.find(o)
			if refusal != "" {
				problems = append(problems, o.Refuse("%s", refusal))
			}
			tasks = append(tasks, unsealCard{Seat: v.seat, Cards: idsOf(cards)})
		}
	}
	return tasks, problems
}

func (askRound) Choices(v view, draft []orders.Order) []choice.Choice {
	choices := []choice.Choice{
		{choice.Words("secret"), choice.Any("text", `"2nd Army to Metz"`)},
		{choice.Words("choose"), {Term: "card", Options: v.handAsNamed()}},
	}
	if len(draft) == 0 {
		choices = append(choices, choice.Choice{choice.Words("pass")})
	}
	return choices
}

func (askRound) Bot(v view, r *rand.Rand) []string {
	if hand := v.handAsNamed(); len(hand) > 0 {
		return []string{"choose " + hand[r.IntN(len(hand))]}
	}
	return []string{fmt.Sprintf(`secret "I bid %d"`, r.IntN(10))}
}

// unsealText opens a seat's SECRET or its prose or, with no text, its PASS.
type unsealText wrote

func (t unsealText) Run(c ctx) {
	if t.Text == "" {
		c.Announce(prose.Line("%s passed.", title(t.Seat)))
		return
	}
	c.AnnounceResults(wrote(t).line(), wrote(t))
}

// unsealCard opens a seat's CHOOSE.
type unsealCard chose

func (t unsealCard) Run(c ctx) {
	c.AnnounceResults(prose.Line("%s chose %s.", title(t.Seat), c.State().list(t.Cards)), chose(t))
}

// chose is the result of a CHOOSE.
type chose struct {
	newResult
	Seat  seat     `json:"seat"`
	Cards []cardID `json:"cards"`
}
