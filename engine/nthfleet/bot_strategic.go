package nthfleet

import "slices"

// How often the bot flies each strategic mission. It varies them, or the enemy would know where to wait.
const (
	chanceToSeekSubmarines = 0.2
	chanceToCoordinate     = 0.8
	chanceToScreen         = 0.9
	chanceToSweep          = 0.4
)

// The fighters that it sends against scouts, and against AEW aircraft. More would be missed in the activation.
const (
	screenPoints = 4
	sweepPoints  = 2
)

func (b *bot) sometimes(chance float64) bool { return b.random.Float64() < chance }

// strategic looks for the enemy's ships, helps its own raids, and shoots at those who would do the same.
func (b *bot) strategic() force {
	enemy := b.enemy(b.seat)
	carriers := b.hiddenOf(b.basesOf(enemy))
	submarines := b.submarinesOf(enemy)
	if len(carriers) == 0 || len(submarines) > 0 && b.sometimes(chanceToSeekSubmarines) {
		b.seekSubmarines(submarines)
	} else {
		b.search(b.idle().where(b.hasRole(scout)), carriers)
	}
	b.coordinate()
	b.screen()
	b.sweep()
	return b.flights
}

// search sends each flight of scouts to a zone of its own.
func (b *bot) search(scouts force, sought []place) {
	for _, f := range scouts {
		searched := b.flights.flying(recon).targets()
		isSearched := func(zone place) bool { return slices.Contains(searched, zone) }
		b.send(f, recon, slices.DeleteFunc(b.likelyZones(sought), isSearched)...)
	}
}

// seekSubmarines keeps the scouts that can hunt for what the others find. With no others, half of them search.
func (b *bot) seekSubmarines(submarines []place) {
	scouts := b.idle().where(b.hasRole(scout))
	searchers := scouts.where(func(f flight) bool { return b.Aircraft[f.Type].ASW == 0 })
	if len(searchers) == 0 {
		for _, f := range scouts {
			searchers = append(searchers, f.sized((f.Points+1)/2))
		}
	}
	b.search(searchers, submarines)
}

// coordinate helps where there is sure to be a target.
func (b *bot) coordinate() {
	landBases := slices.DeleteFunc(b.basesOf(b.enemy(b.seat)), b.hidden)
	for _, f := range b.idle().where(b.hasRole(aew)) {
		if b.sometimes(chanceToCoordinate) {
			b.send(f, coordinate, b.likelyZones(landBases)...)
		}
	}
}

// screen waits over each carrier for the enemy's scouts.
func (b *bot) screen() {
	if !slices.ContainsFunc(b.readyOf(b.enemy(b.seat)), b.hasRole(scout)) {
		return
	}
	for _, ship := range b.hiddenOf(b.basesOf(b.seat)) {
		if b.sometimes(chanceToScreen) {
			b.intercept(screenPoints, b.stations[ship])
		}
	}
}

// sweep waits over a land base for the enemy's coordination.
func (b *bot) sweep() {
	if slices.ContainsFunc(b.readyOf(b.enemy(b.seat)), b.hasRole(aew)) && b.sometimes(chanceToSweep) {
		b.intercept(sweepPoints, b.likelyZones(slices.DeleteFunc(b.basesOf(b.seat), b.hidden))...)
	}
}

// intercept takes its fighters from the base that has the most to spare, of those in range.
func (b *bot) intercept(points int, zones ...place) {
	fighters := b.byThreat(b.idle().where(b.intercepts))
	spare := func(f flight) int { return b.airStrength(fighters.basedAt(f.Base)) }
	mostSpareFirst := func(x, y flight) int { return spare(y) - spare(x) }
	for _, f := range slices.SortedStableFunc(slices.Values(fighters), mostSpareFirst) {
		if b.send(f.sized(min(f.Points, points)), intercept, zones...) {
			return
		}
	}
}
