package nthfleet

import (
	"math/rand/v2"
	"slices"
)

// This file is the bot of the first release. Today's is measured against it, so it must not change.

func playAsReleased(q question, v view, r *rand.Rand) []string {
	b := &releasedBot{plot: plot{view: v}, random: r}
	switch q.(type) {
	case askStrategic:
		return b.strategic().orders()
	case askTactical:
		return b.tactical().orders()
	default:
		return q.Form(v).Default
	}
}

type releasedBot struct {
	plot
	random *rand.Rand
}

func (b *releasedBot) send(f flight, m mission, targets ...place) bool {
	for _, target := range targets {
		f.Mission = m
		f.Target = target
		if f.Points > 0 && b.forbids(f) == "" {
			b.flights = b.flights.plus(f)
			return true
		}
	}
	return false
}

func (b *releasedBot) shuffled(places []place) []place {
	places = slices.Clone(places)
	b.random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places
}

func (b *releasedBot) haunts(sites []place) []place { return b.shuffled(b.board().likelyZones(sites)) }

// strategic looks for the enemy's ships and, now and then, screens its own.
func (b *releasedBot) strategic() force {
	enemy := b.enemy(b.seat)
	for _, f := range b.idle().where(b.hasRole(scout)) {
		if b.Aircraft[f.Type].ASW > 0 { // half wait to hunt what the others find
			b.send(f.sized((f.Points+1)/2), recon, b.haunts(b.submarinesOf(enemy))...)
		} else {
			b.send(f, recon, b.haunts(b.hiddenOf(b.basesOf(enemy)))...)
		}
	}
	for _, f := range b.idle().where(b.hasRole(aew)) {
		if b.random.IntN(3) == 0 {
			b.send(f, coordinate, b.haunts(b.basesOf(enemy))...)
		}
	}
	if fighters := b.idle().where(b.intercepts); len(fighters) > 0 && b.random.IntN(2) == 0 {
		f := fighters[b.random.IntN(len(fighters))]
		b.send(f.sized(min(f.Points, 2)), intercept, b.haunts(b.hiddenOf(b.basesOf(b.seat)))...)
	}
	return b.flights
}

// tactical masses its strikes on the richest target, and shares its fighters between escort and CAP.
func (b *releasedBot) tactical() force {
	enemy := b.enemy(b.seat)
	targets := b.shuffled(b.basesOf(enemy))
	if b.random.IntN(3) > 0 { // not always, or the enemy would know where to wait
		slices.SortStableFunc(targets, func(x, y place) int { return b.site(y).Worth - b.site(x).Worth })
	}
	for _, f := range b.idle() {
		unit := b.Aircraft[f.Type]
		f.Bombing = unit.Role == fighter && b.random.IntN(2) == 0
		if unit.Role == ew || b.intercepts(f) {
			continue
		}
		if !b.send(f, hunt, b.submarinesOf(enemy)...) {
			b.send(f, strike, targets...)
		}
	}
	struck := b.flights.flying(strike).targets()
	for _, f := range b.idle().where(b.intercepts) {
		b.send(f.sized(b.random.IntN(f.Points+1)), strike, struck...)
	}
	for _, f := range b.idle().where(b.hasRole(ew)) {
		b.send(f, strike, struck...)
	}
	for _, f := range b.idle() {
		b.send(f, onCAP, f.Base)
	}
	return b.flights
}
