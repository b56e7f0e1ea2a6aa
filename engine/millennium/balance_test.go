package millennium

import (
	"flag"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var duels = flag.Int("duels", 1, "bot games of each kind on Sortie's map; from 200 up, the balance is judged")

func TestBalance(t *testing.T) {
	for _, scenario := range []string{"border-war", "long-summer"} {
		for _, passive := range []seat{"", "red", "blue"} {
			t.Run(scenario+"/"+string(passive), func(t *testing.T) {
				t.Parallel()
				wins := map[seat]int{}
				var indexes []int
				for seed := range *duels {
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
					percent := 100 * float64(wins[who]) / float64(*duels)
					if *duels >= 200 && (passive == "" && (percent < 35 || percent > 65) || passive != "" && passive != who && percent < 90) {
						t.Errorf("%s wins %.1f%%", who, percent)
					}
				}
			})
		}
	}
}

func TestWaitsForMail(t *testing.T) {
	t.Parallel()
	for _, auto := range []bool{false, true} {
		var waits, impulses, surplus []int
		for seed := range *duels {
			_, turns := ruletest.Run(t, definition(), ruletest.Duel{Scenario: "long-summer", Seed: seed, Auto: auto})
			for _, topics := range turns {
				n := len(slices.DeleteFunc(slices.Clone(topics), func(topic string) bool { return topic != "turn" && topic != "impulse" }))
				waits = append(waits, len(topics))
				impulses = append(impulses, n)
				surplus = append(surplus, len(topics)-n)
			}
		}
		t.Logf("auto %t: the median turn has %d waits and %d impulses; median waits beyond the impulses: %d",
			auto, median(waits), median(impulses), median(surplus))
		if auto && median(surplus) > 2 {
			t.Error("that is more than 2")
		}
	}
}

func median(list []int) int { return slices.Sorted(slices.Values(list))[len(list)/2] }
