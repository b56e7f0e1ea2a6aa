package airwars

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var scenarios = []string{"dawn-raid", "channel-front"}

func TestBalance(t *testing.T) {
	games := ruletest.BalanceDuels(t)
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			wins := map[seat]int{}
			var leads []int
			for seed := range games {
				end, _ := ruletest.Run(t, definition(), ruletest.Duel{Scenario: scenario, Seed: seed})
				wins[end.Winner]++
				leads = append(leads, end.lead())
			}
			t.Logf("intruder %d, interceptor %d; median lead %d", wins[intruder], wins[interceptor], median(leads))
			if wins[""] > 0 {
				t.Errorf("%d games had no winner", wins[""])
			}
			if percent := 100 * float64(wins[intruder]) / float64(games); percent < 35 || percent > 65 {
				t.Errorf("the intruder wins %.1f%%", percent)
			}
		})
	}
}

// TestWaitsForMail has the same bots play with flight plans, and asked in every hour.
func TestWaitsForMail(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays several whole games")
	}
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			for _, auto := range []bool{true, false} {
				planned := medianWaits(t, ruletest.Duel{Scenario: scenario, Auto: auto})
				hourly := medianWaits(t, ruletest.Duel{
					Scenario: scenario,
					Auto:     auto,
					Settings: []string{"options.hour-by-hour=true"},
				})
				t.Logf("auto %t: the median day has %d waits with flight plans, and %d hour by hour",
					auto, planned, hourly)
				if planned >= hourly {
					t.Error("flight plans save no wait")
				}
				// The median of a few days swings too far for this.
				if auto && ruletest.Duels() >= 20 && 2*planned > hourly {
					t.Error("under STANDING auto, flight plans save less than half of the waits")
				}
			}
		})
	}
}

// TestWishesKeepADayToSixWaits has the bots send the wishes that their questions suggest, and no standing order.
func TestWishesKeepADayToSixWaits(t *testing.T) {
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			waits := medianWaits(t, ruletest.Duel{Scenario: scenario, Wishes: true})
			t.Logf("the median day has %d waits", waits)
			if scenario == "channel-front" && waits > 6 {
				t.Error("that is more than 6")
			}
		})
	}
}

func medianWaits(t *testing.T, duel ruletest.Duel) int {
	t.Helper()
	var waits []int
	for duel.Seed = range ruletest.Duels() {
		_, days := ruletest.Run(t, definition(), duel)
		for _, topics := range days {
			waits = append(waits, len(topics))
		}
	}
	return median(waits)
}

func median(list []int) int { return slices.Sorted(slices.Values(list))[len(list)/2] }
