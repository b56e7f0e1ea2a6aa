package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// chances holds the probability of each value of a number that the dice will decide.
// Sums go by the order of the keys, so that they round the same way every time.
type chances map[int]float64

func certain(value int) chances { return chances{value: 1} }

// chanceOn returns the share of a die's faces that succeed.
func chanceOn(sides int, succeeds func(die int) bool) float64 {
	faces := 0
	for die := 1; die <= sides; die++ {
		if succeeds(die) {
			faces++
		}
	}
	return float64(faces) / float64(sides)
}

// chanceEffective foretells [effective].
func chanceEffective(points int) float64 {
	return chanceOn(effectDie, func(die int) bool { return takesEffect(die, points) })
}

// chancesOfRow foretells [roll2d5].
func chancesOfRow(modifiers []modifier, rows span) chances {
	all := chances{}
	for first := 1; first <= 6; first++ {
		for second := 1; second <= 6; second++ {
			all[rows.nearest(modified(combatRoll(first, second), modifiers))] += 1.0 / 36
		}
	}
	return all
}

// include adds the chances of a case, which itself has the given probability.
func (all chances) include(part chances, probability float64) {
	if probability == 0 {
		return
	}
	for value, chance := range part {
		all[value] += chance * probability
	}
}

// of returns the chances of a number that follows from this one.
func (all chances) of(follows func(int) int) chances {
	result := chances{}
	for _, value := range rules.Keys(all) {
		result[follows(value)] += all[value]
	}
	return result
}

// sumOf returns the chances of the sum of independent numbers, which is held to a limit. None is negative.
// It works in slices, as the largest force rolls a hundred times.
func sumOf(addends []chances, limit int) chances {
	sums := []float64{1}
	for _, addend := range addends {
		values := rules.Keys(addend)
		next := make([]float64, min(len(sums)+slices.Max(values), limit+1))
		for _, value := range values {
			chance := addend[value]
			for sum, before := range sums {
				next[min(sum+value, limit)] += before * chance
			}
		}
		sums = next
	}
	all := chances{}
	for sum, chance := range sums {
		if chance > 0 {
			all[sum] = chance
		}
	}
	return all
}

// average weighs what follows from each value by its chance.
func (all chances) average(follows func(int) float64) float64 {
	sum := 0.0
	for _, value := range rules.Keys(all) {
		sum += follows(value) * all[value]
	}
	return sum
}

func (all chances) mean() float64 {
	return all.average(func(value int) float64 { return float64(value) })
}

// String gives each value with its chance or, where that would be too long to read, their range.
func (all chances) String() string {
	const mostListed = highestRoll + 1

	values := rules.Keys(all)
	if len(values) == 1 {
		return fmt.Sprint(values[0])
	}
	if len(values) > mostListed {
		return fmt.Sprintf("%.1f on average, from %d to %d", all.mean(), values[0], values[len(values)-1])
	}
	var each []string
	for _, value := range values {
		each = append(each, fmt.Sprintf("%d (%s)", value, prose.Percent(all[value])))
	}
	return fmt.Sprintf("%.1f on average, as %s", all.mean(), strings.Join(each, ", "))
}
