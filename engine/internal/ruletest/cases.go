package ruletest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// Cases runs the rule cases in the files that match the pattern.
//
// Each line of a file is a keyword and its text. Lines before the first "case"
// belong to every case, and "#" starts a comment line.
//
//	case NAME
//	scenario NAME-or-FILE  the position: a scenario,
//	set KEY=VALUE          with values changed,
//	revision N             under an earlier revision of the rules,
//	given PATH = JSON      and parts of the state replaced
//	dice N...              every die that will be rolled, in order
//	start TASK [JSON]      runs that task, and stops when its work is done
//	SEAT: ORDERS           must be accepted
//	refuse SEAT: ORDERS => TEXT
//	answers SEAT: ORDERS => TEXT
//	                       the reply to RULES, another inquiry or CHECK holds the text; "withholds" is the opposite
//	asked [SEAT TOPIC]...  exactly these questions are open
//	says TEXT              the public narration holds the text; "never" is the opposite
//	in-order TEXT ... TEXT it holds those texts, one after another
//	tells SEAT: TEXT       that seat's own narration, or its page, holds the text
//	hides SEAT: TEXT       nothing that the seat is shown holds the text
//	then PATH = JSON       a path that the state does not have is an error
//	lacks PATH             the map at the path has no entry for its last key
func Cases[S, V any](t *testing.T, def *rules.Def[S, V], pattern string) {
	t.Helper()
	files, err := filepath.Glob(pattern)
	must(t, err)
	if len(files) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		sections := strings.Split("\n"+string(text), "\ncase ")
		shared := sections[0]
		for _, section := range sections[1:] {
			name, body, _ := strings.Cut(section, "\n")
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+name, func(t *testing.T) {
				runCase(t, def, shared+"\n"+body)
			})
		}
	}
}

func runCase[S, V any](t *testing.T, def *rules.Def[S, V], text string) {
	c := &ruleCase[S, V]{
		testGame: &testGame[S, V]{t: t, def: def},
		revision: rules.LatestRevision,
		asides:   map[engine.Seat]string{},
	}
	for line := range strings.Lines(text) {
		c.do(strings.TrimSpace(line))
	}
	if len(c.dice) > 0 || c.checks == 0 {
		t.Errorf("the case checks %d things and leaves the dice %v unrolled", c.checks, c.dice)
	}
}

// A ruleCase is one case that is being run.
type ruleCase[S, V any] struct {
	*testGame[S, V]

	scenario string
	revision rules.Revision
	settings []string
	givens   []string
	dice     []int // those not yet rolled

	narration string
	asides    map[engine.Seat]string
	checks    int
}

func (c *ruleCase[S, V]) do(line string) {
	keyword, rest, _ := strings.Cut(line, " ")
	switch keyword {
	case "", "#":
	case "scenario":
		c.scenario = rest
	case "set":
		c.settings = append(c.settings, rest)
	case "revision":
		c.revision = c.number(rest)
	case "given":
		c.givens = append(c.givens, rest)
	case "dice":
		for word := range strings.FieldsSeq(rest) {
			c.dice = append(c.dice, c.number(word))
		}
	case "start":
		c.start(rest)
	case "refuse", "answers", "withholds", "asked", "says", "never", "in-order",
		"tells", "hides", "then", "lacks":
		c.checks++
		if got, ok := c.holds(keyword, rest); !ok {
			c.t.Errorf("%s\ngot: %s", line, got)
		}
	default:
		c.send(engine.Seat(strings.TrimSuffix(keyword, ":")), rest)
	}
}

func (c *ruleCase[S, V]) number(text string) int {
	n, err := strconv.Atoi(text)
	must(c.t, err)
	return n
}

