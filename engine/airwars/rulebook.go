package airwars

import "github.com/sortie/sortie/engine/internal/rules"

// A rulebook is the part of the rules that is not in a game's own values, and that
// a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	picksTogether    bool // both sides are asked for their card picks in one step
	waivesLikeLosses bool // the game does not stop for a loss among aircraft that are all alike
	losesLowOnFuel   bool // of two aircraft that are worth the same, the default loses the one with less fuel
}

var latestRevision = rulebook{
	picksTogether:    true,
	waivesLikeLosses: true,
	losesLowOnFuel:   true,
}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
