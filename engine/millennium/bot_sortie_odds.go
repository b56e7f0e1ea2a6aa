package millennium

import (
	"math"
	"slices"
)

// This file is how the bot makes the most of an attack whose units it has chosen.

// What the bot reckons, in points, for what an attack uses.
const (
	attackDuty = 0.01 // for each of the attackers' strength
	strikeCost = 0.25 // for each strike
	hqCost     = 0.5  // for the headquarters that an intensive attack disrupts
)

// equip gives an attack the table, the strikes and the shifts that make it worth most.
func (c *commander) equip(a attackPlan) attackPlan {
	ofTheirClass := func(k kind) bool { return !a.attackers.any(func(p piece) bool { return p.nato != k.NATO }) }
	a.support = c.air[closeSupport].only(ofTheirClass).first(1)
	best := c.appraise(a)
	if a.hq = c.hqFor(a); a.hq != nil {
		if intensive := c.appraise(a); intensive.worth > best.worth {
			return intensive
		}
	}
	return best
}

// appraise picks an attack's table and strikes, and says what it is worth.
func (c *commander) appraise(a attackPlan) attackPlan {
	attacker := c.stakeOf(a.attackers, attackerHit).times(c.prudence())
	fresh := c.defenseOf(a, a.defenders)
	softened := c.defenseOf(a, allDisrupted(a.defenders))
	softening := c.enemyStake(a.defenders).allHit[2] - softened.allHit[2] - c.strikePrice(a.target)
	strikes, hitChance := c.strikesFor(a)

	best := a
	best.worth = math.Inf(-1)
	for _, a.table = range []tableName{raidTable, assaultTable, airLandTable} {
		if a.table == airLandTable && !a.attackers.halfAre(piece.isHighTech) {
			continue
		}
		worthOn := func(column int, defender stake) float64 {
			return c.combatWorth(a.table, column, attacker, defender) - c.townPrice(a.table, a.target)
		}
		column := c.columnOf(a, a.defenders)
		a.strikes = nil
		a.worth = worthOn(column, fresh)
		a.least = column
		if strikes != nil {
			// If the strikes miss, the attack goes in only where it is still worth it.
			softColumn := c.columnOf(a, allDisrupted(a.defenders))
			prepared := hitChance*(softening+worthOn(softColumn, softened)) + (1-hitChance)*max(a.worth, 0)
			prepared -= strikeCost * float64(len(strikes))
			if prepared > a.worth {
				a.strikes = strikes
				a.worth = prepared
				a.least = softColumn
			}
		}
		for a.least > 0 && worthOn(a.least-1, fresh) > 0 {
			a.least--
		}
		if a.worth > best.worth {
			best = a
		}
	}
	best.worth -= c.costOf(best)
	return best
}

// costOf returns what an attack costs besides its result: its units' other tasks, and their danger afterward.
func (c *commander) costOf(a attackPlan) float64 {
	cost := attackDuty*float64(a.attackers.strength()) + hqCost*float64(len(a.hq))
	units := slices.Concat(a.attackers, a.hq)
	for _, h := range units.hexes() {
		cost += max(0, c.addedDanger(units.in(c.cell(h)), c.cell(h)))
	}
	return cost
}

// defenseOf returns what some defenders stand to lose by an attack.
func (c *commander) defenseOf(a attackPlan, defenders pieces) stake {
	s := c.enemyStake(defenders)
	s.hex = c.groundWorth(defenders, a.target)
	if a.target.country != c.seat {
		// One unit that enters may be followed by others, but several are surer.
		most := c.config.Land.Stacking
		s.hex *= float64(min(len(a.attackers), most)+1) / float64(most+1)
	}
	s.isCutOff = c.waysOut(a.target, a.attackers) == 0
	return s
}

// allDisrupted returns some units as a strike's D would leave them.
func allDisrupted(units pieces) pieces {
	units = slices.Clone(units)
	for i, p := range units {
		units[i].Disrupted = p.Disrupted || !p.irregular
	}
	return units
}

// columnOf returns the column of an attack on some defenders, as far as the bot can know it.
func (c *commander) columnOf(a attackPlan, defenders pieces) int {
	t := battle{
		Seat:      c.seat,
		Table:     a.table,
		Attack:    a.attackers.strength(),
		Defense:   defenders.sum(piece.defense),
		River:     !a.attackers.any(func(p piece) bool { return !a.target.edge(p.hex()).river }),
		Foot:      a.attackers.halfAre(piece.onFoot),
		Mixed:     a.attackers.any(piece.isNATO) && a.attackers.any(func(p piece) bool { return !p.nato }),
		Intensive: a.hq != nil,
		Aid:       aid{Support: a.support, Fleet: len(a.fleet) > 0},
	}
	for _, p := range a.attackers {
		t.Supply = max(t.Supply, c.supply(p))
	}
	column, _, _ := c.column(t, c.groundAt(a.target.hex, statedGround{}))
	return column
}

// enemyStake returns what some of the enemy's units stand to lose in this impulse.
func (c *commander) enemyStake(units pieces) stake {
	if c.isLastImpulse() && !c.enemyMovesAgain() {
		return c.stakeOf(units, 0)
	}
	if c.isLastImpulse() {
		return c.stakeOf(units, lateHit)
	}
	return c.stakeOf(units, earlyHit)
}
