package supremacy

import (
	"math"
	"slices"
)

// A series is one ground attack that a bot could order, once or more.
type series struct {
	trip
	units force
	gains [longestSeries]float64 // if the attack is ordered once, twice and so on
	times int
}

// gainFrom returns what each of so many more attacks would add.
func (s series) gainFrom(more int) float64 {
	gain := s.gains[s.times+more-1]
	if s.times > 0 {
		gain -= s.gains[s.times-1]
	}
	return gain / float64(more)
}

// attack spends the turn's attacks where each gains most.
func (b *bot) attack() {
	start := b.beforeItsBattles()
	var chosen []series
	for left := b.config.Attacks; left > 0; {
		options := append(slices.Clone(chosen), b.openings(start, chosen)...)
		best, more := bestUse(options, left)
		if more == 0 {
			break
		}
		if best >= len(chosen) {
			chosen = append(chosen, options[best])
			best = len(chosen) - 1
		}
		chosen[best].times += more
		left -= more
	}
	for _, s := range chosen {
		b.press(s)
	}
}

// beforeItsBattles returns the world as the draft's battles will find it.
func (b *bot) beforeItsBattles() *world {
	r := b.rehearsal(b.seat)
	r.play(stagesThrough(trading), grammar.Parse(b.draft.orders()...))
	return r.withOthersPaid()
}

// bestUse returns the series that gains most from each further attack, and how many to give it. With none
// that gains, that is 0.
func bestUse(options []series, left int) (best, attacks int) {
	most := 0.0
	for i, s := range options {
		for more := 1; more <= min(left, longestSeries-s.times); more++ {
			if gain := s.gainFrom(more); gain > most {
				most = gain
				best = i
				attacks = more
			}
		}
	}
	return best, attacks
}

// press orders a series. It keeps an oil in hand if it can, as air units cannot defend without.
func (b *bot) press(s series) {
	const order = "attack %s from %s with %s"
	set := b.config.Drill.Supplies
	for range s.times {
		if !b.try(set.plus(stock{oil: 1}), order, s.to, s.from, s.units) {
			b.try(set, order, s.to, s.from, s.units)
		}
	}
}

// openings returns the series that could be begun beside those chosen. Air units stay at their base,
// so they join every one.
func (b *bot) openings(w *world, chosen []series) (options []series) {
	for _, from := range shuffled(b.random, w.land(b.seat)) {
		home := w.Territories[from].Force
		for _, s := range chosen {
			if s.from == from {
				home = home.minus(s.units.only(unit.isGround))
			}
		}
		for _, to := range shuffled(b.random, w.opposedFrom(from, b.seat)) {
			if !slices.ContainsFunc(chosen, func(s series) bool { return s.to == to }) {
				options = append(options, b.weighSeries(w, trip{from: from, to: to}, home)...)
			}
		}
	}
	return options
}

// weighSeries returns an attack for each share of the ground units that could be sent.
func (b *bot) weighSeries(w *world, t trip, home force) (options []series) {
	won := w.scratch()
	ownerChanged{At: t.to, Owner: b.seat}.Apply(won)
	baseBefore := b.postAt(w, t.from)
	base := b.postAt(&won.world, t.from)
	taken := b.postAt(&won.world, t.to)
	nobodyYet := host{tech: w.tech(b.seat)}
	mended := nobodyYet
	if b.turnsLeft() > 0 {
		mended = b.reinforced(nobodyYet, b.seat)
	}
	dangerBefore := b.danger(&baseBefore, b.with(mended, home, 1))

	defenders := b.hostIn(w, t.to)
	prize := b.prize(w, t.to)
	rivalry := b.rivalry[w.Territories[t.to].Owner]
	setPrice := b.burdenOf(b.config.Drill.Supplies)
	unitsWorth := pointWorth
	if b.turnsLeft() == 0 {
		unitsWorth /= 2
	}
	for _, ground := range shares(home.only(unit.isGround)) {
		s := series{trip: t, units: ground.plus(force{air: home[air]})}
		danger := b.danger(&base, b.with(mended, home.minus(ground), 1)) - dangerBefore
		for i, o := range b.assault(b.with(nobodyYet, s.units, 1), defenders) {
			occupiers := b.reinforced(b.wounded(b.with(nobodyYet, ground, 1), o.borne), b.seat)
			kept := prize - danger
			if b.turnsLeft() > 0 {
				kept -= b.danger(&taken, occupiers)
			}
			s.gains[i] = o.taken*kept + unitsWorth*(rivalry*o.dealt-o.borne) - setPrice*o.made
		}
		options = append(options, s)
	}
	return options
}

// shares returns all of a force, and about three quarters, half and a quarter of it.
func shares(all force) (parts []force) {
	const quarters = 4
	for n := quarters; n > 0; n-- {
		part := force{}
		for u, count := range all {
			part[u] = (count*n + quarters/2) / quarters
		}
		isNew := len(parts) == 0 || part.size() < parts[len(parts)-1].size()
		if part.size() > 0 && isNew {
			parts = append(parts, part)
		}
	}
	return parts
}

// raid bombs a rival's installations with any attacks that are left, where no air unit guards them.
func (b *bot) raid() {
	set := b.config.Drill.Supplies
	for _, from := range shuffled(b.random, b.land(b.seat)) {
		bombers := b.Territories[from].Force[air]
		for _, to := range shuffled(b.random, b.after.opposedFrom(from, b.seat)) {
			t := b.Territories[to]
			if t.Home == b.seat {
				continue // it means to have that back
			}
			for _, i := range t.Installations.kinds() {
				misses := 1 - chanceOfAtLeast(b.understudy(b.seat).bombingRoll(i))
				damage := (1 - math.Pow(misses, float64(bombers))) * float64(b.config.Installations[i].Rebuild)
				if t.Force[air] == 0 && damage*b.rivalry[t.Owner] > b.burdenOf(set) {
					b.try(set, "bomb %s from %s with %d air on %s", to, from, bombers, i)
				}
			}
		}
	}
}
