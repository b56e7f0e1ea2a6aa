package nthfleet

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is how players with their own board end the game. Only what both say counts.

// bothFinish reports whether both seats have sent FINISH in this step.
func (v view) bothFinish() bool { return len(v.Requests[finishGame]) == len(v.Sides) }

// agreesOnResult reports whether both have also named the same winner, or none.
func (v view) agreesOnResult() bool {
	seats := v.seats()
	return v.bothFinish() && v.Claims[seats[0]] == v.Claims[seats[1]]
}

// namedWinner returns the side that a FINISH names, by its seat or by its name.
func (v view) namedWinner(o orders.Order) (winner seat, refusal string) {
	word := o.Word("winner")
	if word == "" {
		return "", ""
	}
	for _, side := range v.seats() {
		if bare(side) == bare(word) || bare(v.name(side)) == bare(word) {
			return side, ""
		}
	}
	return "", fmt.Sprintf("%q is not a side. Choose from: %s.", word, prose.Spell(v.seats()))
}

func finishOrder(winner seat) string { return fmt.Sprintf("finish %s wins", winner) }

// closing keeps the game open after its last turn, so that the players can resolve its
// last raids. It asks for the result and, if they differ, asks once more.
type closing struct {
	Again bool `json:"again,omitempty"`
}

func (t closing) Run(c ctx) {
	c.Emit(closingBegan{})
	askToPlot(c, askResult{})
	c.Then(closingEnd(t))
}

type closingEnd struct {
	Again bool `json:"again,omitempty"`
}

func (t closingEnd) Run(c ctx) {
	if t.Again || c.State().view("").agreesOnResult() {
		c.Then(victory{})
		return
	}
	c.Announce(prose.Line("The seats name different results. " +
		"If they do so again, the game ends with no winner on record. Until then the referee can adjudicate."))
	c.Then(closing{Again: true})
}

type askResult struct{}

func (q askResult) Form(v view) rules.Form {
	return rules.Form{
		Form: report.Form{
			Topic:  "result",
			Prompt: "The last turn is over. Resolve what is left on your board, and then say who has won.",
			Choices: []string{
				"A winner is recorded only if both seats name the same one. FINISH by itself names none.",
				"Until both have answered, you can still ROLL, DECLARE and CHALLENGE.",
			},
			Examples: []string{orders.Display(finishOrder(v.seat))},
			Default:  q.Bot(v, nil),
		},
	}
}

func (askResult) Plan(v view, answer []orders.Order) ([]task, []orders.Problem) {
	return v.planRequests(answer)
}

// Bot names no winner, as it has no board.
func (askResult) Bot(view, *rand.Rand) []string { return []string{"finish"} }
