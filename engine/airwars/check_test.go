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
		"cards.intruder.Aim.effect=luck":         "cards.intruder.Aim.effect: choose from: air-combat",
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
			all := engine.Rulesets{Ruleset()}
			s, err := all.ParseScenario("range.toml", rangeText(t))
			if err != nil {
				t.Fatal(err)
			}
			if err := s.Set(setting); err != nil {
				t.Fatal(err)
			}
			if _, err := all.Seats(s); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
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
