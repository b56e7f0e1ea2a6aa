package ruletest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/sortie/sortie/engine"
)

// A Check tests a game at a question for the seat.
type Check func(*testing.T, *engine.Game, engine.Seat)

// FuzzScenario checks that any text is either refused as a scenario, or is one
// that bots can begin to play. The files are the seeds, and each check is run at every question.
func FuzzScenario(f *testing.F, rs *engine.Ruleset, files []string, checks ...Check) {
	f.Helper()
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), "")
	}
	all := engine.Rulesets{rs}
	f.Fuzz(func(t *testing.T, text, setting string) {
		s, err := all.ParseScenario("fuzz.toml", text)
		if err != nil {
			return
		}
		_ = s.Set(setting) // one that cannot be read changes nothing
		game, err := all.Open(engine.Setup{Game: "g", Scenario: s})
		if err != nil {
			return
		}
		const inputs = 12
		in := engine.Input{Kind: engine.Anchor}
		r := rand.New(rand.NewPCG(0, 0))
		for range inputs {
			_, err := game.Decide(in, engine.Secrets{Link: fmt.Sprint(game.NextRoll())})
			must(t, err)
			if game.Over() {
				return
			}
			in = engine.Input{Kind: engine.Orders, Seat: game.Waiting()[0]}
			for _, check := range checks {
				check(t, game, in.Seat)
			}
			in.Orders, err = game.Bot(in.Seat, r)
			must(t, err)
		}
	})
}
