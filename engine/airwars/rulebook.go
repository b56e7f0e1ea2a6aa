package airwars

import "github.com/sortie/sortie/engine/internal/rules"

// A rulebook is the part of the rules that is not in a game's own values, and that
// a revision may change. Each game keeps the one that it began with.
type rulebook struct {
	picksTogether    bool // both sides are asked for their card picks in one step
	waivesLikeLosses bool // the game does not stop for a loss among aircraft that are all alike
	losesLowOnFuel   bool // of two aircraft that are worth the same, the default loses the one with less fuel

	fightsOverOwnBase bool // enemy aircraft over a base engage a flight that comes in to land (17.1)
	wrecksWithBase    bool // no aircraft takes off from a bombed base (20.3)
	attackerSetsOrder bool // of combats and bombings (18.1, 20.1)
	savesUselessCards bool // a readied card waits for a roll that it changes
	takesDiceFromAll  bool // dice that a card cannot take from one volley come off the next (18.1, 20.1)
	routesAroundAA    bool // a flight's own route does not stop over known guns, if another is as short
	endsWhenDecided   bool // the game does not go on once its result is sure
	refitsFreely      bool // a refit may be left unused, and a headquarters that comes back counts for the day's plans
	asksGroundedSide  bool // a side with no aircraft is asked in its hour if it may hold a card for it (11.2)
}

var latestRevision = rulebook{
	picksTogether:    true,
	waivesLikeLosses: true,
	losesLowOnFuel:   true,

	fightsOverOwnBase: true,
	wrecksWithBase:    true,
	attackerSetsOrder: true,
	savesUselessCards: true,
	takesDiceFromAll:  true,
	routesAroundAA:    true,
	endsWhenDecided:   true,
	refitsFreely:      true,
	asksGroundedSide:  true,
}

func rulebookOf(revision rules.Revision) rulebook {
	if revision == rules.FirstRevision {
		return revision1
	}
	return latestRevision
}
