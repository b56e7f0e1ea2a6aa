package supremacy

import "github.com/sortie/sortie/engine/internal/rules"

// A rulebook is the part of the rules that is not in a game's own values, and that
// a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	highestTech     int
	mostTerritories int // keeps a report readable, whatever is declared
}

var latestRevision = rulebook{
	highestTech:     5,
	mostTerritories: 200,
}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
