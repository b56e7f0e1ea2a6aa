package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is what a seat can work out about hidden units. The scenario's counters are public,
// so the hidden ones are those that it can see nowhere.

// unseenCounters returns the counters that the hidden units must be, in some order.
func (v view) unseenCounters() []*counter {
	return rules.Where(v.config.counters, func(c *counter) bool {
		return !v.pieces.any(func(p piece) bool { return p.counter == c })
	})
}

// hiddenDefense returns the least and the most that a stack's hidden units could add to its defense.
func (v view) hiddenDefense(stack pieces) (least, most int) {
	weakestFirst := v.unseenCounters()
	slices.SortStableFunc(weakestFirst, func(a, b *counter) int { return a.Strength - b.Strength })
	hidden := stack.where(piece.hidden)
	n := len(hidden)
	disrupted := n - len(hidden.where(effective))

	// The total is least if the stronger of the units are the disrupted ones, and most if the weaker are.
	for i := range n {
		least += piece{counter: weakestFirst[i], status: status{Disrupted: i >= n-disrupted}}.defense()
		most += piece{counter: weakestFirst[len(weakestFirst)-n+i], status: status{Disrupted: i < disrupted}}.defense()
	}
	return least, most
}

// enemySupply returns the best and the worst that the supply of the enemy's stack in a hex could be.
func (v view) enemySupply(h hex) (best, worst supply) {
	supposing := func(each traits) supply {
		f := v.field
		f.pieces = slices.Clone(f.pieces)
		for i := range f.pieces {
			if f.pieces[i].hidden() {
				f.pieces[i].counter = &counter{traits: each}
			}
		}
		return f.worstSupply(f.stack(v.enemy(v.seat), h))
	}
	var helpful traits
	for _, c := range v.unseenCounters() {
		helpful.logistic = helpful.logistic || c.logistic
		helpful.airmobile = helpful.airmobile || c.airmobile
	}
	return supposing(helpful), supposing(traits{})
}

// mayHideHQ reports whether a hidden unit in or next to a hex could be an effective headquarters.
func (v view) mayHideHQ(h hex) bool {
	near := func(p piece) bool { return p.hidden() && !p.Disrupted && p.hex().Distance(h) <= 1 }
	isHQ := func(c *counter) bool { return c.Type == hqBranch }
	return v.pieces.any(near) && slices.ContainsFunc(v.unseenCounters(), isHQ)
}
