package millennium

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is the bot's air attacks on Sortie's map.

// leastEarlyStrike is the points that a lone strike must promise, while it could be kept for a later impulse.
const leastEarlyStrike = 0.65

// strikeResults returns the chance of each result of one unit's strike on a cell.
func (c *commander) strikeResults(k kind, target *cell) map[result]float64 {
	key := aimedStrike{kind: k, target: target}
	if c.strikeChances[key] == nil {
		a := airAttack{Seat: c.seat, Mission: airToGround, Units: force{k: 1}, Hex: target.hex}
		c.findTargetFacts(&a)
		c.strikeChances[key] = c.resultChances(a)
	}
	return c.strikeChances[key]
}

type aimedStrike struct {
	kind   kind
	target *cell
}

// strikePrice returns what a strike that disrupts the units in a cell costs.
func (c *commander) strikePrice(at *cell) float64 {
	return float64(c.config.Points.StrikeOnTown * boolInt(at.Kind != ""))
}

// strikesFor returns the units that could prepare an attack, and the chance that one of them hits.
func (c *commander) strikesFor(a attackPlan) (strikes []kind, hitChance float64) {
	if !a.defenders.any(effective) {
		return nil, 0
	}
	for _, k := range c.air[airToGround].each() {
		if miss := c.strikeResults(k, a.target)["N"]; miss < 1 && len(strikes) < mostStrikes {
			strikes = append(strikes, k)
			hitChance += (1 - hitChance) * (1 - miss)
		}
	}
	return strikes, hitChance
}

// strikeWorth returns what one unit can expect from striking a cell, with no land attack to follow.
func (c *commander) strikeWorth(k kind, target *cell) float64 {
	units := c.stack(c.enemy(c.seat), target.hex)
	s := c.enemyStake(units)
	disruption := s.allHit[2] - c.enemyStake(allDisrupted(units)).allHit[2]
	chances := c.strikeResults(k, target)
	return chances["D"]*(disruption-c.strikePrice(target)) +
		chances["DD"]*(s.allHit[1]-c.strikePrice(target)) +
		chances["TD"]*c.unitWorth(units.strongestFirst()[0])
}

// strikeOrders sends the units that prepare no attack against the best stacks. Before the last
// impulse it keeps them for a better use, unless the target is a good one.
func (c *commander) strikeOrders() (texts []string) {
	const fading = 0.85 // of a target's worth, with each strike on it
	least := leastEarlyStrike * float64(boolInt(!c.isLastImpulse()))
	struck := map[hex]int{}
	targets := rules.Where(c.army(c.enemy(c.seat)).hexes(), func(h hex) bool {
		return !slices.ContainsFunc(c.offensive, func(a attackPlan) bool { return a.target.hex == h })
	})
	for _, k := range c.air[airToGround].each() {
		var best hex
		most := least
		for _, h := range targets {
			if worth := c.strikeWorth(k, c.cell(h)) * math.Pow(fading, float64(struck[h])); worth > most {
				best = h
				most = worth
			}
		}
		if best != "" {
			struck[best]++
			texts = append(texts, fmt.Sprintf("strike %s with %s", best, k.words(1)))
		}
	}
	return texts
}

// prizeOrders flies the air-to-naval attacks, or the bombardments.
func (c *commander) prizeOrders(mission place) (texts []string) {
	prizes := c.prizes(mission)
	for _, k := range c.air[mission].each() {
		if p, _ := c.aim(prizes, k); p != nil {
			target := fmt.Sprint(p.attack.Hex, " ", cmp.Or(p.attack.Target, "fleet"))
			texts = append(texts, fmt.Sprintf("%s %s with %s", missionVerbs[mission], target, k.words(1)))
		}
	}
	return texts
}
