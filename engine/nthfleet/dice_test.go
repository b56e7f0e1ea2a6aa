package nthfleet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
)

// joinedGame returns a game in which both seats have joined.
func joinedGame(t *testing.T, scenario engine.Scenario) *engine.Game {
	t.Helper()
	game, err := engine.Rulesets{Ruleset()}.Open(engine.Setup{Game: "test", Scenario: scenario})
	if err != nil {
		t.Fatal(err)
	}
	decide(t, game, engine.Input{Kind: engine.Anchor})
	for _, side := range game.Seats() {
		send(t, game, side, "join")
	}
	return game
}

func send(t *testing.T, game *engine.Game, from seat, normal ...string) engine.Decision {
	t.Helper()
	return decide(t, game, engine.Input{Kind: engine.Orders, Seat: from, Orders: normal})
}

func decide(t *testing.T, game *engine.Game, in engine.Input) engine.Decision {
	t.Helper()
	d, err := game.Decide(in, engine.Secrets{Link: dice.Hash(fmt.Sprint(game.NextRoll()))})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestOwn2d5RunsFrom0To10OnDiceThatVerify(t *testing.T) {
	scenario, err := engine.Rulesets{Ruleset()}.Scenario("fleet-board")
	if err != nil {
		t.Fatal(err)
	}
	game := joinedGame(t, scenario)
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
