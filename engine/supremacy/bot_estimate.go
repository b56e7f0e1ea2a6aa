package supremacy

import (
	"cmp"
	"math"
	"slices"
)

// This file estimates a series of attacks from the dice's mean and spread. The guide's odds are exact,
// but too slow for the thousands of forces that a bot weighs in a turn.

const (
	dieMean     = 3.5
	dieVariance = 35.0 / 12
	// wastedPoints are left over from a volley, on average, as they do not add up to one more kill.
	wastedPoints = 1.5
	// longestSeries is the most attacks that a bot makes on one territory in a turn, or fears.
	longestSeries = 3
	unitTypes     = 7
)

// A host is a force in which parts of units count too.
type host struct {
	units [unitTypes]float64 // in the estimator's order
	tech  int
}

// An estimator has the values of each type of unit, the easiest to kill first.
type estimator struct {
	tables *config
	types  [unitTypes]typeValues
}

type typeValues struct {
	unit       unit
	fire, life float64
	holdsLand  bool
	flies      bool
}

func newEstimator(c *config) estimator {
	e := estimator{tables: c}
	for i, u := range air.all() {
		e.types[i] = typeValues{
			unit:      u,
			fire:      float64(c.firePower(u)),
			life:      float64(c.killPoints(u)),
			holdsLand: u.isGround(),
			flies:     u == air,
		}
	}
	slices.SortStableFunc(e.types[:], func(x, y typeValues) int { return cmp.Compare(x.life, y.life) })
	return e
}

// with returns the host with that share of some units added or, if it is negative, taken away.
func (e *estimator) with(h host, units force, share float64) host {
	for i := range e.types {
		h.units[i] = max(0, h.units[i]+share*float64(units[e.types[i].unit]))
	}
	return h
}

// wounded returns what is left of the host after so many kill points.
func (e *estimator) wounded(h host, points float64) host {
	for i := range e.types {
		killed := min(h.units[i], max(0, points)/e.types[i].life)
		h.units[i] -= killed
		points -= killed * e.types[i].life
	}
	return h
}

// A strength is what a host comes to in a battle. Life is counted in kill points.
type strength struct {
	fire, life, groundLife float64
	flying                 bool
}

func (e *estimator) strength(h *host) (s strength) {
	for i := range e.types {
		t := &e.types[i]
		n := h.units[i]
		s.fire += n * t.fire
		s.life += n * t.life
		if t.holdsLand {
			s.groundLife += n * t.life
		}
		s.flying = s.flying || t.flies && n >= 0.5
	}
	return s
}

// points are a sum of dice and bonuses.
type points struct{ mean, variance float64 }

func (p points) plus(more points) points {
	return points{mean: p.mean + more.mean, variance: p.variance + more.variance}
}

// chanceToReach takes the sum to fall on a bell curve.
func (p points) chanceToReach(need float64) float64 {
	return (1 + math.Erf((p.mean-need+0.5)/math.Sqrt(2*p.variance))) / 2
}

// volley follows [config.volley].
func (e *estimator) volley(own, enemy strength, dice, techLead int) points {
	rating := func(s, other strength) float64 {
		if other.flying && !s.flying {
			return s.fire / 2
		}
		return s.fire
	}
	bonus := 0.0
	if lead := rating(own, enemy) - rating(enemy, own); lead > 0 {
		dice++
		bonus = max(0, lead-1) / float64(e.tables.EdgeStep)
	}
	if techLead > 0 && own.flying {
		dice += e.tables.HighTech.Dice
		bonus += float64(techLead * e.tables.HighTech.Edge)
	}
	return points{mean: dieMean*float64(dice) + bonus, variance: dieVariance * float64(dice)}
}

// An outlook is what a series of attacks should come to.
type outlook struct {
	taken        float64 // the chance that the territory falls
	made         float64 // how many attacks are not skipped
	dealt, borne float64 // kill points that count
}

// assault returns the outlook after each attack of a series. The defender pays, and aims at the ground units.
func (e *estimator) assault(attacker, defender host) (series [longestSeries]outlook) {
	first := e.strength(&attacker)
	held := e.strength(&defender)
	var sofar outlook
	if held.life == 0 {
		sofar = outlook{taken: min(1, first.groundLife), made: 1}
		return [longestSeries]outlook{sofar, sofar, sofar}
	}
	var dealt, borne points
	cleared := 0.0
	own, enemy := first, held
	for i := range series {
		shot := e.volley(own, enemy, e.tables.Drill.AttackDice, attacker.tech-defender.tech)
		reply := e.volley(enemy, own, e.tables.Drill.DefenseDice, defender.tech-attacker.tech)
		dealt = dealt.plus(shot)
		borne = borne.plus(reply)
		goesOn := 1 - cleared
		cleared = max(cleared, dealt.chanceToReach(held.life))
		if first.groundLife > 0 {
			sofar.taken += (cleared + goesOn - 1) * (1 - borne.chanceToReach(first.groundLife))
		}
		dealt.mean -= wastedPoints
		borne.mean -= wastedPoints
		sofar.made += goesOn
		sofar.dealt = min(held.life, dealt.mean)
		sofar.borne += goesOn * (reply.mean - wastedPoints)
		series[i] = sofar

		// If there is another attack, some defenders are left.
		attacker = e.wounded(attacker, reply.mean-wastedPoints)
		defender = e.wounded(defender, min(shot.mean-wastedPoints, enemy.life*2/3))
		own, enemy = e.strength(&attacker), e.strength(&defender)
	}
	return series
}

// chanceToTake is for an attacker that may spare one attack or several.
func (e *estimator) chanceToTake(attacker, defender host) (chance float64) {
	for _, o := range e.assault(attacker, defender) {
		chance += o.taken / longestSeries
	}
	return chance
}
