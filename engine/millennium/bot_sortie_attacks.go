package millennium

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A resultWorth is what the bot thinks of a combat result, by the state of the defenders.
type resultWorth struct {
	effective float64
	disrupted float64
}

var resultWorths = map[result]resultWorth{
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

// guessDefense returns a unit's defense, or that of a usual unit if it is hidden.
func guessDefense(p piece) int {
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
func (c *commander) appraise(h hex, attackers pieces, river bool) (best tableName, worth float64) {
	defenders := c.stack(c.enemy(c.seat), h)
	g := c.groundAt(h, statedGround{})
	t := battle{
		Seat:    c.seat,
		Attack:  attackers.strength(),
		River:   river,
		Defense: defenders.sum(guessDefense),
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
				expected += resultWorths[cell].effective / 6
			} else {
				expected += resultWorths[cell].disrupted / 6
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
func (c *commander) assault() {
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
func (c *commander) gather(h hex) (attackers pieces, table tableName, worth float64) {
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
func (c *commander) fly() {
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
