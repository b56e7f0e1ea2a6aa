package millennium

import "slices"

// This file is what the bot fears from the enemy's next attacks.

const (
	earlyCaution    = 0.2  // how much of a danger counts while the bot has an impulse left
	lateCaution     = 1.2  // and once it has none
	secondMoveShare = 0.3  // of the strength of a unit that needs two moves to attack
	enemyEdge       = 0.9  // of the strength that could attack a hex, as the enemy has other calls on it
	airEdge         = 0.07 // added to that for each unit that could strike first
	holdShare       = 0.9  // of a city's worth, for being driven from it
	raiderChance    = 0.4  // that an empty city is taken by air or by sea
)

// enemyMovesAgain reports whether the enemy has an attack to come before the game ends.
func (c *commander) enemyMovesAgain() bool {
	return c.Turn < c.LastTurn || c.seat == c.config.First || c.step.Kind == reactionStep
}

// threatShares returns how much of an enemy's strength counts, by the moves that it needs to attack a hex.
func (c *commander) threatShares() []float64 {
	switch {
	case !c.enemyMovesAgain():
		return nil
	case c.step.Kind == combatStep:
		return []float64{1, 1, secondMoveShare}
	case c.isLastImpulse():
		return []float64{1}
	}
	return []float64{1, 0.5}
}

// threats returns, by cell, the strength with which the enemy may attack it.
func (c *commander) threats() []float64 {
	m := c.config.hexMap
	threat := make([]float64, len(m.cells))
	shares := c.threatShares()
	if shares == nil {
		return threat
	}
	theirs := c.enemyObstacles()
	for _, p := range c.army(c.enemy(c.seat)).where(piece.fights) {
		start := c.cell(p.hex())
		allowance := c.allowance(p, false)
		r := m.cheapestPaths([]*cell{start}, allowance*float64(len(shares)-1), theirs.byLand(p, start))
		share := make([]float64, len(m.cells))
		for _, from := range m.cells {
			if !r.has(from) {
				continue
			}
			moves := boolInt(from != start) + boolInt(r.cost[from.index] > allowance)
			for _, e := range from.edges {
				share[e.to.index] = max(share[e.to.index], shares[moves])
			}
		}
		for i := range threat {
			threat[i] += share[i] * float64(p.defense())
		}
	}
	return threat
}

// enemyObstacles returns what will stand in the enemy's way. Of the bot's units that are about to move,
// it counts on those in cities alone.
func (c *commander) enemyObstacles() *obstacles {
	f := c.field
	if c.step.Kind == combatStep {
		f.pieces = f.pieces.where(piece.ashore).where(func(p piece) bool {
			return p.owner != c.seat || c.cell(p.hex()).Kind == city
		})
	}
	return f.obstaclesFor(c.enemy(c.seat))
}

// danger returns what the enemy can expect from attacking some units in a cell, or from finding it empty.
func (c *commander) danger(units pieces, at *cell) float64 {
	threat := c.threat[at.index]
	switch {
	case len(units) == 0 && at.Kind == city && at.country == c.seat && c.enemyMovesAgain():
		return c.cityWorth() * min(raiderChance+threat/2, 1)
	case len(units) == 0 || threat == 0:
		return 0
	}
	defender := c.stakeOf(units, guardHit)
	defender.hex = holdShare * c.groundWorth(units, at)

	// The attackers are taken to be usual divisions.
	usual := piece{counter: &counter{unitConfig: unitConfig{Strength: staffStrength}}}
	attacker := c.stakeOf(pieces{usual}, attackerHit).times(threat / usual.weight())

	strikes := c.Sides[c.enemy(c.seat)].Units[airToGround].size()
	attack := threat * (enemyEdge + airEdge*float64(min(strikes, mostStrikes)))
	twelfths := int(12 * attack / float64(units.sum(piece.defense)))
	column, _ := slices.BinarySearch(oddsRatios, twelfths+1)
	column-- // odds round down
	column += min(c.config.Terrain[at.terrain].Shift, c.config.Terrain[at.Kind].Shift)
	worst := 0.0
	for _, table := range []tableName{raidTable, assaultTable} {
		worst = max(worst, c.combatWorth(table, column, attacker, defender)-c.townPrice(table, at))
	}
	return worst
}

// townPrice returns what a land attack on a cell costs.
func (c *commander) townPrice(table tableName, at *cell) float64 {
	if at.Kind == "" {
		return 0
	}
	return float64(c.config.townPrice(table))
}

// holding returns what it is worth to have some units in a cell: what they score there, less their danger.
func (c *commander) holding(units pieces, at *cell) float64 {
	worth := -c.caution * c.danger(units, at)
	if len(units) > 0 && at.country != c.seat {
		worth += c.groundWorth(units, at)
	}
	return worth
}

// gain returns what a unit adds to those that are posted in a cell.
func (c *commander) gain(p piece, at *cell) float64 {
	there := c.posted[at.index]
	return c.holding(append(slices.Clip(there), p), at) - c.holding(there, at)
}
