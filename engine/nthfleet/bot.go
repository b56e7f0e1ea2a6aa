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

func shuffled[T any](r *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// likelyZones returns the zones where any of the sites may be, in a random order.
func (b *bot) likelyZones(sites []place) []place {
	return shuffled(b.random, b.board().likelyZones(sites))
}

// tactical lists the plots that each side might send, and estimates what each pair would come to.
// The enemy plots at the same time, so it draws its own from the mix that no answer can exploit.
func (b *bot) tactical() force {
	own := b.options(b.random)
	theirs := b.supposedEnemyView().options(b.random)
	gains := newEstimator(b.view).gains(own, theirs)
	return own[safestMix(gains).draw(b.random)]
}

// supposedEnemyView is what the enemy knows, with a guess at where its unfound ships are.
func (b *bot) supposedEnemyView() view {
	guessed := state{config: b.config, openState: b.openState, Stations: map[place]place{}}
	enemy := b.enemy(b.seat)
	for _, name := range slices.Concat(b.sitesOf(b.seat), b.sitesOf(enemy)) {
		if zones := b.whereabouts(name); len(zones) > 0 {
			guessed.Stations[name] = zones[b.random.IntN(len(zones))]
		}
	}
	return guessed.view(enemy)
}
