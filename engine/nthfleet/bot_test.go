package nthfleet

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
)

func TestSafestMix(t *testing.T) {
	// With p on the first option, the answers give 3p-2(1-p) and -p+(1-p). They meet at p = 3/7.
	// The third option is worse than the first against both.
	weights := safestMix(payoffs{{3, -1}, {-2, 1}, {2, -3}})
	share := weights[0] / (weights[0] + weights[1])
	if math.Abs(share-3.0/7) > 0.05 || weights[2] > 0 {
		t.Errorf("the weights are %v", weights)
	}
}

// BenchmarkBot times the bot's hardest decision in North Cape: every ship is found, and nothing is lost yet.
func BenchmarkBot(b *testing.B) {
	scenario, err := engine.Rulesets{Ruleset()}.Scenario("north-cape")
	if err != nil {
		b.Fatal(err)
	}
	s, _, err := newState(scenario.Values, rules.LatestRevision)
	if err != nil {
		b.Fatal(err)
	}
	s.Turn = 1
	s.Stations["nimitz"] = "svalbard"
	s.Stations["trafalgar"] = "svalbard"
	s.Stations["kuznetsov"] = "svalbard"
	s.Stations["oscar"] = "lofoten"
	for ship := range s.Stations {
		s.Found[ship] = s.hidden(ship)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		askTactical{}.Bot(s.view("nato"), r)
	}
}
