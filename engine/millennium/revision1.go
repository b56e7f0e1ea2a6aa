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
		weaponRemovesOneFleet: true,
	},
}

// revision1Errors are the places where revision 1 departs from the rule text.
type revision1Errors struct {
	// A special weapon removed only the first of the enemy's fleets in its hex.
	weaponRemovesOneFleet bool
}
