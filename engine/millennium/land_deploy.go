package millennium

import (
	"math"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// startingStatus returns how a power's land units stand when it joins.
func (c *config) startingStatus(name powerName) map[unitID]status {
	units := map[unitID]status{}
	for _, u := range c.counters {
		switch {
		case u.Power != name:
		case u.At == "":
			units[u.id] = status{Off: pool}
		default:
			units[u.id] = status{At: u.At, Seen: u.Type == fleetBranch}
		}
	}
	return units
}

// shuffleUnits lets the units of each group trade starting hexes by hidden draws,
// so that reading the scenario does not tell where each one is.
func shuffleUnits(c ctx) {
	groups := map[string]pieces{}
	for _, p := range c.State().field().pieces.where(piece.ashore) {
		groups[p.Shuffle] = append(groups[p.Shuffle], p)
	}
	delete(groups, "")
	for _, name := range rules.Keys(groups) {
		left := slices.Clone(groups[name])
		for _, p := range groups[name] {
			i := c.Draw(len(left)) - 1
			changeUnits(c, pieces{p}, func(now *status) { now.At = left[i].hex() })
			left = slices.Delete(left, i, i+1)
		}
		c.Tell(groups[name][0].owner, line(
			"These have traded places at random, so that the enemy cannot know which is where: %s.", groups[name]))
	}
}

// deploy puts an ally's units on the field. One whose hex is taken waits in the pool.
func (f *field) deploy(name powerName) (landed pieces) {
	arrival := f.config.startingStatus(name)
	for _, p := range f.named(rules.Keys(arrival)) {
		p.status = arrival[p.id]
		if p.ashore() && !f.canPlace(p.owner, p.hex()) {
			p.status = status{Off: pool}
		} else if p.fleet() && p.hex() != "" {
			p.At = f.nearestOpenSea(p.owner, p.hex())
		}
		p.Seen = p.hex() != ""
		f.put(p)
		landed = append(landed, p)
	}
	return landed
}

// canPlace reports whether one more of a side's units can be placed in a hex.
func (f field) canPlace(who seat, h hex) bool {
	return f.cell(h).terrain != sea && !f.Hexes[h].Contaminated && f.stack(f.enemy(who), h) == nil && f.room(who, h) > 0
}

// entryHexes returns where a side's reinforcements can be placed.
func (f field) entryHexes(who seat) (hexes []hex) {
	for _, h := range rules.Keys(f.config.Map.Places) {
		if f.isBase(who, f.cell(h)) && f.canPlace(who, h) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// returnFleets brings back a side's fleets that are due, where they were last.
func returnFleets(c ctx, who seat) {
	s := c.State()
	for _, f := range s.Sides[who].Fleets {
		if f.Returns == s.Turn {
			returned := status{At: f.Hex, Seen: true}
			fleet := s.field().named([]unitID{f.Unit})
			if fleet != nil {
				returned.At = s.field().nearestOpenSea(who, f.Hex)
			}
			changeUnits(c, fleet, func(now *status) { *now = returned })
			l := narrate("A fleet of %s returns, at no cost.", s.name(who))
			l.instruct(c, placeFleet{Seat: who})
			l.announce(c)
		}
	}
}

// openSea reports whether a cell is sea that no enemy fleet has taken.
func (f field) openSea(who seat, at *cell) bool {
	return at.terrain == sea && f.fleets(f.enemy(who), at.hex, 0) == nil
}

// nearestOpenSea returns the nearest sea hex to h that no enemy fleet has taken.
func (f field) nearestOpenSea(who seat, h hex) hex {
	best := h
	least := math.MaxInt
	for _, at := range f.config.hexMap.cells {
		if at.hex.Distance(h) < least && f.openSea(who, at) {
			best = at.hex
			least = at.hex.Distance(h)
		}
	}
	return best
}

// placeUnit brings a unit onto the map, face up.
func placeUnit(c ctx, m moveOrder) pieces {
	unit := c.State().field().named([]unitID{m.Unit})
	changeUnits(c, unit, func(now *status) { *now = status{At: m.To, Seen: true} })
	return unit
}
