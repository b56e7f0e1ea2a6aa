package airwars

import "slices"

// A bonus is cards that count together (11.4).
type bonus []card

// inEffect returns the lasting cards of an effect that bear on a side, whoever played them.
func (b openState) inEffect(on seat, e effect) bonus {
	var all bonus
	for _, who := range seats {
		for _, name := range slices.Concat(b.Sides[who].Permanent, b.Sides[who].Today) {
			if c := b.config.Cards[who][name]; c.Effect == e && c.bearsOn(who) == on {
				all = append(all, c)
			}
		}
	}
	return all
}

// bearsOn returns the side that the card helps or hinders.
func (c card) bearsOn(player seat) seat {
	if c.Enemy || c.Effect == jamEffect {
		return enemyOf(player)
	}
	return player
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

// perUnit returns the cards that count for each unit, without the others.
func (b bonus) perUnit() bonus {
	return slices.DeleteFunc(slices.Clone(b), func(c card) bool { return !c.Each })
}

// A strength is one unit's value in a combat.
type strength struct {
	kind  unitType
	value int
}

func (f force) strengths(value func(unit) int) []strength {
	var all []strength
	for _, u := range f {
		if value(u) > 0 {
			all = append(all, strength{kind: u.Type, value: value(u)})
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
		for _, c := range b.perUnit() {
			if c.Only == "" || c.Only == u.kind {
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
	left := cards.perUnit()
	if owed := len(units) - cards.total(units); owed > 0 && c.rulebook.takesDiceFromAll {
		left = append(left, card{Amount: -owed})
	}
	return left
}
