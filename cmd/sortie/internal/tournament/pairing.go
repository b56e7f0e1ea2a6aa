package tournament

import (
	"cmp"
	"slices"
)

// next returns the pairings of the next round.
func (t *Tournament) next() (round Round) {
	var pairs [][2]seed
	switch t.Format {
	case RoundRobin:
		pairs = t.circle()
	case Swiss:
		pairs = t.swiss()
	case Knockout:
		pairs = t.bracket()
	}
	for i, sides := range pairs {
		round = append(round, Pairing{Board: i + 1, Sides: sides})
	}
	return round
}

// circle pairs by the circle method: one player stays put, and the others move round.
func (t *Tournament) circle() (pairs [][2]seed) {
	n := seed(len(t.Players))
	round := seed(len(t.Rounds))
	moving := n - 1 + n%2
	for i := range moving/2 + 1 {
		a := (round + i) % moving
		b := (round - i + moving) % moving
		if i == 0 {
			b = moving
		}
		// By parity, everybody has each side against half of the others.
		low := min(a, b)
		high := max(a, b)
		switch {
		case high == n:
			pairs = append(pairs, [2]seed{low, nobody})
		case (low+high)%2 == 1:
			pairs = append(pairs, [2]seed{low, high})
		default:
			pairs = append(pairs, [2]seed{high, low})
		}
	}
	return pairs
}

// bracket pairs the top seed with the bottom one, so that the best meet last, and
// gives the best any byes.
func (t *Tournament) bracket() (pairs [][2]seed) {
	field := []seed{0}
	for len(t.Rounds) == 0 && len(field) < len(t.Players) {
		var doubled []seed
		for _, s := range field {
			doubled = append(doubled, s, seed(2*len(field)-1)-s)
		}
		field = doubled
	}
	if len(t.Rounds) > 0 {
		field = t.Rounds[len(t.Rounds)-1].survivors()
	}
	records := t.records()
	for pair := range slices.Chunk(field, 2) {
		if int(pair[1]) >= len(t.Players) {
			pair[1] = nobody
		}
		pairs = append(pairs, t.seat(records, pair[0], pair[1]))
	}
	return pairs
}

// survivors returns who goes on from each board of a knockout round that is done.
func (r Round) survivors() []seed {
	var through []seed
	for _, p := range r {
		winner := min(p.Sides[0], p.Sides[1]) // level games go to the higher seed
		if p.Halves[0] > p.Halves[1] || p.Sides[1] == nobody {
			winner = p.Sides[0]
		} else if p.Halves[1] > p.Halves[0] {
			winner = p.Sides[1]
		}
		if p.Board > len(through) {
			through = append(through, winner)
		}
		through[p.Board-1] = winner
	}
	return through
}

// replays returns a second game, with the sides swapped, for each board of a knockout
// round whose only game was drawn.
func (r Round) replays() (more []Pairing) {
	for _, p := range r {
		again := func(q Pairing) bool { return q.Board == p.Board && q.Sides != p.Sides }
		if p.Done && p.Halves == [2]int{1, 1} && !slices.ContainsFunc(r, again) {
			more = append(more, Pairing{Board: p.Board, Sides: [2]seed{p.Sides[1], p.Sides[0]}})
		}
	}
	return more
}

// seat gives the first side to the player who has had it less, then to the one who did not have it last.
func (t *Tournament) seat(records []record, a, b seed) [2]seed {
	if b == nobody {
		return [2]seed{a, b}
	}
	lean := cmp.Or(cmp.Compare(records[a].balance, records[b].balance), cmp.Compare(records[a].last, records[b].last))
	// Between players with like records, the sides alternate by round and seed.
	swapsByParity := (len(t.Rounds)+int(min(a, b)))%2 == 1
	if lean > 0 || lean == 0 && swapsByParity {
		return [2]seed{b, a}
	}
	return [2]seed{a, b}
}
