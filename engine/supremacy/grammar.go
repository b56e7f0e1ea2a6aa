package supremacy

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

const (
	unitList   = "((<n> | all) <unit>)..."
	supplyList = "(<n> <supply>)..."
	bomberList = "(<n> [<unit>] [on] <installation>)..."
	contents   = "(<n> (<unit> | <installation>))..."
	journey    = "(from <origin> to <territory> | to <territory> from <origin>)"
	via        = "[via <waypoint>...]"
	saleTerms  = "for <sum> [million] [" + supplyList + "]"
)

var forms = []orders.Form{
	{
		Pattern: "attack <territory> [with " + unitList + "] from <origin> [<mode>] " +
			"[with " + unitList + " [<mode>]] [if clear] " + via,
		Example: "ATTACK amber from arden with 2 air, 3 armies",
		About: "Fight a battle, with the units that you name or with all. " +
			"With the words if clear, it is skipped while enemy air units are there.",
	},
	{
		Pattern: "bomb <territory> " +
			"(from <origin> [with] " + bomberList + " | with " + bomberList + " from <origin>) " + via,
		Example: "BOMB akra from ashport with 2 air on factory",
		About:   "Bomb from high altitude. Give the number of air units for each kind of target.",
	},
	{
		Pattern: "move (" + unitList + " | all) " + journey + " " + via,
		Example: "MOVE 2 air from arden to ashport",
		About:   "Fly, march or sail.",
	},
	{
		Pattern: "fly " + unitList + " " + journey + " " + via,
		Example: "FLY 2 air from arden to ashport",
		About:   "The same as MOVE, for air units only.",
	},
	{
		Pattern: "airlift " + unitList + " " + journey + " " + via,
		Example: "AIRLIFT 2 armies from arden to ashport",
		About:   "Carry armies or tanks on the air units that are with them.",
	},
	{
		Pattern: "ship " + unitList + " " + journey + " " + via,
		Example: "SHIP 1 air from ashport to bayport",
		About:   "Carry units across seas that your navies hold.",
	},
	{
		Pattern: "build ([<n>] <unit>)... (in | at) <territory>",
		Example: "BUILD 2 air in arden",
		About:   "Build units. Air units come in pairs.",
	},
	{
		Pattern: "build ([<n>] (<unit> | <installation>))... (in | at) <territory> " + saleTerms,
		Example: "BUILD 3 armies in kenya for $300M, 1 oil",
		About:   "On your own board, record what you build in the base game, and its whole price.",
	},
	{
		Pattern: "rebuild [<n>] <installation> (in | at) <territory>",
		Example: "REBUILD factory in arden",
		About:   "Replace what bombs have destroyed.",
	},
	{Pattern: "research [tech]", Example: "RESEARCH", About: "Buy the next tech level, if the scenario sells them."},
	{
		Pattern: "research [tech] " + saleTerms,
		Example: "RESEARCH for $500M",
		About:   "On your own board, record the next tech level and its price.",
	},
	{
		Pattern: "disband " + unitList + " (in | at) <territory>",
		Example: "DISBAND 1 air in arden",
		About:   "Remove units instead of paying their salaries.",
	},
	{Pattern: "buy " + supplyList, Example: "BUY 2 oil, 1 grain", About: "Buy supplies, if the scenario has a market."},
	{
		Pattern: "buy " + supplyList + " for <sum> [million]",
		Example: "BUY 2 oil for $400M",
		About:   "On your own board, record a purchase of supplies, and its whole price.",
	},
	{
		Pattern: "buy <n> <unit> " + journey + " " + via,
		Example: "BUY 1 air from akra to ashport",
		About:   "Buy a warlord's air units, and fly them home.",
	},
	{
		Pattern: "buy <n> <unit> from <power> " + saleTerms,
		Example: "BUY 1 air from bloc for $300M",
		About:   "Agree to a player's offer, on exactly its terms.",
	},
	{Pattern: "sell " + supplyList, Example: "SELL 2 grain", About: "Sell supplies, if the scenario has a market."},
	{
		Pattern: "sell " + supplyList + " for <sum> [million]",
		Example: "SELL 2 grain for $400M",
		About:   "On your own board, record a sale of supplies, and its whole price.",
	},
	{
		Pattern: "sell <n> <unit> " + journey + " [" + saleTerms + "] " + via,
		Example: "SELL 1 air from ashport to bayport for $300M",
		About: "Sell air units to the warlord there or, for a price, offer them to the player there. " +
			"You pay for the flight.",
	},
	{
		Pattern: "declare home <territory>...",
		Example: "DECLARE home kenya, sudan",
		About:   "On your own board, name all your home territories.",
	},
	{
		Pattern: "declare conquest [of] <power>",
		Example: "DECLARE conquest of south",
		About:   "On your own board, take the air units of a player whom you have put out.",
	},
	{
		Pattern: "declare (none | " + contents + ") (in | at) <territory> [for [the] <power>]",
		Example: "DECLARE 3 armies, 1 factory in kenya",
		About:   "On your own board, say how many of these a territory holds: for you, another seat, or warlord.",
	},
	{
		Pattern: "declare (<n> <supply> | <supply> <n> | (money | assets) <sum> [million] | <sum> money | tech <n>)...",
		Example: "DECLARE money 2500, 4 oil, tech 2",
		About:   "On your own board, say what you have now. Assets are all else that the base game counts at détente.",
	},
	{
		Pattern: "event <calamity> (in | at) <territory> [<n> [points] | paid | unpaid]",
		Example: "EVENT envirowar in kenya 13 points",
		About:   "On your own board, apply another expansion's attack or disaster to the air units there.",
	},
	{Pattern: "detente", Example: "DETENTE", About: "End the game after this turn, if every seat still in it says so."},
	{Pattern: "pass", Example: "PASS", About: "Do nothing this turn."},
	{
		Pattern: "target ([then] <unit>)... [(in | at) <territory>]",
		Example: "TARGET air, tank",
		About:   "Name your primary target and those to follow it, for one battle or for all.",
	},
	{
		Pattern: "defend [[in | at] <territory>]",
		Example: "DEFEND",
		About:   "Spend supplies on your defense, in one battle or in all.",
	},
	{
		Pattern: "resist [[in | at] <territory>]",
		Example: "RESIST",
		About:   "Keep your supplies and roll fewer dice, in one battle or in all.",
	},
	{
		Pattern: "accept [all | <result-number>...]",
		Example: "ACCEPT",
		About:   "On your own board, agree to another seat's claims, or to the challenges to yours.",
	},
	{
		Pattern: "challenge <result-number> [" + contents + "]",
		Example: "CHALLENGE 2.4 8 armies",
		About:   "Dispute that claim. If it says what a territory holds, you may give all the true numbers.",
	},
	{
		Pattern: "reject [all | <result-number>...] [<text>]",
		Example: `REJECT 2.4 "See the photo"`,
		About:   "Stand by your claim against a challenge, until the challenger gives way or the referee rules.",
	},
}

