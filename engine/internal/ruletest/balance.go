package ruletest

import (
	"flag"
	"testing"
)

var (
	duels     = flag.Int("duels", 2, "bot games of each kind; the balance tests need 200 or more")
	firstSeed = flag.Int("first-seed", 0, "the seed of the first match; the others follow it")
)

// leastForBalance is the number of games from which a share of wins means something.
const leastForBalance = 200

// Duels returns how many bot games of each kind a test should play.
func Duels() int {
	if testing.Short() {
		return 1
	}
	return *duels
}

// BalanceDuels is [Duels] for a test of balance. It skips the test if they are too few to judge by.
func BalanceDuels(t *testing.T) int {
	t.Helper()
	if *duels < leastForBalance {
		t.Skipf("balance takes many games to measure; run with -duels %d", leastForBalance)
	}
	return *duels
}

// Seeds returns the seeds of the matches that a test should play, and whether they are enough to judge by.
func Seeds() (seeds []int, areEnough bool) {
	for i := range Duels() {
		seeds = append(seeds, *firstSeed+i)
	}
	return seeds, len(seeds) >= leastForBalance
}
