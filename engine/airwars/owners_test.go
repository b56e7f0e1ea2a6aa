package airwars

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/ruletest"
	"github.com/sortie/sortie/orders"
)

const ownersScenario = "testdata/owners.toml"

func TestBotsPlayAnOwnersScenario(t *testing.T) {
	for seed := range 3 {
		if end := ruletest.Match(t, definition(), ownersScenario, seed, nil); end.Winner == "" {
			t.Errorf("game %d has no winner", seed)
		}
	}
}

// An ownersGame is a game of the owner's scenario.
type ownersGame struct {
	*engine.Game
	t *testing.T
}

func (g ownersGame) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g ownersGame) decide(in engine.Input) {
	g.t.Helper()
	_, err := g.Decide(in, engine.Secrets{Link: strings.Repeat("0", 64), Hidden: "hidden"})
	g.must(err)
}

// ownersGameAt takes defaults until a seat is asked for its planning.
func ownersGameAt(t *testing.T, planner seat) ownersGame {
	g := ownersGame{t: t}
	text, err := os.ReadFile(ownersScenario)
	g.must(err)
	all := engine.Rulesets{Ruleset()}
	scenario, err := all.ParseScenario(ownersScenario, string(text))
	g.must(err)
	g.must(scenario.Set("sides.intruder.command=5")) // so that all may fly together
	g.Game, err = all.Open(engine.Setup{Game: "test", Scenario: scenario})
	g.must(err)
	g.decide(engine.Input{Kind: engine.Anchor})
	for _, who := range seats {
		g.decide(engine.Input{Kind: engine.Orders, Seat: who, Orders: []string{"join"}})
	}
	for {
		who := g.Waiting()[0]
		form, err := g.Form(who)
		g.must(err)
		if who == planner && form.Topic == "planning" {
			return g
		}
		g.decide(engine.Input{Kind: engine.Orders, Seat: who, Orders: []string{"default"}})
	}
}

func TestPrintedNamesInPlainWords(t *testing.T) {
	for who, mails := range map[seat]map[string]string{
		intruder: {
			"FLY Stuka, KG-53 to E2 bomb":                  "fly stuka, kg-53 to e2 bomb",
			"send KG 53 and the Stuka to bomb Biggin Hill": "fly kg-53, stuka to f2 bomb",
			"fly I/JG 26 to C2":                            "fly i/jg-26 to c2",
			"fly the He 111s to C2":                        "fly kg-53, kg-55 to c2",
			"fly bombers to C2":                            "fly kg-53, kg-55, stuka to c2",
			"fly everything to C2":                         "fly i/jg-26, ii/jg-26, kg-53, kg-55, stuka to c2",
			"wish lose KG 53":                              "wish lose kg-53",
			"WISH LOSE He-111":                             "wish lose he-111",
			"wish lose bombers":                            "wish lose bombers",
			"fly KG 53 to E2 bomb 1 AA Div":                "fly kg-53 to e2 bomb 1-aa-div",
			"play drop tanks":                              "play drop-tanks",
			"resolve Dover CH first":                       "resolve dover-ch",
			"wish lose He 111":                             "wish lose he-111",
		},
		interceptor: {
			"intercept with the Spitfire and F4F": "intercept with spitfire, f4f",
			"intercept with hurricanes":           "intercept with 32-sqn, 615-sqn",
			"move 32 Sqn to Manston":              "place 32-sqn at d3",
			"put 1 AA Div at D1":                  "place 1-aa-div at d1",
			"intercept with everything":           "intercept with all",
			"resolve Biggin Hill, E2":             "resolve f2 e2",
		},
	} {
		g := ownersGameAt(t, who)
		for mail, want := range mails {
			u, err := g.Understand(who, []string{mail})
			g.must(err)
			problems, err := g.Check(who, u.Reading)
			g.must(err)
			if got := strings.Join(orders.Texts(u.Orders), "; "); got != want || orders.Refuses(problems) {
				t.Errorf("%q gives %q and %v, want %q", mail, got, problems, want)
			}
		}
	}
}

func TestPrintedNamesOfEitherSideInEnact(t *testing.T) {
	g := ownersGameAt(t, intruder)
	for mail, want := range map[string]string{
		"ENACT destroy 1 AA Div":        "enact destroy 1-aa-div",
		"ENACT destroy Biggin Hill":     "enact destroy biggin-hill",
		"ENACT abort KG 53, 32 Sqn":     "enact abort kg-53 32-sqn",
		"ENACT repair St. Omer":         "enact repair st-omer",
		"ENACT move 615 Sqn to Manston": "enact move 615-sqn to d3",
		"ENACT move KG 53 to A2":        "enact move kg-53 to a2",
	} {
		u, err := g.Understand(intruder, []string{"PLAY Saboteurs", mail})
		g.must(err)
		problems, err := g.Check(intruder, u.Reading)
		g.must(err)
		got := strings.Join(orders.Texts(u.Orders), "; ")
		if got != "play saboteurs; "+want || orders.Refuses(problems) {
			t.Errorf("%q gives %q and %v, want %q", mail, got, problems, want)
		}
	}
}
