package nthfleet

import (
	"math/rand/v2"
	"slices"
)

// payoffs hold what a player gains by each of its options, against each of the opponent's.
type payoffs [][]float64

// A mix gives each option a weight.
type mix []float64

// safestMix returns the mix that does best against an opponent who knows it. It uses fictitious play:
// again and again, each side takes the option that is best against all that the other has taken so far.
func safestMix(gains payoffs) mix {
	const (
		rounds  = 400
		opening = 40 // the first rounds are wild guesses, and do not count
	)
	taken := make(mix, len(gains))
	gained := make([]float64, len(gains))
	conceded := make([]float64, len(gains[0]))
	own := 0
	for round := range rounds {
		for answer, gain := range gains[own] {
			conceded[answer] += gain
		}
		answer := slices.Index(conceded, slices.Min(conceded))
		for option := range gains {
			gained[option] += gains[option][answer]
		}
		own = slices.Index(gained, slices.Max(gained))
		if round >= opening {
			taken[own]++
		}
	}
	return taken
}

// draw picks an option at random, by its weight.
func (m mix) draw(r *rand.Rand) int {
	total := 0.0
	for _, weight := range m {
		total += weight
	}
	left := r.Float64() * total
	for option, weight := range m {
		left -= weight
		if left < 0 {
			return option
		}
	}
	return len(m) - 1
}
