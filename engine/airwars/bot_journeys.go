package airwars

import (
	"cmp"
	"slices"
)

// An appraiser works out the raids that the bot could fly, and what they are worth.
type appraiser struct {
	view            // with the hidden units guessed
	now, later view // as its pilots see it: in this hour, and once the aircraft now up have gone
	goals      []goal
	fighters   force // the enemy's, the strongest first
	ownLimit   int   // the Command Levels
	enemyLimit int
	journeys   map[errand]*journey
	losses     map[exposure]forecastOfLoss
}

func (b *bot) appraiser() *appraiser {
	guessed := b.guess()
	guessed.Phasing = b.seat
	later := b.view
	later.others = b.others.in(based, onGround)
	return &appraiser{
		view:       guessed,
		now:        b.view,
		later:      later,
		goals:      guessed.richestGoals(),
		fighters:   guessed.others.in(based, airborne).ofType(fighter).strongestFirst(),
		ownLimit:   b.command(b.seat),
		enemyLimit: b.command(b.enemy()),
		journeys:   map[errand]*journey{},
		losses:     map[exposure]forecastOfLoss{},
	}
}

// A goal is a square that could be bombed, with the target that a raid would take there.
type goal struct {
	at     square
	target target
	prize  float64
}

func (v view) richestGoals() []goal {
	var all []goal
	for _, q := range v.installationSquares() {
		if targets := v.targets(bomb, q); len(targets) > 0 {
			all = append(all, goal{at: q, target: targets[0], prize: v.prizeFor(targets[0])})
		}
	}
	slices.SortStableFunc(all, func(a, b goal) int { return cmp.Compare(b.prize, a.prize) })
	return first(all, mostGoals)
}

// A raid is a flight on a journey.
type raid struct {
	*journey
	flight force
	prize  float64
	hits   []chance // of destroying the target, by the number of aircraft lost on the way
	cost   float64  // of one aircraft shot down
	kills  float64  // that the flight is expected to make in one air combat
	liking float64  // what the bot adds to its merit
}

// An errand is all that decides a flight's way.
type errand struct {
	from, goal, home square
	speed            int
	waits            bool // it sets out in the next hour
}

// A journey is where a flight ends each hour, from this one until the one before it lands.
type journey struct {
	errand
	stops   []stop
	arrival int // the stop that is over the target
}

// A stop is where a flight ends an hour, and what can fire on it there.
type stop struct {
	at         square // "" on its base
	patrolDice int    // of the fighters that are there already
	aaDice     int
	fighters   []int // those of the appraiser's that can reach it
}

// raidsFor returns those that a flight has the fuel for, setting out in this hour or the next.
func (a *appraiser) raidsFor(flight force) []*raid {
	leader := flight[0]
	e := errand{from: leader.At, home: cmp.Or(leader.From, leader.At), speed: flight.speed()}
	kills := meanKills(a.config.volleys(flight, a.inEffect(a.seat, airCombatEffect)))
	var all []*raid
	for _, g := range a.goals {
		e.goal = g.at
		r := raid{flight: flight, prize: g.prize, cost: a.costOf(leader), kills: kills}
		r.hits = a.chancesToHit(flight, g.target)
		for _, e.waits = range []bool{false, true} {
			deadline := a.deadline(leader)
			if e.waits && leader.Where == based {
				deadline = min(deadline+1, a.config.Hours)
			}
			if e.from.distanceVia([]square{e.goal, e.home}) > e.speed*(deadline-a.Hour+1) {
				continue
			}
			r.journey = a.journey(e)
			if a.Hour+len(r.stops) <= deadline {
				all = append(all, new(r))
			}
		}
	}
	return all
}

