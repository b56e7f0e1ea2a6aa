package millennium

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

func (sortieMap) botMission(v view, k kind, r *rand.Rand) place {
	box, chance := v.drawMission(k, r)
	if box == ready || chance < 16 {
		return box
	}
	noFleetToStrike := box == airToNaval && v.fleetsAtSea(v.enemy(v.seat)) == nil
	if chance < 28 || noFleetToStrike {
		return airToGround
	}
	return box
}

func (sortieMap) botInterdiction(v view, r *rand.Rand) (hex, bool) {
	stacks := v.army(v.enemy(v.seat)).hexes()
	if stacks == nil {
		return "", false
	}
	return stacks[r.IntN(len(stacks))], true
}

// botPurchases calls in any ally that is due before it buys anything.
func (sortieMap) botPurchases(v *view, r *rand.Rand) []string {
	if allies := v.allies(v.seat); len(allies) > 0 {
		v.deploy(allies[0])
		return []string{"intervene " + string(allies[0])}
	}
	return v.botShopping(v.lead(v.seat), r)
}

func (sortieMap) botStep(v view, s step, moving bool, r *rand.Rand) []string {
	return newCommander(v, s, r).orders(moving)
}

// A commander is the bot on Sortie's map. It guards its own cities, attacks where
// the tables favour it, and marches the rest on the enemy's cities.
type commander struct {
	view
	step      step
	rand      *rand.Rand
	obstacles *obstacles
	free      pieces // with no task yet
	reach     map[unitID]reach

	// The orders so far, and the hexes that they attack by land.
	moves   []string
	strikes []string
	attacks []string
	targets []hex
}

func newCommander(v view, s step, r *rand.Rand) *commander {
	return &commander{view: v, step: s, rand: r, obstacles: v.obstaclesFor(v.seat), reach: map[unitID]reach{}}
}

func (c *commander) orders(moving bool) []string {
	if c.step.Kind == combatStep {
		c.free = c.army(c.seat).where(func(p piece) bool { return !c.hasFought(p) })
		for _, p := range c.free {
			at := c.cell(p.hex())
			allowance := 0.0
			if moving {
				allowance = c.allowance(p, false)
			}
			c.reach[p.id] = c.config.hexMap.cheapestPaths([]*cell{at}, allowance, c.obstacles.byLand(p, at))
		}
		c.garrison(8)
		c.assault()
		c.garrison(4)
		c.approach(moving)
	}
	c.fly()
	return slices.Concat(c.moves, c.strikes, c.attacks)
}

// send gives a unit its task, at a hex.
func (c *commander) send(p piece, to hex, by way) {
	c.free = c.free.without(p)
	if to != p.hex() {
		text := fmt.Sprintf("move %s to %s", p.id, to)
		if by != "" {
			text += " by " + string(by)
		}
		p.At = to
		c.moves = append(c.moves, text)
		c.put(p)
	}
}

func (c *commander) canStand(p piece, at *cell) bool {
	if !c.reach[p.id].has(at) || c.obstacles.contaminated[at.index] {
		return false
	}
	room := c.room(c.seat, at.hex)
	return room > 0 || room == 0 && p.hex() == at.hex
}

func (c *commander) cities() (cities []*cell) {
	for _, h := range rules.Keys(c.config.Map.Places) {
		if at := c.cell(h); at.Kind == city && !c.Hexes[h].Contaminated {
			cities = append(cities, at)
		}
	}
	return cities
}

func (c *commander) enemyWithin(h hex, hexes int) bool {
	return c.pieces.any(func(p piece) bool { return p.owner != c.seat && p.ashore() && p.hex().Distance(h) <= hexes })
}

// garrison fills the enemy's cities, which scores, and adds a unit to each of its
// own that has an enemy within so many hexes.
func (c *commander) garrison(threat int) {
	for _, at := range c.cities() {
		wanted := c.config.stacking(at)
		if at.country == c.seat {
			wanted = boolInt(c.enemyWithin(at.hex, threat))
		}
		cost := func(p piece) int { return 100*boolInt(p.hex() != at.hex) + 50*boolInt(p.logistic) + p.Strength }
		cheapestFirst := func(a, b piece) int { return cmp.Compare(cost(a), cost(b)) }
		for _, p := range slices.SortedStableFunc(slices.Values(c.free), cheapestFirst) {
			spare := at.country != c.seat || !p.mechanized || p.logistic
			if wanted > 0 && spare && c.canStand(p, at) {
				wanted--
				c.send(p, at.hex, "")
			}
		}
	}
}

// approach brings the other units nearer to a city to be won, or to an invader.
func (c *commander) approach(moving bool) {
	if !moving {
		return
	}
	goals := slices.DeleteFunc(c.cities(), func(at *cell) bool {
		return at.country == c.seat && !c.obstacles.enemyHeld[at.index] || c.room(c.seat, at.hex) < 1
	})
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
	for _, p := range c.free.strongestFirst() {
		if c.goByAirOrSea(p, goals) {
			continue
		}
		best := p.hex()
		least := math.Inf(1)
		for _, at := range c.config.hexMap.cells {
			if !c.canStand(p, at) {
				continue
			}
			score := min(toGoal[p.mechanized].cost[at.index], 99) + c.rand.Float64()
			if (p.Disrupted || p.logistic || p.cyber) && c.enemyWithin(at.hex, 2) {
				score += 100
			}
			if score < least {
				best = at.hex
				least = score
			}
		}
		c.send(p, best, "")
	}
	for _, fleet := range c.fleetsAtSea(c.seat) {
		c.moveFleet(fleet)
	}
}

// goByAirOrSea sends a unit by air or sea to an open goal, if it can go.
func (c *commander) goByAirOrSea(p piece, goals []*cell) bool {
	by := bySea
	if p.airmobile {
		by = byAir
	}
	for _, at := range goals {
		if (p.airmobile || p.marine) && at.Kind == city && c.room(c.seat, at.hex) > 0 {
			if _, refusal := c.route(p, moveOrder{To: at.hex, By: by}, c.step, new(0)); refusal == "" {
				c.send(p, at.hex, by)
				return true
			}
		}
	}
	return false
}

// moveFleet brings a fleet that has no combat to shift as near to the enemy as it can.
func (c *commander) moveFleet(fleet piece) {
	if c.hasFought(fleet) {
		return
	}
	best := fleet.hex()
	least := math.MaxInt
	enemy := c.army(c.enemy(c.seat)).hexes()
	for _, at := range c.config.hexMap.cells {
		for _, h := range enemy {
			if at.terrain == sea && at.hex.Distance(h) < least && c.openSea(c.seat, at) {
				best = at.hex
				least = at.hex.Distance(h)
			}
		}
	}
	c.send(fleet, best, "")
}
