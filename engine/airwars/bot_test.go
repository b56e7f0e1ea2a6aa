package airwars

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
)

// opening returns a scenario's first position.
func opening(t testing.TB, name string) *state {
	t.Helper()
	scenario, err := engine.Rulesets{Ruleset()}.Scenario(name)
	if err != nil {
		t.Fatal(err)
	}
	s, _, err := newState(scenario.Values, rules.LatestRevision)
	if err != nil {
		t.Fatal(err)
	}
	dayBegan{Day: 1}.Apply(s)
	return s
}

// fileRaid has a flight come from its base to a square in hour 1, on its way to bomb another.
func fileRaid(s *state, at, goal square, names ...unitName) {
	for i, name := range names {
		u := s.Units[name]
		*u = status{Where: airborne, At: at, From: u.At, TookOff: 1, Layer: len(names) - i}
		u.Plan = &plan{Speed: 3, Leaves: 1, Route: []square{goal}, Attack: bomb, Home: true}
	}
}

func TestBotPatrolsAndKeepsARelief(t *testing.T) {
	s := opening(t, "dawn-raid")
	hourBegan{Hour: 1, Seat: interceptor}.Apply(s)
	fileRaid(s, "d1", "f2", "Heron-1", "Heron-2")
	fileRaid(s, "d4", "e4", "Heron-3", "Heron-4")

	answer := askFlying{}.Bot(s.view(interceptor), rand.New(rand.NewPCG(1, 2)))
	flights := rules.WithVerb(grammar.Parse(answer...), "fly")
	if len(flights) != 2 {
		t.Fatalf("want two of the three Hawks sent up: %q", answer)
	}
	for _, o := range flights {
		if q := o.Word("square"); q != "f2" && q != "e4" {
			t.Errorf("%q is no patrol over a target", o.Text)
		}
	}
}

func TestBotWaitsForAPatrolToLand(t *testing.T) {
	s := opening(t, "dawn-raid")
	hourBegan{Hour: 2, Seat: intruder}.Apply(s)
	fileRaid(s, "d1", "f2", "Heron-1", "Heron-2", "Kite-1")
	fileRaid(s, "d4", "e4", "Heron-3", "Heron-4")
	for _, name := range []unitName{"Hawk-1", "Hawk-2"} {
		*s.Units[name] = status{Where: airborne, At: "e4", From: "g3", TookOff: 1}
	}

	answer := askFlying{}.Bot(s.view(intruder), rand.New(rand.NewPCG(1, 2)))
	if want := "fly heron-3, heron-4 to e4 bomb then home leave hour 3"; !slices.Contains(answer, want) {
		t.Errorf("%q lacks %q", answer, want)
	}
}

// BenchmarkBot times the longest decision: the Intruder's plans for the last day, with every aircraft on the map.
func BenchmarkBot(b *testing.B) {
	for _, scenario := range scenarios {
		b.Run(scenario, func(b *testing.B) {
			s := opening(b, scenario)
			dayBegan{Day: s.config.Days}.Apply(s)
			r := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				askPlanning{}.Bot(s.view(intruder), r)
			}
		})
	}
}
