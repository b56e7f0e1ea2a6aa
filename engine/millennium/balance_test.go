package millennium

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

func TestBalance(t *testing.T) {
	games := ruletest.BalanceDuels(t)
	for _, scenario := range []string{"border-war", "long-summer"} {
		for _, passive := range []seat{"", "red", "blue"} {
			t.Run(scenario+"/"+string(passive), func(t *testing.T) {
				t.Parallel()
				wins := map[seat]int{}
				var indexes []int
				for seed := range games {
					end, _ := ruletest.Run(t, definition(), ruletest.Duel{
						Scenario: scenario,
						Seed:     seed,
						Passive:  passive,
					})
					wins[end.Winner]++
					indexes = append(indexes, end.Index)
				}
				t.Logf("red %d, blue %d, drawn %d; median index %d",
					wins["red"], wins["blue"], wins[""], median(indexes))
				for _, who := range []seat{"red", "blue"} {
					percent := 100 * float64(wins[who]) / float64(games)
					uneven := passive == "" && (percent < 35 || percent > 65)
					tooWeak := passive != "" && passive != who && percent < 90
					if uneven || tooWeak {
						t.Errorf("%s wins %.1f%%", who, percent)
					}
				}
			})
		}
	}
}

func median(list []int) int { return slices.Sorted(slices.Values(list))[len(list)/2] }
