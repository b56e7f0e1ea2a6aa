package millennium

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A commander is the bot on Sortie's map. It guards its own cities, attacks where
// the tables favour it, and marches the rest on the enemy's cities.
type commander struct {
	view
	step  step
	rand  *rand.Rand
	going *going
	free  pieces // with no task yet
	reach map[unitID]reach

	moves, strikes, attacks []string
	targets                 []hex
}

func newCommander(v view, s step, r *rand.Rand) *commander {
	return &commander{view: v, step: s, rand: r, going: v.going(v.seat), reach: map[unitID]reach{}}
}

func (c *commander) orders(moving bool) []string {
	if c.step.Kind == combatStep {
		c.free = c.army(c.seat).where(func(p piece) bool { return !slices.Contains(c.Impulse.Fought, p.id) })
		for _, p := range c.free {
			at := c.cell(p.hex())
			c.reach[p.id] = c.config.atlas.explore([]*cell{at}, c.allowance(p, false)*float64(boolInt(moving)), c.going.byLand(p, at))
		}
		c.garrison(8)
		c.assault()
		c.garrison(4)
		c.march(moving)
	}
	c.fly()
	return slices.Concat(c.moves, c.strikes, c.attacks)
}

// send gives a unit its task, at a hex.
func (c *commander) send(p piece, to hex, by way) {
	c.free = c.free.where(func(q piece) bool { return q.id != p.id })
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
	return c.reach[p.id].has(at) && !c.going.hot[at.index] && (p.hex() == at.hex && c.room(c.seat, at.hex) >= 0 || c.room(c.seat, at.hex) > 0)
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
		for _, p := range slices.SortedStableFunc(slices.Values(c.free), func(a, b piece) int { return cmp.Compare(cost(a), cost(b)) }) {
			spare := at.country != c.seat || !p.mechanized || p.logistic
			if wanted > 0 && spare && c.canStand(p, at) {
				wanted--
				c.send(p, at.hex, "")
			}
		}
	}
}

// worths are what the bot thinks of each result, against effective and disrupted defenders.
var worths = map[result][2]float64{
	"AE": {-5, -5}, "AD": {-2, -2}, "A1": {-.5, -.5}, "AR": {-.3, -.3}, "BB": {-.5, 1}, "B1": {.5, 2},
	"DR": {.6, .9}, "D1": {.6, 1.5}, "DD": {1.8, 3}, "DE": {3, 3},
}

// appraise returns the best table for an attack, and what the bot expects of it.
func (c *commander) appraise(h hex, attackers pieces, river bool) (best tableName, worth float64) {
	const usualStrength = 4
	defenders := c.stack(c.enemy(c.seat), h)
	g := c.groundAt(h, survey{})
	t := battle{
		Seat:   c.seat,
		Attack: attackers.strength(),
		River:  river,
		Defense: defenders.sum(func(p piece) int {
			if p.hidden() {
				return usualStrength >> boolInt(p.Disrupted)
			}
			return p.defense()
		}),
	}
	half := func(test func(piece) bool) bool { return 2*attackers.where(test).strength() >= t.Attack }
	t.Foot = half(func(p piece) bool { return !p.mechanized })
	worth = math.Inf(-1)
	for _, t.Table = range []tableName{raidTable, assaultTable, airLandTable} {
		if t.Table == airLandTable && !half(func(p piece) bool { return p.highTech }) {
			continue
		}
		column, _, _ := c.column(t, g)
		expected := -float64(boolInt(g.Settlement != "") * (1 + boolInt(t.Table == assaultTable)))
		for die := 1; die <= 6; die++ {
			cell, _ := c.config.read(t.Table, die, column)
			expected += worths[cell][boolInt(!defenders.any(effective))] / 6
			if g.Settlement == city && outcomes[cell].defenderLoses {
				expected += float64(min(3*(c.LastTurn-c.Turn+1), 9)) / 6
			}
		}
		if expected > worth {
			best = t.Table
			worth = expected
		}
	}
	return best, worth
}

// assault gathers the strongest units that can reach each enemy stack, cities first.
func (c *commander) assault() {
	hexes := c.army(c.enemy(c.seat)).hexes()
	c.rand.Shuffle(len(hexes), func(i, j int) { hexes[i], hexes[j] = hexes[j], hexes[i] })
	slices.SortStableFunc(hexes, func(a, b hex) int { return boolInt(c.cell(b).Kind == city) - boolInt(c.cell(a).Kind == city) })
	support := c.available(c.step)[closeSupport]
	for _, h := range hexes {
		if slices.Contains(c.Impulse.Attacked, h) {
			continue
		}
		trial := *c
		river := true
		var attackers pieces
		var table tableName
		worth := 0.0
		for _, p := range c.free.where(func(p piece) bool { return !p.Disrupted && !p.logistic && !p.cyber }).strongestFirst() {
			posts := slices.DeleteFunc(slices.Clone(c.cell(h).edges), func(e edge) bool { return !trial.canStand(p, e.to) })
			if len(posts) == 0 || worth > 1.2 && c.cell(h).Kind != city {
				continue
			}
			post := slices.MinFunc(posts, func(a, b edge) int { return boolInt(a.river) - boolInt(b.river) })
			trial.moves = slices.Clip(trial.moves)
			trial.send(p, post.to.hex, "")
			attackers = append(attackers, p)
			river = river && post.river
			table, worth = c.appraise(h, attackers, river)
		}
		if worth < .25 {
			continue
		}
		*c = trial
		text := fmt.Sprintf("attack %s %s with %s advance", h, table, prose.Spell(attackers.ids()))
		if unit := support.only(func(k kind) bool { return !attackers.any(func(p piece) bool { return p.nato != k.NATO }) }).first(1); len(unit) > 0 {
			text = text + " support"
			support = support.minus(unit)
		}
		if c.fleetFree(c.seat, h) {
			c.spend(battle{Seat: c.seat, Hex: h, Aid: aid{Fleet: true}})
			text += " fleet"
		}
		c.attacks = append(c.attacks, text)
		c.targets = append(c.targets, h)
	}
}

