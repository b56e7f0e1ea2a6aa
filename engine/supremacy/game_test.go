package supremacy

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

// This file plays a game through the engine, for the tests that a rule case cannot hold.

// joined returns a game of the scenario file, in which every seat is asked for its first turn.
func joined(t *testing.T, file string, settings ...string) *engine.Game {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	all := engine.Rulesets{Ruleset()}
	s, err := all.ParseScenario(file, string(text))
	must(t, err)
	for _, setting := range settings {
		must(t, s.Set(setting))
	}
	game, err := all.Open(engine.Setup{Game: "g", Scenario: s})
	must(t, err)
	decide(t, game, engine.Input{Kind: engine.Anchor})
	for _, who := range game.Seats() {
		send(t, game, who, "join")
	}
	return game
}

func decide(t *testing.T, game *engine.Game, in engine.Input) engine.Decision {
	t.Helper()
	d, err := game.Decide(in, engine.Secrets{Link: strings.Repeat("5a", 32), Hidden: "hidden"})
	must(t, err)
	return d
}

func send(t *testing.T, game *engine.Game, from seat, normal ...string) {
	t.Helper()
	decide(t, game, engine.Input{Kind: engine.Orders, Seat: from, Orders: normal})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkReadings expects each mail in plain words to be read as those orders.
func checkReadings(t *testing.T, game *engine.Game, from seat, readings map[string]string) {
	t.Helper()
	for mail, want := range readings {
		read, err := game.Understand(from, []string{mail})
		must(t, err)
		if got := strings.Join(orders.Texts(read.Orders), "; "); got != want || len(read.Problems()) > 0 {
			t.Errorf("%q is read as %q, with %v; want %q", mail, got, read.Problems(), want)
		}
	}
}
