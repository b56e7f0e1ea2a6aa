package nthfleet

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
	"github.com/sortie/sortie/orders"
)

var games = flag.Int("games", 4, "games of each scenario in the shared test")

func TestRuleCases(t *testing.T) { ruletest.Cases(t, definition(), "testdata/cases/*.txt") }

func TestSharedContract(t *testing.T) {
	variants := func(string) [][]string {
		return [][]string{
			{"turns=4"},
			{"turns=3", "turns-per-day=2", "activations=1"},
			{"turns=3", "strikes.detection=10", "bases.olenya.units.f-14=3", "defense.f-14=1"},
			{
				"turns=3", "aircraft.Bf 109.role=int", "aircraft.Bf 109.air=7", "aircraft.Bf 109.range=2",
				"defense.Bf 109=4", "bases.Olenya.units.Bf 109=2", "bases.Nimitz.units.Tu-22M=1",
			},
		}
	}
	ruletest.Subject[state, view]{
		Def:       definition(),
		Disguise:  disguise,
		Invariant: pointsAddUp,
		Variants:  variants,
	}.Play(t, *games)
}

// disguise moves each carrier and submarine that the seat has not found.
func disguise(s *state, from seat, r *rand.Rand) func() {
	truth := maps.Clone(s.Stations)
	for _, name := range rules.Keys(truth) {
		if site := s.site(name); site.Side != from && !s.Found[name] {
			s.Stations[name] = site.Zones[r.IntN(len(site.Zones))]
		}
	}
	return func() { s.Stations = truth }
}

func pointsAddUp(s *state) error {
	for _, f := range s.Airborne {
		if f.Points < 1 || s.Bases[f.Base].Side != f.Side || !s.suits(f) {
			return fmt.Errorf("%s cannot be on %s", f, f.duty)
		}
	}
	for base, display := range s.Displays {
		for aircraft, tracks := range display {
			if tracks[unused] < 0 || tracks[used] < 0 {
				return fmt.Errorf("%s has %v of %s", base, tracks, aircraft)
			}
		}
	}
	if s.board().refuseDeclarations() == "" { // players may have declared more or fewer
		return nil
	}
	start, _, err := newState(s.source, rules.LatestRevision)
	if err != nil {
		return err
	}
	for _, side := range s.seats() {
		want := start.view("").pointsOf(side)
		got := s.view("").pointsOf(side) + s.ShotDown[side]
		if got != want {
			return fmt.Errorf("%s began with %d air points, but %d are accounted for", side, want, got)
		}
	}
	return nil
}

// FuzzScenario checks that a scenario which passes its check can be played.
func FuzzScenario(f *testing.F) {
	ruletest.FuzzScenario(f, Ruleset(), []string{
		"scenarios/north-cape.toml",
		"scenarios/fleet-board.toml",
	}, checkExamples)
}

// checkExamples sends a form's examples as they stand.
func checkExamples(t *testing.T, game *engine.Game, asked seat) {
	t.Helper()
	form, err := game.Form(asked)
	if err != nil {
		t.Fatal(err)
	}
	if form == nil {
		return
	}
	problems, err := game.Check(asked, game.Read(asked, []string{strings.Join(form.Examples, "\n")}))
	if err != nil || orders.Refuses(problems) {
		t.Fatalf("the examples %q are refused: %v, %v", form.Examples, problems, err)
	}
}
