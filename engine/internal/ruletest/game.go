// Package ruletest holds the tests that every ruleset must pass, and the runner
// for its plain-text rule cases.
package ruletest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A testGame is a game under test, with its whole truth in reach.
type testGame[S, V any] struct {
	t       *testing.T
	def     *rules.Def[S, V]
	setup   engine.Setup
	secret  string
	game    *engine.Game
	state   *S
	records []engine.Record
}

// newTestGame prepares a game of a built-in scenario, or of a scenario file.
func newTestGame[S, V any](t *testing.T, def *rules.Def[S, V], name string, settings []string) *testGame[S, V] {
	t.Helper()
	all := engine.Rulesets{def.Ruleset()}
	scenario, err := all.Scenario(name)
	if text, missing := os.ReadFile(name); missing == nil {
		scenario, err = all.ParseScenario(name, string(text))
	}
	must(t, err)
	for _, setting := range settings {
		must(t, scenario.Set(setting))
	}
	return &testGame[S, V]{t: t, def: def, secret: "secret", setup: engine.Setup{Game: "test", Scenario: scenario}}
}

// A wrapper changes the position and the first task that a ruleset sets up.
type wrapper func(rules.Position, rules.Item) (rules.Position, rules.Item)

// open starts the game. The wrapper may be nil.
func (g *testGame[S, V]) open(wrap wrapper) {
	g.t.Helper()
	def := *g.def
	def.Setup = func(set values.Set, revision rules.Revision) (*S, rules.Task[S, V], error) {
		state, first, err := g.def.Setup(set, revision)
		g.state = state
		return state, first, err
	}
	def.Turn = func(state *S) int {
		g.state = state
		return g.def.Turn(state)
	}

	rs := def.Ruleset()
	if wrap != nil {
		plain := rs.Setup
		rs.Setup = func(set values.Set, revision rules.Revision) (rules.Position, rules.Item, error) {
			position, first, err := plain(set, revision)
			must(g.t, err)
			position, first = wrap(position, first)
			return position, first, nil
		}
	}
	var err error
	g.game, err = engine.Rulesets{rs}.Open(g.setup)
	must(g.t, err)
}

// findState points g.state at the game's own state again, after the engine has tried a mail on a copy.
func (g *testGame[S, V]) findState() { g.game.Turn() }

// rebuilt returns a copy of the game, made from its records as they would be stored.
func (g *testGame[S, V]) rebuilt() *testGame[S, V] {
	twin := *g
	twin.records = slices.Clip(g.records)
	twin.open(nil)
	for _, r := range g.records {
		must(g.t, twin.game.Replay(r))
	}
	return &twin
}

func (g *testGame[S, V]) decide(in engine.Input) engine.Decision {
	g.t.Helper()
	in.Entropy = strconv.Itoa(len(g.records))
	secrets := engine.Secrets{Link: dice.Hash(fmt.Sprint(g.secret, g.game.NextRoll())), Hidden: g.secret}
	d, err := g.game.Decide(in, secrets)
	if err != nil {
		g.t.Fatalf("step %d, input %+v: %v", g.game.Step(), in, err)
	}
	g.findState()

	var stored engine.Record
	must(g.t, json.Unmarshal([]byte(encode(g.t, d.Record)), &stored))
	g.records = append(g.records, stored)
	return d
}

// check reads text as the seat's mail.
func (g *testGame[S, V]) check(seat engine.Seat, text string) (engine.Input, []orders.Problem) {
	g.t.Helper()
	reading := g.game.Read(seat, []string{text})
	problems, err := g.game.Check(seat, reading)
	must(g.t, err)
	g.findState()
	return engine.Input{Kind: engine.Orders, Seat: seat, Orders: orders.Texts(reading.Orders)}, problems
}

func (g *testGame[S, V]) form(seat engine.Seat) *report.Form {
	g.t.Helper()
	form, err := g.game.Form(seat)
	must(g.t, err)
	return form
}

func (g *testGame[S, V]) botOrders(seat engine.Seat, r *rand.Rand) string {
	g.t.Helper()
	normal, err := g.game.Bot(seat, r)
	must(g.t, err)
	text := strings.Join(normal, "\n")
	if again, _ := orders.Normalize(text); !slices.Equal(again, normal) {
		g.t.Fatalf("the bot's orders %q are not in normal form", normal)
	}
	return text
}

// botInput returns the bot's answer for the seat, which must be legal.
func (g *testGame[S, V]) botInput(seat engine.Seat, r *rand.Rand) engine.Input {
	text := g.botOrders(seat, r)
	in, problems := g.check(seat, text)
	if orders.Refuses(problems) {
		g.t.Fatalf("the bot's orders %q are refused: %v", text, problems)
	}
	return in
}

func encode[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
