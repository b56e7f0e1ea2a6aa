package loose_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/airwars"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/freeform"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/millennium"
	"github.com/sortie/sortie/engine/nthfleet"
	"github.com/sortie/sortie/engine/supremacy"
	"github.com/sortie/sortie/orders"
)

var rulesets = engine.Rulesets{
	millennium.Ruleset(), airwars.Ruleset(), supremacy.Ruleset(), nthfleet.Ruleset(), freeform.Ruleset(),
}

// TestMain trades memory for time, as replaying games makes much garbage and keeps little.
func TestMain(m *testing.M) {
	debug.SetGCPercent(800)
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A game is played with dice that follow from its name, so it can be played again.
type game struct {
	*engine.Game
	t       testing.TB
	records []engine.Record
}

// newGame returns a game that every seat has joined, under the latest rules.
func newGame(t testing.TB, name, scenarioName string, settings ...string) *game {
	t.Helper()
	return newGameAt(t, rules.LatestRevision, name, scenarioName, settings...)
}

// newGameAt is newGame for stored moves, which fit only the revision that they were made under.
func newGameAt(t testing.TB, revision rules.Revision, name, scenarioName string, settings ...string) *game {
	t.Helper()
	scenario := scenarioNamed(t, scenarioName)
	scenario.Revision = revision
	for _, setting := range settings {
		must(t, scenario.Set(setting))
	}
	g := &game{t: t}
	var err error
	g.Game, err = rulesets.Open(engine.Setup{Game: name, Scenario: scenario})
	must(t, err)
	g.decide(engine.Input{Kind: engine.Anchor, Anchor: dice.Hash(name)})
	for _, seat := range g.Seats() {
		g.play(seat, "join "+string(seat))
	}
	return g
}

// scenarioNamed returns a built-in scenario, or one from a file. Stored games name a file
// where the built-in scenario has since been given other values.
func scenarioNamed(t testing.TB, name string) engine.Scenario {
	t.Helper()
	if filepath.Ext(name) != ".toml" {
		scenario, err := rulesets.Scenario(name)
		must(t, err)
		return scenario
	}
	text, err := os.ReadFile(name)
	must(t, err)
	scenario, err := rulesets.ParseScenario(name, string(text))
	must(t, err)
	return scenario
}

func (g *game) decide(in engine.Input) engine.Decision {
	g.t.Helper()
	name := g.Setup().Game
	in.Entropy = strconv.Itoa(len(g.records))
	d, err := g.Decide(in, engine.Secrets{Link: dice.Hash(fmt.Sprint(name, g.NextRoll())), Hidden: name})
	must(g.t, err)
	g.records = append(g.records, d.Record)
	return d
}

// play carries out exact orders.
func (g *game) play(seat engine.Seat, text string) engine.Decision {
	g.t.Helper()
	normal, err := orders.Normalize(text)
	must(g.t, err)
	return g.decide(engine.Input{Kind: engine.Orders, Seat: seat, Orders: normal})
}

// clone returns a game in the same position, to try something on.
func (g *game) clone() *game {
	g.t.Helper()
	twin := &game{t: g.t}
	var err error
	twin.Game, err = rulesets.Open(g.Setup())
	must(g.t, err)
	for _, record := range g.records {
		must(g.t, twin.Replay(record))
		twin.records = append(twin.records, record)
	}
	return twin
}

// readLines decodes a file of JSON Lines.
func readLines[T any](t testing.TB, file string) (rows []T) {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var row T
		must(t, decoder.Decode(&row))
		rows = append(rows, row)
	}
	return rows
}
