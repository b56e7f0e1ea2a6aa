package millennium

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is where the bot puts the units that do not attack.

// Each of these is in points.
const (
	progress      = 0.02 // for each of its strength that comes a movement point nearer to a goal
	supplyCost    = 0.08 // for each of its strength, and each step out of supply
	coverWorth    = 0.08 // for each division that a headquarters supplies, and twice that beside it
	leastReaction = 0.2  // that a move in reaction must gain
)

// advance brings the other units toward their goals, as far as is safe. The strongest lead, so that the
// others can join them, and headquarters follow.
func (c *commander) advance() {
	toGoal := c.distancesToGoals()
	for _, p := range c.free.where(piece.fights).strongestFirst() {
		c.sendToBest(p, func(at *cell) float64 {
			const far = 99
			there := p
			there.At = at.hex
			distance := min(toGoal[p.mechanized].cost[at.index], far) * float64(boolInt(!p.Disrupted))
			return -p.weight() * (progress*distance + supplyCost*float64(c.supply(there)))
		})
	}
	c.placeStaff()
}

// placeStaff puts the cadres where they are safe, and the headquarters where they also do most good.
func (c *commander) placeStaff() {
	for _, p := range c.free.where(func(p piece) bool { return !p.fights() }) {
		if p.cyber {
			c.sendToBest(p, func(*cell) float64 { return 0 })
		} else {
			c.sendToBest(p, c.cover())
		}
	}
}

// distancesToGoals returns, for mechanized units and for others, how far each cell is from an invader, an
// empty city of its own, or an enemy city that has room.
func (c *commander) distancesToGoals() map[bool]reach {
	isEmpty := func(at *cell) bool { return c.crowd[at.index] == 0 }
	hasRoom := func(at *cell) bool { return c.crowd[at.index] < c.config.stacking(at) }
	goals := slices.Concat(rules.Where(c.cities(c.seat), isEmpty), rules.Where(c.cities(c.enemy(c.seat)), hasRoom))
	for _, h := range c.army(c.enemy(c.seat)).hexes() {
		if c.cell(h).country == c.seat {
			goals = append(goals, c.cell(h))
		}
	}
	toGoal := map[bool]reach{}
	for _, mechanized := range []bool{false, true} {
		cost := func(from *cell, e edge) float64 { return c.cost(mechanized, from, e) }
		toGoal[mechanized] = c.config.hexMap.cheapestPaths(goals, math.Inf(1), cost)
	}
	return toGoal
}

// cover returns what a headquarters is worth in each cell, by the units that it would supply and shield.
func (c *commander) cover() func(*cell) float64 {
	line := c.army(c.seat).where(piece.fights)
	return func(at *cell) (worth float64) {
		for _, p := range line {
			distance := p.hex().Distance(at.hex)
			services := boolInt(distance < c.config.Land.SupportRadius) + boolInt(distance <= 1)
			worth += coverWorth * float64(services) * p.weight() / staffStrength
		}
		return worth
	}
}

// sendToBest sends a unit to the cell where it gains most, with what else the cell is worth to it.
// Chance settles the near ties, and it stays unless it gains something.
func (c *commander) sendToBest(p piece, worth func(*cell) float64) {
	const whim = 0.02
	best := c.cell(p.hex())
	most := math.Inf(-1)
	for _, at := range c.config.hexMap.cells {
		if !c.canStand(p, at) {
			continue
		}
		score := c.gain(p, at) + worth(at) + whim*c.rand.Float64()
		if at.hex == p.hex() {
			score += whim
		}
		if score > most {
			best = at
			most = score
		}
	}
	c.send(p, best, "")
}

// react moves each unit that would do clearly more good elsewhere, such as in a hex that is about to be attacked.
func (c *commander) react() {
	c.postInPlace()
	for _, p := range c.free.strongestFirst() {
		from := c.cell(p.hex())
		c.posted[from.index] = c.posted[from.index].without(p)
		c.sendToBest(p, func(at *cell) float64 { return leastReaction * float64(boolInt(at == from)) })
	}
}

// retreatOrders ends each unit's retreat unharmed if it can, then where there is room, and then where it is safest.
func (c *commander) retreatOrders(t retreat) (texts []string) {
	c.postInPlace()
	for _, p := range t.units(c.field).strongestFirst() {
		ends := t.ends(c.obstacles, p)
		if len(ends) == 0 {
			continue
		}
		cost := func(h hex) float64 {
			const harmed, crowded, perHex = 1000, 100, 0.05
			penalty := harmed*boolInt(ends[h]) + crowded*boolInt(!c.hasRoom(p, c.cell(h), 0))
			return float64(penalty) + perHex*float64(c.fromHome(c.seat, h)) - c.gain(p, c.cell(h))
		}
		best := slices.MinFunc(rules.Keys(ends), func(a, b hex) int { return cmp.Compare(cost(a), cost(b)) })
		c.send(p, c.cell(best), "")
		texts = append(texts, fmt.Sprintf("retreat %s to %s", p.id, best))
	}
	return texts
}

// postInPlace counts each free unit as posted where it stands.
func (c *commander) postInPlace() {
	for _, p := range c.free {
		at := c.cell(p.hex())
		c.posted[at.index] = append(c.posted[at.index], p)
	}
}
