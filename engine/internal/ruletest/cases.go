package ruletest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
//	asked [SEAT TOPIC]...  exactly these questions are open
//	says TEXT              the public narration holds the text; "never" is the opposite
//	tells SEAT: TEXT       so does that seat's own, or its page
//	then PATH = JSON       a missing number is 0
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
		cases := strings.Split("\n"+string(text), "\ncase ")
		for _, body := range cases[1:] {
			name, body, _ := strings.Cut(body, "\n")
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+name, func(t *testing.T) {
				c := &ruleCase[S, V]{table: &table[S, V]{t: t, def: def}, asides: map[engine.Seat]string{}}
				for line := range strings.Lines(cases[0] + "\n" + body) {
					c.do(strings.TrimSpace(line))
				}
				if len(c.dice) > 0 || c.checks == 0 {
					t.Errorf("the case checks %d things and leaves the dice %v unrolled", c.checks, c.dice)
				}
			})
		}
	}
}

type ruleCase[S, V any] struct {
	*table[S, V]
	scenario         string
	revision         rules.Revision
	settings, givens []string
	dice             []int
	narration        string
	asides           map[engine.Seat]string
	checks           int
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
		var err error
		c.revision, err = strconv.Atoi(rest)
		must(c.t, err)
	case "given":
		c.givens = append(c.givens, rest)
	case "dice":
		for word := range strings.FieldsSeq(rest) {
			die, err := strconv.Atoi(word)
			must(c.t, err)
			c.dice = append(c.dice, die)
		}
	case "start":
		c.start(rest)
	case "refuse", "asked", "says", "never", "tells", "then":
		c.checks++
		if got, ok := c.holds(keyword, rest); !ok {
			c.t.Errorf("%s\ngot: %s", line, got)
		}
	default:
		c.send(engine.Seat(strings.TrimSuffix(keyword, ":")), rest)
	}
}

func (c *ruleCase[S, V]) holds(keyword, rest string) (got string, ok bool) {
	switch keyword {
	case "refuse":
		mail, want, _ := strings.Cut(rest, " => ")
		seat, text, _ := strings.Cut(mail, ": ")
		_, problems := c.check(engine.Seat(seat), text)
		got = fmt.Sprint(problems)
		return got, orders.Refuses(problems) && strings.Contains(got, want)
	case "asked":
		for _, seat := range c.game.Waiting() {
			form, err := c.game.Form(seat)
			must(c.t, err)
			got += fmt.Sprintf(" %s %s", seat, form.Topic)
		}
		return got, strings.TrimSpace(got) == rest
	case "tells":
		seat, want, _ := strings.Cut(rest, ": ")
		got = fmt.Sprint(c.asides[engine.Seat(seat)], c.game.Page(engine.Seat(seat)).Tables)
		return got, strings.Contains(got, want)
	case "then":
		path, want, _ := strings.Cut(rest, " = ")
		parent, key := walk(c.tree(), path)
		got = encode(c.t, parent[key])
		return got, got == want || got == "null" && slices.Contains([]string{"0", "false", `""`}, want)
	default:
		return c.narration, strings.Contains(c.narration, rest) == (keyword == "says")
	}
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
	c.table = newTable(c.t, c.def, c.scenario, c.settings, "secret")
	c.setup.Scenario.Revision = cmp.Or(c.revision, rules.LatestRevision)
	name, data, _ := strings.Cut(task+" {}", " ")
	if data != "{}" {
		data = strings.TrimSuffix(data, " {}")
	}
	c.open(func(p rules.Position, _ rules.Item) (rules.Position, rules.Item) {
		return staged{p, rules.Item{Type: name, Data: json.RawMessage(data)}, c.roll}, rules.Item{Type: curtainUp}
	})
	tree := c.tree()
	for _, given := range c.givens {
		path, value, _ := strings.Cut(given, " = ")
		parent, key := walk(tree, path)
		var parsed any
		must(c.t, json.Unmarshal([]byte(value), &parsed))
		parent[key] = parsed
	}
	decoder := json.NewDecoder(strings.NewReader(encode(c.t, tree)))
	decoder.DisallowUnknownFields()
	must(c.t, decoder.Decode(c.state))
	c.decide(engine.Input{Kind: engine.Anchor})
	for _, seat := range c.game.Seats() {
		c.send(seat, "JOIN")
	}
}

func (c *ruleCase[S, V]) roll() int {
	if len(c.dice) == 0 {
		c.t.Fatalf("the case has too few dice; so far: %s", c.narration)
	}
	die := c.dice[0]
	c.dice = slices.Delete(c.dice, 0, 1)
	return die
}

func (c *ruleCase[S, V]) tree() map[string]any {
	var tree map[string]any
	must(c.t, json.Unmarshal([]byte(encode(c.t, c.state)), &tree))
	return tree
}

// walk returns the object that holds the path's last key, making it if need be.
func walk(tree map[string]any, path string) (parent map[string]any, key string) {
	key, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		return tree, key
	}
	child, ok := tree[key].(map[string]any)
	if !ok {
		child = map[string]any{}
		tree[key] = child
	}
	return walk(child, rest)
}

const curtainUp, curtainDown = "case: start", "case: stop"

// A staged position runs one task with loaded dice, and then ends the game.
type staged struct {
	rules.Position
	first rules.Item
	roll  func() int
}

func (s staged) Run(task rules.Item, t rules.Runner) ([]rules.Item, []rules.Job, error) {
	switch task.Type {
	case curtainUp:
		return nil, []rules.Job{{Task: &s.first}, {Task: &rules.Item{Type: curtainDown}}}, nil
	case curtainDown:
		t.End()
		return nil, nil, nil
	}
	return s.Position.Run(task, loaded{t, s.roll})
}

type loaded struct {
	rules.Runner
	roll func() int
}

func (l loaded) Roll(rules.Seat, int, string) int { return l.roll() }
func (l loaded) Draw(int) int                     { return l.roll() }
