package airwars

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// A chance is a probability, from 0 to 1.
type chance float64

func (c chance) String() string { return prose.Percent(float64(c)) }

// chanceToBomb returns the chance that any die destroys the target.
func (v volley) chanceToBomb() chance {
	misses := float64(len(without(v.chart.table, targetBombed))) / dieSides
	return chance(1 - math.Pow(misses, float64(v.dice)))
}

// lossChances are the chances of each loss that a stack could take.
type lossChances map[hits]chance

// chancesOfLoss returns what some volleys together could do to so many units.
func chancesOfLoss(volleys []volley, units int) lossChances {
	chances := lossChances{{}: 1}
	for _, v := range volleys {
		for range v.dice {
			chances = chances.afterDie(v.chart.table, units)
		}
	}
	return chances
}

func (l lossChances) afterDie(t table, units int) lossChances {
	next := lossChances{}
	for _, before := range l.losses() {
		for _, cell := range t {
			scored := throw{results: map[result]int{cell: 1}}.hits()
			next[before.plus(scored).on(units)] += l[before] / dieSides
		}
	}
	return next
}

// losses returns those that could come, the lightest first.
func (l lossChances) losses() []hits {
	return slices.SortedFunc(maps.Keys(l), func(a, b hits) int {
		return cmp.Or(cmp.Compare(a.Kills, b.Kills), cmp.Compare(a.Aborts, b.Aborts))
	})
}

// String lists each loss with its chance, and sums up the least likely.
func (l lossChances) String() string {
	const leastListed = 0.01
	var parts []string
	var rest chance
	for _, h := range l.losses() {
		if l[h] >= leastListed {
			parts = append(parts, fmt.Sprint(h, " ", l[h]))
		} else {
			rest += l[h]
		}
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprint("anything else ", rest))
	}
	return strings.Join(parts, ", ")
}
