package millennium

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// This file is the bot on Sortie's map, and the order in which it gives its units their tasks.

// botMission holds a missile back until it has a target that is worth more than usual, or time is short.
func (sortieMap) botMission(v view, k kind, _ *rand.Rand) place {
	box, worth := v.bestMission(k)
	if k.Type.missile() && worth < usualSortie && v.Turn < v.LastTurn {
		return ready
	}
	return box
}

func (sortieMap) botInterdiction(v view, _ *rand.Rand) (hex, bool) {
	h := v.nearestEnemy()
	return h, h != ""
}

// botPurchases calls in any ally that is due, and brings the view up to date with the units that arrive.
func (sortieMap) botPurchases(v *view, _ *rand.Rand) (texts []string) {
	d := v.draftPurchase()
	for _, name := range v.allies(v.seat) {
		d.pool = d.pool.plus(powerJoins(v.seat, name, v.config.Powers[name]).Pool)
		d.powers = append(d.powers, name)
		d.deploy(name)
		texts = append(texts, "intervene "+string(name))
	}
	texts = slices.Concat(texts, d.buyLand(), d.buyAir())
	v.pieces = d.pieces
	return texts
}

func (sortieMap) botStep(v view, s step, moving bool, r *rand.Rand) []string {
	return newCommander(v, s, moving, r).orders()
}

// A commander plans one step of the land war.
type commander struct {
	view // with a guess in place of each hidden unit, and its own where the orders so far put them
	appraiser
	step      step
	moving    bool
	rand      *rand.Rand
	obstacles *obstacles
	supply    func(piece) supply

	free     pieces           // with no task yet
	reach    map[unitID]reach // by land
	pinned   []unitID         // may go no further, by any way
	airMoves int
	caution  float64 // how much of a danger counts

	// Each of these is indexed by cell.
	crowd  []int     // how many of its units are there, with a task or not
	posted []pieces  // those that have a task there
	threat []float64 // the strength with which the enemy may attack it

	fleetsLeft    pieces          // with no task yet
	air           map[place]force // likewise
	strikeChances map[aimedStrike]map[result]float64

	moves     []string
	offensive []attackPlan
}

func newCommander(v view, s step, moving bool, r *rand.Rand) *commander {
	v.pieces = v.withGuesses()
	cells := len(v.config.hexMap.cells)
	c := &commander{
		view:          v,
		appraiser:     v.appraiser(),
		step:          s,
		moving:        moving,
		rand:          r,
		obstacles:     v.obstaclesFor(v.seat),
		supply:        v.supplyOf(v.seat),
		reach:         map[unitID]reach{},
		airMoves:      v.airMovesLeft(),
		air:           v.available(s),
		strikeChances: map[aimedStrike]map[result]float64{},
		caution:       lateCaution * v.prudence(),
		crowd:         make([]int, cells),
		posted:        make([]pieces, cells),
	}
	c.threat = c.threats()
	c.free = v.movers(s).where(piece.ashore)
	if s.Kind == combatStep {
		yetToFight := func(p piece) bool { return !v.hasFought(p) }
		c.free = c.free.where(yetToFight)
		c.fleetsLeft = v.fleetsAtSea(v.seat).where(yetToFight)
	}
	for _, p := range v.army(v.seat) {
		at := v.cell(p.hex())
		c.crowd[at.index]++
		switch {
		case !slices.Contains(c.free, p):
			c.posted[at.index] = append(c.posted[at.index], p)
		case moving:
			c.reach[p.id] = c.obstacles.reachOf(p, "", s)
		default:
			c.pin(p)
		}
	}
	return c
}

func (c *commander) orders() []string {
	if c.step.Kind == reactionStep {
		c.react()
		return c.moves
	}
	c.garrison()
	c.fill(c.cities(c.enemy(c.seat)), c.free)

	// Units on foot are too slow to attack and be back, so they guard as if the enemy were next to move.
	c.fill(c.cities(c.seat), c.free.where(piece.onFoot))
	if !c.isLastImpulse() {
		c.caution = earlyCaution
	}
	c.planAttacks()
	if c.moving {
		c.fill(c.cities(c.seat), c.free)
		c.advance()
	}
	return slices.Concat(c.moves, c.combatOrders())
}

// isLastImpulse reports whether the phasing side will not move again in this turn.
func (c *commander) isLastImpulse() bool {
	phasing := c.seat
	if c.step.Kind == reactionStep {
		phasing = c.enemy(c.seat)
	}
	return c.step.Impulse >= c.Sides[phasing].C4I
}

// pin lets a unit go no further in this step.
func (c *commander) pin(p piece) {
	c.pinned = append(c.pinned, p.id)
	at := c.cell(p.hex())
	c.reach[p.id] = c.config.hexMap.cheapestPaths([]*cell{at}, 0, c.obstacles.byLand(p, at))
}

// canStand reports whether a unit can end its move by land in a cell.
func (c *commander) canStand(p piece, at *cell) bool {
	return c.reach[p.id].has(at) && c.hasRoom(p, at, 0)
}

// hasRoom reports whether a cell could hold a unit, after so many others have arrived.
func (c *commander) hasRoom(p piece, at *cell, arrivals int) bool {
	others := c.crowd[at.index] + arrivals - boolInt(p.hex() == at.hex)
	return others < c.config.stacking(at) && !c.obstacles.contaminated[at.index]
}

// move orders a unit to a cell, unless it is there, and returns it as it will then stand.
func (c *commander) move(p piece, to *cell, by way) piece {
	if to.hex == p.hex() {
		return p
	}
	text := fmt.Sprintf("move %s to %s", p.id, to.hex)
	if by != "" {
		text += " by " + string(by)
	}
	c.moves = append(c.moves, text)
	c.airMoves -= boolInt(by == byAir && !p.airmobile)
	c.crowd[c.cell(p.hex()).index]--
	c.crowd[to.index]++
	p.At = to.hex
	c.put(p)
	return p
}

// send gives a unit its task, in a cell.
func (c *commander) send(p piece, to *cell, by way) {
	c.free = c.free.without(p)
	c.posted[to.index] = append(c.posted[to.index], c.move(p, to, by))
}
