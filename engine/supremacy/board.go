package supremacy

import "github.com/sortie/sortie/engine/report"

// A board stands for the base game of Supremacy. Either a scenario brings a map
// for Sortie to keep, or the players keep their own board and declare what happens
// on it. All that differs between the two is behind this interface.
type board interface {
	// places returns the territories in the order that reports list them.
	places(*world) []place
	// has reports whether an order may name the territory.
	has(place) bool
	// takesAnyName reports whether that is so of every name, as Sortie has no list of them.
	takesAnyName() bool
	// isSorties reports whether Sortie keeps the board, and so knows its borders and each seat's income.
	isSorties() bool
	neighbours(*world, place) []place
	// entered returns the territories that a trip enters, or nil if there is no way.
	entered(trip, passage) ([]place, *refusal)
	// offHomeCoast reports whether the sea borders a home territory that the seat holds.
	offHomeCoast(a actor, sea place) bool
	// yield returns what the territory itself produces in a turn.
	yield(place) stock

	// checkTarget adds the board's own objections to an attack. It is vacant if nobody holds its target.
	checkTarget(a actor, at attack, vacant bool) *refusal
	// checkDeclaration and checkEvent say whether the seats may DECLARE, and declare an EVENT.
	checkDeclaration() *refusal
	checkEvent() *refusal
	// adviceIfShort and adviceIfNotHeld say what to do about an order that the seat
	// cannot pay for, or that names a territory which it does not hold.
	adviceIfShort(*config) string
	adviceIfNotHeld(actor) string

	// instructions returns what the players must change on their own board.
	instructions(w *world, changed []place) []territoryHolds
	// treasuryChoices start the order form. They say what is left after Stage 1.
	treasuryChoices(c *config, left stock) []string
	// lists reports whether a report names the territory, if nobody holds it.
	lists(territory) bool
	addToPage(view, *report.Page)

	// introduction tells a new player what the map is, and otherWorth what counts at détente
	// besides money, land and supplies.
	introduction(view) string
	otherWorth(*config) string
	// incomeAid and aid are the board's parts of the player aid.
	incomeAid() string
	aid(*config) report.Table
	// caveat says what may upset any odds, and adviceIfUnknown what to do about an inquiry whose territory
	// no player holds.
	caveat() string
	adviceIfUnknown() string
	// addReach says where the units in a territory can go.
	addReach(t *report.Table, a actor, from place)

	// offerDeclarations adds to a menu what the seat may declare, and the purchases that it may record.
	offerDeclarations(*menu)
	// prepareBot lets a bot add orders before those for the turn's play.
	prepareBot(*bot)
}
