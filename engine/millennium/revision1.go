package millennium

// revision1 is the rules of the first release. Its games are still played and
// audited by them, so nothing here may change.
var revision1 = rulebook{
	lowestIndex:  1,
	highestIndex: 100,
	lowThird:     33,
	highThird:    67,
	highestC4I:   3,

	asksNeedlessly: true,

	revision1Errors: revision1Errors{
		weaponRemovesOneFleet:  true,
		disruptedCannotAttack:  true,
		c4iLimitsLandAttacks:   true,
		infowarDrawsVictims:    true,
		airfieldsAreNoBases:    true,
		dominanceShortensBases: true,
		overstackingRecurs:     true,
		retreatsOnlyAway:       true,
		anyoneFightsAirLand:    true,
		natoSideIsNotAssumed:   true,
		facilitiesAreNotKept:   true,
		zonesOutliveUnits:      true,
	},
}

// revision1Errors are the places where revision 1 departs from the rule text.
type revision1Errors struct {
	// A special weapon removed only the first of the enemy's fleets in its hex.
	weaponRemovesOneFleet bool
	// A disrupted unit was barred from attacking.
	disruptedCannotAttack bool
	// When C4I fell in an impulse, its land attacks were cancelled with those from the air.
	c4iLimitsLandAttacks bool
	// Information warfare disrupted a unit at random, even among those that were face up.
	infowarDrawsVictims bool
	// Only cities and ports gave supply and took reinforcements.
	airfieldsAreNoBases bool
	// Air dominance cut the supply radius of cities and ports, as well as that of logistics units.
	dominanceShortensBases bool
	// Every overstacked hex was disrupted after every impulse, and not only after the retreat into it.
	overstackingRecurs bool
	// A unit was eliminated if it could not get further from the combat with each hex.
	retreatsOnlyAway bool
	// On the players' map, an air-land battle needed no high-tech units.
	anyoneFightsAirLand bool
	// A side that is itself NATO repaired its Air Defense at the others' price, and its land units counted as NATO's
	// only if an order said so or it had no other power.
	natoSideIsNotAssumed bool
	// On the players' map a facility counter needed no identification, and could be destroyed again and again.
	facilitiesAreNotKept bool
	// An Interdiction Zone stayed when its unit was killed, and a missile that had interdicted returned to Ready.
	zonesOutliveUnits bool
}