var inquiries = []orders.Form{
	{
		Pattern: "odds [attack] <territory> [with " + unitList + "] from <origin> [<mode>] " +
			"[with " + unitList + " [<mode>]] " + via + " [target <unit>...] [<n> times]",
		Attempt: "odds [attack | bomb] [<territory> [(from | with) [<words>]]]",
		Example: "ODDS amber from arden with 2 air, 3 armies target army 2 times",
		About:   "Get the dice and the chance of each result of an attack, yours or an enemy's, made once or more.",
	},
	{
		Pattern: "odds [bomb] <territory> from <origin> [with] " + bomberList + " " + via + " [<n> times]",
		Example: "ODDS akra from ashport with 2 air on factory",
		About:   "Get the chance of each result of a bombing.",
	},
	{
		Pattern: "reach [from] <origin>",
		Attempt: "reach",
		Example: "REACH arden",
		About:   "Get where the units in a territory can go, at what cost, and what they can attack.",
	},
	{Pattern: "supply", Example: "SUPPLY", About: "Get your income, salaries, and the battles that you can pay for."},
	{
		Pattern: "score [<power>]",
		Example: "SCORE",
		About:   "Get where each power's worth comes from, and yours or another's item by item.",
	},
}

// Territories are the scenario's or the players' own, so the grammar knows only their shape.
var placeShape = regexp.MustCompile(`^[a-z][a-z0-9-]{0,31}$`)

