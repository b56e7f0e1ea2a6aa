package nthfleet

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

const (
	flightList = "[from <origin>] [with] ((<n> | all) <aircraft> [<mode>] [from <base>])..."
	victimList = "([<n> | all] <aircraft> [from <base>] [on <mission>] [(at | in | over) <target>])..."
	enemyList  = "(<n> <enemy> [<mode>])..."
	pointList  = "(<n> [<track>] <aircraft>)..."
)

var forms = []orders.Form{
	{
		Pattern: "intercept [in | over] <area> " + flightList,
		Example: "INTERCEPT svalbard with 4 F-14",
		About:   "Send fighters, and any EW aircraft, to fight whatever the enemy flies in a zone.",
	},
	{
		Pattern: "recon [in | over] <area> " + flightList,
		Example: "RECON barents with 2 P-3",
		About:   "Search a zone for carriers and submarines.",
	},
	{
		Pattern: "coordinate [in | over] <area> " + flightList,
		Example: "COORDINATE kola with 2 E-3",
		About:   "Fly Tactical Coordination, to help your strikes in a zone.",
	},
	{
		Pattern: "strike [at | on] <target> " + flightList,
		Example: "STRIKE olenya with 4 A-6, 4 F-18 bombing, 2 F-14",
		About:   "Attack a surface target. Fighters escort, unless you add the word bombing.",
	},
	{
		Pattern: "hunt [for] <target> " + flightList,
		Example: "HUNT oscar with 2 P-3",
		About:   "Attack a submarine.",
	},
	{
		Pattern: "cap ([over | at] <origin> with | [from <origin>] [with]) ((<n> | all) <aircraft> [(from | over | " +
			"at) <base>])...",
		Example: "CAP nimitz with 4 F-14, 2 E-2",
		About:   "Put fighters, AEW and EW aircraft on CAP over their base, for the rest of the turn.",
	},
	{Pattern: "pass", Example: "PASS", About: "Send nothing up in this step."},
	{
		Pattern: "kill " + victimList,
		Example: "KILL 1 TU-16, SU-24",
		About: "Name the enemy air points to shoot down, first choice first. " +
			"A number is the most to take in each combat.",
	},
	{
		Pattern: "abort " + victimList,
		Example: "ABORT TU-22M",
		About:   "The same, for the enemy air points to turn back.",
	},
	{
		Pattern: "defend <target> (from | with) <base>...",
		Example: "DEFEND 1412 from nimitz",
		About:   "On your own board: name the bases whose CAP meets a raid.",
	},
	{
		Pattern: "activate [again]",
		Example: "ACTIVATE again",
		About:   "On your own board: ask for one more activation in this turn.",
	},
	{
		Pattern: "finish [<winner> wins]",
		Example: "FINISH nato wins",
		About:   "On your own board: end the game, if both seats say so at once and name the same winner, or none.",
	},
	{
		Pattern: "sail <ship> [from <start>] to <goal> [via <waypoint>...]",
		Example: "SAIL nimitz from 1210 to 1412 via 1311",
		About:   "On your own board: record the move of a ship or a group. It is sealed with your plot.",
	},
	{
		Common:  true,
		Pattern: "declare <ship> (<condition> [<text>] | <text>)",
		Attempt: "declare <ship> <condition> [<words>]",
		Example: `DECLARE nimitz damaged "by the strike at 1412"`,
		About:   "On your own board: record what has become of a ship or a base of yours.",
	},
	{
		Common:  true,
		Pattern: "challenge <result-number> [<text>]",
		Attempt: "challenge <result-number> <words>",
		Example: `CHALLENGE 2.4 "that CAP is out of range"`,
		About:   "On your own board: ask for the air combat that begins at that line to be struck out.",
	},
	{
		Common:  true,
		Pattern: "accept <result-number>",
		Attempt: "accept <result-number> <words>",
		Example: "ACCEPT 2.4",
		About:   "Agree to a challenge. Both sides get back what was shot down.",
	},
	{
		Common:  true,
		Pattern: "reject <result-number> [<text>]",
		Attempt: "reject <result-number> <words>",
		Example: `REJECT 2.4 "it is four hexes"`,
		About:   "Turn a challenge down, or withdraw your own. The combat stands, unless the referee strikes it out.",
	},
	{
		Common:  true,
		Pattern: "lose " + pointList + " (at | from) <base>",
		Attempt: "lose <n> <words>",
		Example: "LOSE 1 A-6 at nimitz",
		About:   "On your own board: remove air points that the base game has destroyed, used ones first.",
	},
	{
		Common:  true,
		Pattern: "reinforce <base> with " + pointList,
		Attempt: "reinforce <base> [with] <n> <words>",
		Example: "REINFORCE keflavik with 4 F-16",
		About:   "On your own board: add air points, to the unused track unless you say used.",
	},
	{
		Common:  true,
		Pattern: "transfer " + pointList + " from <origin> to <base>",
		Attempt: "transfer <n> <words>",
		Example: "TRANSFER 2 F-14 from nimitz to keflavik",
		About:   "On your own board: fly air points to another base, where they are used.",
	},
}

