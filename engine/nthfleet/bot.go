package nthfleet

import (
	"math/rand/v2"
	"slices"
)

// A bot plots one step's missions from its seat's view.
type bot struct {
	plot
	random *rand.Rand
}

func newBot(v view, r *rand.Rand) *bot { return &bot{plot: plot{view: v}, random: r} }

// send plots a flight to the first of the targets that it can fly to, and reports
// whether there was one.
func (b *bot) send(f flight, m mission, targets ...place) bool {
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

func (b *bot) shuffled(places []place) []place {
	places = slices.Clone(places)
	b.random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places
}

// likelyZones returns the zones where any of the sites may be, in a random order.
func (b *bot) likelyZones(sites []place) []place { return b.shuffled(b.board().likelyZones(sites)) }

// strategic looks for the enemy's ships and, now and then, screens its own.
func (b *bot) strategic() force {
	enemy := b.enemy(b.seat)
	for _, f := range b.idle().where(b.hasRole(scout)) {
		if b.Aircraft[f.Type].ASW > 0 { // half wait to hunt what the others find
			b.send(f.sized((f.Points+1)/2), recon, b.likelyZones(b.submarinesOf(enemy))...)
		} else {
			b.send(f, recon, b.likelyZones(b.hiddenOf(b.basesOf(enemy)))...)
		}
	}
	for _, f := range b.idle().where(b.hasRole(aew)) {
		if b.random.IntN(3) == 0 {
			b.send(f, coordinate, b.likelyZones(b.basesOf(enemy))...)
		}
	}
	if fighters := b.idle().where(b.intercepts); len(fighters) > 0 && b.random.IntN(2) == 0 {
		f := fighters[b.random.IntN(len(fighters))]
		b.send(f.sized(min(f.Points, 2)), intercept, b.likelyZones(b.hiddenOf(b.basesOf(b.seat)))...)
	}
	return b.flights
}

// tactical masses its strikes on the richest target, and shares its fighters
// between escort and CAP.
func (b *bot) tactical() force {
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
