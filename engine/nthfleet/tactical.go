package nthfleet

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// activation is one sealed round of strikes and CAP.
type activation struct{}

func (activation) Run(c ctx) {
	c.Emit(activationBegan{Activation: c.State().Activation + 1})
	askToPlot(c, askTactical{})
	c.Then(defense{}, raids{}, delivery{}, activationEnd{})
}

type askTactical struct{}

func (askTactical) Form(v view) rules.Form {
	sighted := v.located(v.hiddenOf(v.sitesOf(v.enemy(v.seat))))
	fighters := v.readyForce().where(v.intercepts)
	for i, f := range fighters {
		fighters[i].duty = duty{Side: v.seat, Mission: onCAP, Target: f.Base}
	}
	return rules.Form{
		Facts: map[string]int{"turn": v.Turn, "activation": v.Activation, "found": len(sighted)},
		Form: report.Form{
			Topic:    "tactical",
			Prompt:   "Plot your strikes and CAP.",
			Choices:  append(v.tacticalChoices(), v.readyChoices()...),
			Examples: v.examples(strike, hunt, onCAP),
			Default:  fighters.orders(),
		},
	}
}

func (v view) tacticalChoices() []string {
	const modes = "Fighters on a raid escort it, unless you write bombing after them."
	if !v.mapped() {
		choices := []string{"STRIKE or HUNT any hex or name that your board allows.", modes}
		if v.Activation < v.Activations {
			choices = append(choices, "The turn ends after this activation, unless a seat adds ACTIVATE again.")
		}
		return append(choices,
			"FINISH, from both seats, ends the game. At any time: LOSE, REINFORCE, TRANSFER and ROLL 2d6-2.")
	}
	var choices []string
	for _, name := range v.located(v.sitesOf(v.enemy(v.seat))) {
		verb := "STRIKE"
		if v.kind(name) == submarine {
			verb = "HUNT"
		}
		choices = append(choices, fmt.Sprintf("%s %s, in %s: %d a hit.", verb, name, v.stations[name], v.site(name).Worth))
	}
	return append(choices, modes, "CAP guards only its own base.")
}

func (askTactical) Plan(v view, answer []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.planFlights(answer)
	for _, o := range answer {
		switch w := wish(o.Verb); {
		case w != activateAgain && w != finishGame:
		case v.mapped():
			problems = append(problems, o.Refuse(
				"This scenario has one activation a turn, and ends after turn %d. Remove the order.",
				v.Turns))
		case w == activateAgain && v.Activation >= v.Activations:
			problems = append(problems, o.Refuse("A turn has at most %s. Remove the order.",
				prose.Count(v.Activations, "activation")))
		default:
			tasks = append(tasks, request{Side: v.seat, Wish: w})
		}
	}
	return tasks, problems
}

func (askTactical) Bot(v view, r *rand.Rand) []string { return newBot(v, r).tactical().orders() }

// A wish is how players with their own board steer the sequence of play. It is
// named by its verb.
type wish string

const (
	activateAgain wish = "activate"
	finishGame    wish = "finish"
)

type request struct {
	Side seat `json:"side"`
	Wish wish `json:"wish"`
}

func (t request) Run(c ctx) {
	s := c.State()
	if slices.Contains(s.Requests[t.Wish], t.Side) {
		return
	}
	c.Emit(requested(t))
	if t.Wish == finishGame {
		c.Announce(line("%s would end the game.", s.name(t.Side)))
	} else {
		c.Announce(line("%s asks for another activation.", s.name(t.Side)))
	}
}

type activationEnd struct{}

func (activationEnd) Run(c ctx) {
	if s := c.State(); len(s.Requests[activateAgain]) > 0 && len(s.Requests[finishGame]) < len(s.Sides) {
		c.Then(activation{})
	}
}
