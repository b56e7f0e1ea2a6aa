package millennium

import (
	"cmp"
	"math"
	"slices"
)

// This file is how the bot chooses its land attacks.

const (
	leastAttack = 0.07 // the points that an attack must promise
	postCaution = 0.45 // the share of the attackers' later danger that counts against it
	mostStrikes = 3    // that prepare one attack
)

// An attackPlan is a land attack, with the strikes that prepare it.
type attackPlan struct {
	target    *cell
	defenders pieces
	attackers pieces // in the hexes that they attack from
	hq        pieces // one that makes it intensive, likewise
	surrounds bool   // the attackers spread out, to bar a retreat
	strikes   []kind
	support   force
	fleet     pieces

	table tableName
	least int // the lowest column that is worth fighting on
	worth float64
}

// planAttacks takes the best attack that its free units can make, until none is worth making.
func (c *commander) planAttacks() {
	var plans []attackPlan
	for _, h := range c.army(c.enemy(c.seat)).hexes() {
		if !slices.Contains(c.Impulse.Attacked, h) {
			plans = append(plans, c.bestAttack(c.cell(h)))
		}
	}
	for {
		plans = slices.DeleteFunc(plans, func(a attackPlan) bool { return a.worth < leastAttack })
		if len(plans) == 0 {
			return
		}
		slices.SortStableFunc(plans, func(a, b attackPlan) int { return cmp.Compare(b.worth, a.worth) })
		c.commit(plans[0])
		plans = plans[1:]
		for i, a := range plans {
			plans[i] = c.bestAttack(a.target)
		}
	}
}

// commit sends a plan's units to their places.
func (c *commander) commit(a attackPlan) {
	for _, p := range slices.Concat(a.attackers, a.hq) {
		c.send(c.named([]unitID{p.id})[0], c.cell(p.hex()), "")
	}
	for _, fleet := range a.fleet {
		c.move(c.named([]unitID{fleet.id})[0], c.cell(fleet.hex()), "")
		c.fleetsLeft = c.fleetsLeft.without(fleet)
	}
	for _, k := range a.strikes {
		c.air[airToGround] = c.air[airToGround].minus(force{k: 1})
	}
	c.air[closeSupport] = c.air[closeSupport].minus(a.support)
	c.offensive = append(c.offensive, a)
}

// bestAttack returns the better of two attacks on a cell: with its units together, or all around it.
func (c *commander) bestAttack(target *cell) attackPlan {
	a := attackPlan{target: target, defenders: c.stack(c.enemy(c.seat), target.hex)}
	together := c.gather(a)
	a.surrounds = true
	if around := c.gather(a); around.worth > together.worth {
		return around
	}
	return together
}

// gather adds units to an attack, the strongest first, and returns it at its best.
func (c *commander) gather(a attackPlan) attackPlan {
	best := a
	for _, p := range c.free.where(piece.fights).where(effective).strongestFirst() {
		post := c.bestPost(p, a)
		if post == nil {
			continue
		}
		if a.attackers == nil {
			a.fleet = c.fleetFor(a.target)
		}
		p.At = post.hex
		a.attackers = append(slices.Clip(a.attackers), p)
		if trial := c.equip(a); trial.worth > best.worth {
			best = trial
		}
	}
	return best
}

// bestPost returns where a unit should join an attack, or nil if it cannot. It would rather cross
// no river and be safe afterward.
func (c *commander) bestPost(p piece, a attackPlan) (best *cell) {
	const riverCost = 0.5
	wayCost := -0.05 // of each way out that is left
	if a.surrounds {
		wayCost = 0.5
	}
	most := math.Inf(-1)
	for _, e := range a.target.edges {
		there := a.attackers.in(e.to)
		if !c.reach[p.id].has(e.to) || !c.hasRoom(p, e.to, len(there)) {
			continue
		}
		joined := p
		joined.At = e.to.hex
		ways := c.waysOut(a.target, append(slices.Clip(a.attackers), joined))
		danger := c.addedDanger(append(there, joined), e.to) - c.addedDanger(there, e.to)
		score := -danger - wayCost*float64(ways) - riverCost*float64(boolInt(e.river))
		if score > most {
			best = e.to
			most = score
		}
	}
	return best
}

// in returns the units that are in a cell.
func (list pieces) in(at *cell) pieces {
	return list.where(func(p piece) bool { return p.hex() == at.hex })
}

// addedDanger returns how much more the bot should fear for a cell, once some attackers are there.
func (c *commander) addedDanger(attackers pieces, at *cell) float64 {
	there := c.posted[at.index]
	return postCaution * (c.holding(there, at) - c.holding(slices.Concat(there, attackers), at))
}

// waysOut counts the hexes next to a target by which its defenders could retreat unharmed.
func (c *commander) waysOut(target *cell, attackers pieces) (ways int) {
	controls := func(e edge) bool {
		return c.posted[e.to.index].any(effective) || attackers.any(func(p piece) bool { return p.hex() == e.to.hex })
	}
	for _, e := range target.edges {
		if e.to.terrain != sea && !controls(e) && !e.to.touches(controls) {
			ways++
		}
	}
	return ways
}

// fleetFor returns a fleet that can shift an attack on a cell, if any, in the hex that it would do so from.
func (c *commander) fleetFor(target *cell) pieces {
	inRange := func(fleet piece) bool { return fleet.hex().Distance(target.hex) <= c.config.Land.FleetRange }
	if near := c.fleetsLeft.where(inRange); near != nil {
		return near[:1]
	}
	if c.fleetsLeft == nil || !c.moving {
		return nil
	}
	sailing := c.fleetsLeft[0]
	sailing.At = c.nearestOpenSea(c.seat, target.hex)
	return pieces{sailing}.where(inRange)
}

// hqFor returns a headquarters that can stand by all of an attack's units, if any, in the hex where it would.
func (c *commander) hqFor(a attackPlan) (best pieces) {
	least := math.Inf(1)
	first := c.cell(a.attackers[0].hex())
	for _, hq := range c.free.where(piece.effectiveHQ) {
		for _, e := range append([]edge{{to: first}}, first.edges...) {
			if !c.reach[hq.id].has(e.to) || !c.hasRoom(hq, e.to, len(a.attackers.in(e.to))) {
				continue
			}
			moved := hq
			moved.At = e.to.hex
			isApart := a.attackers.any(func(p piece) bool { return p.hex().Distance(e.to.hex) > 1 })
			if isApart || c.supply(moved) != supplied {
				continue
			}
			if danger := c.addedDanger(append(a.attackers.in(e.to), moved), e.to); danger < least {
				best = pieces{moved}
				least = danger
			}
		}
	}
	return best
}
