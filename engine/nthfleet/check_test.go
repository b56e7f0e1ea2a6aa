package nthfleet

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

func TestScenarioFaults(t *testing.T) {
	for setting, want := range map[string]string{
		"turns=0":                           "turns: give a number from 1 to 200",
		"turns-per-day=0":                   "turns-per-day: give a number from 1",
		"sides.china.name=China":            "sides: name two sides",
		"zones=[]":                          "zones: list 1 to 36 zones",
		`zones=["Bjørnøya"]`:                `zones: an order cannot name "Bjørnøya"`,
		`zones=["North Cape", "NorthCape"]`: `the name "NorthCape" is used twice`,
		"bases.Bodø.side=nato":              `"Bodø" is not a usable name`,
		"bases.All.side=nato":               `an order cannot name "All"`,
		"bases.Banak.worth=2":               `this is also given as "bases.Banak.worth"; spell both alike`,
		"aircraft.707.role=rcn":             "aircraft.707: start the name with a letter",
		`aircraft.f-14.also-flies=["cap"]`:  "also-flies: choose from: recon, coordinate",
		"bases.banak.hex=a b":               "bases.banak.hex: give one word",
		"bases.banak.most-hits=-1":          "most-hits: give a number from 0",
		"winning-lead=-1":                   "winning-lead: give a number from 0",
		"ships.kirov.side=soviet":           "ships.kirov: these are for your own board",
		"map.width=0":                       "submarines.oscar: submarines stay on your own board",
		"bases.banak.side=norway":           "bases.banak.side: name one of the sides: nato, soviet",
		`bases.banak.zones=["troms"]`:       `bases.banak.zones: "troms" is not a zone`,
		"bases.banak.zones=[]":              "bases.banak.zones: list the 1 to 10 zones",
		"bases.banak.units.f16=1":           "bases.banak.units.f16: there is no such aircraft",
		"bases.banak.units.f-16=-1":         "bases.banak.units.f-16: give a number from 0",
		"bases.banak.units.f-16=100":        "at most 400 air points",
		"bases.oscar.side=nato":             `the name "oscar" is used twice`,
		"submarines.oscar.units.f-14=1":     "a submarine has no aircraft",
		"aircraft.f-14.role=bomber":         "aircraft.f-14.role: choose from: int, attack, rcn, aew, ew",
		"aircraft.f-14.air=900":             "aircraft.f-14.air: give a number from 1 to 30",
		"aircraft.yak-38.role=attack":       "defense.yak-38: give a number from 1 to 30",
		"defense.f15c=6":                    "defense.f15c: there is no such aircraft",
		"air-to-air.columns=[3]":            "the last at least 20",
		"air-to-air.columns=[50,40]":        "in rising order",
		"air-to-air.columns=[35,50]":        "air-to-air.damage.35.0: give the damage",
		"air-to-air.damage.forty.5=1":       `"forty" is not a number`,
		"air-to-air.damage.50.12=20": "air-to-air.damage.50.11: give the damage, 0 or more, " +
			"for each roll from 0 to 12",
		"strikes.per-hit=0":           "strikes.per-hit: give a number from 1",
		"secret.bases.nimitz.worth=3": "move it out of [secret]",
	} {
		t.Run(setting, func(t *testing.T) {
			all := engine.Rulesets{Ruleset()}
			s, err := all.Scenario("north-cape")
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
