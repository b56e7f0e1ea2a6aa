package airwars

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

func rangeText(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/range.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestScenarioFaults(t *testing.T) {
	for setting, want := range map[string]string{
		"hours=0":                    "hours: give a number from 1 to 24",
		"tables.aa=- - K":            "tables.aa: give a result for each of the 6 faces",
		"tables.bombing=- - - - - K": "choose from: -, B",
		"tables.flak=- - - - - K":    "tables.flak: choose from: fighter",
		"sides.red.command=1":        "sides.red: there is no such side",
		"sides.intruder.radar=A1-Z9": "sides.intruder.radar: give a square of the map, " +
			"which runs from A1 to H4",
		"sides.intruder.radar=north":             "write them as D4 or E1-H7",
		"victory.decisive.intruder=0":            "victory.decisive.intruder: give a number from 1",
		"victory.decisive.red=3":                 "choose from: intruder, interceptor",
		"map.2=1 1 ~":                            "map.2: it has 3 squares",
		"map.2=1 1 x ~ 2 2 2 2":                  "map.2: choose from: ~, ., 1, 2",
		"map.9=1 1 ~ ~ 2 2 2 2":                  "map.9: number the rows from 1 to 5",
		"places.Works.at=C2":                     "places.Works.side: choose from: intruder, interceptor",
		"places.Works.side=intruder":             "E2 is the interceptor's ground",
		"places.Fox.at=G1":                       "at most one airbase",
		"places.Alpha.capacity=2":                "The airbase at A1 holds 2",
		"units.intruder.B-1.at=B2":               "units.intruder.B-1.at: B2 is not a working airbase",
		"units.intruder.B-1.at=22":               "units.intruder.B-1.at: expected text in quotes",
		"units.intruder.B-1.speed=0":             "units.intruder.B-1.speed: give a number from 1",
		"units.intruder.F-1.bombs=1":             "the type fighter has no such value",
		"units.intruder.B-1.card=Aim":            "name a card of this side whose effect is reinforce",
		"units.intruder.C4.type=decoy":           "units.intruder.C4: orders could not name this",
		"units.intruder.hawk1.type=decoy":        "another unit has this name",
		"units.interceptor.Flak-2.at=F3":         "only one ground unit of each type",
		"cards.intruder.Aim.effect=luck":         "cards.intruder.Aim.effect: choose from: aa, abort, air-combat",
		"cards.intruder.Aim.amount=0":            "other than 0",
		"cards.intruder.Aim.after=permanent":     "cards.intruder.Aim.after: choose from: discard, reshuffle",
		"cards.intruder.Spy.when=immediate":      "cards.intruder.Spy.when: choose from: flying",
		"cards.intruder.Repair.each=true":        "only dice can be changed for each unit",
		"cards.intruder.Wild-A.after=discard":    "the rules say what becomes of wild cards",
		"cards.interceptor.Aces.wild=true":       "cards.interceptor.wild: a deck with wild cards needs this entry",
		"cards.interceptor.Aces.effect=aa":       "cards.interceptor.Aces.only: name a type that rolls these dice: aa",
		"cards.intruder.Repair.effect=reinforce": `this card brings nothing; add card = "Repair"`,
		"units.intruder.B-4.day=2":               "comes on a day or by a card",
		"places.Hawk-1.at=E1":                    "a place has this name",
		"secret.places.Works.worth=3":            "only a unit's starting square can be secret",
		"lessons.dogfight=Turn":                  "lessons.dogfight: there is no such topic",
	} {
		t.Run(setting, func(t *testing.T) {
			if err := faultWith(t, setting); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestNameFaults(t *testing.T) {
	for setting, want := range map[string]string{
		`units.intruder.Hawk 1.type=decoy`:                  "another unit has this name",
		`units.intruder.B 1.type=decoy`:                     `orders could not tell this from "B 1"`,
		`units.intruder.B17.type=decoy`:                     "as it reads like a square, a number or a word of theirs",
		`units.intruder.Home.type=decoy`:                    "as it reads like a square, a number or a word of theirs",
		`units.intruder.617.type=decoy`:                     "as it reads like a square, a number or a word of theirs",
		`units.intruder.Würger.type=decoy`:                  "is not a usable name",
		`units.intruder.B-1.type=Spitfire`:                  "units.intruder.B-1.type: choose from: fighter",
		`types.Spitfire={type="fighter", bombs=1, speed=3}`: "types.Spitfire.bombs: the type fighter has no such value",
		`types.Fighter-Bomber={type="fighter", speed=3}`:    "the rules have a type of this name",
	} {
		if err := faultWith(t, setting); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}

func TestCardFaults(t *testing.T) {
	for keys, want := range map[string]string{
		``:                                     "give the card an effect, several effects, or a text",
		`effect="jam", effects.1.effect="jam"`: "this card has effects too",
		`text="` + strings.Repeat("x", 601) + `"`:                     "it has 601 characters; keep at most 600",
		`text="a\u202Eb"`:                                             "a character that cannot be shown",
		`effects.1={effect="speed"}`:                                  "effects.1.amount: give a number from -20 to 20",
		`effects.1={effect="evade", amount=1}`:                        "the effect evade has no amount",
		`effects.1={effect="evade", lasts="week"}`:                    `write "hour", "day" or "game"`,
		`effects.1={effect="evade", lasts=2}`:                         `write "hour", "day" or "game"`,
		`effects.1={effect="evade", only="Zero"}`:                     `"Zero" is none of: fighter`,
		`effects.1={effect="evade", units=["Hawk 1"]}`:                `"Hawk 1" is none of: AA-1, B-1`,
		`effects.1={effect="evade", units=[]}`:                        "give 1 to 60 names",
		`effects.1={effect="evade", in="A1", near=1}`:                 "give in or near, and not the two together",
		`effects.1={effect="evade", in="Z9"}`:                         "give a square of the map",
		`effects.1={effect="evade", if.bombed="Moon"}`:                `if.bombed: "Moon" is none of: Alpha`,
		`effects.1={effect="evade", if.hours=[0]}`:                    "if.hours: give a number from 1 to 24",
		`effects.1={effect="evade", if.score="level"}`:                "choose from: ahead, behind",
		`effects.1={effect="command", amount=1, in="A1"}`:             "in: the effect command has no use for this",
		`effects.1={effect="points", amount=1, lasts="day"}`:          "lasts: the effect points has no use",
		`effects.1={effect="aa", amount=1, units=["AA-1"]}`:           "add each = true",
		`effects.1={effect="table", table="aa", results="- B"}`:       "give a result for each of the 6 faces",
		`effects={1={effect="reveal"}, 2={effect="refit", amount=1}}`: "no time at which all of these could be played",
	} {
		setting := strings.Replace(`cards.intruder.New={when="planning", after="discard", `+keys+`}`, ", }", "}", 1)
		if err := faultWith(t, setting); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

// faultWith returns what is wrong with the range once a setting has changed it.
func faultWith(t *testing.T, setting string) error {
	t.Helper()
	all := engine.Rulesets{Ruleset()}
	s, err := all.ParseScenario("range.toml", rangeText(t))
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Set(setting); err != nil {
		t.Fatal(err)
	}
	_, err = all.Seats(s)
	return err
}

func TestUnitShapeTakesEveryWordButKeywords(t *testing.T) {
	for _, word := range keywords() {
		if unitShape.MatchString(word) || !unitShape.MatchString(word+"q") {
			t.Errorf("%q should not be a name, and %q should", word, word+"q")
		}
	}
	for _, name := range []string{"spitfire", "f4f", "a6m2", "f104", "bf-109", "1/jg26", "hom", "t"} {
		if !unitShape.MatchString(name) {
			t.Errorf("%q should be a name", name)
		}
	}
}

func TestASetUpMayBeSecret(t *testing.T) {
	all := engine.Rulesets{Ruleset()}
	s, err := all.Scenario("dawn-raid")
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Set("secret.units.interceptor.Flak-1.at=G2"); err != nil {
		t.Fatal(err)
	}
	if _, err := all.Seats(s); err != nil {
		t.Error(err)
	}
}

// FuzzScenario checks that a scenario which passes its check can be played.
func FuzzScenario(f *testing.F) {
	ruletest.FuzzScenario(f, Ruleset(), []string{"testdata/range.toml", "scenarios/dawn-raid.toml"})
}
