package millennium

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

func TestPrintedNamesAreUnderstoodInPlainWords(t *testing.T) {
	g := rangeAtRedsTurn(t,
		`units.6 Mtn Div={power="red",type="infantry",strength=4,move=2,at="0403"}`,
		`units.1/XVI={power="red",type="armor",strength=4,move=2,at="0303"}`,
		`units.XV Corps={power="red",type="armor",strength=8,move=2,at="0303"}`,
		`units.Guards={power="red",type="infantry",strength=2,move=2,at="0403"}`,
		`units.21-Inf.at="0504"`,
	)
	for typed, want := range map[string]string{
		"move 6 Mtn Div to 0404":           "move 6-mtn-div to 0404",
		"move XV Corps to 0404":            "move xv-corps to 0404",
		"move 1/XVI to 0404":               "move 1/xvi to 0404",
		"MOVE Guards to 0404":              `move "guards" to 0404`,
		"ATTACK 0504 raid with Guards":     `attack 0504 raid with "guards"`,
		"attack 0504 raid with everything": "attack 0504 raid",
	} {
		u, err := g.Understand("red", []string{typed})
		if got := strings.Join(orders.Texts(u.Orders), "; "); err != nil || got != want || u.Doubts != nil {
			t.Errorf("%q is read as %q, with %v, %v and %v; want %q", typed, got, u.Doubts, u.Problems(), err, want)
		}
	}
}

// rangeAtRedsTurn begins a game on the map of the rule cases, and takes defaults until red may move.
func rangeAtRedsTurn(t *testing.T, settings ...string) *engine.Game {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	all := engine.Rulesets{Ruleset()}
	text, err := os.ReadFile("testdata/range.toml")
	must(err)
	scenario, err := all.ParseScenario("range.toml", string(text))
	must(err)
	for _, setting := range settings {
		must(scenario.Set(setting))
	}
	g, err := all.Open(engine.Setup{Game: "names", Scenario: scenario})
	must(err)

	decide := func(in engine.Input) {
		_, err := g.Decide(in, engine.Secrets{Link: dice.Hash("link"), Hidden: "hidden"})
		must(err)
	}
	decide(engine.Input{Kind: engine.Anchor, Anchor: dice.Hash("anchor")})
	for _, who := range g.Seats() {
		decide(engine.Input{Kind: engine.Orders, Seat: who, Orders: []string{"join"}})
	}
	for {
		form, err := g.Form(g.Waiting()[0])
		must(err)
		if form.Topic == "turn" {
			return g
		}
		decide(engine.Input{Kind: engine.Orders, Seat: g.Waiting()[0], Orders: []string{"default"}})
	}
}
