package nthfleet

import (
	"flag"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var duels = flag.Int("duels", 2, "bot games of each kind; from 200 up, the balance is judged")

func TestBalance(t *testing.T) {
	for _, passive := range []seat{"", "nato", "soviet"} {
		t.Run("passive="+string(passive), func(t *testing.T) {
			t.Parallel()
			wins := map[seat]int{}
			for seed := range *duels {
				end, _ := ruletest.Run(t, definition(), ruletest.Duel{
					Scenario: "north-cape",
					Seed:     seed,
					Passive:  passive,
				})
				wins[end.Winner]++
			}
			t.Logf("nato %d, soviet %d, drawn %d", wins["nato"], wins["soviet"], wins[""])
			if passive != "" && wins[passive] > 0 {
				t.Errorf("%s wins without a strike", passive)
			}
			for _, side := range []seat{"nato", "soviet"} {
				if percent := 100 * wins[side] / *duels; *duels >= 200 && side != passive && percent < 35 {
					t.Errorf("%s wins only %d%%", side, percent)
				}
			}
		})
	}
}

func TestWaitsForMail(t *testing.T) {
	for _, scenario := range []string{"north-cape", "fleet-board"} {
		for _, auto := range []bool{false, true} {
			waits := 0
			turns := 0
			for seed := range *duels {
				end, topics := ruletest.Run(t, definition(), ruletest.Duel{Scenario: scenario, Seed: seed, Auto: auto})
				turns += end.Turn
				for turn, asked := range topics {
					waits += len(asked)
					if auto && len(asked) > 2 {
						t.Errorf("%s, seed %d: turn %d waits for %v, under STANDING auto", scenario, seed, turn, asked)
					}
				}
			}
			t.Logf("%s, auto %t: %.1f waits a turn", scenario, auto, float64(waits)/float64(turns))
		}
	}
}
