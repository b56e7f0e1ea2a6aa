package millennium

import (
	"maps"
	"math"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is what the bot expects of each mission that an air unit can fly.

const (
	usualSortie  = 0.2 // the points that it expects of a TAC that strikes land units
	supportShare = 0.5 // of that, for the first unit in close support
	crowding     = 0.4 // what is left of that for each further one
)

// withUnits returns the view as it would be with the seat's air units in these boxes.
func (v view) withUnits(boxes map[place]force) view {
	own := *v.own()
	own.Units = boxes
	v.Sides = maps.Clone(v.Sides)
	v.Sides[v.seat] = &own
	return v
}

// bestMission returns the box where one more unit of a kind is worth most, other than as a fighter.
func (v view) bestMission(k kind) (best place, worth float64) {
	best = v.plainBoxes(k)[0]
	for _, box := range v.plainBoxes(k) {
		if there := v.sortieWorth(box, k); there > worth {
			best = box
			worth = there
		}
	}
	return best, worth
}

// sortieWorth returns the points that one more unit in a box should bring. It is 0 for a mission
// whose targets the bot cannot see.
func (v view) sortieWorth(box place, k kind) float64 {
	others := v.own().Units[box]
	switch box {
	case airToGround:
		return usualSortie * v.openStrikeWorth(k) / v.openStrikeWorth(kind{Type: tac})
	case closeSupport:
		return supportShare * usualSortie * math.Pow(crowding, float64(others.size()))
	case airToNaval, bombardment:
		prizes := v.prizes(box)
		for _, earlier := range others.each() {
			v.aim(prizes, earlier)
		}
		_, worth := v.aim(prizes, k)
		return worth
	case c4i:
		units := others.size() + len(v.infowarUnits())
		_, with := v.bestInfowar(units + 1)
		_, without := v.bestInfowar(units)
		return with - without
	}
	return 0
}

// openStrikeWorth rates a kind by what it does to land units in the open.
func (v view) openStrikeWorth(k kind) float64 {
	const least = 0.1 // so that a table with no hits still gives a ratio
	ratings := map[result]float64{"D": 1, "DD": 1.5, "TD": 2}
	return least + overDie(func(die int) float64 {
		_, cell, _ := v.config.readStrike(airAttack{Mission: airToGround, Units: force{k: 1}}, ground{}, die)
		return ratings[cell]
	})
}

// A prize is a fleet or a place that scores when an air attack hits it hard.
type prize struct {
	attack airAttack
	worth  float64 // its points, less the chance that the attacks so far have taken it
}

// prizes returns the targets of air-to-naval attacks, or of bombardment.
func (v view) prizes(mission place) (prizes []*prize) {
	enemy := v.enemy(v.seat)
	add := func(h hex, target string, points int) {
		a := airAttack{Seat: v.seat, Mission: mission, Hex: h, Target: target}
		v.findTargetFacts(&a)
		prizes = append(prizes, &prize{attack: a, worth: float64(points)})
	}
	if mission == airToNaval {
		for _, fleet := range v.fleetsAtSea(enemy) {
			add(fleet.hex(), "", v.config.Points.Fleet)
		}
		return prizes
	}
	for _, h := range rules.Keys(v.config.Map.Places) {
		at := v.cell(h)
		if at.country == enemy && at.Worth > 0 && !v.Hexes[h].Destroyed && at.targets() != nil {
			add(h, at.targets()[0], at.Worth)
		}
	}
	return prizes
}

// aim picks the prize that one unit can expect most from, if any, and takes that much off its worth.
func (v view) aim(prizes []*prize, k kind) (best *prize, worth float64) {
	for _, p := range prizes {
		a := p.attack
		a.Units = force{k: 1}
		chances := v.resultChances(a)
		expected := p.worth * (chances["DD"] + chances["TD"])
		if expected > worth {
			best = p
			worth = expected
		}
	}
	if best != nil {
		best.worth -= worth
	}
	return best, worth
}

// resultChances returns the chance of each result of an air attack.
func (v view) resultChances(a airAttack) map[result]float64 {
	g := v.groundAt(a.Hex, statedGround{})
	chances := map[result]float64{}
	for _, die := range faces {
		_, cell, _ := v.config.readStrike(a, g, die)
		chances[cell]++
	}
	for cell := range chances {
		chances[cell] /= float64(len(faces))
	}
	return chances
}
