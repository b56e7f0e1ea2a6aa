package dice_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/dice"
)

func TestVectors(t *testing.T) {
	var vectors struct {
		Dice struct {
			Game, Anchor, Secret string
			Words                map[string]string
			Rolls                []struct {
				N          int
				Link, Seed string
				D6, D10    []int
				Hidden     []int `json:"hidden_d18"`
			}
		}
	}
	raw, err := os.ReadFile("../../docs/vectors.json")
	if err == nil {
		err = json.Unmarshal(raw, &vectors)
	}
	v := vectors.Dice
	if err != nil || len(v.Rolls) == 0 {
		t.Fatal("no vectors:", err)
	}
	chain := dice.Chain{Last: v.Rolls[len(v.Rolls)-1].Link, Length: len(v.Rolls)}
	if chain.Link(0) != v.Anchor || chain.Link(chain.Length+1) != "" {
		t.Errorf("the chain runs from %s to beyond its end", chain.Link(0))
	}
	shares := []dice.Share{{Seat: "pakistan", Words: v.Words["pakistan"]}, {Seat: "india", Words: v.Words["india"]}}
	for _, want := range v.Rolls {
		roll := dice.Roll{N: want.N, Link: chain.Link(want.N), Shares: shares, Seed: want.Seed}
		for _, value := range want.D6 {
			roll.Dice = append(roll.Dice, dice.Die{Sides: 6, Value: value})
		}
		if err := roll.Verify(v.Game); err != nil || roll.Link != want.Link {
			t.Errorf("roll %d with link %s: %v", want.N, roll.Link, err)
		}
		for k, value := range want.D10 {
			if got := dice.Value(want.Seed, k+1, 10); got != value {
				t.Errorf("roll %d, d10 %d: got %d, want %d", want.N, k+1, got, value)
			}
		}
		for k, value := range want.Hidden {
			if got := dice.Value(dice.HiddenSeed(v.Secret, want.Seed), k+1, 18); got != value {
				t.Errorf("roll %d, hidden draw %d: got %d, want %d", want.N, k+1, got, value)
			}
		}
		for name, tamper := range map[string]func(*dice.Roll){
			"number": func(r *dice.Roll) { r.N++ },
			"link":   func(r *dice.Roll) { r.Link = v.Anchor },
			"words":  func(r *dice.Roll) { r.Shares[0].Words = "x" },
			"seed":   func(r *dice.Roll) { r.Seed = v.Anchor },
			"die":    func(r *dice.Roll) { r.Dice[7].Value = r.Dice[7].Value%6 + 1 },
			"sides":  func(r *dice.Roll) { r.Dice[0].Sides = 0 },
		} {
			twin := roll
			twin.Shares = slices.Clone(roll.Shares)
			twin.Dice = slices.Clone(roll.Dice)
			tamper(&twin)
			if twin.Verify(v.Game) == nil {
				t.Errorf("roll %d verifies with a changed %s", want.N, name)
			}
		}
	}
}
