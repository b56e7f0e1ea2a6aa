package millennium

import "github.com/sortie/sortie/engine/internal/rules"

// A rulebook is the part of the rules that is not in a game's own values, and that
// a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	// The ends of the Political Index, and the thirds of it that random events test.
	lowestIndex  int
	highestIndex int
	lowThird     int
	highThird    int

	highestC4I int

	// storesCauses says that each move of the index is stored with its cause.
	storesCauses bool

	// keepsRecord says that on the players' map Sortie keeps where each named unit was last said to be.
	keepsRecord bool

	// settlesChallenges says that a land attack can be challenged before its die, and that
	// a challenge which gets no answer lapses.
	settlesChallenges bool

	// asksNeedlessly puts a question even when everyone can see that it holds no new choice.
	asksNeedlessly bool

	// Each of these is an error of an earlier revision, and false in the latest.
	revision1Errors
}

var latestRevision = rulebook{
	lowestIndex:       1,
	highestIndex:      100,
	lowThird:          33,
	highThird:         67,
	highestC4I:        3,
	storesCauses:      true,
	keepsRecord:       true,
	settlesChallenges: true,
}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
