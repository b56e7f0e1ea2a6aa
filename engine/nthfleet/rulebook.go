package nthfleet

import "github.com/sortie/sortie/engine/internal/rules"

// A rulebook is the part of the rules that is not in a game's own values, and that
// a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	// The air points that replace a unit of the base game (2.1).
	twoSidedPoints    int
	singleSidedPoints int

	// What is added to the combat dice.
	ewModifier  int // 2.10
	capModifier int // 2.11

	recordsTargets   bool // a score is stored with the target that it was made on
	takesWishes      bool
	shieldsAllCAP    bool // the modifier against CAP holds even if that has no fighter (2.11)
	rollsAEWOnce     bool // for a raid, though it is both a strike and a hunt (2.2)
	recordsCombats   bool // on the players' board, so that they can be challenged
	asksForResult    bool // on the players' board, after the last turn
	endsWhenDisarmed bool // on Sortie's map, once the side that is behind can score no more
	reads2d5         bool // ROLL 2d5 is the combat dice, and not two dice of five sides (1.2)
}

var latestRevision = rulebook{
	twoSidedPoints:    4,
	singleSidedPoints: 2,
	ewModifier:        1,
	capModifier:       2,
	recordsTargets:    true,
	takesWishes:       true,
	shieldsAllCAP:     true,
	rollsAEWOnce:      true,
	recordsCombats:    true,
	asksForResult:     true,
	endsWhenDisarmed:  true,
	reads2d5:          true,
}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
