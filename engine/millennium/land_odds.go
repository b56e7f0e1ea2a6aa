package millennium

import (
	"fmt"
	"slices"
)

// The columns of the three Combat Results Tables, and their ratios in twelfths.
var (
	oddsNames  = []string{"1/4", "1/3", "1/2", "1/1", "1.5/1", "2/1", "3/1", "4/1", "5/1", "6/1"}
	oddsRatios = []int{3, 4, 6, 12, 18, 24, 36, 48, 60, 72}
)

// column returns the battle's column, with the sum that gives it. Odds round
// down, and are kept on the table both before and after the shifts.
func (o openState) column(t battle, g ground) (column int, sum string, house bool) {
	for i, ratio := range oddsRatios {
		if 12*t.Attack >= ratio*t.Defense {
			column = i
		}
	}
	sum = fmt.Sprintf("%d v %d is %s", t.Attack, t.Defense, oddsNames[column])
	shifted := false
	shift := func(applies bool, why string, n int, key string) {
		if applies && n != 0 {
			column += n
			shifted = true
			sum += fmt.Sprintf(", %s %+d", why, n)
			house = house || o.config.source.House(key)
		}
	}
	terrains := o.config.Terrain
	shifts := o.config.Shifts
	best := g.Terrain // for the defender
	if g.Settlement != "" && (best == "" || terrains[g.Settlement].Shift < terrains[best].Shift) {
		best = g.Settlement
	}
	for _, feature := range []terrain{best, river} {
		n := terrains[feature].Shift
		infiltrated := n < 0 && t.Table == raidTable && t.Foot
		applies := !infiltrated && (feature != river || t.River)
		shift(applies, string(feature), n, fmt.Sprintf("terrain.%s.shift", feature))
	}
	shift(true, "supply", -int(t.Supply)*shifts.Supply, "shifts.supply")
	shift(true, "defender's supply", int(t.EnemySupply)*shifts.Supply, "shifts.supply")
	shift(t.Mixed, "NATO with others", shifts.Mixed, "shifts.mixed")
	shift(t.Intensive, "intensive", shifts.Intensive, "shifts.intensive")

	shiftForAid := func(side seat, a aid, whose string, sign int) {
		superior := o.AirControl.Holder == side
		shift(superior, whose+"air superiority", sign*shifts.AirSuperiority, "shifts.air-superiority")
		shift(len(a.Support) > 0, whose+"close support", sign*shifts.CloseSupport, "shifts.close-support")
		shift(a.Fleet, whose+"fleet", sign*shifts.Fleet, "shifts.fleet")
		shift(a.Pay > 0, whose+"points", sign*shifts.Points, "shifts.points")
	}
	shiftForAid(t.Seat, t.Aid, "", +1)
	shiftForAid(o.enemy(t.Seat), t.Resistance, "defender's ", -1)

	column = min(max(column, 0), len(oddsNames)-1)
	if shifted {
		sum += ": " + oddsNames[column]
	}
	return column, sum, house
}

// hasHouseStrengths reports whether the odds that Sortie has found for a battle rest on a house
// value or rule: a strength, its halving by disruption, or supply.
func (f field) hasHouseStrengths(t battle) bool {
	if t.Attackers == nil { // the players have declared them
		return false
	}
	isHouse := func(unit *counter) bool { return f.config.source.House(unit.key + ".strength") }
	units := slices.Concat(f.named(t.Attackers), f.stack(f.enemy(t.Seat), t.Hex))
	return t.Supply != supplied || t.EnemySupply != supplied || units.any(func(p piece) bool {
		if p.hidden() {
			return p.Disrupted || slices.ContainsFunc(f.config.counters, isHouse)
		}
		return p.Disrupted || isHouse(p.counter)
	})
}
