package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A playersBoard is the base game on the players' own table. Sortie learns of its
// territories as they are declared, and takes its borders on trust.
type playersBoard struct{}

func (playersBoard) places(w *world) []place { return rules.Keys(w.Territories) }

func (playersBoard) has(place) bool { return true }

func (playersBoard) neighbours(w *world, p place) []place {
	return slices.DeleteFunc(w.places(), func(other place) bool { return other == p })
}

func (playersBoard) entered(t trip, _ passage) ([]place, *refusal) { return t.waypointsAndEnd(), nil }

func (playersBoard) offHomeCoast(actor, place) bool { return true }

func (playersBoard) yield(place) stock { return nil }

func (playersBoard) checkTarget(a actor, at attack, vacant bool) *refusal {
	if !vacant {
		return nil
	}
	advice := suggest(at.to.word(), a.places(), "MOVE there, or DECLARE its defenders for their owner.")
	return refuse("Nobody holds %s.", at.to).advise("%s", advice)
}

func (playersBoard) checkDeclaration() *refusal { return nil }

func (playersBoard) checkEvent() *refusal { return nil }

func (playersBoard) adviceIfShort(*config) string { return "Order less, or DECLARE what you have." }

func (playersBoard) adviceIfNotHeld(actor) string {
	return "If you do on your board, DECLARE what is there."
}

// territoryHolds is an instruction for the players' own board: what a territory now holds.
type territoryHolds struct {
	At        place     `json:"at"`
	Territory territory `json:"territory"`
}

func (playersBoard) instructions(w *world, changed []place) []territoryHolds {
	var instructions []territoryHolds
	for _, p := range changed {
		instructions = append(instructions, territoryHolds{At: p, Territory: w.Territories[p]})
	}
	return instructions
}

func (playersBoard) treasuryChoices(c *config, left stock) []string {
	lines := []string{
		"DECLARE what your board has changed: it counts before all else. " +
			fmt.Sprintf("Unless you do, you will have %s after salaries.", left),
		"EVENT applies another expansion's attack or disaster.",
	}
	if c.takesStatedPrices() {
		lines = append(lines, "To record a purchase in the base game, end BUILD, BUY, SELL or RESEARCH "+
			"with its price, as in: for $300M")
	}
	return lines
}

// lists leaves out an empty territory, as that is a name which the players no longer use.
func (playersBoard) lists(t territory) bool {
	return t.Sea || t.Home != nobody || t.Installations.size() > 0
}

func (playersBoard) addToPage(view, *report.Page) {}

// prepareBot has the bot make up a base game to declare, as it has none.
func (playersBoard) prepareBot(b *bot) {
	const turnsToPlay = 4
	if b.Turn == 1 {
		home := fmt.Sprint("homeland-", b.colour(b.seat))
		b.try(nil, "declare home %s", home)
		b.try(nil, "declare %d armies, 1 factory in %s", 6+b.random.IntN(3), home)
		b.try(nil, "declare 3 armies, 1 air in borderland-%d for warlord", b.colour(b.seat))
	}
	b.try(nil, "declare money %d, 3 grain, 4 oil, 3 minerals", b.Powers[b.seat].Stock[money]+400+10*b.random.IntN(20))
	if b.Turn >= turnsToPlay {
		b.try(nil, "detente")
	}
}

func (playersBoard) takesAnyName() bool { return true }

func (playersBoard) isSorties() bool { return false }