var inquiries = []orders.Form{
	{
		Pattern: "odds [<mission>] [at | on | in | over | for] <target> " +
			"[" + flightList + "] [against " + enemyList + "]",
		Attempt: "odds [[<mission>] <target> (with | against) <n> <words>]",
		Example: "ODDS olenya with 8 A-6, 4 F-14 against 4 MIG-31",
		About: "The chances of one mission against a target, in a zone or over a base of yours. " +
			"With no aircraft named, it takes all that could fly.",
	},
	{
		Pattern: "reach [<n>] <aircraft> [from <base>]",
		Attempt: "reach",
		Example: "REACH F-18",
		About:   "What a type of either side can fly, and how far. The name of a base stands for all its types.",
	},
	{Pattern: "score", Example: "SCORE", About: "Each side's points, raid by raid, and its losses."},
}

// Names come from the scenario, so the grammar knows only their shape.
var (
	nameShape     = regexp.MustCompile(`^[a-z0-9][a-z0-9/-]{0,23}$`)
	aircraftShape = regexp.MustCompile(`^[a-z][a-z0-9/-]{0,23}$`)
)

var lineShape = regexp.MustCompile(`^[0-9]{1,3}\.[0-9]{1,5}$`)

// keywords stand next to names in an order, so they cannot be names.
var keywords = []string{"all", "and", "at", "for", "from", "in", "on", "over", "to", "with"}

var terms = []orders.Term{
	{Name: "aircraft", About: "a type of aircraft, such as F-14", Shape: aircraftShape},
	{Name: "enemy", About: "a type of the enemy's aircraft", Shape: aircraftShape},
	{Name: "area", About: "a zone of the strategic display", Shape: nameShape},
	{Name: "base", About: "an airfield or a carrier", Shape: nameShape},
	{Name: "origin", About: "the base that the whole order flies from", Shape: nameShape},
	{Name: "target", About: "a base, a submarine or, on your own board, any hex or name", Shape: nameShape},
	{Name: "ship", About: "a ship, a group of ships or a base", Shape: nameShape},
	{Name: "start", About: "the hex where a move begins", Shape: nameShape},
	{Name: "goal", About: "the hex where a move ends", Shape: nameShape},
	{Name: "waypoint", About: "a hex on the way", Shape: nameShape},
	{Name: "condition", About: "a ship's condition", Words: []string{"damaged", "sunk|destroyed", "intact|repaired"}},
	{Name: "winner", About: "a side", Shape: nameShape},
	{Name: "result-number", About: "a line's number, such as 2.4", Shape: lineShape},
	{
		Name:  "mode",
		About: "a fighter's mode",
		Words: []string{"bombing|bomb|bomber|as-bomber", "escort|escorting|fighter|as-escort|as-fighter"},
	},
	{
		Name:  "mission",
		About: "a mission",
		Words: []string{"intercept|int", "recon|rcn", "coordinate|coordination", "strike", "hunt|asw", "cap"},
	},
	{Name: "track", About: "a track", Words: []string{"unused", "used"}},
}

var topics = []rules.Topic{
	{
		Name:  "strategic",
		About: "Missions for the strategic air phase.",
		Verbs: []string{"intercept", "recon", "coordinate", "pass"},
		Facts: []string{"turn"},
	},
	{
		Name:  "tactical",
		About: "Strikes and CAP for an activation.",
		Verbs: []string{"strike", "hunt", "cap", "pass", "activate", "finish", "sail"},
		Facts: []string{"turn", "activation", "found"},
	},
	{
		Name:  "defense",
		About: "On your own board: which CAP meets which raid.",
		Verbs: []string{"defend", "pass"},
		Facts: []string{"turn", "raids"},
		Minor: true,

		Consequence: true,
	},
	{
		Name:  "kills",
		About: "Which enemy aircraft you shoot down and abort.",
		Verbs: []string{"kill", "abort"},
		Facts: []string{"turn", "damage"},
		Minor: true,

		Consequence: true,
	},
	{Name: "result", About: "On your own board: who has won, after the last turn.", Verbs: []string{"finish"}},
}

// lookUp finds the name that a player means. Hyphens, a plural and the letters of
// a mark do not matter, so "f15s" finds the F-15C if there is no other F-15.
func lookUp[K ~string](word, what string, names []K) (name K, refusal string) {
	spellings := []string{bare(word), strings.TrimSuffix(bare(word), "s")}
	var near []K
	for _, spelling := range spellings {
		for _, name := range names {
			mark, begins := strings.CutPrefix(bare(name), spelling)
			switch {
			case begins && mark == "":
				return name, ""
			case begins && len(mark) == 1 && mark[0] >= 'a' && len(spelling) > 1:
				near = append(near, name)
			}
		}
	}
	if len(near) > 0 && near[0] == near[len(near)-1] {
		return near[0], ""
	}
	if len(names) == 0 {
		return "", fmt.Sprintf("%q is not %s, and there is none to choose. Remove the order.", word, what)
	}
	return "", fmt.Sprintf("%q is not %s. Choose from: %s.", word, what, prose.Join(names))
}

// bare returns a name without its capitals, hyphens and strokes.
func bare[K ~string](name K) string { return joiners.Replace(inOrders(name)) }

var joiners = strings.NewReplacer("-", "", "/", "", " ", "")
