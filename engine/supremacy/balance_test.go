package supremacy

import (
	"flag"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var duels = flag.Int("duels", 2, "bot games of each kind; from 200 up, the balance is judged")

// record is the outcome of a series of bot games.
type record struct {
	wins                     map[seat]int
	seats                    []seat
	conquests, turns, waited int
}

func playSeries(t *testing.T, duel ruletest.Duel) record {
	t.Helper()
	r := record{wins: map[seat]int{}}
	for duel.Seed = range *duels {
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
		r.turns = r.turns + end.Turn
	}
	t.Logf("wins %v; %d seats conquered; %.2f waits for mail a turn",
		r.wins, r.conquests, float64(r.waited)/float64(r.turns))
	return r
}

func TestNoSeatIsHopeless(t *testing.T) {
	for _, scenario := range []string{"four-powers", "own-board"} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			r := playSeries(t, ruletest.Duel{Scenario: scenario})
			for _, who := range r.seats {
				if share := *duels / len(r.seats); *duels >= 200 && r.wins[who] < share/2 {
					t.Errorf("%s wins %d games, less than half of its share", who, r.wins[who])
				}
			}
			if r.waited > 2*r.turns {
				t.Errorf("%d turns took %d waits, more than two each", r.turns, r.waited)
			}
		})
	}
}

func TestPassingLoses(t *testing.T) {
	t.Parallel()
	r := playSeries(t, ruletest.Duel{Scenario: "four-powers", Passive: "alliance", Auto: true})
	if *duels >= 200 && r.wins["alliance"] > *duels/10 {
		t.Errorf("a seat that only passes wins %d games", r.wins["alliance"])
	}
	if r.waited != r.turns {
		t.Errorf("under STANDING auto, %d turns took %d waits", r.turns, r.waited)
	}
}
