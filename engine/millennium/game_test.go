package millennium

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

// A testGame is a whole game, for what a rule case cannot reach: plain words, forms and rulings.
type testGame struct {
	*engine.Game
	t *testing.T
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rangeAtRedsTurn begins a game on the map of the rule cases.
func rangeAtRedsTurn(t *testing.T, settings ...string) testGame {
	t.Helper()
	text, err := os.ReadFile("testdata/range.toml")
	must(t, err)
	scenario, err := engine.Rulesets{Ruleset()}.ParseScenario("range.toml", string(text))
	must(t, err)
	for _, setting := range settings {
		must(t, scenario.Set(setting))
	}
	return atFirstTurn(t, scenario)
}

func kashmirAtIndiasTurn(t *testing.T) testGame {
	t.Helper()
	scenario, err := engine.Rulesets{Ruleset()}.Scenario("kashmir")
	must(t, err)
	return atFirstTurn(t, scenario)
}

// atFirstTurn plays until the first player may move. If red has air units, three TACs go to bombardment.
func atFirstTurn(t *testing.T, scenario engine.Scenario) testGame {
	t.Helper()
	game, err := engine.Rulesets{Ruleset()}.Open(engine.Setup{Game: "test", Scenario: scenario})
	must(t, err)
	g := testGame{Game: game, t: t}
	g.decide(engine.Input{Kind: engine.Anchor, Anchor: dice.Hash("anchor")})
	for _, who := range g.Seats() {
		g.send(who, "join")
	}
	for {
		who := g.Waiting()[0]
		form, err := g.Form(who)
		must(t, err)
		switch {
		case form.Topic == "turn":
			return g
		case form.Topic == "allocation" && who == "red":
			g.send(who, "allocate 3 tac bombardment")
		default:
			g.send(who, "default")
		}
	}
}

// decide returns the public narration of an input.
func (g testGame) decide(in engine.Input) (told string) {
	g.t.Helper()
	decision, err := g.Decide(in, engine.Secrets{Link: dice.Hash("link"), Hidden: "hidden"})
	must(g.t, err)
	for _, l := range decision.Public.Lines {
		told += l.Ref + " " + l.Text + "\n"
	}
	return told
}

func (g testGame) send(who seat, list ...string) (told string) {
	g.t.Helper()
	return g.decide(engine.Input{Kind: engine.Orders, Seat: who, Orders: list})
}

// understands checks that each line is read, beyond doubt, as its exact order.
func (g testGame) understands(who seat, readings map[string]string) {
	g.t.Helper()
	for typed, want := range readings {
		u, err := g.Understand(who, []string{typed})
		if got := strings.Join(orders.Texts(u.Orders), "; "); err != nil || got != want || u.Doubts != nil {
			g.t.Errorf("%q is read as %q, with %v, %v and %v; want %q", typed, got, u.Doubts, u.Problems(), err, want)
		}
	}
}