func (a *appraiser) journey(e errand) *journey {
	if a.journeys[e] != nil {
		return a.journeys[e]
	}
	j := &journey{errand: e}
	at := e.from
	pilot := a.now
	endHour := func(q square) {
		at = q
		j.stops = append(j.stops, a.stopAt(q, e.home, len(j.stops) == 0))
		pilot = a.later
	}
	if e.waits {
		endHour(at)
	}
	endHour(pilot.endOfMove(at, e.goal, e.speed))
	for at != e.goal {
		endHour(pilot.endOfMove(at, e.goal, e.speed))
	}
	j.arrival = len(j.stops) - 1
	for at.distance(e.home) > e.speed {
		endHour(pilot.endOfMove(at, e.home, e.speed))
	}
	a.journeys[e] = j
	return j
}

// endOfMove returns how far a flight gets in an hour.
func (v view) endOfMove(from, to square, speed int) square {
	path := v.route(from, []square{to}, speed)
	if i := slices.IndexFunc(path, v.enemyAloft); i >= 0 {
		return path[i]
	}
	return from.end(path)
}

func (a *appraiser) stopAt(q, home square, isThisHour bool) stop {
	if q == home {
		return stop{}
	}
	guns := a.battery(a.enemy(), a.others, fire{At: q})
	s := stop{at: q, aaDice: guns.volley(a.inEffect(a.enemy(), aaEffect)).dice}
	if isThisHour {
		s.patrolDice = a.others.at(q).in(airborne).where(unit.isFighter).combatDice()
	}
	for i, u := range a.fighters {
		if u.At.distance(q) <= u.Speed {
			s.fighters = append(s.fighters, i)
		}
	}
	return s
}

// squareIn returns where the flight is in the air, so many hours from now, or "".
func (j *journey) squareIn(hours int) square {
	if hours >= len(j.stops) {
		return ""
	}
	return j.stops[hours].at
}

// An ordeal is what a raid goes through.
type ordeal struct {
	beforeBombing, inAll exposure
	combats              int
}

// ordeals flies the raids through the day, with the enemy's fighters going for every stack that they
// can reach. It fails if the raids would break the stacking limit.
func (a *appraiser) ordeals(raids []*raid) (all []ordeal, ok bool) {
	all = make([]ordeal, len(raids))
	readyIn := make([]int, len(a.fighters)) // hours from now
	for i, u := range a.fighters {
		readyIn[i] = boolInt(u.Where == airborne)
	}
	for hour := range a.config.Hours - a.Hour {
		for i, r := range raids {
			if r.squareIn(hour) == "" {
				continue
			}
			s := r.stops[hour]
			if stackedAt(s.at, hour, raids) > a.ownLimit {
				return nil, false
			}
			o := &all[i]
			o.inAll.aircraft = len(r.flight)
			o.inAll.aaDice += s.aaDice
			o.inAll.fighterDice += s.patrolDice
			if hour == r.arrival {
				o.beforeBombing = o.inAll
			}
			dice := a.scrambleAgainst(s, hour, readyIn)
			o.inAll.fighterDice += dice
			o.combats += boolInt(s.patrolDice > 0) + boolInt(dice > 0)
		}
	}
	return all, true
}

// scrambleAgainst sends up the enemy's fighters that are ready, and returns their dice.
func (a *appraiser) scrambleAgainst(s stop, hour int, readyIn []int) (dice int) {
	sent := 0
	for _, f := range s.fighters {
		if readyIn[f] <= hour && sent < a.enemyLimit {
			sent++
			readyIn[f] = hour + 2 // it spends the next hour landing
			dice += a.fighters[f].Combat
		}
	}
	return dice
}

func stackedAt(q square, hours int, raids []*raid) (aircraft int) {
	for _, r := range raids {
		if r.squareIn(hours) == q {
			aircraft += len(r.flight)
		}
	}
	return aircraft
}

func (f force) speed() int {
	return slices.MinFunc(f, func(a, b unit) int { return cmp.Compare(a.Speed, b.Speed) }).Speed
}

func (f force) combatDice() int { return bonus(nil).dice(f.strengths(combatValue)) }

func (f force) strongestFirst() force {
	return f.sorted(func(a, b unit) int { return cmp.Compare(b.Combat, a.Combat) })
}
