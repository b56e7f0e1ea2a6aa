package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
)

// howToWin says who the seat is, how it wins, and how long the game lasts.
func (v view) howToWin() []string {
	if v.seat == "" {
		return nil
	}
	c := v.config
	order, winning, losing := "first", "above", "below"
	if v.seat != c.First {
		order, winning, losing = "second", "below", "above"
	}
	return []string{
		fmt.Sprintf("You are %s, at war with %s. You play %s in each turn. %s",
			v.name(v.seat), v.name(v.enemy(v.seat)), order, v.board().guidance().keeper),
		fmt.Sprintf("You win if the Political Index ends %s %d, and lose if it ends %s. "+
			"At %[2]d, its par, it is a draw. It starts at %[4]d, and runs from %d to %d.%s",
			winning, c.Par, losing, c.Index, c.lowestIndex, c.highestIndex, v.board().hints().victory) + houseMark,
		"The index moves your way when you eliminate enemy units, " +
			"and every turn for each of your units in an enemy city. " +
			"Whatever you buy moves it the other way. SCORE shows why it has moved.",
		v.length(),
	}
}

func (v view) length() string {
	c := v.config
	text := fmt.Sprintf("The game lasts %s.", prose.Count(v.LastTurn, "turn"))
	if v.LastTurn == c.Turns && c.ExtensionTurns > 0 {
		text += fmt.Sprintf(" Either side may then add %d more, but to ask alone costs %s.",
			c.ExtensionTurns, prose.Count(c.Points.Extension, "point"))
	}
	if c.eventRolls(ceasefireDemand) != nil {
		text += " It ends early if the UN demands a ceasefire and both sides comply."
	}
	return text
}
