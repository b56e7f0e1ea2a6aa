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

func playSeries(t *testing.T, seeds []int, duel ruletest.Duel) record {
	t.Helper()
	r := record{wins: map[seat]int{}}
	for _, duel.Seed = range seeds {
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
	t.Logf("wins %v; %d seats conquered; %d turns; %.2f waits for mail a turn",
		r.wins, r.conquests, r.turns, float64(r.waited)/float64(r.turns))
	return r
}

var scenarios = []string{"four-powers", "own-board"}

// passingAlliance is a game in which one seat only passes.
var passingAlliance = ruletest.Duel{Scenario: "four-powers", Passive: "alliance", Auto: true}

func TestBalance(t *testing.T) {
	t.Parallel()
	seeds, areEnough := ruletest.Seeds()
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			r := playSeries(t, seeds, ruletest.Duel{Scenario: scenario})
			for _, who := range r.seats {
				if share := len(seeds) / len(r.seats); areEnough && r.wins[who] < share*7/10 {
					t.Errorf("%s wins %d games, and its share is %d", who, r.wins[who], share)
				}
			}
			if r.waited > 2*r.turns {
				t.Errorf("%d turns took %d waits, more than two each", r.turns, r.waited)
			}
		})
	}
	t.Run("passing loses", func(t *testing.T) {
		t.Parallel()
		r := playSeries(t, seeds, passingAlliance)
		if won := r.wins["alliance"]; areEnough && won > len(seeds)/10 {
			t.Errorf("a seat that only passes wins %d games", won)
		}
		if r.waited != r.turns {
			t.Errorf("under STANDING auto, %d turns took %d waits", r.turns, r.waited)
		}
	})
}

func TestWishesSaveTheSecondWait(t *testing.T) {
	t.Parallel()
	seeds, _ := ruletest.Seeds()
	if r := playSeries(t, seeds, ruletest.Duel{Scenario: "four-powers", Wishes: true}); r.waited != r.turns {
		t.Errorf("with the suggested wishes, %d turns took %d waits", r.turns, r.waited)
	}
}
