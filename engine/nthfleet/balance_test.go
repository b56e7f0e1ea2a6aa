package nthfleet

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var sides = []seat{"nato", "soviet"}

// A tally is the results of some games of North Cape, for one side.
type tally struct {
	games, won, drawn int
	endedEarly        int
}

func (t tally) String() string {
	return fmt.Sprintf("won %d, lost %d, drew %d; %d ended early", t.won, t.games-t.won-t.drawn, t.drawn, t.endedEarly)
}

// match plays a game for each seed. The bot has any seat that no player has.
func match(t *testing.T, side seat, players map[seat]ruletest.Player[state, view]) (result tally, counts bool) {
	t.Helper()
	seeds, areEnough := ruletest.Seeds()
	for _, seed := range seeds {
		end := ruletest.Match(t, definition(), "north-cape", seed, players)
		result.games++
		switch end.Winner {
		case side:
			result.won++
		case "":
			result.drawn++
		}
		if end.Turn < end.Turns {
			result.endedEarly++
		}
	}
	t.Logf("%s %s", side, result)
	return result, areEnough
}

func TestBalanceBetweenBots(t *testing.T) {
	t.Parallel()
	nato, counts := match(t, "nato", nil)
	for _, won := range []int{nato.won, nato.games - nato.won - nato.drawn} {
		if percent := 100 * won / nato.games; counts && (percent < 35 || percent > 65) {
			t.Errorf("a side wins %d%%", percent)
		}
	}
}

func TestBalanceAgainstTheReleasedBot(t *testing.T) {
	for i, side := range sides {
		t.Run(string(side), func(t *testing.T) {
			t.Parallel()
			result, counts := match(t, side, map[seat]ruletest.Player[state, view]{sides[1-i]: playAsReleased})
			if counts && 4*result.won < 3*result.games {
				t.Error("the bot wins fewer than three games in four")
			}
		})
	}
}

func TestBalanceAgainstPlans(t *testing.T) {
	for name, bySide := range strongestPlans {
		for side, p := range bySide {
			t.Run(name+"/"+string(side), func(t *testing.T) {
				t.Parallel()
				result, counts := match(t, side, map[seat]ruletest.Player[state, view]{side: p.play})
				if counts && 3*result.won > 2*result.games {
					t.Error("the plan wins more than two games in three")
				}
			})
		}
	}
}

func TestNobodyWinsWithoutAStrike(t *testing.T) {
	for _, passive := range sides {
		for seed := range ruletest.Duels() {
			duel := ruletest.Duel{Scenario: "north-cape", Seed: seed, Passive: passive}
			end, _ := ruletest.Run(t, definition(), duel)
			if end.Winner == passive {
				t.Errorf("seed %d: %s wins without a strike", seed, passive)
			}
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
					// The result is asked for once, after the last turn.
					asked = slices.DeleteFunc(asked, func(topic string) bool { return topic == "result" })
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