func (c *ruleCase[S, V]) holds(keyword, rest string) (got string, ok bool) {
	switch keyword {
	case "refuse":
		mail, want, _ := strings.Cut(rest, " => ")
		seat, text, _ := strings.Cut(mail, ": ")
		_, problems := c.check(engine.Seat(seat), text)
		got = fmt.Sprint(problems)
		return got, orders.Refuses(problems) && strings.Contains(got, want)
	case "answers", "withholds":
		mail, want, _ := strings.Cut(rest, " => ")
		seat, text, _ := strings.Cut(mail, ": ")
		got, accepted := c.advice(engine.Seat(seat), text)
		return got, accepted && strings.Contains(got, want) == (keyword == "answers")
	case "asked":
		got = c.openQuestions()
		return got, got == rest
	case "tells":
		seat, want, _ := strings.Cut(rest, ": ")
		got = fmt.Sprint(c.asides[engine.Seat(seat)], c.game.Page(engine.Seat(seat)).Tables)
		return got, strings.Contains(got, want)
	case "hides":
		seat, secret, _ := strings.Cut(rest, ": ")
		got = fmt.Sprint(c.narration, c.asides[engine.Seat(seat)], c.game.Page(engine.Seat(seat)).Tables)
		return got, !strings.Contains(got, secret)
	case "then":
		path, want, _ := strings.Cut(rest, " = ")
		return c.stateHolds(path, want)
	case "lacks":
		return c.stateLacks(rest)
	case "in-order":
		return c.narration, holdsInOrder(c.narration, strings.Split(rest, " ... "))
	case "says":
		return c.narration, strings.Contains(c.narration, rest)
	default:
		return c.narration, !strings.Contains(c.narration, rest)
	}
}

func holdsInOrder(text string, parts []string) bool {
	for _, part := range parts {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

func (c *ruleCase[S, V]) openQuestions() string {
	var words []string
	for _, seat := range c.game.Waiting() {
		words = append(words, string(seat), c.form(seat).Topic)
	}
	return strings.Join(words, " ")
}

func (c *ruleCase[S, V]) stateHolds(path, want string) (got string, ok bool) {
	value, err := follow(reflect.ValueOf(c.state), path)
	if err != nil {
		return err.Error(), false
	}
	got = c.withSortedKeys(encode(c.t, value.Interface()))
	return got, got == c.withSortedKeys(want)
}

func (c *ruleCase[S, V]) withSortedKeys(text string) string {
	var decoded any
	must(c.t, json.Unmarshal([]byte(text), &decoded))
	return encode(c.t, decoded)
}

func (c *ruleCase[S, V]) stateLacks(path string) (got string, ok bool) {
	dot := max(0, strings.LastIndex(path, "."))
	parent, err := follow(reflect.ValueOf(c.state), path[:dot])
	if err != nil {
		return err.Error(), false
	}
	_, err = child(parent, path[dot+1:])
	return encode(c.t, parent.Interface()), errors.Is(err, errNoEntry)
}

func (c *ruleCase[S, V]) send(seat engine.Seat, text string) {
	in, problems := c.check(seat, text)
	if orders.Refuses(problems) {
		c.t.Fatalf("%s: %s\nrefused: %v\nso far: %s", seat, text, problems, c.narration)
	}
	d := c.decide(in)
	for to, private := range d.Private {
		c.asides[to] += fmt.Sprint(private.Asides)
	}
	for _, l := range d.Public.Lines {
		c.narration += "\n" + strings.TrimSpace(l.Text+" "+l.Quote+strings.Join(l.Map, "; "))
		if l.House {
			c.narration += " [house]"
		}
	}
}

func (c *ruleCase[S, V]) start(task string) {
	c.testGame = newTestGame(c.t, c.def, c.scenario, c.settings)
	c.setup.Scenario.Revision = c.revision

	name, data, _ := strings.Cut(task, " ")
	only := rules.Item{Type: name, Data: json.RawMessage(cmp.Or(data, "{}"))}
	c.open(func(p rules.Position, _ rules.Item) (rules.Position, rules.Item) {
		return oneTaskPosition{Position: p, task: only, roll: c.roll}, rules.Item{Type: startCase}
	})
	c.applyGivens()

	c.decide(engine.Input{Kind: engine.Anchor})
	for _, seat := range c.game.Seats() {
		c.send(seat, "JOIN")
	}
}

func (c *ruleCase[S, V]) applyGivens() {
	var state jsonObject
	must(c.t, json.Unmarshal([]byte(encode(c.t, c.state)), &state))
	for _, given := range c.givens {
		path, value, _ := strings.Cut(given, " = ")
		put(state, path, json.RawMessage(value))
	}
	decoder := json.NewDecoder(strings.NewReader(encode(c.t, state)))
	decoder.DisallowUnknownFields()
	must(c.t, decoder.Decode(c.state))
}

func (c *ruleCase[S, V]) roll() int {
	if len(c.dice) == 0 {
		c.t.Fatalf("the case has too few dice; so far: %s", c.narration)
	}
	die := c.dice[0]
	c.dice = c.dice[1:]
	return die
}
