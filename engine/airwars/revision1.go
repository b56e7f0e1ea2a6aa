package airwars

// revision1 is the rules of the first release. Its games are still played and
// audited by them, so nothing here may change.
var revision1 = rulebook{
	picksTogether:    false,
	waivesLikeLosses: false,
	losesLowOnFuel:   false,

	fightsOverOwnBase: false,
	wrecksWithBase:    false,
	attackerSetsOrder: false,
	savesUselessCards: false,
	takesDiceFromAll:  false,
	routesAroundAA:    false,
	endsWhenDecided:   false,
	refitsFreely:      false,
	asksGroundedSide:  false,
}
