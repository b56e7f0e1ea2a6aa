package millennium

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is how the bot guards its cities, and enters the enemy's.

// dutyCost is the points that it reckons for each of a unit's strength that a city takes from other tasks.
const dutyCost = 0.08

// cities returns those of a country that units can still enter.
func (c *commander) cities(country seat) (cities []*cell) {
	for _, h := range rules.Keys(c.config.Map.Places) {
		if at := c.cell(h); at.Kind == city && at.country == country && !c.Hexes[h].Contaminated {
			cities = append(cities, at)
		}
	}
	return cities
}

// A posting is a unit's way to a cell.
type posting struct {
	unit piece
	to   *cell
	by   way
}

// garrison keeps in each of its cities the unit that is least missed.
func (c *commander) garrison() {
	for _, at := range c.cities(c.seat) {
		var postings []posting
		for _, p := range c.free {
			if c.canStand(p, at) {
				postings = append(postings, posting{unit: p, to: at})
			}
		}
		if postings != nil && c.posted[at.index] == nil && c.enemyMovesAgain() {
			best := slices.MinFunc(postings, func(a, b posting) int { return cmp.Compare(c.missed(a), c.missed(b)) })
			c.send(best.unit, at, "")
		}
	}
}

// fill adds units to some cities, while one gains more there than it is missed elsewhere.
func (c *commander) fill(cities []*cell, units pieces) {
	var postings []posting
	for _, at := range cities {
		for _, p := range units {
			if by, ok := c.wayTo(p, at); ok {
				postings = append(postings, posting{unit: p, to: at, by: by})
			}
		}
	}
	for {
		var best posting
		most := 1.0 // of the gain, for each point that the unit is missed
		for _, o := range postings {
			lacksLift := o.by == byAir && !c.hasLift(o.unit, c.airMoves)
			if !slices.Contains(c.free, o.unit) || !c.hasRoom(o.unit, o.to, 0) || lacksLift {
				continue
			}
			if yield := c.gain(o.unit, o.to) / c.missed(o); yield > most {
				best = o
				most = yield
			}
		}
		if best.to == nil {
			return
		}
		c.send(best.unit, best.to, best.by)
	}
}

// missed returns what it costs to tie a unit to a city. One that is there already is a little cheaper.
func (c *commander) missed(o posting) float64 {
	weight := o.unit.weight()
	switch {
	case o.unit.cyber && o.to.country == c.seat:
		weight = 0.5 // it does its work as well from there
	case o.unit.logistic:
		weight *= 2
	}
	return dutyCost * (weight + float64(boolInt(o.unit.hex() != o.to.hex)))
}

// wayTo returns how a unit could get to a cell, if it can. It goes by air or sea only to the enemy's country.
func (c *commander) wayTo(p piece, at *cell) (by way, ok bool) {
	if c.reach[p.id].has(at) {
		return "", true
	}
	if slices.Contains(c.pinned, p.id) || !p.fights() || at.country == c.seat || !c.obstacles.open(at) {
		return "", false
	}
	if c.obstacles.refuseTrip(p, moveOrder{To: at.hex, By: bySea}, c.step, c.airMoves) == "" {
		return bySea, true
	}
	canFly := c.hasLift(p, c.airMoves) &&
		c.obstacles.refuseTrip(p, moveOrder{To: at.hex, By: byAir}, c.step, c.airMoves) == ""
	return byAir, canFly && c.obstacles.reachOf(p, byAir, c.step).has(at)
}
