package millennium

import (
	"regexp"

	"github.com/sortie/sortie/orders"
)

const (
	unitList = "([<n>] [<class>] <type>)..."
	factList = "[[on] (<terrain> | <detail>)...]"
	arrival  = "[named <unit>...] [at <hex>]"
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
		Pattern: "sead all <result>",
		Example: "SEAD all aborts",
		About:   "Spend as many of one kind as you can, and none of the other.",
	},
	{
		Pattern: "target ([<n>] <mission>)...",
		Example: "TARGET bombardment, air-superiority",
		About:   "With the option firer-picks-boxes: name the boxes that the enemy's losses come from.",
	},
	{
		Pattern: "lose " + lossList + " [at <hex>]",
		Example: "LOSE TAC, EW",
		About: "Name the units to be eliminated, first choice first. A number asks for exactly that many. " +
			"A hex says which interdiction a special weapon's kill lifts.",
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
		Pattern: "bombard <hex> <target> [<counter>] with " + unitList + " " + factList,
		Example: "BOMBARD 1508 bridge with 2 SSM on plain",
		About:   "Attack what is printed in a hex, or a facility counter that a land unit of yours has identified.",
	},
	{
		Pattern: "launch (<hex> | remote) [with [<n>] [<class>] <type>] " +
			"[[on] (<terrain> | [<fleet-count>] <detail>)...]",
		Example: "LAUNCH 1412 with 1 TAC on near-town empty",
		About:   "Deliver one special weapon. A remote hex is an empty one, far from any town.",
	},
	{
		Pattern: "move (<origin> | <unit>...) [to] <hex> [via <waypoint>...] [by <way>]",
		Example: "MOVE 1-Arm to 1210",
		About:   "Move land units or a fleet: those that you name, or all in a hex.",
	},
	{
		Pattern: "move <unit>... [from] <origin> [to] <hex> [via <waypoint>...] [by <way>]",
		Example: `MOVE "XV Corps" from 1513 to 1311 via 1412`,
		About:   "The same, with where they start. A name that has spaces, or no number, goes in double quotes.",
	},
	{
		Pattern: "attack <hex> <combat> [<attack-strength> <versus> <defense-strength>] [with <unit>...] " +
			"[([on] (<terrain> | <factor>) | pay [<n>] | if <odds> | or <versus> <new-defense> [after <hit>])...]",
		Example: "ATTACK 1310 assault 16 v 4 on town",
		About: "Attack by land. " +
			"On your own map give the strengths and facts, and after the word or, the defense if your strike hits. " +
			"On Sortie's, give only your choices, and after the word if, the least odds.",
	},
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
		Pattern: "resist at <hex> [with] (none | free | (support | fleet | pay [<n>])...)",
		Example: "RESIST at 1310 with pay",
		About:   "The same, only if the attack is on that hex. This is for a wish.",
	},
	{
		Pattern: "resist [with] (none | free)",
		Example: "RESIST free",
		About:   "Add no shift or, on Sortie's map, every shift that costs no points.",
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
		Pattern: "retreat [<unit>...] (toward | towards) (home | <hex>)",
		Example: "RETREAT 1-Arm toward 0303",
		About:   "Of the safest hexes, take the one nearest to that hex or, for home, to a city of yours.",
	},
	{
		Pattern: "advance [<unit>...] [[to] <hex>]",
		Example: "ADVANCE 1-Arm",
		About:   "Enter the hex that the enemy has left: those that you name, or the strongest.",
	},
	{
		Pattern: "advance none [[to] <hex>]",
		Example: "ADVANCE none",
		About:   "Stay where you are. In a wish, a hex says which combat you mean.",
	},
	{
		Pattern: "recover (none | [<n>] [at] <hex> [[on] <terrain>...] (zoc | no-zoc))",
		Example: "RECOVER 2 at 1310 on plain no-zoc",
		About:   "On your own map, roll for the disrupted units in a hex.",
	},
	{
		Pattern: "recover <unit>... [[at] <hex>] [[on] <terrain>...] (zoc | no-zoc)",
		Example: "RECOVER 15-Corps, 1-Arm on plain no-zoc",
		About:   "The same, for units by name. With no hex, each is where it was last recorded.",
	},
	{Pattern: "place <hex>...", Example: "PLACE 0304, 0305", About: "Place guerrillas."},
	{
		Pattern: "buy ([<n>] [<class>] (<type> | <item>))... [for <power>] " + arrival,
		Example: "BUY 1 TAC, 1 EW",
		About: "Buy reinforcements. " +
			"Name the power if a headquarters should raise your Air Defense and is not NATO's. " +
			"On your own map, give a land unit's hex and, if you like, its name.",
	},
	{
		Pattern: "replace ([<n>] [<class>] (<type> | <item>))... " + arrival,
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
		Pattern: "defend [with] all [land]",
		Example: "DEFEND with all",
		About:   "On Sortie's map, meet it with every unit that can.",
	},
	{
		Pattern: "choose <effect> [(<hex> | <unit>)...]",
		Example: "CHOOSE index",
		About:   "Pick the effect of your information warfare. To disrupt, name each unit, or its hex if it is hidden.",
	},
	{
		Pattern: "declare (eliminated | lost) <n> [<class>] [land]",
		Example: "DECLARE eliminated 2",
		About:   "On your own map, score land units that you eliminated or lost.",
	},
	{
		Pattern: "declare (eliminated | lost) [<class>] <unit>...",
		Example: "DECLARE lost 7-Inf",
		About:   "The same, by name, which also takes them off the record of the map.",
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
		Pattern: "challenge <result-number> [<combat>] [<attack-strength> <versus> <defense-strength>] " +
			"[[on] (<terrain> | <detail> | <factor>)...]",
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
		Pattern: "reject <result-number> [<text>]",
		Attempt: "reject <result-number> <words>",
		Example: `REJECT 2.4 "1310 is plain on my map"`,
		About:   "Turn a challenge down, or withdraw your own. The result stands, unless the referee corrects it.",
	},
	{
		Common: true,
		Pattern: "record (retreat | advance) (<unit>... [from <origin>] | [from] <origin>) " +
			"[to] <hex> [via <waypoint>...]",
		Attempt: "record (retreat | advance | guerrillas | <unit>) [<words>]",
		Example: "RECORD retreat 7-Inf to 1210",
		About:   "On your own map, at any time: say where units went after a combat.",
	},
	{
		Common:  true,
		Pattern: "record guerrillas [at] <hex>... [named <unit>...]",
		Example: "RECORD guerrillas at 1210, 1211",
		About:   "The same, for where you placed the guerrillas of a random event.",
	},
	{
		Common:  true,
		Pattern: "record <unit>... [at] <hex>",
		Example: `RECORD "XV Corps", 1-Arm at 1512`,
		About:   "The same, for where units stand: at the set-up, or to put the record right.",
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
