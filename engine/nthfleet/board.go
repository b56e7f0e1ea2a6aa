package nthfleet

import "github.com/sortie/sortie/engine/report"

// A board stands for the base game, which the air rules are a variant of. Either
// Sortie keeps a map of zones in its place, or the players keep their own board.
// All that differs between the two is behind this interface.
type board interface {
	boardGuide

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
	// refuseDeclarations says why the orders that tell of the players' own board are not taken, or returns "".
	refuseDeclarations() string

	// search carries out an effective reconnaissance, with its die for submarine detection.
	search(c ctx, d duty, die int)
	// assignCAP settles which CAP meets which raid.
	assignCAP(ctx)
	// beginCombat tells of an air combat. It returns the line's number, if the combat can be challenged.
	beginCombat(c ctx, fight combat, opening report.Line) (ref string)
	// attack resolves a raid that has come through. The line tells of its arrival.
	attack(c ctx, raid raidArrives, arrival report.Line)
	// ending returns the task that ends the game after this turn, or nil if it goes on.
	ending(view) task
	// winner returns the side that has won, if any.
	winner(view) seat
	// result says who has won, and whether that rests on house rules.
	result(view) (text string, house bool)

	// strategicChoices and tacticalChoices are the board's part of the order forms.
	strategicChoices() []string
	tacticalChoices(view) []string
	// defenseWishes suggests answers to the question of which CAP meets which raid, if it is ever put.
	defenseWishes(view) []string
	// addToPage adds what a report shows of the board.
	addToPage(view, *report.Page)
	// score says how a side stands, as the start of a sentence, or returns "".
	score(v view, side seat) string
	// likelyZones returns the zones in which a bot looks for any of the sites.
	likelyZones(sites []place) []place
	// meanScore returns what a bot expects to gain by a raid that arrives.
	meanScore(view, raidArrives) float64
}

// A boardGuide is the board's part of the player aid, the inquiries and the previews.
type boardGuide interface {
	victory(view) []string
	// aid returns the rules that stand in for the base game, or that say what is left to it.
	aid(view) []report.Table
	// scoreTables answers SCORE.
	scoreTables(view) []report.Table
	// verdict says why a side has won or lost, or returns "".
	verdict(v view, side seat) string
	// reachFrom says where a type can fly from a base.
	reachFrom(v view, base place, t aircraftType) report.Table
	// promise says what a reconnaissance or a coordination would do, given its chance to be effective.
	promise(v view, d duty, effective float64) string
	// raidYield returns what a raid that arrives could come to: its hits, or just its value.
	raidYield(view, raidArrives) chances
	// describeYield puts the yields of a raid into words.
	describeYield(d duty, yields chances) string
	// describeRoll says how a raid's value becomes its result.
	describeRoll(v view, d duty) string
}

func (c *config) board() board {
	if c.Map.Width > 0 {
		return zoneMap{config: c}
	}
	return playersBoard{config: c}
}

const fighterModes = "Fighters on a raid escort it, unless you write bombing after them."
