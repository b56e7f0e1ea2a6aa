package millennium

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is the first release's bot on Sortie's map. It is the yardstick for today's, so its decisions
// must not change.

// firstBot answers as the first release did, and takes the default of any other question.
func firstBot(asked question, v view, r *rand.Rand) []string {
	switch q := asked.(type) {
	case askAllocation:
		return firstAllocation(v, r)
	case askSEAD:
		if len(v.Sides[v.enemy(v.seat)].Units[airSuperiority]) > 0 {
			return v.suppressMost(v.seat, airResult{Aborts: v.own().AirResult.Aborts}).order()
		}
	case askInterdiction:
		return firstInterdiction(v, r)
	case askTurn:
		return firstTurn(v, r)
	case askImpulse:
		return orPass(newFirstCommander(v, q.step(v), r).orders(true))
	case askAttacks:
		if q.Step.Kind == reactionStep && r.IntN(3) > 0 {
			return pass
		}
		return orPass(newFirstCommander(v, q.Step, r).orders(false))
	case askAdvance:
		if q.Form(v).Facts["attacking"] == 1 {
			return []string{"advance"}
		}
	case askCeasefire:
		if v.leader() == v.seat {
			return []string{"ceasefire yes"}
		}
	}
	return asked.Form(v).Default
}

func firstAllocation(v view, r *rand.Rand) []string {
	a := v.draftAllocation()
	for _, k := range a.left.only(v.canFly).kinds() {
		for range a.left[k] {
			boxes := v.plainBoxes(k)
			box := boxes[r.IntN(len(boxes))]
			switch chance := r.IntN(40); {
			case chance < 20 && k.Type.missile():
				continue
			case chance < 16:
				box = boxes[0]
			case chance < 28 || box == airToNaval && v.fleetsAtSea(v.enemy(v.seat)) == nil:
				box = airToGround
			}
			a.add(box, k, 1)
		}
	}
	return a.orders()
}

func firstInterdiction(v view, r *rand.Rand) []string {
	stacks := v.army(v.enemy(v.seat)).hexes()
	if stacks == nil {
		return pass
	}
	var hexes []hex
	for range v.own().Units[interdiction].size() {
		hexes = append(hexes, stacks[r.IntN(len(stacks))])
	}
	return []string{"interdict " + prose.Spell(hexes)}
}

func firstTurn(v view, r *rand.Rand) []string {
	texts := firstPurchases(&v, r)
	if order := v.fullInfowar(); order != "" {
		normal, _ := orders.Normalize("infowar with " + order) // it has no quotes
		texts = append(texts, normal...)
	}
	first := step{Seat: v.seat, Impulse: 1, Kind: combatStep}
	return orPass(append(texts, newFirstCommander(v, first, r).orders(true)...))
}

// firstPurchases calls in any ally that is due, or else buys what is cheap, or what its lead can spare.
func firstPurchases(v *view, r *rand.Rand) []string {
	if allies := v.allies(v.seat); len(allies) > 0 {
		v.deploy(allies[0])
		return []string{"intervene " + string(allies[0])}
	}
	cheap := v.own().Units[pool].only(func(k kind) bool { return k.NATO && k.Type != weapon })
	_, offers := v.offers()
	switch {
	case v.Turn >= v.LastTurn-1 || offers == nil:
		return nil
	case len(cheap) > 0 && !v.config.Options.StandardAir && v.config.NATOCaps.Air > 0 && v.mostPayable(v.seat) > 10:
		return []string{"buy " + cheap.kinds()[0].words(1)}
	case v.lead(v.seat) > 15:
		normal, _ := orders.Normalize(offers[r.IntN(len(offers))]) // it has no quotes
		return normal
	}
	return nil
}

// firstSorties yields each air unit that could fly in the step, with its box.
func firstSorties(v view, s step) iter.Seq2[place, kind] {
	return func(yield func(place, kind) bool) {
		available := v.available(s)
		for _, box := range missions {
			for _, k := range available[box].kinds() {
				for range available[box][k] {
					if !yield(box, k) {
						return
					}
				}
			}
		}
	}
}

