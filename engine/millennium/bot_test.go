package millennium

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

// opening returns a scenario's first turn, with the units where the scenario lists them.
func opening(scenario string) *state {
	s := load(scenario)
	s.Turn = 1
	return s
}

func botAnswer(q question, s *state, who seat) []string {
	return q.Bot(s.view(who), rand.New(rand.NewPCG(0, 0)))
}

func TestBotTakesAnOpenPort(t *testing.T) {
	s := opening("long-summer")
	const landing = "move 23-mar to 2017 by sea"
	if orders := botAnswer(askTurn{}, s, "red"); slices.Contains(orders, landing) {
		t.Errorf("Whitesand has a garrison, but the orders are %q", orders)
	}
	s.Land["71-inf"] = status{Off: lost}
	if orders := botAnswer(askTurn{}, s, "red"); !slices.Contains(orders, landing) {
		t.Errorf("Whitesand is open, but the orders are %q", orders)
	}
}

func TestBotGuardsAnEmptyCity(t *testing.T) {
	orders := botAnswer(askTurn{}, opening("border-war"), "red")
	if !slices.Contains(orders, "move 6-mil to 0306") {
		t.Errorf("the militia does not go to Brask: %q", orders)
	}
}

func TestBotBombardsAnEnemyThatStaysInReserve(t *testing.T) {
	s := opening("border-war")
	s.Turn = 2
	s.Sides["red"].LastAllocation = map[place]force{reserve: s.Sides["red"].Units[ready]}
	if orders := botAnswer(askAllocation{}, s, "blue"); !strings.Contains(strings.Join(orders, " "), "bombardment") {
		t.Errorf("the orders are %q", orders)
	}
}

// By the table, one attack at +1 beats three at -1, and three at +1 beat one at +3.
func TestBotSplitsInformationWarfareWhenNothingDefends(t *testing.T) {
	s := opening("long-summer")
	if sizes, _ := s.view("red").bestInfowar(3); !slices.Equal(sizes, []int{3}) {
		t.Errorf("against two defenders, the attacks are %v", sizes)
	}
	s.Land["63-cyb"] = status{Off: lost}
	s.Land["64-nex"] = status{Off: lost}
	if sizes, _ := s.view("red").bestInfowar(3); !slices.Equal(sizes, []int{1, 1, 1}) {
		t.Errorf("against none, the attacks are %v", sizes)
	}
}

// On the players' map every purchase still counts against victory, and a special weapon has no known target.
func TestBotWastesNothingOnThePlayersMap(t *testing.T) {
	watched := func(q question, v view, r *rand.Rand) []string {
		orders := q.Bot(v, r)
		for _, order := range orders {
			buysTooLate := strings.HasPrefix(order, "buy") && v.Turn == v.LastTurn
			if buysTooLate || strings.Contains(order, "special-weapon") || strings.Contains(order, "air-to-naval") {
				t.Errorf("in turn %d it orders %q", v.Turn, order)
			}
		}
		return orders
	}
	ruletest.Match(t, definition(), "iraq", 0, map[seat]player{"iraq": watched, "coalition": watched})
}

// A match fails at any order that is refused.
func TestBotPlaysAnOwnersMap(t *testing.T) {
	seeds, _ := ruletest.Seeds()
	for _, seed := range seeds {
		if end := ruletest.Match(t, definition(), "testdata/range.toml", seed, nil); len(end.IndexMoves) == 0 {
			t.Errorf("with seed %d, nothing was scored", seed)
		}
	}
}

// BenchmarkBot times the two hardest decisions, with every unit still in play.
func BenchmarkBot(b *testing.B) {
	for _, scenario := range mappedScenarios {
		s := opening(scenario)
		b.Run(scenario+"/allocation", func(b *testing.B) {
			for b.Loop() {
				botAnswer(askAllocation{}, s, "red")
			}
		})
		b.Run(scenario+"/turn", func(b *testing.B) {
			for b.Loop() {
				botAnswer(askTurn{}, s, "red")
			}
		})
	}
}
