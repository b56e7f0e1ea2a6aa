package nthfleet

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

const highestRoll = 10

// A span is the rows of a table, from one modified roll to another.
type span struct{ lowest, highest int }

// naturalRolls are those that the dice can give by themselves.
var naturalRolls = span{lowest: 0, highest: highestRoll}

// A modifier is added to the combat dice.
type modifier struct {
	cause string
	by    int
}

// roll2d5 rolls the combat dice, 2d6-2 (1.2). It returns the row that the modified
// roll comes to, and the working: "roll 9, CAP +2 = 11, read as 10".
func roll2d5(c ctx, side seat, purpose string, modifiers []modifier, rows span) (row int, working string) {
	roll := c.Roll(side, 6, purpose) + c.Roll(side, 6, purpose) - 2
	parts := []string{fmt.Sprint("roll ", roll)}
	for _, m := range modifiers {
		roll += m.by
		parts = append(parts, fmt.Sprintf("%s %+d", m.cause, m.by))
	}
	working = strings.Join(parts, ", ")
	if len(modifiers) > 0 {
		working += fmt.Sprint(" = ", roll)
	}
	row = min(max(roll, rows.lowest), rows.highest)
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
	if points >= 4 {
		c.Announce(prose.Line("%s, %d air points: effective.", who, points))
		return true
	}
	die := c.Roll(side, 4, who)
	result := "effective"
	if die > points {
		result = "ineffective"
	}
	c.Announce(prose.Line("%s, %s, d4 of %d: %s.", who, prose.Count(points, "air point"), die, result))
	return die <= points
}

// chooseInSecret makes a random choice on a hidden d10 (1.2), whose faces are
// shared out in order.
func chooseInSecret(c ctx, choices []place) place { return choices[(c.Draw(10)-1)*len(choices)/10] }
