package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A bonus is cards' effects that count together (11.4).
type bonus []clause

func (b bonus) of(e effect) bonus {
	return rules.Where(b, func(c clause) bool { return c.Effect == e })
}

// on returns those that could change a roll.
func (b bonus) on(r roll) bonus {
	return rules.Where(b, func(c clause) bool {
		return slices.Contains(c.Effect.rule().rolls, r.effect) && c.covers(r.at)
	})
}

// amount adds up the cards that count once.
func (b bonus) amount() (total int) {
	for _, c := range b {
		if !c.Each {
			total += c.Amount
		}
	}
	return total
}

// silences reports whether any card keeps an aircraft from firing.
func (b bonus) silences(u unit) bool {
	return slices.ContainsFunc(b, func(c clause) bool { return c.Effect == noAirCombatEffect && c.names(u.counter) })
}

// chart returns the table that the last of the cards puts in place of the usual one, if any does.
func (b bonus) chart(name tableName, usual chart) chart {
	for _, c := range slices.Backward(b) {
		if c.Effect == tableEffect && c.Table == name {
			return chart{table: c.Results, house: c.house}
		}
	}
	return usual
}

// A strength is one unit's value in a combat.
type strength struct {
	of    *counter
	value int
}

func (f force) strengths(value func(unit) int) []strength {
	var all []strength
	for _, u := range f {
		if value(u) > 0 {
			all = append(all, strength{of: u.counter, value: value(u)})
		}
	}
	return all
}

// dice totals strengths with the bonus. No unit falls below one die (18.1, 20.1).
func (b bonus) dice(units []strength) int {
	if len(units) == 0 {
		return 0
	}
	return max(len(units), b.total(units))
}

// total is dice without the floor for the whole roll.
func (b bonus) total(units []strength) int {
	total := b.amount()
	for _, u := range units {
		for _, c := range b {
			if c.Each && c.names(u.of) {
				u.value += c.Amount
			}
		}
		total += max(1, u.value)
	}
	return total
}

// leftAfter returns the cards that count for a side's next volley. Dice for the whole roll count once,
// but those that these units could not give up come off the next.
func (c *config) leftAfter(cards bonus, units []strength) bonus {
	if len(units) == 0 {
		return cards
	}
	left := rules.Where(cards, func(c clause) bool { return c.Each || c.Amount == 0 })
	if owed := len(units) - cards.total(units); owed > 0 && c.rulebook.takesDiceFromAll {
		left = append(left, clause{Amount: -owed})
	}
	return left
}
