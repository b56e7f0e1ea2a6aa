package nthfleet

// revision1 is the rules of the first release. Its games are still played and
// audited by them, so nothing here may change.
var revision1 = rulebook{
	twoSidedPoints:    4,
	singleSidedPoints: 2,
	ewModifier:        1,
	capModifier:       2,
}
