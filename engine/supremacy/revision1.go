package supremacy

// revision1 is the rules of the first release. Its games are still played and
// audited by them, so nothing here may change.
var revision1 = rulebook{
	highestTech:     5,
	mostTerritories: 200,
}
