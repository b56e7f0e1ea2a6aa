package supremacy

import "github.com/sortie/sortie/engine/internal/rules"

// A rulebook is the part of the rules that is not in a game's own values, and that
// a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	highestTech     int
	mostTerritories int // keeps a report readable, whatever is declared

	// These bear on the players' own board.
	asksConsent         bool // for what takes another seat's pieces or decides the winner
	spoilsByDeclaration bool // to declare that one has taken a seat's last home is to conquer it
	recordsPurchases    bool // an order may state the price of what the base game sells
}

var latestRevision = rulebook{
	highestTech:     5,
	mostTerritories: 200,

	asksConsent:         true,
	spoilsByDeclaration: true,
	recordsPurchases:    true,
}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
