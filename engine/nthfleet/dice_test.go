package nthfleet

import (
	"fmt"
	"strings"
	"testing"
)

func TestOwn2d5RunsFrom0To10OnDiceThatVerify(t *testing.T) {
	game := joinedGame(t, "scenarios/fleet-board.toml")
	totals := map[int]bool{}
	for range 200 {
		told := send(t, game, "nato", `roll 2d5 "surface attack"`).Public
		if err := told.Roll.Verify("test"); err != nil {
			t.Fatal(err)
		}
		first := told.Roll.Dice[0]
		second := told.Roll.Dice[1]
		total := first.Value + second.Value - 2
		want := fmt.Sprintf("%d, %d, total %d.", first.Value, second.Value, total)
		if first.Sides != 6 || second.Sides != 6 || !strings.Contains(told.Lines[0].Text, want) {
			t.Fatalf("the dice %v are told as %q", told.Roll.Dice, told.Lines[0].Text)
		}
		totals[total] = true
	}
	if !totals[0] || !totals[10] {
		t.Errorf("the totals were only %v", totals)
	}
}
