package supremacy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/templates"
)

func open(t testing.TB, settings ...string) (*engine.Game, error) {
	t.Helper()
	return openWith(t, definition(), settings...)
}

func openWith(t testing.TB, def *rules.Def[state, view], settings ...string) (*engine.Game, error) {
	t.Helper()
	all := engine.Rulesets{def.Ruleset()}
	s, err := all.Scenario("four-powers")
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range settings {
		if err := s.Set(setting); err != nil {
			t.Fatal(err)
		}
	}
	return all.Open(engine.Setup{Game: "g", Scenario: s})
}

// position returns the opening position of four-powers.
func position(t testing.TB, settings ...string) (opening *state) {
	t.Helper()
	def := definition()
	def.Setup = func(set values.Set, revision rules.Revision) (s *state, first task, err error) {
		opening, first, err = newState(set, revision)
		return opening, first, err
	}
	if _, err := openWith(t, def, settings...); err != nil {
		t.Fatal(err)
	}
	return opening
}

func TestFaultsNameTheirKey(t *testing.T) {
	for setting, want := range map[string]string{
		`seats=["a"]`:                           "seats: name 2 to 8",
		`seats=["a","warlord"]`:                 "seats: \"warlord\" stands for",
		"decisive-lead=100":                     "decisive-lead: give a number from 101",
		"turns=0":                               "turns: give a number from 1 to 200",
		"drill.attack-dice=1000":                "drill.attack-dice: give a number from 1 to 10",
		"units.air.kill-points=0":               "units.air.kill-points: give a number from 1",
		"units.air.salary=-10":                  "units.air.salary: give a number that is not negative",
		"units.blimp.salary=1":                  "units.blimp: there is no such thing",
		"builds.ifv.price.money=100":            "builds.ifv.lot: give a number from 1",
		"tech.6.oil=1":                          "tech.6: the levels are 1 to 5",
		"market.sell=101":                       "market.sell: give a number from 0 to 100",
		"air-limit=3":                           "air-limit: alliance starts with 4 air units",
		`map.port.borders=["moon"]`:             "map.port.borders: the map has no \"moon\"",
		`map.port.names=["x"]`:                  "map.port.names: give a name for each of the 4 seats",
		`map.port.names=["x","x","y"," "]`:      "map.port: \"x\" cannot be used",
		`map.port.names=["A b","a.-B","y","z"]`: "another territory is written A-b",
		`map.port.names=["Air","x","y","z"]`:    "map.port: \"Air\" is a word of the orders",
		`map.port.names=["<b>","x","y","z"]`:    "start with a letter, and use up to 32",
		`map.port.name="Port"`:                  "map.port.name: a region with names",
		`places=["Kenya"]`:                      "places: a map names its own",
		`powers.bloc="Alliance"`:                "would be written like alliance",
		`powers.bloc="?"`:                       "powers.bloc: \"?\" cannot be used",
		"map.port.at=[0,0]":                     "map.port.at: give a [column, row] of its own",
		"map.port.at=[0,9]":                     "map.port.at: give a [column, row] of its own",
		"map.sea.force.air=1":                   "map.sea.force: a sea holds only navies",
		"map.march.owner=nobody":                "map.march.owner: choose from",
		"secret.map.march.force.army=9":         "move it out of [secret]",
		"map.march.force.air=21":                "map.march.force.air: give a warlord no more than 20",
	} {
		if _, err := open(t, setting); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", setting, err, want)
		}
	}
}

func TestTheQuestionWarnsOfUnpaidUnits(t *testing.T) {
	s := position(t, "start.stock.money=0", "units.air.salary=200")
	s.Turn = 1
	// The income of $500M pays two of the four air units, and ten of the eleven armies.
	const want = "you cannot pay for 2 air units, 1 army, 2 tanks, 2 navies"
	if got := strings.Join(s.view("alliance").reminders(), "\n"); !strings.Contains(got, want) {
		t.Errorf("got %s, want %q", got, want)
	}
}

func TestTheQuestionOffersOnlyTheWarlordsThatThereAre(t *testing.T) {
	for _, c := range []struct {
		settings    []string
		sells, buys bool
	}{
		{settings: []string{"map.oilfield.force.air=1"}, sells: true, buys: true},
		{sells: true},
		{settings: []string{"map.march.owner=bloc", "map.oilfield.force.air=20"}, buys: true},
		{settings: []string{"map.march.owner=bloc", "map.oilfield.owner=bloc"}},
	} {
		got := strings.Join(position(t, c.settings...).view("alliance").reminders(), "\n")
		if strings.Contains(got, "SELL air units") != c.sells || strings.Contains(got, "BUY a warlord's") != c.buys {
			t.Errorf("with %v the form has:\n%s", c.settings, got)
		}
	}
}

func TestFourPowersSeatsTwoToEight(t *testing.T) {
	names := strings.Fields(`"a" "b" "c" "d" "e" "f" "g" "h"`)
	for n := 2; n <= len(names); n++ {
		game, err := open(t, "seats=["+strings.Join(names[:n], ",")+"]")
		if err != nil {
			t.Fatal(err)
		}
		page := game.Page("")
		if got := len(page.Diagram.Boxes); got != 5*n {
			t.Errorf("%d seats have %d territories", n, got)
		}
		if n == len(names) {
			if _, err := templates.Picture(page); err != nil {
				t.Errorf("the largest map cannot be drawn: %v", err)
			}
		}
	}
}

func TestASeatNamedForAColourIsDrawnInIt(t *testing.T) {
	d := position(t, `seats=["blue","green","red"]`).view("").page().Diagram
	if got := strings.Join(d.Sides, " "); got != "Red Blue Green" || d.Boxes[0].Side != 2 {
		t.Errorf("the sides are %s, and blue's capital is side %d", got, d.Boxes[0].Side)
	}
}

// FuzzScenario checks that a scenario which passes its check can be played.
func FuzzScenario(f *testing.F) {
	ruletest.FuzzScenario(f, Ruleset(), []string{
		"testdata/range.toml",
		"scenarios/four-powers.toml",
		"scenarios/own-board.toml",
	})
}

func TestMoneyMayRunToBillions(t *testing.T) {
	if got := position(t, "start.stock.money=7000").Powers; !strings.Contains(fmt.Sprint(got), "$7000M") {
		t.Error(got)
	}
	if _, err := openWith(t, definition(), "start.stock.oil=7000"); err == nil {
		t.Error("so may oil")
	}
}
