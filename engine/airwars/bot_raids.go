package airwars

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// These keep a decision short in a huge scenario.
const (
	mostBombersTogether = 4
	mostRaids           = 12
	mostGoals           = 12
	raidsTried          = 100
)

// These change the merit of a raid, in points.
const (
	whim  = 0.15 // the most that chance adds or takes, so that the enemy cannot know where it will go
	haste = 0.5  // against setting out late, which lets the enemy meet one raid at a time
)

// raid sends out the day's bombers. It tries them in flights of each size, and flies the best of those plans.
func (b *bot) raid() {
	if !b.own.in(based).has(unit.hasBombs) {
		return
	}
	a := b.appraiser()
	var best []*raid
	bestMerit := a.merit(nil)
	for size := range min(b.command(b.seat), mostBombersTogether) {
		raids := b.chooseTargets(a, b.formFlights(size+1))
		if merit := a.merit(raids); merit > bestMerit {
			best, bestMerit = raids, merit
		}
	}
	for _, r := range best {
		b.send(r)
	}
}

// redirect looks again at the raids that are on their way, now that the enemy's guns and patrols are in sight.
func (b *bot) redirect() {
	flights := b.flightsUnderWay()
	if flights == nil {
		return
	}
	for _, r := range b.chooseTargets(b.appraiser(), flights) {
		if !b.isFlying(r) {
			b.send(r)
		}
	}
}

func (b *bot) send(r *raid) {
	leave := ""
	if r.waits {
		leave = fmt.Sprint(" leave hour ", b.Hour+1)
	}
	b.try("fly %s to %s bomb then home%s", r.flight, r.goal, leave)
}

// goal returns where a plan's way out ends, or "" if that is behind it.
func (p *plan) goal() square {
	if p == nil || len(p.Route) == 0 {
		return ""
	}
	return p.Route[len(p.Route)-1]
}

// formFlights groups each base's bombers, and deals its fighters and then its decoys out as their escorts.
func (b *bot) formFlights(bombersEach int) []force {
	free := b.own.in(based).where(func(u unit) bool { return u.canFly() && u.Plan == nil })
	var all []force
	for _, base := range free.squares() {
		for _, isShort := range []bool{false, true} {
			here := free.at(base).where(func(u unit) bool { return u.ShortRange == isShort })
			flights := slices.Collect(slices.Chunk(here.where(unit.hasBombs), bombersEach))
			escorts := here.ofType(decoy)
			if !isShort { // fighters of short range stay to defend
				escorts = slices.Concat(here.ofType(fighter), escorts)
			}
			for range b.command(b.seat) {
				for i, flight := range flights {
					if len(escorts) > 0 && len(flight) < b.command(b.seat) {
						flights[i] = append(flights[i], escorts[0])
						escorts = escorts[1:]
					}
				}
			}
			all = append(all, flights...)
		}
	}
	return first(all, mostRaids)
}

// flightsUnderWay returns those that have yet to reach their targets, with the bombers first and the decoys last.
func (b *bot) flightsUnderWay() []force {
	left := b.own.where(func(u unit) bool { return u.Plan.goal() != "" && u.Plan.Attack == bomb })
	var all []force
	for left != nil {
		leader := left[0]
		flight := left.at(leader.At).where(func(u unit) bool { return reflect.DeepEqual(u.Plan, leader.Plan) })
		left = left.except(flight.holds)
		if bombers := flight.where(unit.hasBombs); bombers != nil {
			escorts := flight.except(unit.hasBombs)
			all = append(all, slices.Concat(bombers, escorts.except(unit.isDecoy), escorts.ofType(decoy)))
		}
	}
	return first(all, mostRaids)
}

// chooseTargets looks for the best raid for each flight. It improves on one start after another, while
// its trials last. The first start is the plans that the flights have, and the others are random.
func (b *bot) chooseTargets(a *appraiser, flights []force) []*raid {
	options := make([][]*raid, len(flights))
	start := make([]*raid, len(flights))
	choices := 1
	for i, flight := range flights {
		options[i], start[i] = b.optionsOf(a, flight)
		choices += len(options[i])
	}
	var best []*raid
	for range max(2, raidsTried/choices) {
		if raids := a.improve(start, options); best == nil || a.merit(raids) > a.merit(best) {
			best = raids
		}
		for i, raids := range options {
			start[i] = raids[b.random.IntN(len(raids))]
		}
	}
	return without(best, nil)
}

// optionsOf returns the raids that a flight could fly, and the one that it is flying.
// If there is no such one, both are given nil, which stands for no new order.
func (b *bot) optionsOf(a *appraiser, flight force) (options []*raid, present *raid) {
	options = a.raidsFor(flight)
	for _, r := range options {
		r.liking = whim * (2*b.random.Float64() - 1)
		if b.isFlying(r) {
			r.liking = whim // no plan is changed on a whim
			present = r
		}
		if r.waits {
			r.liking -= haste
		}
	}
	if present == nil {
		options = append(options, nil)
	}
	return options, present
}

// isFlying reports whether a raid is what its flight's plan already says.
func (b *bot) isFlying(r *raid) bool {
	p := r.flight[0].Plan
	return r.goal == p.goal() && r.waits == (p.Leaves > b.Hour)
}

// improve gives each flight in turn the option that goes best with the others, and then does so again.
func (a *appraiser) improve(start []*raid, options [][]*raid) []*raid {
	chosen := slices.Clone(start)
	bestMerit := a.merit(chosen)
	for range 2 {
		for i, best := range chosen {
			for _, r := range options[i] {
				chosen[i] = r
				if merit := a.merit(chosen); merit > bestMerit {
					best, bestMerit = r, merit
				}
			}
			chosen[i] = best
		}
	}
	return chosen
}

// firstArrival returns the hour in which the first raid of more than an hour reaches its target, or 0.
func (b *bot) firstArrival() (hour int) {
	for _, flight := range b.flightsUnderWay() {
		p := flight[0].Plan
		if arrives := p.Leaves + p.hoursOut(flight[0].At) - 1; arrives > p.Leaves {
			hour = min(cmp.Or(hour, arrives), arrives)
		}
	}
	return hour
}
