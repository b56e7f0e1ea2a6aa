package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

const (
	highestRoll = 10

	effectDie = 4  // for supporting aircraft and strategic missions (2.2, 2.3)
	choiceDie = 10 // for submarine detection and random choices (1.2)
)

// A span is the rows of a table, from one modified roll to another.
type span struct{ lowest, highest int }

// nearest returns the row on which a modified roll is read.
func (s span) nearest(roll int) int { return min(max(roll, s.lowest), s.highest) }

// naturalRolls are those that the dice can give by themselves.
var naturalRolls = span{lowest: 0, highest: highestRoll}

// A modifier is added to the combat dice.
type modifier struct {
	cause string
	by    int
}

func (m modifier) String() string { return fmt.Sprintf("%s %+d", m.cause, m.by) }

func modified(roll int, modifiers []modifier) int {
	for _, m := range modifiers {
		roll += m.by
	}
	return roll
}

// combatRoll reads two six-sided dice as the combat dice (1.2).
func combatRoll(first, second int) int { return first + second - 2 }

// diceMeant reads a player's 2d5 as the variant does: it is the name of the combat dice (1.2).
func (r rulebook) diceMeant(written rules.Dice) rules.Dice {
	if !r.reads2d5 || written.Count != 2 || written.Sides != 5 {
		return written
	}
	return rules.Dice{Count: 2, Sides: 6, Plus: written.Plus - 2}
}

// roll2d5 rolls the combat dice, 2d6-2 (1.2). It returns the row that the modified
// roll comes to, and the working: "roll 9, CAP +2 = 11, read as 10".
func roll2d5(c ctx, side seat, purpose string, modifiers []modifier, rows span) (row int, working string) {
	natural := combatRoll(c.Roll(side, 6, purpose), c.Roll(side, 6, purpose))
	roll := modified(natural, modifiers)
	working = fmt.Sprint("roll ", natural)
	if len(modifiers) > 0 {
		working += fmt.Sprintf(", %s = %d", prose.Join(modifiers), roll)
	}
	row = rows.nearest(roll)
	if row != roll {
		working += fmt.Sprint(", read as ", row)
	}
	return row, working
}

// effective tests supporting aircraft or a strategic mission on a d4 (2.2, 2.3),
// and tells the result. Four air points cannot fail, so they do not roll.
func effective(c ctx, side seat, what string, points int) bool {
	if points == 0 {
		return false
	}
	who := fmt.Sprint(c.State().name(side), " ", what)
	if points >= effectDie {
		c.Announce(prose.Line("%s, %d air points: effective.", who, points))
		return true
	}
	die := c.Roll(side, effectDie, who)
	result := "effective"
	if !takesEffect(die, points) {
		result = "ineffective"
	}
	c.Announce(prose.Line("%s, %s, d4 of %d: %s.", who, prose.Count(points, "air point"), die, result))
	return takesEffect(die, points)
}

func takesEffect(die, points int) bool { return die <= points }

// chooseInSecret makes a random choice on a hidden d10 (1.2).
func chooseInSecret(c ctx, choices []place) place { return chosenBy(c.Draw(choiceDie), choices) }

// chosenBy shares out the faces of a d10 in order.
func chosenBy(die int, choices []place) place { return choices[(die-1)*len(choices)/choiceDie] }
