package supremacy

import (
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

// A record is the outcome of a series of bot games.
type record struct {
	wins                     map[seat]int
	seats                    []seat
	conquests, turns, waited int
}

func playSeries(t *testing.T, games int, duel ruletest.Duel) record {
	t.Helper()
	r := record{wins: map[seat]int{}}
	for duel.Seed = range games {
		end, waits := ruletest.Run(t, definition(), duel)
		if len(end.Winners) == 0 {
			t.Errorf("game %d has no winner", duel.Seed)
		}
		for _, who := range end.Winners {
			r.wins[who]++
		}
		for _, p := range end.Powers {
			if p.Out {
				r.conquests++
			}
		}
		for _, topics := range waits {
			r.waited += len(topics)
		}
		r.seats = end.config.Seats
		r.turns += end.Turn
	}
	t.Logf("wins %v; %d seats conquered; %.2f waits for mail a turn",
		r.wins, r.conquests, float64(r.waited)/float64(r.turns))
	return r
}

var scenarios = []string{"four-powers", "own-board"}

// passingAlliance is a game in which one seat only passes.
var passingAlliance = ruletest.Duel{Scenario: "four-powers", Passive: "alliance", Auto: true}

func TestBalance(t *testing.T) {
	games := ruletest.BalanceDuels(t)
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			r := playSeries(t, games, ruletest.Duel{Scenario: scenario})
			for _, who := range r.seats {
				if share := games / len(r.seats); r.wins[who] < share/2 {
					t.Errorf("%s wins %d games, less than half of its share", who, r.wins[who])
				}
			}
		})
	}
	t.Run("passing loses", func(t *testing.T) {
		t.Parallel()
		if won := playSeries(t, games, passingAlliance).wins["alliance"]; won > games/10 {
			t.Errorf("a seat that only passes wins %d games", won)
		}
	})
}

func TestWaitsForMail(t *testing.T) {
	t.Parallel()
	for _, scenario := range scenarios {
		r := playSeries(t, ruletest.Duels(), ruletest.Duel{Scenario: scenario})
		if r.waited > 2*r.turns {
			t.Errorf("%s: %d turns took %d waits, more than two each", scenario, r.turns, r.waited)
		}
	}
	r := playSeries(t, ruletest.Duels(), passingAlliance)
	if r.waited != r.turns {
		t.Errorf("under STANDING auto, %d turns took %d waits", r.turns, r.waited)
	}
	r = playSeries(t, ruletest.Duels(), ruletest.Duel{Scenario: "four-powers", Wishes: true})
	if r.waited != r.turns {
		t.Errorf("with the suggested wishes, %d turns took %d waits", r.turns, r.waited)
	}
}
