package nthfleet

import "slices"

// This file estimates what plots would come to. A forecast would be exact, but a bot
// needs hundreds, so it supposes an average roll in each air combat.

const (
	averageRoll = highestRoll / 2

	// An air point is expected to fly for no more turns than this, and to achieve this share of what it could.
	horizon     = 3
	usefulShare = 0.4
)

// An estimator values raids in points of score.
type estimator struct {
	view
	meetings map[place][]meeting // by target: many plots share a raid, or a CAP
}

// A meeting is a raid, the CAP over its target, and what the raider gains by it.
type meeting struct {
	raid   force
	guards force
	gain   float64
}

func newEstimator(v view) estimator { return estimator{view: v, meetings: map[place][]meeting{}} }

// An option is a plot, sorted by place.
type option struct {
	raids  []force
	guards map[place]force
}

// gains returns what the seat would gain over the enemy by each of its plots, against each of the enemy's.
func (e estimator) gains(own, theirs []force) payoffs {
	answers := e.sorted(theirs)
	gains := make(payoffs, len(own))
	for i, mine := range e.sorted(own) {
		for _, answer := range answers {
			gains[i] = append(gains[i], e.gainOf(mine, answer)-e.gainOf(answer, mine))
		}
	}
	return gains
}

func (e estimator) sorted(plots []force) []option {
	options := make([]option, len(plots))
	for i, flights := range plots {
		options[i].guards = map[place]force{}
		for _, f := range slices.Concat(e.Airborne, flights).flying(onCAP) {
			options[i].guards[f.Base] = append(options[i].guards[f.Base], f)
		}
		for _, d := range flights.flying(strike).duties() {
			options[i].raids = append(options[i].raids, flights.on(d))
		}
	}
	return options
}

// gainOf returns what one side's strikes gain against the other's CAP.
func (e estimator) gainOf(raider, defender option) (gain float64) {
	for _, raid := range raider.raids {
		target := raid[0].Target
		guards := defender.guards[target]
		isSame := func(m meeting) bool { return slices.Equal(m.guards, guards) && slices.Equal(m.raid, raid) }
		i := slices.IndexFunc(e.meetings[target], isSame)
		if i < 0 {
			i = len(e.meetings[target])
			met := meeting{raid: raid, guards: guards, gain: e.meet(raid, guards)}
			e.meetings[target] = append(e.meetings[target], met)
		}
		gain += e.meetings[target][i].gain
	}
	return gain
}

// meet returns a raid's score, plus the worth of what it shoots down, less that of what it loses.
func (e estimator) meet(raid, guards force) float64 {
	d := raid[0].duty
	fight := combat{Place: d.Target, Flights: slices.Concat(raid, guards)}
	lost := e.averageLosses(fight, d.Side)
	killed := e.averageLosses(fight, e.enemy(d.Side))

	arrival := raidArrives{Duty: d, Value: e.raidValue(lost.survivors())}
	score := e.board().meanScore(e.view, arrival)
	if warned := chanceEffective(killed.survivors().where(e.hasRole(aew)).points()); warned > 0 {
		arrival.Warned = true
		score += warned * (e.board().meanScore(e.view, arrival) - score)
	}
	return score + e.worth(killed.Killed) - e.worth(lost.Killed)
}

func (e estimator) averageLosses(fight combat, victim seat) losses {
	fired := volley{Place: fight.Place, Targets: fight.Flights.of(victim)}
	if !e.comesToFight(fight) {
		return losses{Volley: fired}
	}
	shooter := e.enemy(victim)
	roll := modified(averageRoll, e.modifiers(shooter, fight, nil))
	for _, column := range e.AirToAir.split(e.airStrength(fight.Flights.of(shooter))) {
		fired.Damage += e.AirToAir.damage(column, naturalRolls.nearest(roll))
	}
	return e.resolve(fired, nil, nil)
}

// worth returns what air points might yet score or, if they are fighters, prevent.
func (e estimator) worth(flights force) float64 {
	value := 0.0
	for _, f := range flights {
		unit := e.Aircraft[f.Type]
		attack := e.attack(flight{Type: f.Type})
		value += float64(f.Points) * max(float64(attack), float64(unit.Strike)/float64(e.points(unit)))
	}
	turns := min(e.Turns-e.Turn, horizon)
	return usefulShare * value * float64(turns*averageRoll) / float64(e.Strikes.PerHit)
}
