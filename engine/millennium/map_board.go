package millennium

import (
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A board is where the land war is played. Either Sortie keeps the map, or the players
// keep their own and declare what is on it. All that differs between the two is behind
// this interface: the tables and the dice are the same for both.
type board interface {
	orderChecker
	resolver
	bookkeeper
	describer
	adviser
	chooser
	botStrategy
}

func (o openState) board() board {
	if o.config.hexMap != nil {
		return sortieMap{hexMap: o.config.hexMap}
	}
	return playersMap{}
}

// sortieMap is the board of a scenario that brings a map. Sortie finds every fact on it,
// and applies every result to it.
type sortieMap struct {
	*hexMap
}

// playersMap is the board that the players keep. Sortie takes its facts from their
// orders, and tells them what to change on it.
type playersMap struct{}

// An orderChecker checks the parts of orders that depend on the map. A refusal says why
// an order is not allowed, and is "" if it is.
type orderChecker interface {
	refuseHex(hex) string
	// refuseDeclaration is for DECLARE, and refuseCorrection for the orders that need no question.
	refuseDeclaration() string
	refuseCorrection() string
	// refuseUncounted is for an order that leaves it to Sortie to find the units that can act.
	refuseUncounted() string

	// planMoves checks MOVE orders, and moves the view's units to match.
	planMoves(*view, step, []orders.Order) ([]moveOrder, []orders.Problem)
	// readTarget completes an air attack with the facts of the hex that it is aimed at.
	readTarget(view, orders.Order, *airAttack) (refusal string)
	// readBattle completes a land attack with its strengths and facts.
	readBattle(view, orders.Order, battle) (_ battle, refusal string)
	// fleetFree reports whether a side may have a fleet that can shift a combat in the hex.
	fleetFree(f field, who seat, h hex) bool
	// mayHoldNATO reports whether a NATO unit may be among the seat's defenders of the hex.
	mayHoldNATO(view, hex) bool
	// defenderPayment returns the points that a RESIST order pays for a column.
	defenderPayment(view, orders.Order, hex) int

	// buyUnit adds a land unit that is bought by its name.
	buyUnit(*draftPurchase, orders.Order) (refusal string)
	// placePurchase adds the hex and the names that an order gives to what it has just bought by kind.
	placePurchase(*draftPurchase, orders.Order) (refusal string)
	// refuseUnnamedUnit is for a land unit that is bought by its kind.
	refuseUnnamedUnit() string

	// pickInfowarUnits returns n land units to wage information warfare, passing over the used ones.
	pickInfowarUnits(v view, used, n int) (units []unitID, refusal string)
	// readVictims adds the units that an order names for information warfare to disrupt, and checks its hexes.
	readVictims(view, orders.Order, *infowarEffect) (refusal string)
}

// A resolver finds the facts for the tables, and applies their results.
type resolver interface {
	// movementStep carries out the phasing side's Movement Step.
	movementStep(ctx, movement)
	// move carries out one side's moves, in that step or in reaction.
	move(ctx, movement)
	// mayActByLand reports whether a side's land units may have something to do in a step.
	mayActByLand(field, offerStep) bool
	// mayMeetInfowar reports whether the seat may have a land unit that can defend against information warfare.
	mayMeetInfowar(view) bool
	// mayShift reports whether anything that the defender could add may change a battle's column.
	mayShift(view, askResistance) bool

	// judgeAir and judgeLand say why an attack should now be skipped, or wait for new orders.
	judgeAir(*state, airAttack) (skip, pause string)
	judgeLand(*state, battle) (_ battle, skip, pause string)
	// withTerrain adds to what is known of a hex whatever the map itself shows.
	withTerrain(hex, ground) ground
	// observe completes an air attack's facts as it arrives, and returns a sentence about them.
	observe(ctx, *airAttack) string
	// joinBattle does the same for a land attack, and pays for an intensive assault.
	joinBattle(ctx, *battle, *narration)

	// harm applies a result to land units. Where it falls on one of them, picker chooses which.
	harm(c ctx, victims combatants, h harm, picker seat, l *narration)
	retreatAndAdvance(ctx, retreat, advance, *narration)
	// scoreDestruction scores what is printed in a hex, which has just been destroyed.
	scoreDestruction(ctx, hex, *narration)
	disruptByInfowar(ctx, infowarEffect, *narration)
	recoverUnits(ctx, seat)
	raiseGuerrillas(c ctx, who seat, die int, l *narration)
	askLastDeclarations(ctx)
}

// A bookkeeper makes up for a map that Sortie cannot see. On Sortie's own it does nothing.
type bookkeeper interface {
	// instruct tells the players what to change on their map.
	instruct(*state, *narration, instruction)
	// noteResult records that a result may have made the phasing side's declared strengths wrong.
	noteResult(ctx, hex, result)
	// noteDisruption records whether a side may have disrupted units, and so be asked about recovery.
	noteDisruption(c ctx, who seat, disrupted bool)
	// announceBattle tells of a land attack that has yet to be rolled, and keeps it open to challenge.
	announceBattle(ctx, battle, *narration)
	// keepResult keeps a result open to challenge, under its number.
	keepResult(c ctx, ref string, r declaredResult)
}

// A describer adds the map's part to order forms and reports.
type describer interface {
	hints() *boardHints
	describeMoves(view, step, *rules.Form)
	// exampleTarget returns what the example of an air attack is aimed at, or "" if there is no target.
	exampleTarget(v view, mission place) string
	exampleAttack(view) string
	// describeResistance offers a defender the column that points buy, and sets the default.
	// The free shifts are those that cost nothing and would help.
	describeResistance(v view, h hex, freeShifts []string, f *rules.Form)
	describeInfowarDefense(view, *rules.Form)
	describeAbortedWeapon(view, *rules.Form)
	// landOffers says which land units the seat could buy.
	landOffers(view) []string
	addToPage(view, *report.Page)
	// names lists the places and land units that loosely worded orders can name.
	names(view) loose.Names
}

// boardHints are the words of the forms that differ by board and never change in play.
type boardHints struct {
	exampleFacts map[place]string // what the example of each mission declares
	airFacts     []string         // what to declare with an air attack
	attack       string
	declare      []string
	victory      string // added to the last line of the game
	wishes       landWishes
}

// A botStrategy makes the choices of a bot that depend on the map.
type botStrategy interface {
	// botMission returns the box for one ready unit, or ready to leave it out.
	botMission(view, kind, *rand.Rand) place
	// botInterdiction returns a hex to interdict, if there is one worth it.
	botInterdiction(view, *rand.Rand) (hex, bool)
	botPurchases(*view, *rand.Rand) []string
	// botStep returns the orders for a step, with moves if it may make them.
	botStep(v view, s step, moving bool, r *rand.Rand) []string
}
