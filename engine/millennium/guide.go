package millennium

import (
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

var guide = rules.Guide[state, view]{
	Victory: view.howToWin,
	Aid:     view.playerAid,
	Inquire: view.inquire,
	Preview: view.preview,
}

var inquiries = []orders.Form{
	{
		Pattern: "odds <hex> [fleet | <target> [<counter>]] with " + unitList + " " + factList,
		Example: "ODDS 1412 with 1 TAC",
		About:   "Get the chances of a strike or, with a target, a bombardment.",
	},
	{
		Pattern: "odds [<hex>] [<combat>] [<attack-strength> <versus> <defense-strength>] [with <unit>...] " +
			"[([on] (<terrain> | <factor>) | pay [<n>])...]",
		Example: "ODDS 16 v 4 on town",
		About: "Get the column and chances of a land attack. " +
			"On Sortie's map the hex is enough, and units that you name are supposed to move next to it.",
	},
	{Pattern: "reach <unit>", Example: "REACH 1-Arm", About: "On Sortie's map, see where a unit can go."},
	{
		Pattern: "supply (<hex> | <unit>)",
		Example: "SUPPLY 0605",
		About:   "On Sortie's map, see whether a unit there is in supply, and from where.",
	},
	{Pattern: "score", Example: "SCORE", About: "See why the Political Index stands where it does."},
}

func (v view) inquire(o orders.Order) (answer []report.Table, refusal string) {
	switch {
	case v.seat == "":
		return nil, "Only a side can ask that."
	case o.Verb == "odds":
		return v.odds(o)
	case o.Verb == "reach":
		return v.board().reach(v, o.Word("unit"))
	case o.Verb == "supply":
		return v.board().supply(v, o)
	}
	return v.score(), ""
}

// An adviser is the part of a [board] that the guide needs.
type adviser interface {
	guidance() *boardGuidance
	// These three report whether the game may have such a thing. The players' map may have anything.
	mayHaveUnit(*config, func(*counter) bool) bool
	mayHaveTerrain(terrain) bool
	mayHaveSite(func(site) bool) bool
	// landRules is the player aid's table of how units move and are supplied.
	landRules(playerAid) report.Table

	reach(v view, unit string) (answer []report.Table, refusal string)
	supply(view, orders.Order) (answer []report.Table, refusal string)
	// supposeBattle returns the land attack that ODDS asks about, when it gives no strengths.
	supposeBattle(view, orders.Order, tableName) (_ prospect, refusal string)
	// foreseeBattle adds to a land attack what the seat can know of its defense.
	foreseeBattle(view, battle) prospect
	// foreseeTarget completes an air attack with the facts that the seat can see.
	foreseeTarget(view, *airAttack) (mayHideHQ bool)
	// foretellMoves gives each move's path and cost, and moves the preview's units to match.
	foretellMoves(*preview, movement) report.Table
	// mostInfowarDefenders returns how many units could meet the seat's information warfare.
	mostInfowarDefenders(view) int
}

// boardGuidance is the words of the guide that differ by board.
type boardGuidance struct {
	keeper       string // who keeps the map
	scoring      string
	specialEvent string // one that the scenario does not describe
}
