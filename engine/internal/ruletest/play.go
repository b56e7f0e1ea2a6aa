// Package ruletest holds the tests that every ruleset must pass, and the runner
// for its plain-text rule cases.
package ruletest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/orders"
)

// A table is a game under test, with its whole truth in reach.
type table[S, V any] struct {
	t       *testing.T
	def     *rules.Def[S, V]
	setup   engine.Setup
	secret  string
	game    *engine.Game
	state   *S
	records []engine.Record
}

func newTable[S, V any](t *testing.T, def *rules.Def[S, V], scenario string, settings []string, secret string) *table[S, V] {
	t.Helper()
	all := engine.Rulesets{def.Ruleset()}
	s, err := all.Scenario(scenario)
	if text, missing := os.ReadFile(scenario); missing == nil {
		s, err = all.ParseScenario(scenario, string(text))
	}
	must(t, err)
	for _, setting := range settings {
		must(t, s.Set(setting))
	}
	return &table[S, V]{t: t, def: def, secret: secret, setup: engine.Setup{Game: "test", Scenario: s}}
}

// open starts the game, letting wrap change how the ruleset is set up.
func (b *table[S, V]) open(wrap func(rules.Position, rules.Item) (rules.Position, rules.Item)) {
	b.t.Helper()
	def := *b.def
	def.Setup = func(set values.Set, revision rules.Revision) (state *S, first rules.Task[S, V], err error) {
		b.state, first, err = b.def.Setup(set, revision)
		return b.state, first, err
	}
	def.Turn = func(s *S) int {
		b.state = s
		return b.def.Turn(s)
	}
	rs := def.Ruleset()
	if plain := rs.Setup; wrap != nil {
		rs.Setup = func(set values.Set, revision rules.Revision) (rules.Position, rules.Item, error) {
			position, first, err := plain(set, revision)
			must(b.t, err)
			position, first = wrap(position, first)
			return position, first, nil
		}
	}
	var err error
	b.game, err = engine.Rulesets{rs}.Open(b.setup)
	must(b.t, err)
}

// follow points b.state at the game's own state again, after the engine has tried a mail on a copy.
func (b *table[S, V]) follow() { b.game.Turn() }

// rebuilt returns a copy of the game, made from its records as they would be stored.
func (b *table[S, V]) rebuilt() *table[S, V] {
	twin := *b
	twin.records = slices.Clip(b.records)
	twin.open(nil)
	for _, r := range b.records {
		must(b.t, twin.game.Replay(r))
	}
	return &twin
}

func (b *table[S, V]) decide(in engine.Input) engine.Decision {
	b.t.Helper()
	in.Entropy = strconv.Itoa(len(b.records))
	d, err := b.game.Decide(in, engine.Secrets{Link: dice.Hash(fmt.Sprint(b.secret, b.game.NextRoll())), Hidden: b.secret})
	if err != nil {
		b.t.Fatalf("step %d, input %+v: %v", b.game.Step(), in, err)
	}
	b.follow()
	var stored engine.Record
	must(b.t, json.Unmarshal([]byte(encode(b.t, d.Record)), &stored))
	b.records = append(b.records, stored)
	return d
}

// check reads text as the seat's mail.
func (b *table[S, V]) check(seat engine.Seat, text string) (engine.Input, []orders.Problem) {
	b.t.Helper()
	reading := b.game.Read(seat, []string{text})
	problems, err := b.game.Check(seat, reading)
	must(b.t, err)
	b.follow()
	return engine.Input{Kind: engine.Orders, Seat: seat, Orders: orders.Texts(reading.Orders)}, problems
}

func (b *table[S, V]) bot(seat engine.Seat, r *rand.Rand) string {
	b.t.Helper()
	normal, err := b.game.Bot(seat, r)
	must(b.t, err)
	text := strings.Join(normal, "\n")
	if again, _ := orders.Normalize(text); !slices.Equal(again, normal) {
		b.t.Fatalf("the bot's orders %q are not in normal form", normal)
	}
	return text
}

var (
	smallNumber = regexp.MustCompile(`\b[0-9]{1,2}\b`)
	fourDigits  = regexp.MustCompile(`\b[0-9]{4}\b`)
)

// guess returns orders that a careless player might send. Many are illegal.
func (b *table[S, V]) guess(seat engine.Seat, r *rand.Rand) string {
	form, err := b.game.Form(seat)
	must(b.t, err)
	if form == nil {
		return b.bot(seat, r)
	}
	pool := slices.Concat(form.Examples, form.Default, strings.Split(b.bot(seat, r), "\n"))
	for _, topic := range b.def.Topics {
		for _, f := range b.def.Forms {
			if topic.Name == form.Topic && (f.Common || slices.Contains(topic.Verbs, f.Verb())) && r.IntN(3) == 0 {
				pool = append(pool, f.Example)
			}
		}
	}
	var lines []string
	for range 1 + r.IntN(3) {
		text := pool[r.IntN(len(pool))]
		if r.IntN(3) == 0 {
			text = smallNumber.ReplaceAllStringFunc(text, func(string) string { return strconv.Itoa(r.IntN(5)) })
		}
		if term := b.def.Terms[r.IntN(len(b.def.Terms))].Choices(); len(term) > 0 {
			for _, word := range term {
				text = strings.Replace(strings.ToLower(text)+" ", " "+word+" ", " "+term[r.IntN(len(term))]+" ", 1)
			}
		}
		// Several orders at one hex try what each relies on from the others.
		if hexes := fourDigits.FindAllString(strings.Join(pool, " "), -1); hexes != nil && r.IntN(3) == 0 {
			text = fourDigits.ReplaceAllString(text, hexes[r.IntN(len(hexes))])
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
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
