package freeform

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

func TestRuleCases(t *testing.T) { ruletest.Cases(t, definition(), "testdata/*.txt") }

func TestSharedContract(t *testing.T) {
	variants := func(string) [][]string {
		return [][]string{
			nil,
			{`seats=["a","b","c","d"]`, "rounds=8"},
			{`seats=["a","b","c","d","e","f","g","h"]`, "rounds=6"},
		}
	}
	ruletest.Subject[state, view]{
		Def:       definition(),
		Disguise:  disguise,
		Invariant: noCardIsBlank,
		Variants:  variants,
	}.Play(t, 12)
}

// disguise renames every card that is not in the seat's own hand.
func disguise(s *state, from seat, _ *rand.Rand) func() {
	truth := s.Cards
	s.Cards = map[string]map[string][]string{}
	for deck, places := range truth {
		s.Cards[deck] = map[string][]string{}
		for place, cards := range places {
			s.Cards[deck][place] = cards
			if place != string(from) {
				s.Cards[deck][place] = slices.Repeat([]string{"other"}, len(cards))
			}
		}
	}
	return func() { s.Cards = truth }
}

func noCardIsBlank(s *state) error {
	for deck, places := range s.Cards {
		for place, cards := range places {
			if slices.Contains(cards, "") || !slices.IsSorted(cards) {
				return fmt.Errorf("%s of %s holds %q", place, deck, cards)
			}
		}
	}
	return nil
}

func TestTheFirstRevisionAsksBeforeStandingOrdersRunAway(t *testing.T) {
	all := engine.Rulesets{Ruleset()}
	scenario, err := all.Scenario("freeform")
	must(t, err)
	scenario.Revision = 1
	game, err := all.Open(engine.Setup{Game: "old", Scenario: scenario})
	must(t, err)
	for _, in := range []engine.Input{
		{Kind: engine.Anchor},
		{Kind: engine.Orders, Seat: "north", Orders: []string{"join"}},
		{Kind: engine.Orders, Seat: "south", Orders: []string{"join"}},
		{Kind: engine.Orders, Seat: "north", Orders: []string{"standing round then pass"}},
	} {
		_, err := game.Decide(in, engine.Secrets{})
		must(t, err)
	}
	for who, doubts := range map[seat]int{"north": 0, "south": 1} {
		u, err := game.Understand(who, []string{"STANDING round THEN PASS"})
		must(t, err)
		if len(u.Doubts) != doubts {
			t.Errorf("%s gets the doubts %v", who, u.Doubts)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
