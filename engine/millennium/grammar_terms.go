package millennium

import (
	"regexp"
	"slices"

	"github.com/sortie/sortie/orders"
)

var terms = []orders.Term{
	{
		Name:  "type",
		About: "an air unit type",
		Words: []string{"tac|tactical", "sac|strategic", "stealth", "ew", "pgm", "ssm"},
	},
	{Name: "class", About: "NATO", Words: []string{"nato", "non-nato"}},
	{
		Name:  "mission",
		About: "a mission",
		Words: []string{
			"air-superiority|superiority|as",
			"air-to-ground|air-ground|air-to-ground-attack|ground-attack|a2g",
			"air-to-naval|air-naval|air-to-naval-attack|a2n",
			"bombardment|bombard|bombing",
			"close-support|close-air-support|cas",
			"interdiction",
			"c4i",
			"special-weapons|special-weapon|sw",
			"reserve",
		},
	},
	{Name: "result", About: "abort or kill", Words: []string{"abort|aborted", "kill|elimination|eliminated"}},
	{Name: "hex", About: "a hex number of four digits", Shape: hexShape},
	{Name: "origin", About: "the hex that they are in", Shape: hexShape},
	{Name: "waypoint", About: "a hex to go through", Shape: hexShape},
	{Name: "unit", About: `a unit's name, such as 1-Arm or "XV Corps"`, Shape: unitShape},
	{Name: "counter", About: "a facility counter's name", Shape: unitShape},
	{Name: "fleet-count", About: "a number of fleets", Shape: regexp.MustCompile(`^[1-9]$`)},
	{Name: "way", About: "air or sea", Words: []string{"air", "sea"}},
	{Name: "attack-strength", About: "the attack's strength", Shape: strengthShape},
	{Name: "defense-strength", About: "the defense's strength", Shape: strengthShape},
	{Name: "new-defense", About: "the defense's strength after the strike", Shape: strengthShape},
	{Name: "versus", About: `"v"`, Words: []string{"v|vs|versus|against"}},
	{Name: "hit", About: "an air result", Words: []string{"d", "dd", "td"}},
	{
		Name:  "odds",
		About: "a column",
		Words: []string{
			"1/3|1:3",
			"1/2|1:2",
			"1/1|1:1",
			"1.5/1|1.5:1|3/2|3:2",
			"2/1|2:1",
			"3/1|3:1",
			"4/1|4:1",
			"5/1|5:1",
			"6/1|6:1",
		},
	},
	{
		Name:  "factor",
		About: "a fact or choice of the combat",
		Words: slices.Concat(declaredFactors, []string{
			"corrected",
			"support",
			"fleet",
			"intensive",
			"advance",
			"hold",
		}),
	},
	{
		Name:  "target",
		About: "a target",
		Words: []string{"bridge", "city", "port", "airfield", "oilfield|oil-field", "nuclear-plant", "facility"},
	},
	{
		Name:  "terrain",
		About: "a terrain",
		Words: []string{
			"plain|clear", "desert", "rough", "swamp", "forest", "jungle", "mountain", "glacier", "lake",
			"town", "city",
		},
	},
	{
		Name:  "detail",
		About: "a fact about the hex",
		Words: []string{
			"hq|headquarters", "no-hq|no-headquarters", "fort|fortified|fortification", "no-fort|no-fortification",
			"near-town|near-city", "no-town", "occupied", "empty|unoccupied", "fleet", "corrected", "if-effective",
			"identified",
		},
	},
	{
		Name:  "item",
		About: "something on the price list",
		Words: []string{
			"special-weapon|sw",
			"mechanized-corps|mech-corps",
			"mechanized-division|mech-division",
			"mechanized-brigade|mech-brigade",
			"corps",
			"division",
			"brigade",
			"headquarters|hq",
			"naval-unit",
			"air-move|air-move-marker",
		},
	},
	{Name: "defense", About: "air-defense", Words: []string{"air-defense|air-defence|ad"}},
	{Name: "power", About: "a power, as the report lists it", Shape: powerShape},
	{Name: "effect", About: "an effect", Words: []string{"index", "look", "disrupt", "defenders", "c4i"}},
	{
		Name:  "combat",
		About: "a kind of land combat",
		Words: []string{"raid", "assault", "air-land-battle|air-land|alb"},
	},
	{Name: "result-number", About: "a result's number, such as 2.4", Shape: regexp.MustCompile(`^[0-9]+\.[0-9]+$`)},
	{Name: "track", About: "a track", Words: []string{"index", "c4i", "air-defense|air-defence"}},
	{Name: "change", About: "a number with its sign, such as +3", Shape: regexp.MustCompile(`^[-+][0-9]{1,2}$`)},
	{Name: "answer", About: "yes or no", Words: []string{"yes", "no"}},
}
