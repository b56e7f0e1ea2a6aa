package millennium

import (
	"math"
	"slices"
)

// This file is what the bot thinks that land units, cities and combats are worth.

const (
	strengthPerTurn = 0.13 // points, for each of a unit's strength in each turn to come
	cityShare       = 1.2  // times the points that a full city would score, as it also gives supply and cover
	payShare        = 0.5  // of what a column saves, as the enemy may well attack again
)

// How many turns ahead the bot counts on a unit, and on a city.
const (
	landHorizon = 3
	cityHorizon = 5
)

// The share of its worth that a unit loses by disruption depends on whether a second hit may follow.
const (
	attackerHit = 0.08 // an attacker may recover before the enemy's turn
	earlyHit    = 0.55 // a defender, while the bot has an impulse left
	lateHit     = 0.2  // and once it has none
	guardHit    = 0.45 // one of its own, in the enemy's turn
)

// staffStrength is what a headquarters or a cadre is reckoned as: a usual division.
const staffStrength = 5

// fights reports whether a unit's place is in the line.
func (p piece) fights() bool { return !p.logistic && !p.cyber }

// weight is a unit's strength, or what makes up for it.
func (p piece) weight() float64 {
	if p.fights() {
		return float64(p.Strength)
	}
	return staffStrength
}

// unitWorth returns what a side loses with a unit: its points, and what it would have done.
func (o openState) unitWorth(p piece) float64 {
	const restOfTurn = 0.5
	return float64(o.config.landWorth(p.nato)) + strengthPerTurn*p.weight()*(restOfTurn+o.turnsAhead(landHorizon))
}

// cityWorth returns what a side loses if the enemy enters one of its cities.
func (o openState) cityWorth() float64 {
	return cityShare * float64(o.config.Land.Stacking*o.config.Points.CityOccupied) * (1 + o.turnsAhead(cityHorizon))
}

// withGuesses returns the units, with a usual one of those unseen in place of each that is hidden.
// A unit that guards its own city is taken to be one of the weaker half.
func (v view) withGuesses() pieces {
	unseen := v.unseenCounters()
	slices.SortStableFunc(unseen, func(a, b *counter) int { return a.Strength - b.Strength })
	guessed := slices.Clone(v.pieces)
	for i, p := range guessed {
		switch {
		case !p.hidden():
		case v.cell(p.hex()).Kind == city && !v.occupies(p):
			guessed[i].counter = meanCounter(unseen[:(len(unseen)+1)/2])
		default:
			guessed[i].counter = meanCounter(unseen)
		}
	}
	return guessed
}

// meanCounter returns a unit on foot with the mean strength and movement of some counters.
func meanCounter(counters []*counter) *counter {
	var strength, move float64
	for _, c := range counters {
		strength += float64(c.Strength)
		move += float64(c.Move)
	}
	mean := func(total float64) int { return int(math.Round(total / float64(len(counters)))) }
	return &counter{unitConfig: unitConfig{Strength: mean(strength), Move: mean(move)}}
}

// A stake is what one side of a combat stands to lose.
type stake struct {
	oneHit   float64    // on the unit that it can best spare
	allHit   [3]float64 // by the number of hits on every unit
	hex      float64    // by leaving it
	isCutOff bool       // so that a retreat is one more hit
}

func (o openState) stakeOf(units pieces, disruptionShare float64) (s stake) {
	for i, p := range units {
		worth := o.unitWorth(p)
		first := disruptionShare * worth
		if p.Disrupted {
			worth -= first
			first = worth
		}
		if i == 0 || first < s.oneHit {
			s.oneHit = first
		}
		s.allHit[1] += first
		s.allHit[2] += worth
	}
	return s
}

// loss returns what a side loses by its part of a result.
func (s stake) loss(h harm, retreats bool) float64 {
	if h == reduceOne {
		return s.oneHit
	}
	hits := boolInt(h == reduceAll) + 2*boolInt(h == eliminateAll)
	if !retreats {
		return s.allHit[hits]
	}
	return s.allHit[min(hits+boolInt(s.isCutOff), 2)] + s.hex
}

// groundWorth returns what some units would lose with the cell that they hold.
func (o openState) groundWorth(units pieces, at *cell) float64 {
	switch {
	case at.Kind != city:
		return 0
	case units[0].owner == at.country:
		return o.cityWorth()
	}
	return o.cityWorth() * float64(len(units)) / float64(o.config.Land.Stacking)
}

// An appraiser reads the Combat Results Tables, and remembers each column.
type appraiser struct {
	tables  *config
	columns map[tableColumn][]outcome
}

type tableColumn struct {
	table  tableName
	column int
}

func (o openState) appraiser() appraiser {
	return appraiser{tables: o.config, columns: map[tableColumn][]outcome{}}
}

// combatWorth returns what the attacker can expect of a column.
func (a appraiser) combatWorth(table tableName, column int, attacker, defender stake) float64 {
	key := tableColumn{table: table, column: min(max(column, 0), len(oddsNames)-1)}
	if a.columns[key] == nil {
		for _, die := range faces {
			cell, _ := a.tables.read(table, die, key.column)
			a.columns[key] = append(a.columns[key], outcomes[cell])
		}
	}
	total := 0.0
	for _, o := range a.columns[key] {
		total += defender.loss(o.defender, o.defenderLoses) - attacker.loss(o.attacker, o.attackerLoses)
	}
	return total / float64(len(faces))
}

// isWorthPaying reports whether a column saves the defender more than it costs. That takes Sortie's map to tell.
func (q askResistance) isWorthPaying(v view) bool {
	t := q.Battle
	units := v.stack(v.seat, t.Hex)
	if units == nil || len(units) > v.mostPayable(v.seat) {
		return false
	}
	attacker := v.stakeOf(v.named(t.Attackers), attackerHit)
	defender := v.stakeOf(units, guardHit)
	defender.hex = v.groundWorth(units, v.cell(t.Hex))
	t.Resistance = q.offered(v)
	loss := func(pay int) float64 {
		t.Resistance.Pay = pay
		column, _, _ := v.column(t, v.groundAt(t.Hex, t.statedGround))
		return float64(pay) + payShare*v.appraiser().combatWorth(t.Table, column, attacker, defender)
	}
	return loss(len(units)) < loss(0)
}

// times returns the stake of so many times the units.
func (s stake) times(n float64) stake {
	for hits := range s.allHit {
		s.allHit[hits] *= n
	}
	return s
}
