package nthfleet

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
	"github.com/sortie/sortie/engine/report"
)

// A trial runs the real tasks with seeded dice, and takes the default kills.
type trial struct {
	ctx
	state  *state
	random *rand.Rand
	agenda []task
}

func (r *trial) State() *state                        { return r.state }
func (r *trial) Emit(e event)                         { e.Apply(r.state) }
func (r *trial) Announce(report.Line)                 {}
func (r *trial) Then(tasks ...task)                   { r.agenda = append(r.agenda, tasks...) }
func (r *trial) Roll(_ seat, sides int, _ string) int { return 1 + r.random.IntN(sides) }

func (r *trial) Ask(asks ...ask) {
	for _, a := range asks {
		tasks, _ := a.Question.Plan(r.state.view(a.Seat), nil)
		r.Then(tasks...)
	}
}

func (r *trial) run(first task) {
	r.agenda = []task{first}
	for len(r.agenda) > 0 {
		next := r.agenda[0]
		r.agenda = r.agenda[1:]
		next.Run(r)
	}
}

func TestForecastMatchesRaidsThatAreFought(t *testing.T) {
	const (
		trials    = 4000
		tolerance = 0.03 // about four standard errors
	)
	played, _ := ruletest.Run(t, definition(), ruletest.Duel{Scenario: "north-cape", Settings: []string{"turns=1"}})
	raid := duty{Side: "nato", Mission: strike, Target: "kilpyavr"}
	guard := duty{Side: "soviet", Mission: onCAP, Target: "kilpyavr"}
	flights := force{
		{duty: raid, Base: "nimitz", Type: "a-6", Points: 8},
		{duty: raid, Base: "nimitz", Type: "f-14", Points: 3},
		{duty: raid, Base: "nimitz", Type: "ea-6", Points: 2},
		{duty: guard, Base: "kilpyavr", Type: "su-27", Points: 1},
		{duty: guard, Base: "kilpyavr", Type: "mig-29", Points: 1},
		{duty: guard, Base: "kilpyavr", Type: "a-50", Points: 2},
	}
	start, _, err := newState(played.source, rules.LatestRevision)
	if err != nil {
		t.Fatal(err)
	}
	start.Airborne = flights
	start.Guards["kilpyavr"] = "kilpyavr"
	start.Effective = []duty{{Side: "nato", Mission: coordinate, Target: "kola"}}

	seen := map[string]chances{"hits": {}, "kills": {}, "losses": {}}
	random := rand.New(rand.NewPCG(1, 2))
	for range trials {
		s := *start
		s.Score = map[seat]int{}
		s.ShotDown = map[seat]int{}
		r := trial{state: &s, random: random}
		r.run(raids{})
		r.run(delivery{})
		seen["hits"][s.Score["nato"]] += 1.0 / trials
		seen["kills"][s.ShotDown["soviet"]] += 1.0 / trials
		seen["losses"][s.ShotDown["nato"]] += 1.0 / trials
	}

	f := start.forecast(combat{Place: "kilpyavr", Flights: flights})
	foretold := map[string]chances{
		"hits":   f.yield(start.view("nato"), raid),
		"kills":  f.killed("soviet"),
		"losses": f.killed("nato"),
	}
	for what, want := range seen {
		// Running sums show a shift that the single values would hide.
		gap := 0.0
		for value := range 100 {
			gap += foretold[what][value] - want[value]
			if math.Abs(gap) > tolerance {
				t.Fatalf("%s were %s, but foretold as %s", what, want, foretold[what])
			}
		}
	}
}