var terms = []orders.Term{
	{
		Name:  "unit",
		About: "a type of unit",
		Words: []string{
			"air|air-unit|aircraft|plane|jet", "army|armies|army-unit", "tank", "helicopter|heli|helo",
			"ifv|infantry-fighting-vehicle", "navy|navies|navy-unit|fleet", "laden|laden-air|laden-air-unit",
		},
	},
	{Name: "supply", About: "a supply", Words: []string{"grain", "oil", "minerals|mineral"}},
	{
		Name:  "installation",
		About: "a bombing target",
		Words: []string{"factory|factories", "silo", "spaceport|space-port"},
	},
	{
		Name:  "mode",
		About: "a kind of attack",
		Words: []string{"ground|ground-attack", "air-to-air|a2a|dogfight", "airborne|airborne-assault"},
	},
	{
		Name:  "calamity",
		About: "an event",
		Words: []string{
			"neutron|neutron-bomb|killer-satellite", "saboteur|sabotage", "envirowar", "biowar", "chemwar",
			"earthquake|quake", "disease|plague", "revolt|revolution",
		},
	},
	{Name: "territory", About: "a territory, with hyphens for spaces", Shape: placeShape},
	{Name: "origin", About: "the territory that the units are in", Shape: placeShape},
	{Name: "waypoint", About: "a territory on the way", Shape: placeShape},
	{Name: "power", About: "a seat", Shape: regexp.MustCompile(`^[a-z0-9-]{1,32}$`)},
	{Name: "result-number", About: "a claim's number, such as 2.4", Shape: regexp.MustCompile(`^[0-9]+\.[0-9]+$`)},
	{Name: "sum", About: "a sum in millions, such as 1200 or $1200M", Shape: regexp.MustCompile(`^\$?[0-9]{1,6}m?$`)},
}

var topics = []rules.Topic{
	{
		Name:  "turn",
		About: "All your orders for a turn.",
		Facts: []string{"turn", "money", "oil"},
		Verbs: []string{
			"attack", "bomb", "move", "fly", "airlift", "ship", "build", "rebuild", "research",
			"disband", "buy", "sell", "declare", "event", "detente", "pass",
		},
	},
	{
		Name:        "battle",
		About:       "Primary targets, and whether to spend supplies on a defense.",
		Minor:       true,
		Consequence: true,
		Verbs:       []string{"target", "defend", "resist"},
		Facts:       []string{"turn", "money", "oil", "sets", "defending"},
	},
	{
		Name:        "consent",
		About:       "On your own board, whether you accept what another seat claims against you.",
		Consequence: true,
		Verbs:       []string{"accept", "challenge", "reject"},
		Facts:       []string{"turn", "money", "oil", "decisive"},
	},
}

// grammar reads back the orders that wait, in normal form, for their stage.
var grammar = orders.MustCompile(forms, terms)

// listed adds up a list such as "2 oil, 1 grain". A missing number is 1.
func listed[K kind[K]](o orders.Order, term string) tally[K] {
	total := tally[K]{}
	for _, item := range o.Each(term) {
		total[K(item.Word(term))] += item.Int("n", 1)
	}
	return total
}

// millions reads the part of an order that has the shape of <sum>, or gives 0.
func millions(args orders.Args) int {
	n, _ := strconv.Atoi(strings.Trim(args.Word("sum"), "$m"))
	return n
}
