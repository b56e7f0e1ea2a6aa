package nthfleet

import (
	"cmp"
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
	voyages, voyageProblems := v.planVoyages(answer)
	requests, requestProblems := v.planRequests(answer)
	return slices.Concat(voyages, tasks, requests), slices.Concat(problems, voyageProblems, requestProblems)
}

func (askTactical) Bot(v view, r *rand.Rand) []string { return newBot(v, r).tactical().orders() }

// A requestKind is how players with their own board steer the sequence of play.
// It is named by its verb.
type requestKind string

const (
	activateAgain requestKind = "activate"
	finishGame    requestKind = "finish"
)

func (v view) planRequests(answer []orders.Order) (tasks []task, problems []orders.Problem) {
	for _, o := range rules.WithVerb(answer, string(activateAgain), string(finishGame)) {
		kind := requestKind(o.Verb)
		winner, unknown := v.namedWinner(o)
		if refusal := cmp.Or(v.board().refuseRequest(v, kind), unknown); refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		tasks = append(tasks, request{Side: v.seat, Kind: kind, Winner: winner})
	}
	return tasks, problems
}

type request struct {
	Side   seat        `json:"side"`
	Kind   requestKind `json:"wish"`
	Winner seat        `json:"winner,omitempty"` // that a FINISH names
}

func (t request) Run(c ctx) {
	s := c.State()
	if slices.Contains(s.Requests[t.Kind], t.Side) {
		return
	}
	c.Emit(requested(t))
	switch {
	case t.Winner != "":
		c.Announce(prose.Line("%s would end the game, as a win for %s.", s.name(t.Side), s.name(t.Winner)))
	case t.Kind == finishGame:
		c.Announce(prose.Line("%s would end the game.", s.name(t.Side)))
	default:
		c.Announce(prose.Line("%s asks for another activation.", s.name(t.Side)))
	}
}

// activationEnd starts another activation if a seat has asked for one, unless both would finish.
type activationEnd struct{}

func (activationEnd) Run(c ctx) {
	v := c.State().view("")
	if v.agreesOnResult() {
		return
	}
	if v.bothFinish() {
		c.Announce(prose.Line("The seats name different results, so the game goes on."))
	}
	if len(v.Requests[activateAgain]) > 0 {
		c.Then(activation{})
	}
}
