package nthfleet

import "github.com/sortie/sortie/engine/report"

// A board stands for the base game, which the air rules are a variant of. Either
// Sortie keeps a map of zones in its place, or the players keep their own board.
// All that differs between the two is behind this interface.
type board interface {
	// checkLayout adds the faults of the scenario's map and sites.
	checkLayout(checker)
	// tracksSites reports whether Sortie knows the zone of every base and submarine.
	tracksSites() bool

	// asksToPlot reports whether the seat is asked for its missions.
	asksToPlot(view) bool
	// raidTarget returns the target that a word of a STRIKE or a HUNT names.
	raidTarget(v view, m mission, word string) (target place, refusal string)
	// raidTargets lists what a STRIKE or a HUNT can name, and says whether it may also name anything else.
	raidTargets(v view, m mission) (listed []place, open bool)
	// refuseFlight says why a flight cannot reach its target, or returns "".
	refuseFlight(view, flight) string
	// refuseRequest says why a seat may not ask for this, or returns "".
	refuseRequest(view, requestKind) string
	// refuseDeclarations says why LOSE, REINFORCE and TRANSFER are not taken, or returns "".
	refuseDeclarations() string

	// search carries out an effective reconnaissance, with its die for submarine detection.
	search(c ctx, d duty, die int)
	// assignCAP settles which CAP meets which raid.
	assignCAP(ctx)
	// attack resolves a raid that has come through. The line tells of its arrival.
	attack(c ctx, raid raidArrives, arrival report.Line)
	// result says who has won, and whether that rests on house rules.
	result(view) (text string, house bool)

	// strategicChoices and tacticalChoices are the board's part of the order forms.
	strategicChoices() []string
	tacticalChoices(view) []string
	// addToPage adds what a report shows of the board.
	addToPage(view, *report.Page)
	// score says how a side stands, as the start of a sentence, or returns "".
	score(v view, side seat) string
	// likelyZones returns the zones in which a bot looks for any of the sites.
	likelyZones(sites []place) []place
}

func (c *config) board() board {
	if c.Map.Width > 0 {
		return zoneMap{config: c}
	}
	return playersBoard{config: c}
}

const fighterModes = "Fighters on a raid escort it, unless you write bombing after them."
