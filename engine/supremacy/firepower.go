package supremacy

import (
	"cmp"
	"slices"
)

// A side is the attacker or the defender in one battle.
type side struct {
	seat     seat
	at       place
	force    force
	tech     int
	grounded bool // it has no oil, so its air units can only be shot at
	dice     int  // before any extra ones
	targets  []unit
}

// working returns the units that can fight.
func (s side) working() force {
	return s.force.only(func(u unit) bool { return !s.grounded || !u.isAircraft() })
}

func (s side) flying() bool { return s.working()[air] > 0 }

func (s side) hasIdleAircraft() bool { return s.working().size() < s.force.size() }

// halved reports whether the side meets air units with none of its own.
func (s side) halved(enemy side) bool { return enemy.flying() && !s.flying() }

// rating follows "Fire Power Rating Points".
func (c *config) rating(own, enemy side) int {
	total := 0
	for u, n := range own.working() {
		total += n * c.firePower(u)
	}
	if own.halved(enemy) {
		return total / 2
	}
	return total
}

// A volley is what a side rolls and adds for its kill points.
type volley struct {
	dice     int
	edge     int // Fire Power Edge Points
	techEdge int
	highTech bool
}

// bonus returns the points that are added to the dice.
func (v volley) bonus() int { return v.edge + v.techEdge }

// volley rolls Step C of a battle, with the edge points of Step D and the High-Tech Edge.
func (c *config) volley(own, enemy side) volley {
	if own.working().size() == 0 {
		return volley{}
	}
	v := volley{dice: own.dice}
	if lead := c.rating(own, enemy) - c.rating(enemy, own); lead > 0 {
		v.dice++
		v.edge = lead / c.EdgeStep
	}
	if lead := own.tech - enemy.tech; lead > 0 && own.flying() {
		v.dice += c.HighTech.Dice
		v.techEdge = lead * c.HighTech.Edge
		v.highTech = true
	}
	return v
}

// priorities returns the enemy's types in the order that a side fires on them: those
// that it named, then the easiest to kill. A warlord starts with the most valuable.
func (c *config) priorities(own side, enemy force) []unit {
	types := enemy.kinds()
	rank := func(u unit) int {
		if i := slices.Index(own.targets, u); i >= 0 {
			return i
		}
		return len(own.targets)
	}
	slices.SortStableFunc(types, func(x, y unit) int {
		if own.seat == warlord {
			return cmp.Or(cmp.Compare(c.firePower(y), c.firePower(x)), cmp.Compare(c.killPoints(y), c.killPoints(x)))
		}
		return cmp.Or(cmp.Compare(rank(x), rank(y)), cmp.Compare(c.killPoints(x), c.killPoints(y)))
	})
	return types
}

// kills spends "Kill Points". They pass to the next type only once the one before is wiped out.
func (c *config) kills(points int, enemy force, priorities []unit) force {
	killed := force{}
	for _, u := range priorities {
		killed[u] = min(enemy[u], points/c.killPoints(u))
		if killed[u] < enemy[u] {
			break
		}
		points -= killed[u] * c.killPoints(u)
	}
	return killed
}
