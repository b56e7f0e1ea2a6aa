package freeform

import (
	"math"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A rulebook is the part of the rules that a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	mostCardsInAll int // keeps the ledger and the reports small
}

var latestRevision = rulebook{mostCardsInAll: 2000}

// revision1 is the rules of the first release, by which its games are still played and audited.
var revision1 = rulebook{mostCardsInAll: math.MaxInt}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
