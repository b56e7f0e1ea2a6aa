package dice_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/dice"
)

func TestVectorsOfHiddenDraws(t *testing.T) {
	var vectors struct {
		Draws []struct {
			Seed, Secret string
			Deck, Cards  []string
		}
	}
	raw, err := os.ReadFile("../../docs/vectors.json")
	if err == nil {
		err = json.Unmarshal(raw, &vectors)
	}
	if err != nil || len(vectors.Draws) == 0 {
		t.Fatal("no vectors:", err)
	}
	for _, v := range vectors.Draws {
		deck := slices.Sorted(slices.Values(v.Deck))
		for k, want := range v.Cards {
			i := dice.Value(dice.HiddenSeed(v.Secret, v.Seed), k+1, len(deck)) - 1
			if deck[i] != want {
				t.Errorf("draw %d gives %s, and not %s", k+1, deck[i], want)
			}
			deck = slices.Delete(deck, i, i+1)
		}
	}
}
