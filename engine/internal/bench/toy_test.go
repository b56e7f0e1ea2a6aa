// Package bench measures the engine on a toy game, which other engines can be measured on too.
package bench

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing/fstest"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// The toy has 100 units. Move i sends unit 7i%100 to zone i%20, and hits unit 13i%100 on 8 or
// more of 2d6. Two seats take turns of ten moves. It has no narration, and its page is the totals.

const movesAMail = 10

var toySeats = []rules.Seat{"a", "b"}

type toy struct {
	Moves, Hits int
	Units       [100]struct{ Zone, Hits, Sorties int }
}

type totals struct{ moves, hits int }

type (
	ctx  = rules.Ctx[toy, totals]
	task = rules.Task[toy, totals]
)

func toyRuleset(moves int) *rules.Ruleset {
	number := regexp.MustCompile(`^[0-9]{1,2}$`)
	return (&rules.Def[toy, totals]{
		About: rules.About{
			Name:  "toy",
			Title: "Toy",
			Data:  fstest.MapFS{"tables.toml": {}},
			Forms: []orders.Form{{Pattern: "strike <unit> <target> <area>"}},
			Terms: []orders.Term{
				{Name: "unit", Shape: number},
				{Name: "target", Shape: number},
				{Name: "area", Shape: number},
			},
			Topics: []rules.Topic{{Name: "turn", Verbs: []string{"strike"}}},
		},
		Events:    map[string]rules.Event[toy]{"struck": struck{}},
		Tasks:     map[string]task{"turn": turn{}, "strike": strike{}},
		Questions: map[string]rules.Question[toy, totals]{"turn": askTurn{}},
		Setup:     func(values.Set, rules.Revision) (*toy, task, error) { return &toy{}, turn{Last: moves}, nil },
		Seats:     func(*toy) []rules.Seat { return toySeats },
		Turn:      func(s *toy) int { return s.Moves / movesAMail },
		View:      func(s *toy, _ rules.Seat) totals { return totals{moves: s.Moves, hits: s.Hits} },
		Page: func(v totals) report.Page {
			return report.Page{Title: fmt.Sprintf("%d moves, %d hits", v.moves, v.hits)}
		},
	}).Ruleset()
}

type turn struct {
	Last int `json:"last"`
}

func (t turn) Run(c ctx) {
	if moves := c.State().Moves; moves < t.Last {
		c.Ask(rules.Ask[toy, totals]{Seat: toySeats[moves/movesAMail%2], Question: askTurn{}})
		c.Then(t)
	} else {
		c.End()
	}
}

type askTurn struct{}

func (askTurn) Form(totals) rules.Form {
	return rules.Form{Form: report.Form{Topic: "turn", Default: []string{"strike 0 0 0"}}}
}

func (askTurn) Plan(_ totals, list []orders.Order) (tasks []task, _ []orders.Problem) {
	for _, o := range list {
		tasks = append(tasks, strike{Unit: o.Int("unit", 0), Target: o.Int("target", 0), Zone: o.Int("area", 0)})
	}
	return tasks, nil
}

func (askTurn) Choices(totals, []orders.Order) []choice.Choice { return nil }

func (askTurn) Bot(v totals, _ *rand.Rand) (texts []string) {
	for i := v.moves; i < v.moves+movesAMail; i++ {
		texts = append(texts, fmt.Sprintf("strike %d %d %d", 7*i%100, 13*i%100, i%20))
	}
	return texts
}

type strike struct {
	Unit   int `json:"unit"`
	Target int `json:"target"`
	Zone   int `json:"zone"`
}

func (t strike) Run(c ctx) {
	c.Emit(struck{strike: t, Hit: c.Roll("", 6, "strike")+c.Roll("", 6, "strike") >= 8})
}

type struck struct {
	strike
	Hit bool `json:"hit,omitempty"`
}

func (e struck) Apply(s *toy) {
	s.Moves++
	s.Units[e.Unit].Zone = e.Zone
	s.Units[e.Unit].Sorties++
	if e.Hit {
		s.Hits++
		s.Units[e.Target].Hits++
	}
}