// A firstCommander leads the land war. It guards its own cities, attacks where
// the tables favour it, and marches the rest on the enemy's cities.
type firstCommander struct {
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

func newFirstCommander(v view, s step, r *rand.Rand) *firstCommander {
	return &firstCommander{view: v, step: s, rand: r, obstacles: v.obstaclesFor(v.seat), reach: map[unitID]reach{}}
}

func (c *firstCommander) orders(moving bool) []string {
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
func (c *firstCommander) send(p piece, to hex, by way) {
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

func (c *firstCommander) canStand(p piece, at *cell) bool {
	if !c.reach[p.id].has(at) || c.obstacles.contaminated[at.index] {
		return false
	}
	room := c.room(c.seat, at.hex)
	return room > 0 || room == 0 && p.hex() == at.hex
}

func (c *firstCommander) cities() (cities []*cell) {
	for _, h := range rules.Keys(c.config.Map.Places) {
		if at := c.cell(h); at.Kind == city && !c.Hexes[h].Contaminated {
			cities = append(cities, at)
		}
	}
	return cities
}

func (c *firstCommander) enemyWithin(h hex, hexes int) bool {
	return c.pieces.any(func(p piece) bool { return p.owner != c.seat && p.ashore() && p.hex().Distance(h) <= hexes })
}

// garrison fills the enemy's cities, which scores, and adds a unit to each of its
// own that has an enemy within so many hexes.
func (c *firstCommander) garrison(threat int) {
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
func (c *firstCommander) approach(moving bool) {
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
func (c *firstCommander) goByAirOrSea(p piece, goals []*cell) bool {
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
func (c *firstCommander) moveFleet(fleet piece) {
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

// A firstWorth is what the bot thinks of a combat result, by the state of the defenders.
type firstWorth struct {
	effective float64
	disrupted float64
}

var firstWorths = map[result]firstWorth{
	"AE": {effective: -5, disrupted: -5},
	"AD": {effective: -2, disrupted: -2},
	"A1": {effective: -0.5, disrupted: -0.5},
	"AR": {effective: -0.3, disrupted: -0.3},
	"BB": {effective: -0.5, disrupted: 1},
	"B1": {effective: 0.5, disrupted: 2},
	"DR": {effective: 0.6, disrupted: 0.9},
	"D1": {effective: 0.6, disrupted: 1.5},
	"DD": {effective: 1.8, disrupted: 3},
	"DE": {effective: 3, disrupted: 3},
}

// firstGuess returns a unit's defense, or that of a usual unit if it is hidden.
func firstGuess(p piece) int {
	const usualStrength = 4
	switch {
	case !p.hidden():
		return p.defense()
	case p.Disrupted:
		return usualStrength / 2
	}
	return usualStrength
}

// appraise returns the best table for an attack, and what the bot expects of it.
func (c *firstCommander) appraise(h hex, attackers pieces, river bool) (best tableName, worth float64) {
	defenders := c.stack(c.enemy(c.seat), h)
	g := c.groundAt(h, statedGround{})
	t := battle{
		Seat:    c.seat,
		Attack:  attackers.strength(),
		River:   river,
		Defense: defenders.sum(firstGuess),
		Foot:    attackers.halfAre(piece.onFoot),
	}
	worth = math.Inf(-1)
	for _, t.Table = range []tableName{raidTable, assaultTable, airLandTable} {
		if t.Table == airLandTable && !attackers.halfAre(piece.isHighTech) {
			continue
		}
		column, _, _ := c.column(t, g)
		expected := 0.0
		if g.Settlement != "" { // fighting in a town costs points
			expected = -float64(1 + boolInt(t.Table == assaultTable))
		}
		for die := 1; die <= 6; die++ {
			cell, _ := c.config.read(t.Table, die, column)
			if defenders.any(effective) {
				expected += firstWorths[cell].effective / 6
			} else {
				expected += firstWorths[cell].disrupted / 6
			}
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
func (c *firstCommander) assault() {
	hexes := c.army(c.enemy(c.seat)).hexes()
	c.rand.Shuffle(len(hexes), func(i, j int) { hexes[i], hexes[j] = hexes[j], hexes[i] })
	isCity := func(h hex) int { return boolInt(c.cell(h).Kind == city) }
	slices.SortStableFunc(hexes, func(a, b hex) int { return isCity(b) - isCity(a) })

	support := c.available(c.step)[closeSupport]
	for _, h := range hexes {
		if slices.Contains(c.Impulse.Attacked, h) {
			continue
		}
		trial := *c
		attackers, table, worth := trial.gather(h)
		if worth < 0.25 {
			continue
		}
		*c = trial

		text := fmt.Sprintf("attack %s %s with %s advance", h, table, prose.Spell(attackers.ids()))
		sameClass := func(k kind) bool { return !attackers.any(func(p piece) bool { return p.nato != k.NATO }) }
		if unit := support.only(sameClass).first(1); len(unit) > 0 {
			text += " support"
			support = support.minus(unit)
		}
		if len(c.freeFleet(c.seat, h)) > 0 {
			c.spend(battle{Seat: c.seat, Hex: h, Aid: aid{Fleet: true}})
			text += " fleet"
		}
		c.attacks = append(c.attacks, text)
		c.targets = append(c.targets, h)
	}
}

// gather moves units next to a hex until the attack is good enough, or all of them for a
// city. It returns them, with the best table and what the bot expects of it.
func (c *firstCommander) gather(h hex) (attackers pieces, table tableName, worth float64) {
	const goodEnough = 1.2
	allCrossRiver := true
	fighters := c.free.where(func(p piece) bool { return !p.Disrupted && !p.logistic && !p.cyber })
	for _, p := range fighters.strongestFirst() {
		posts := slices.DeleteFunc(slices.Clone(c.cell(h).edges), func(e edge) bool { return !c.canStand(p, e.to) })
		if len(posts) == 0 || worth > goodEnough && c.cell(h).Kind != city {
			continue
		}
		post := slices.MinFunc(posts, func(a, b edge) int { return boolInt(a.river) - boolInt(b.river) })
		c.moves = slices.Clip(c.moves)
		c.send(p, post.to.hex, "")
		attackers = append(attackers, p)
		allCrossRiver = allCrossRiver && post.river
		table, worth = c.appraise(h, attackers, allCrossRiver)
	}
	return attackers, table, worth
}

// fly softens the hexes to be attacked, then strikes whatever is biggest and open.
func (c *firstCommander) fly() {
	enemy := c.enemy(c.seat)
	appeal := func(h hex) int {
		at := c.cell(h)
		toBeAttacked := boolInt(slices.Contains(c.targets, h))
		return 3*toBeAttacked + len(c.stack(enemy, h)) + 2*c.config.Modifiers.Terrain[at.terrain]
	}
	// A strike on a town or city costs points.
	stacks := slices.DeleteFunc(c.army(enemy).hexes(), func(h hex) bool { return c.cell(h).Kind != "" })
	slices.SortStableFunc(stacks, func(a, b hex) int { return cmp.Compare(appeal(b), appeal(a)) })
	prizes := slices.DeleteFunc(rules.Keys(c.config.Map.Places), func(h hex) bool {
		return c.cell(h).country == c.seat || c.cell(h).Worth == 0 || c.Hexes[h].Destroyed || c.cell(h).targets() == nil
	})
	fleets := c.fleetsAtSea(enemy)
	for box, k := range firstSorties(c.view, c.step) {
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