// march brings the other units nearer to a city to be won, or to an invader.
func (c *commander) march(moving bool) {
	if !moving {
		return
	}
	goals := slices.DeleteFunc(c.cities(), func(at *cell) bool {
		return at.country == c.seat && !c.going.foe[at.index] || c.room(c.seat, at.hex) < 1
	})
	for _, h := range c.army(c.enemy(c.seat)).hexes() {
		if c.cell(h).country == c.seat {
			goals = append(goals, c.cell(h))
		}
	}
	toGoal := map[bool]reach{}
	for _, mechanized := range []bool{false, true} {
		toGoal[mechanized] = c.config.atlas.explore(goals, math.Inf(1), func(from *cell, e edge) float64 { return c.cost(mechanized, from, e) })
	}
	for _, p := range c.free.strongestFirst() {
		if c.leap(p, goals) {
			continue
		}
		best := p.hex()
		least := math.Inf(1)
		for _, at := range c.config.atlas.cells {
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
	for _, fleet := range c.pieces.where(func(p piece) bool { return p.owner == c.seat && p.fleet() && p.hex() != "" }) {
		c.sail(fleet)
	}
}

// leap sends a unit by air or sea to an open goal, if it can go.
func (c *commander) leap(p piece, goals []*cell) bool {
	by := map[bool]way{true: byAir, false: bySea}[p.airmobile]
	for _, at := range goals {
		if (p.airmobile || p.marine) && at.Kind == city && c.room(c.seat, at.hex) > 0 {
			if _, refusal := c.route(p, march{To: at.hex, By: by}, c.step, new(0)); refusal == "" {
				c.send(p, at.hex, by)
				return true
			}
		}
	}
	return false
}

// sail brings a fleet that has no combat to shift as near to the enemy as it can.
func (c *commander) sail(fleet piece) {
	best := fleet.hex()
	least := math.MaxInt
	enemy := c.army(c.enemy(c.seat)).hexes()
	for _, at := range c.config.atlas.cells {
		for _, h := range enemy {
			if at.terrain == sea && at.hex.Distance(h) < least && !slices.Contains(c.Impulse.Fought, fleet.id) && c.fleets(c.enemy(c.seat), at.hex, 0) == nil {
				best = at.hex
				least = at.hex.Distance(h)
			}
		}
	}
	c.send(fleet, best, "")
}

// fly softens the hexes to be attacked, then strikes whatever is biggest and open.
func (c *commander) fly() {
	enemy := c.enemy(c.seat)
	appeal := func(h hex) int {
		at := c.cell(h)
		return 3*boolInt(slices.Contains(c.targets, h)) + len(c.stack(enemy, h)) + 2*c.config.Modifiers.Terrain[at.terrain] - 9*boolInt(at.Kind != "")
	}
	stacks := slices.SortedStableFunc(slices.Values(c.army(enemy).hexes()), func(a, b hex) int { return cmp.Compare(appeal(b), appeal(a)) })
	stacks = slices.DeleteFunc(stacks, func(h hex) bool { return c.cell(h).Kind != "" })
	prizes := slices.DeleteFunc(rules.Keys(c.config.Map.Places), func(h hex) bool {
		return c.cell(h).country == c.seat || c.cell(h).Worth == 0 || c.Hexes[h].Destroyed || c.cell(h).targets() == nil
	})
	fleets := c.pieces.where(func(p piece) bool { return p.owner == enemy && p.fleet() && p.hex() != "" })
	for box, k := range c.sorties(c.step) {
		switch n := len(c.strikes); {
		case box == airToGround && len(stacks) > 0:
			c.strikes = append(c.strikes, fmt.Sprintf("strike %s with %s", stacks[n/3%len(stacks)], k.words(1)))
		case box == airToNaval && fleets != nil:
			c.strikes = append(c.strikes, fmt.Sprintf("strike %s fleet with %s", fleets[0].hex(), k.words(1)))
		case box == bombardment && len(prizes) > 0:
			h := prizes[n%len(prizes)]
			c.strikes = append(c.strikes, fmt.Sprintf("bombard %s %s with %s", h, c.cell(h).targets()[0], k.words(1)))
		case box == specialWeapons && len(stacks) > 0:
			c.strikes = append(c.strikes, fmt.Sprintf("launch %s with %s", stacks[len(stacks)-1], k.words(1)))
		}
	}
}
