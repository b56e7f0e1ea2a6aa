package millennium

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

// printed reads figures that were taken from the game's own tables.
func printed(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/printed/" + name + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows
}

var heading = regexp.MustCompile(`^([-+]?[0-9]+)(?:-([0-9]+))?(\(-\))?(\+|\(\+\))?$`)

// span returns the numbers under a heading such as "6-7", "18+" or "0(-)".
func span(text string) (numbers []int) {
	m := heading.FindStringSubmatch(text)
	least, _ := strconv.Atoi(m[1])
	most, err := strconv.Atoi(m[2])
	if err != nil {
		most = least
	}
	for n := least - 2*len(m[3]); n <= most+5*len(m[4]); n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

func TestEveryPrintedCell(t *testing.T) {
	c := load("kashmir").config
	wantCells := map[tableName]int{
		superiorityTable: 96,
		groundTable:      56,
		weaponsTable:     8,
		reactionTable:    7,
		infowarTable:     42,
	}
	for name, want := range wantCells {
		rows := printed(t, string(name))
		cells := 0
		for _, row := range rows[1:] {
			for i, cell := range row[1:] {
				cells++
				for _, die := range span(row[0]) {
					for _, strength := range span(rows[0][i+1]) {
						if got, house := c.read(name, die, strength); string(got) != cell || house {
							t.Errorf("%s, die %d, strength %d: got %s (house: %t), printed %s",
								name, die, strength, got, house, cell)
						}
					}
				}
			}
		}
		if cells != want {
			t.Errorf("%s: checked %d cells, want %d", name, cells, want)
		}
	}
}

// Each cell is reached as in play: by strengths at the foot of its column, and by
// those just short of the next.
func TestEveryPrintedCombatResult(t *testing.T) {
	s := load("kashmir")
	for name, want := range map[tableName]int{raidTable: 60, assaultTable: 30, airLandTable: 60} {
		rows := printed(t, string(name))
		cells := 0
		least := func(column int) int { // against a defense of 120
			var attack, defense float64
			if _, err := fmt.Sscanf(rows[0][column], "%g/%g", &attack, &defense); err != nil {
				t.Fatal(err)
			}
			return int(120 * attack / defense)
		}
		for die, row := range rows[1:] {
			for i := 1; i < len(row); i++ {
				most := 9999
				cells++
				if i+1 < len(row) {
					most = least(i+1) - 1
				}
				for _, attack := range []int{least(i), most} {
					column, _, _ := s.column(battle{Seat: "india", Attack: attack, Defense: 120}, ground{})
					if got, house := s.config.read(name, die+1, column); string(got) != row[i] || house {
						t.Errorf("%s, die %d, %d v 120: got %s (house: %t), printed %s",
							name, die+1, attack, got, house, row[i])
					}
				}
			}
		}
		if cells != want {
			t.Errorf("%s: checked %d cells, want %d", name, cells, want)
		}
	}
}

func TestTerrainEffects(t *testing.T) {
	const barred = 0
	effects := load("kashmir").config.Terrain
	for name, want := range map[terrain]terrainEffect{
		"plain":    {1, 1, 0},
		city:       {1, 1, -2},
		town:       {1, 1, -1},
		river:      {1, 1, -2},
		road:       {.5, .5, 0},
		"desert":   {1, 2, 1},
		"rough":    {barred, 2, -1},
		"mountain": {barred, 3, -2},
		"forest":   {3, 2, -1},
		"swamp":    {2, 1, -1},
		"lake":     {barred, 3, -3},
		"glacier":  {barred, 3, -2},
		sea:        {barred, barred, 0},
	} {
		if effects[name] != want {
			t.Errorf("%s: got %v, want %v", name, effects[name], want)
		}
	}
}

func TestAFaultyMapIsToldWholeByFileAndLine(t *testing.T) {
	all := engine.Rulesets{Ruleset()}
	s, err := all.ParseScenario("mine.toml", `ruleset = "millennium"
title = "Mine"
turns = 2
first = "red"
sides = { red = { name = "Red" }, blue = { name = "Blue" } }
powers.red = { name = "Red", side = "red" }
[map]
rows.01 = "P P p"
rows.02 = "P x s"
rivers.ilm = "0101/0301"
roads.main = "0101 0909"
places.0101 = { name = "Arden", kind = "city", port = true }
[units.1-Arm]
power = "red"
type = "tank"
strngth = 4
at = "0302"
[units."Guard!"]
power = "red"
[units.Assault]
power = "red"
[units.1512]
power = "red"
[units."1 Arm"]
power = "red"
`)
	if err == nil {
		_, err = all.Seats(s)
	}
	for _, want := range []string{
		"9: map.rows.02: 'x' is not a terrain",
		"10: map.rivers.ilm: 0101/0301 is not two neighbouring",
		"11: map.roads.main: 0909 is not on the map",
		"12: map.places.0101.port: a port must be next to the sea",
		`15: units.1-Arm.type: "tank" is not one of`,
		`16: units.1-Arm.strngth: "strngth" is not a key; did you mean "strength"?`,
		"17: units.1-Arm.at: 0302 is sea",
		`19: units.Guard!: "Guard!" is not a usable name`,
		`21: units.Assault: "Assault" is a word of the orders`,
		`23: units.1512: "1512" would be taken for a hex`,
		"17: units.1-Arm: orders would write this and another unit alike",
	} {
		if err == nil || !strings.Contains(err.Error(), "mine.toml: line "+want) {
			t.Errorf("%q is missing from:\n%v", want, err)
		}
	}
}

func TestOrdersOfBattle(t *testing.T) {
	var want, got []string
	for _, row := range printed(t, "orders-of-battle") {
		want = append(want, strings.Join(row, " "))
	}
	for _, scenario := range (engine.Rulesets{Ruleset()}).Scenarios() {
		if load(scenario).config.hexMap != nil {
			continue // ours
		}
		for _, p := range load(scenario).config.Powers {
			initial := map[unitType]int{}
			maps.Copy(initial, p.Initial)
			if !p.Weapons.die && p.Weapons.plus > 0 {
				initial[weapon] = p.Weapons.plus
			}
			for part, units := range map[string]map[unitType]int{
				"initial":        initial,
				"reinforcements": p.Reinforcements,
			} {
				for unit, n := range units {
					got = append(got, strings.Join([]string{
						scenario,
						p.Name,
						part,
						strconv.Itoa(n),
						string(unit),
					}, " "))
				}
			}
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the scenarios have\n%s\nbut the game prints\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestPrintedAirDefense(t *testing.T) {
	for _, c := range []struct {
		scenario string
		side     seat
		level    int
		ally     powerName
		perHQ    int
	}{
		{"iraq", "coalition", 1, "nato", 1},
		{"kashmir", "india", 4, "nato", 2},
		{"kashmir", "pakistan", 4, "nato", 2},
		{"ukraine", "russia", 9, "moldova", 0},
		{"ukraine", "ukraine", 6, "nato", 2},
		{"korea", "north-korea", 3, "china", 2},
		{"korea", "south-korea", 3, "nato", 2},
	} {
		s := load(c.scenario)
		level := s.defense(c.side)
		perHQ := s.config.Powers[c.ally].DefensePerHQ
		if level != c.level || perHQ != c.perHQ {
			t.Errorf("%+v: got level %d and %d per HQ", c, level, perHQ)
		}
	}
}

func TestEveryRandomEventRoll(t *testing.T) {
	// Tens down, units across.
	want := strings.Fields(`
		ceasefire ceasefire first-rally first-protests second-rally second-protests
		first-guerrillas first-guerrillas second-guerrillas second-guerrillas variable-politics variable-politics
		underdog underdog underdog bad-weather bad-weather bad-weather
		special-1 special-1 special-1 special-2 special-2 special-2
		special-3 special-3 special-3 - - -
		- - - - - -`)
	c := load("kashmir").config
	for i, name := range want {
		roll := 10*(i/6+1) + i%6 + 1
		if got := c.randomResult(roll); string(got) != strings.Trim(name, "-") {
			t.Errorf("roll %d gives %q, want %s", roll, got, name)
		}
	}
}

func TestEveryPrice(t *testing.T) {
	const none = -1
	v := load("kashmir").view("india")
	// Non-NATO new and replaced, then NATO new and replaced.
	for w, want := range map[priceItem][4]float64{
		"mechanized-corps":    {5, 10, none, none},
		"mechanized-division": {3, 6, 4, 8},
		"mechanized-brigade":  {1, 2, 2, 4},
		"corps":               {3, 6, none, none},
		"division":            {2, 4, 3, 6},
		"brigade":             {0.5, 1, 1, 2},
		headquarters:          {2, 4, 2, 4},
		airUnit:               {3, 6, 1, 2},
		navalUnit:             {none, none, 5, none},
		airMove:               {2, 4, 1, 2},
		weaponItem:            {10, none, 10, none},
		airDefense:            {4, none, 2, none},
	} {
		for i, price := range want {
			if got, ok := v.price(w, i >= 2, i%2 == 1); ok != (price != none) || ok && got != price {
				t.Errorf("%s, column %d: got %g (%t), want %g", w, i, got, ok, price)
			}
		}
	}
}

func TestFaultyScenarioValues(t *testing.T) {
	for setting, want := range map[string]string{
		"trns=5":                             `did you mean "turns"`,
		"turns=many":                         "expected a whole number",
		"turns=0":                            "expected 1 to 99",
		"turns=99999999999":                  "at most 1000",
		"turns.x=1":                          "should end before",
		"first=china":                        "one of: india, pakistan",
		"sides.indai.c4i=1":                  "there must be two",
		"sides.india=1":                      "name one of its keys",
		"sides.india.c4i=4":                  "expected 0 to 3",
		"sides.india.air-defense=2d6":        `a roll such as "1d6+2"`,
		"options.c-removes-fleet=yes":        "expected true or false",
		"matrix.bombing.tac=1":               "is not one of",
		"matrix.ready.tac=1":                 "name a mission",
		"air-ground.rows.3=N N":              "expected 7 cells",
		"special-weapons.rows.3=X":           "not a result of this table",
		"special-weapons.rows.9=N":           "one for each die from 0 to 7",
		"air-ground.columns=[1,1,2,3,4,5,6]": "above the one before",
		"powers.nato.later=false":            "name one of the sides",
		"prices.nato.corps=[]":               "one or two prices",
		"random-events.underdog=[11,33]":     "overlap",
		"random-events.underdog=[31]":        "first and last roll",
	} {
		all := engine.Rulesets{Ruleset()}
		s, err := all.Scenario("kashmir")
		if err == nil {
			err = s.Set(setting)
		}
		if err == nil {
			_, err = all.Seats(s)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}

func TestTheManualsMapIsSound(t *testing.T) {
	manual, err := os.ReadFile("../../docs/maps.md")
	if err != nil {
		t.Fatal(err)
	}
	all := engine.Rulesets{Ruleset()}
	example := regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(string(manual))[1]
	s, err := all.ParseScenario("maps.md", example)
	if err == nil {
		_, err = all.Seats(s)
	}
	if err != nil {
		t.Error(err)
	}
}
