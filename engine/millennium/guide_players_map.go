package millennium

import (
	"math"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is what the guide can say when the players keep the map.

var playersMapGuidance = boardGuidance{
	keeper:       "You both need the game's map and land units, as Sortie keeps only the air war and the tracks.",
	scoring:      "Sortie cannot see your map, so DECLARE land losses and the cities that you hold.",
	specialEvent: "A special event, if your mission book has one.",
}

func (playersMap) guidance() *boardGuidance { return &playersMapGuidance }

func (playersMap) mayHaveUnit(*config, func(*counter) bool) bool { return true }
func (playersMap) mayHaveTerrain(terrain) bool                   { return true }
func (playersMap) mayHaveSite(func(site) bool) bool              { return true }

func (playersMap) landRules(playerAid) report.Table {
	t := report.Table{Title: "On your own map"}
	t.Add("Moves", "Follow your rulebook for movement, stacking and supply. MOVE tells the other side, unchecked.")
	t.Add("The record", "RECORD retreats, advances and guerrillas. STATUS lists where each named unit last was. "+
		`Put a name that has spaces, or no number, in double quotes: MOVE "XV Corps" from 1512 to 1411.`)
	t.Add("Attacks", "Give the strengths and the facts, as in: ATTACK 1310 assault 16 v 4 on town. "+
		"Sortie rolls, and lists what to change on your map.")
	t.Add("Disputes", "CHALLENGE a result whose facts were wrong. "+
		"The other side may ACCEPT, and it is read again with the same die, or REJECT, and it stands.")
	return t
}

func (playersMap) reach(view, string) (answer []report.Table, refusal string) {
	return nil, "You keep this map, so Sortie does not know where your units are. RULES has the costs of terrain."
}

func (playersMap) supply(view, orders.Order) (answer []report.Table, refusal string) {
	return nil, "You keep this map, so trace supply on it by your rulebook. " +
		"To see what it does to an attack, ask as in: ODDS 16 v 4 on town partial-supply"
}

func (playersMap) supposeBattle(view, orders.Order, tableName) (_ prospect, refusal string) {
	return prospect{}, "You keep this map, so give both strengths, as in: ODDS 16 v 4 on town"
}

func (playersMap) foreseeBattle(v view, t battle) prospect         { return v.declaredProspect(t) }
func (playersMap) foreseeTarget(view, *airAttack) (mayHideHQ bool) { return false }

func (playersMap) mostInfowarDefenders(view) int { return math.MaxInt }

func (playersMap) foretellMoves(_ *preview, t movement) report.Table {
	moves := prose.Count(len(t.Moves), "move")
	return sentences("Moves", "Sortie cannot see your map, so it checks no path or cost, and passes on "+moves+".")
}
