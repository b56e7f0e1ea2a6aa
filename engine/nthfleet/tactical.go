package nthfleet

import (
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
			Choices:  append(v.board().tacticalChoices(v), v.readyChoices()...),
			Examples: v.examples(tacticalMissions...),
			Default:  fighters.orders(),
			Wishes:   append(v.board().defenseWishes(v), v.killWishes(strike)...),
		},
	}
}

func (askTactical) Plan(v view, answer []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.planFlights(answer)
	for _, o := range answer {
		kind := requestKind(o.Verb)
		if kind != activateAgain && kind != finishGame {
			continue
		}
		if refusal := v.board().refuseRequest(v, kind); refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		tasks = append(tasks, request{Side: v.seat, Kind: kind})
	}
	return tasks, problems
}

func (askTactical) Bot(v view, r *rand.Rand) []string { return newBot(v, r).tactical().orders() }

// A requestKind is how players with their own board steer the sequence of play.
// It is named by its verb.
type requestKind string

const (
	activateAgain requestKind = "activate"
	finishGame    requestKind = "finish"
)

type request struct {
	Side seat        `json:"side"`
	Kind requestKind `json:"wish"`
}

func (t request) Run(c ctx) {
	s := c.State()
	if slices.Contains(s.Requests[t.Kind], t.Side) {
		return
	}
	c.Emit(requested(t))
	if t.Kind == finishGame {
		c.Announce(prose.Line("%s would end the game.", s.name(t.Side)))
	} else {
		c.Announce(prose.Line("%s asks for another activation.", s.name(t.Side)))
	}
}

// activationEnd starts another activation if a seat has asked for one, unless both would finish.
type activationEnd struct{}

func (activationEnd) Run(c ctx) {
	if s := c.State(); len(s.Requests[activateAgain]) > 0 && len(s.Requests[finishGame]) < len(s.Sides) {
		c.Then(activation{})
	}
}
