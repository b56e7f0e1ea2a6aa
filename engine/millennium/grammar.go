package millennium

import (
	"regexp"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

const (
	unitList = "([<n>] [<class>] <type>)..."
	factList = "[[on] (<terrain> | <detail>)...]"
	lossList = "([<n>] ([<class>] <type> [[from] <mission>] | [from] <mission>))..."
)

var (
	hexShape      = regexp.MustCompile(`^[0-9]{4}$`)
	strengthShape = regexp.MustCompile(`^[0-9]{1,3}$`)
)

var forms = []orders.Form{
	{
		Pattern: "allocate ((<n> | all) [<class>] <type> [to] <mission>)...",
		Example: "ALLOCATE 2 TAC air-superiority",
		About:   "Give ready units a mission for this turn.",
	},
	{
		Pattern: "sead (all | none | (<n> <result>)...)",
		Example: "SEAD 1 abort, 1 kill",
		About:   "Spend air superiority results on the enemy's Air Defense.",
	},
	{
		Pattern: "target ([<n>] <mission>)...",
		Example: "TARGET bombardment, air-superiority",
		About:   "With the option firer-picks-boxes: name the boxes that the enemy's losses come from.",
	},
	{
		Pattern: "lose " + lossList,
		Example: "LOSE TAC, EW",
		About:   "Name the units to be eliminated, first choice first. A number asks for exactly that many.",
	},
	{
		Pattern: "abort " + lossList,
		Example: "ABORT 1 TAC from bombardment",
		About:   "The same, for the units to be aborted.",
	},
	{
		Pattern: "interdict <hex>...",
		Example: "INTERDICT 1412, 1513",
		About:   "Place your interdiction units, one to a hex.",
	},
	{
		Pattern: "strike <hex> [fleet] with " + unitList + " " + factList,
		Example: "STRIKE 1412 with 1 TAC on rough no-hq",
		About:   "Attack the land units in a hex or, with the word fleet, a fleet.",
	},
	{
		Pattern: "bombard <hex> <target> with " + unitList + " " + factList,
		Example: "BOMBARD 1508 bridge with 2 SSM on plain",
		About:   "Attack what is printed in a hex, or one facility counter.",
	},
	{
		Pattern: "launch (<hex> | remote) [with [<n>] [<class>] <type>] " + factList,
		Example: "LAUNCH 1412 with 1 TAC on near-town empty",
		About:   "Deliver one special weapon. A remote hex is an empty one, far from any town.",
	},
	{
		Pattern: "move (<origin> | <unit>...) [to] <hex> [via <waypoint>...] [by <way>]",
		Example: "MOVE 1-Arm to 1210",
		About:   "Move land units or a fleet: those that you name, or all in a hex.",
	},
	{Pattern: "attack <hex> <combat> [<attack-strength> <versus> <defense-strength>] [with <unit>...] " +
		"[([on] (<terrain> | <factor>) | pay [<n>] | if <odds> | or <versus> <new-defense> [after <hit>])...]",
		Example: "ATTACK 1310 assault 16 v 4 on town",
		About: "Attack by land. On your own map give the strengths and facts, and after the word or, the defense if your strike hits. " +
			"On Sortie's, give only your choices, and after the word if, the least odds."},
	{
		Pattern: "reassess",
		Example: "REASSESS",
		About:   "Ask me again for this step: after this mail's attacks or, with none, after the enemy's reaction.",
	},
	{
		Pattern: "resist [with] (support | fleet | pay [<n>])...",
		Example: "RESIST with fleet, pay 2",
		About:   "Shift an enemy's land attack, a column for each.",
	},
	{
		Pattern: "pick <unit>...",
		Example: "PICK 2-Inf, 1-Arm",
		About:   "Name the land unit that a result falls on, first choice first.",
	},
	{
		Pattern: "retreat [<unit>...] [to] <hex>",
		Example: "RETREAT 1-Arm to 0405",
		About:   "Say where units end their retreat: those that you name, or all.",
	},
	{
		Pattern: "advance [<unit>...] [[to] <hex>]",
		Example: "ADVANCE 1-Arm",
		About:   "Enter the hex that the enemy has left: those that you name, or the strongest.",
	},
	{
		Pattern: "recover (none | [<n>] [at] <hex> [[on] <terrain>...] (zoc | no-zoc))",
		Example: "RECOVER 2 at 1310 on plain no-zoc",
		About:   "On your own map, roll for the disrupted units in a hex.",
	},
	{Pattern: "place <hex>...", Example: "PLACE 0304, 0305", About: "Place guerrillas."},
	{
		Pattern: "buy ([<n>] [<class>] (<type> | <item>))... [for <power>]",
		Example: "BUY 1 TAC, 1 EW",
		About: "Buy reinforcements. Name the power if a headquarters should raise your Air Defense and is not " +
			"NATO's.",
	},
	{
		Pattern: "replace ([<n>] [<class>] (<type> | <item>))...",
		Example: "REPLACE 1 TAC",
		About:   "Buy back eliminated units.",
	},
	{
		Pattern: "buy <unit> [[at] <hex>]",
		Example: "BUY 5-Inf at 0304",
		About:   "On Sortie's map, bring on a reinforcement.",
	},
	{
		Pattern: "replace <unit> [[at] <hex>]",
		Example: "REPLACE 1-Arm at 0304",
		About:   "On Sortie's map, bring back an eliminated unit.",
	},
	{Pattern: "repair [<n>] [<defense>]", Example: "REPAIR 1", About: "Buy back Air Defense levels that aborts took."},
	{
		Pattern: "upgrade [<n>] [<defense>]",
		Example: "UPGRADE 1",
		About:   "With NATO on your side, buy new Air Defense levels.",
	},
	{
		Pattern: "intervene <power>",
		Example: "INTERVENE nato",
		About:   "Bring in an ally, when your mission book allows it.",
	},
	{
		Pattern: "infowar [with] ([<n>] ([<class>] <type> | land))...",
		Example: "INFOWAR with 1 EW, 1 land",
		About:   "Attack with units from your C4I box, and any land units that can.",
	},
	{
		Pattern: "defend [with] <n> [land]",
		Example: "DEFEND with 1 land",
		About:   "Meet information warfare with that many land units.",
	},
	{
		Pattern: "choose <effect> [<hex>...]",
		Example: "CHOOSE index",
		About:   "Pick the effect of your information warfare.",
	},
	{
		Pattern: "declare (eliminated | lost) <n> [<class>] [land]",
		Example: "DECLARE eliminated 2",
		About:   "On your own map, score land units that you eliminated or lost.",
	},
	{
		Pattern: "declare occupying <n>",
		Example: "DECLARE occupying 2",
		About:   "Say how many of your units stand in enemy cities. They score each turn until you change it.",
	},
	{
		Pattern: "declare (gain | pay) <n> <text>",
		Example: `DECLARE pay 2 "column shift at 1310"`,
		About:   "Move the index for any other rule.",
	},
	{
		Common: true,
		Pattern: "challenge <result-number> [<attack-strength> <versus> <defense-strength>] [[on] (<terrain> | " +
			"<detail> | <factor>)...]",
		Attempt: "challenge <result-number> <words>",
		Example: "CHALLENGE 2.4 on mountain hq",
		About:   "On your own map, at any time: give all the true facts of that result.",
	},
	{
		Common:  true,
		Pattern: "accept <result-number>",
		Example: "ACCEPT 2.4",
		About:   "Agree to a challenge. The table is read again with the same die.",
	},
	{
		Common:  true,
		Pattern: "adjust [enemy] <track> <change> <text>",
		Attempt: "adjust [enemy] <track> [<words>]",
		Example: `ADJUST index -3 "scenario rule 4"`,
		About:   "On your own map, at any time: move a track for a rule that Sortie lacks.",
	},
	{Pattern: "ceasefire <answer>", Example: "CEASEFIRE no", About: "Comply with the UN's demand, or refuse."},
	{Pattern: "extend <answer>", Example: "EXTEND no", About: "After the last turn, ask for more."},
	{Pattern: "pass", Example: "PASS", About: "Do nothing this time."},
}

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
	{Name: "unit", About: "a unit's name, such as 1-Arm", Shape: unitShape},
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
			"plain|clear", "desert", "rough", "swamp", "forest", "jungle", "mountain", "glacier", "lake", "town", "city",
		},
	},
	{
		Name:  "detail",
		About: "a fact about the hex",
		Words: []string{
			"hq|headquarters", "no-hq|no-headquarters", "fort|fortified|fortification", "no-fort|no-fortification",
			"near-town|near-city", "no-town", "occupied", "empty|unoccupied", "fleet", "corrected", "if-effective",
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

var (
	purchaseVerbs = []string{"buy", "replace", "repair", "upgrade"}
	attackVerbs   = []string{"strike", "bombard", "launch", "attack", "reassess"}
	idleVerbs     = []string{"declare", "pass"}
)

var topics = []rules.Topic{
	topic("ceasefire", "The UN demands a ceasefire.", []string{"ceasefire"}),
	topic("allocation", "The turn's missions.", append([]string{"allocate"}, idleVerbs...), "ready", "grounded"),
	minor(topic("sead", "Your air superiority result.", []string{"sead"}, "aborts", "kills", "enemy-defense")),
	minor(topic("boxes", "Where the enemy's losses fall.", []string{"target"}, "aborts", "kills")),
	minor(topic("losses", "Which of your air units are hit.", []string{"lose", "abort"}, "aborts", "kills")),
	topic("aborted-weapon", "Where an aborted special weapon falls.", []string{"launch", "pass"}),
	topic("interdiction", "Where your interdiction goes.", []string{"interdict", "pass"}, "units"),
	topic("turn", "The start of your player turn.", slices.Concat(purchaseVerbs, []string{"intervene", "infowar", "move"}, attackVerbs, idleVerbs), "repairable"),
	minor(topic("infowar-defense", "The enemy wages information warfare.", []string{"defend", "pass"}, "units")),
	minor(topic("infowar-effect", "Your information warfare succeeds.", []string{"choose"}, "dominance")),
	topic("impulse", "Your second or third impulse.", slices.Concat([]string{"move"}, attackVerbs, idleVerbs), "impulse"),
	minor(topic("reaction", "Moves and strikes in the enemy's impulse.",
		append([]string{"move", "strike", "reassess"}, idleVerbs...), "impulse", "units")),
	minor(topic("combat", "Attacks that you did not order with your moves.",
		slices.Concat(attackVerbs, idleVerbs), "impulse", "units")),
	minor(topic("defense", "The enemy attacks by land.", []string{"resist", "pass"}, "attack", "defense", "column")),
	minor(topic("casualty", "Which land unit a result falls on.", []string{"pick"})),
	minor(topic("retreat", "Where your units retreat.", []string{"retreat"})),
	minor(topic("advance", "Whether you advance after combat.", []string{"advance", "pass"}, "attacking")),
	topic("recovery", "On your own map, which disrupted units roll.", append([]string{"recover"}, idleVerbs...)),
	minor(topic("guerrillas", "Where your guerrillas rise.", []string{"place", "pass"})),
	topic("reckoning", "Last declarations before victory is judged.", idleVerbs),
	topic("extension", "Whether to play on after the last turn.", []string{"extend"}),
}

func topic(name, about string, verbs []string, facts ...string) rules.Topic {
	return rules.Topic{Name: name, About: about, Verbs: verbs, Facts: append([]string{"turn", "index"}, facts...)}
}

func minor(t rules.Topic) rules.Topic {
	t.Minor = true
	return t
}

// sole returns the one order that a question takes, and refuses any more.
func sole(list []orders.Order) (orders.Order, []orders.Problem) {
	var problems []orders.Problem
	for _, o := range list[1:] {
		problems = append(problems, o.Refuse(
			"This question takes one order, and line %d is one. Keep the one that you mean.",
			list[0].Line))
	}
	return list[0], problems
}

func notAllowed(cause string) orders.Problem {
	return orders.Problem{Kind: orders.NotAllowed, Cause: cause}
}

var pass = []string{"pass"}
