package nthfleet

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var sides = []seat{"nato", "soviet"}

// wins counts who wins each of so many bot games. The passive seat, if any, always takes the default.
func wins(t *testing.T, games int, passive seat) map[seat]int {
	t.Helper()
	won := map[seat]int{}
	for seed := range games {
		end, _ := ruletest.Run(t, definition(), ruletest.Duel{Scenario: "north-cape", Seed: seed, Passive: passive})
		won[end.Winner]++
	}
	return won
}

func TestBalance(t *testing.T) {
	games := ruletest.BalanceDuels(t)
	for _, passive := range append([]seat{""}, sides...) {
		t.Run("passive="+string(passive), func(t *testing.T) {
			t.Parallel()
			won := wins(t, games, passive)
			t.Logf("nato %d, soviet %d, drawn %d", won["nato"], won["soviet"], won[""])
			for _, side := range sides {
				if percent := 100 * won[side] / games; side != passive && percent < 35 {
					t.Errorf("%s wins only %d%%", side, percent)
				}
			}
		})
	}
}

func TestNobodyWinsWithoutAStrike(t *testing.T) {
	for _, passive := range sides {
		if won := wins(t, ruletest.Duels(), passive); won[passive] > 0 {
			t.Errorf("%s wins %d games without a strike", passive, won[passive])
		}
	}
}

func TestWishesLeaveOnlyThePlotsToWaitFor(t *testing.T) {
	for seed := range ruletest.Duels() {
		_, topics := ruletest.Run(t, definition(), ruletest.Duel{Scenario: "north-cape", Seed: seed, Wishes: true})
		for turn, asked := range topics {
			if slices.Contains(asked, "kills") {
				t.Errorf("seed %d: turn %d waits for %v", seed, turn, asked)
			}
		}
	}
}

func TestWaitsForMail(t *testing.T) {
	for _, scenario := range []string{"north-cape", "fleet-board"} {
		for _, duel := range []ruletest.Duel{{}, {Wishes: true}, {Auto: true}} {
			duel.Scenario = scenario
			waits := 0
			turns := 0
			for seed := range ruletest.Duels() {
				duel.Seed = seed
				end, topics := ruletest.Run(t, definition(), duel)
				turns += end.Turn
				for turn, asked := range topics {
					waits += len(asked)
					if duel.Auto && len(asked) > 2 {
						t.Errorf("%s, seed %d: turn %d waits for %v, under STANDING auto", scenario, seed, turn, asked)
					}
				}
			}
			t.Logf("%s, wishes %t, auto %t: %.1f waits a turn",
				scenario, duel.Wishes, duel.Auto, float64(waits)/float64(turns))
		}
	}
}
