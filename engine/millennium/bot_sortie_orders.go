package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
)

// This file is how the bot writes its attacks out.

// combatOrders writes out the attacks, each after its strikes, and then the other air attacks.
func (c *commander) combatOrders() (texts []string) {
	// An intensive attack disrupts a headquarters, which the others may need for supply.
	slices.SortStableFunc(c.offensive, func(a, b attackPlan) int { return cmp.Compare(len(a.hq), len(b.hq)) })
	others := slices.Concat(c.strikeOrders(), c.prizeOrders(airToNaval), c.prizeOrders(bombardment))
	for _, a := range c.offensive {
		for _, k := range a.strikes {
			text := fmt.Sprintf("strike %s with %s", a.target.hex, k.words(1))
			if !c.isLastImpulse() {
				text += " if-effective"
			}
			texts = append(texts, text)
		}
		texts = append(texts, c.attackOrder(a))
	}
	return append(texts, others...)
}

// attackOrder writes a land attack out, with the shifts that it can still have now that all units have moved.
func (c *commander) attackOrder(a attackPlan) string {
	h := a.target.hex
	text := fmt.Sprintf("attack %s %s with %s", h, a.table, prose.Spell(a.attackers.ids()))
	isSeen := a.strikes != nil || !a.defenders.any(func(p piece) bool { return !p.Seen })
	if a.least > 0 && isSeen {
		text += " if " + oddsNames[a.least]
	}
	if a.attackers.any(func(p piece) bool { return c.cell(p.hex()).Kind == city }) && a.target.Kind != city {
		text += " hold"
	} else {
		text += " advance"
	}

	lacksHQ := func(p piece) bool { return c.intensiveHQ(pieces{p}) == nil }
	t := battle{
		Seat:      c.seat,
		Hex:       h,
		Attackers: a.attackers.ids(),
		Intensive: a.hq != nil && !c.attackersOf(h).any(lacksHQ),
		Aid:       aid{Fleet: len(a.fleet) > 0 && len(c.freeFleet(c.seat, h)) > 0},
	}
	if len(a.support) > 0 {
		text += " support"
	}
	if t.Aid.Fleet {
		text += " fleet"
	}
	if t.Intensive {
		text += " intensive"
	}
	c.spend(t)
	return text
}
