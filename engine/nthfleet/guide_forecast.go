package nthfleet

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A forecast is all that could come of an air combat, if each shooter takes its default kills.
type forecast struct {
	*config
	fight     combat
	exchanges []exchange
}

// An exchange is one way in which the EW rolls can fall. Given that, the sides fire independently.
type exchange struct {
	chance   float64
	suffered map[seat][]outcome
}

// An outcome is what one side may lose in an exchange.
type outcome struct {
	losses
	chance float64
}

// mostDamage destroys any force, so a forecast need not tell greater sums apart.
const mostDamage = mostPoints * mostValue

// forecast foretells [airCombat].
func (c *config) forecast(fight combat) forecast {
	f := forecast{config: c, fight: fight}
	seats := c.seats()
	for _, first := range []bool{false, true} {
		for _, second := range []bool{false, true} {
			jamming := map[seat]bool{seats[0]: first, seats[1]: second}
			if chance := f.chanceOfJamming(jamming); chance > 0 {
				f.exchanges = append(f.exchanges, exchange{chance: chance, suffered: f.sufferedWith(jamming)})
			}
		}
	}
	return f
}

func (f forecast) chanceOfJamming(jamming map[seat]bool) float64 {
	chance := 1.0
	for _, side := range f.seats() {
		works := chanceEffective(f.fight.Flights.of(side).where(f.hasRole(ew)).points())
		if jamming[side] {
			chance *= works
		} else {
			chance *= 1 - works
		}
	}
	return chance
}

func (f forecast) sufferedWith(jamming map[seat]bool) map[seat][]outcome {
	suffered := map[seat][]outcome{}
	for _, shooter := range f.seats() {
		damage := certain(0)
		if f.comesToFight(f.fight) {
			damage = f.chancesOfDamage(f.fight.Flights.of(shooter), f.modifiers(shooter, f.fight, jamming))
		}
		victim := f.enemy(shooter)
		suffered[victim] = f.outcomesOf(damage, victim)
	}
	return suffered
}

// chancesOfDamage foretells [fire].
func (c *config) chancesOfDamage(shooters force, modifiers []modifier) chances {
	var rolls []chances
	for _, column := range c.AirToAir.split(c.airStrength(shooters)) {
		rows := chancesOfRow(modifiers, c.AirToAir.rows(column))
		cells := rows.of(func(row int) int { return min(c.AirToAir.damage(column, row), mostDamage) })
		rolls = append(rolls, cells)
	}
	return sumOf(rolls, mostDamage)
}

// outcomesOf foretells [config.resolve]. More damage often kills no more, and those cases are joined.
func (f forecast) outcomesOf(damage chances, victim seat) (all []outcome) {
	targets := f.fight.Flights.of(victim)
	for _, amount := range rules.Keys(damage) {
		l := f.resolve(volley{Place: f.fight.Place, Damage: amount, Targets: targets}, nil, nil)
		if last := len(all) - 1; last >= 0 && slices.Equal(all[last].Killed, l.Killed) {
			all[last].chance += damage[amount]
		} else {
			all = append(all, outcome{losses: l, chance: damage[amount]})
		}
	}
	return all
}

// measure returns the chances of some measure of a side's losses.
func (e exchange) measure(side seat, measure func(losses) int) chances {
	all := chances{}
	for _, o := range e.suffered[side] {
		all[measure(o.losses)] += o.chance
	}
	return all
}

// measure does the same over all exchanges.
func (f forecast) measure(side seat, measure func(losses) int) chances {
	all := chances{}
	for _, e := range f.exchanges {
		all.include(e.measure(side, measure), e.chance)
	}
	return all
}

func (f forecast) killed(side seat) chances {
	return f.measure(side, func(l losses) int { return l.Killed.points() })
}

// chanceEffective foretells [effectiveness], for what the combat leaves of a strategic mission.
func (f forecast) chanceEffective(d duty) float64 {
	left := f.measure(d.Side, func(l losses) int { return l.survivors().on(d).points() })
	return left.average(chanceEffective)
}

// yield foretells [deliver], for what the combat leaves of a raid and of the AEW that watches for it.
func (f forecast) yield(v view, d duty) chances {
	all := chances{}
	for _, e := range f.exchanges {
		values := e.measure(d.Side, func(l losses) int {
			return f.raidValue(l.survivors().on(d))
		})
		warners := e.measure(f.enemy(d.Side), func(l losses) int {
			return l.survivors().where(f.hasRole(aew)).points()
		})
		warned := warners.average(chanceEffective)
		for _, value := range rules.Keys(values) {
			chance := e.chance * values[value]
			all.include(v.board().raidYield(v, raidArrives{Duty: d, Value: value, Warned: true}), chance*warned)
			all.include(v.board().raidYield(v, raidArrives{Duty: d, Value: value}), chance*(1-warned))
		}
	}
	return all
}

// survivors returns the flights that go on with their missions.
func (l losses) survivors() force { return l.Volley.Targets.minus(l.Killed...).minus(l.Aborted...) }
