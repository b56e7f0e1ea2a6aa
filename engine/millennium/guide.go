package millennium

import (
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

var guide = rules.Guide[state, view]{
	Victory: view.howToWin,
	Aid:     view.playerAid,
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
}

// boardGuidance is the words of the guide that differ by board.
type boardGuidance struct {
	keeper       string // who keeps the map
	scoring      string
	specialEvent string // one that the scenario does not describe
}

// faces are those of a die.
var faces = []int{1, 2, 3, 4, 5, 6}
