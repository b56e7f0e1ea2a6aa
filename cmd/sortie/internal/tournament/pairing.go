package tournament

import "slices"

// next returns the pairings of the next round.
func (t *Tournament) next() (round Round) {
	pairs := map[Format]func() [][2]seed{RoundRobin: t.circle, Swiss: t.swiss, Knockout: t.bracket}[t.Format]()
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
	x := records[a]
	y := records[b]
	level := x.balance == y.balance
	if x.balance > y.balance || level && x.last > y.last || level && x.last == y.last && (len(t.Rounds)+int(min(a, b)))%2 == 1 {
		return [2]seed{b, a}
	}
	return [2]seed{a, b}
}

// swiss pairs players of like scores. It gives up first on balanced sides, and only
// then on nobody meeting twice.
func (t *Tournament) swiss() [][2]seed {
	records := t.records()
	var field []seed
	for s := range seed(len(t.Players)) {
		if t.present(s) {
			field = append(field, s)
		}
	}
	slices.SortStableFunc(field, func(a, b seed) int { return records[b].halves - records[a].halves })
	if len(field)%2 == 1 {
		field = slices.Insert(field, 0, nobody)
	}
	fresh := func(a, b seed) bool { return !slices.Contains(records[b].met, a) }
	balanced := func(a, b seed) bool {
		const mostLean = 2
		return fresh(a, b) && (a == nobody || min(records[a].balance, records[b].balance) < mostLean && max(records[a].balance, records[b].balance) > -mostLean)
	}
	for _, allowed := range []func(a, b seed) bool{balanced, fresh, func(_, _ seed) bool { return true }} {
		m := matcher{records: records, allowed: allowed, budget: 100_000}
		if pairs, ok := m.match(field); ok {
			for i, p := range pairs {
				pairs[i] = t.seat(records, p[0], p[1])
			}
			return pairs
		}
	}
	return nil // the last try allows anything
}

// A matcher searches for pairs, within a budget of tries.
type matcher struct {
	records []record
	allowed func(a, b seed) bool
	budget  int
}

func (m *matcher) match(field []seed) ([][2]seed, bool) {
	if len(field) == 0 {
		return nil, true
	}
	first := field[0]
	for _, other := range m.candidates(field) {
		if !m.allowed(first, other) {
			continue
		}
		m.budget--
		if m.budget < 0 {
			break
		}
		pairs, ok := m.match(slices.DeleteFunc(slices.Clone(field[1:]), func(s seed) bool { return s == other }))
		if ok && first == nobody {
			return append(pairs, [2]seed{other, nobody}), true
		} else if ok {
			return slices.Insert(pairs, 0, [2]seed{first, other}), true
		}
	}
	return nil, false
}

// candidates returns the first player's opponents, best first: the top half of a score
// group meets the bottom half. The bye goes to the lowest.
func (m *matcher) candidates(field []seed) []seed {
	others := slices.Clone(field[1:])
	if field[0] == nobody {
		slices.Reverse(others)
		return others
	}
	group := 0
	for group < len(others) && m.records[others[group]].halves == m.records[field[0]].halves {
		group++
	}
	half := max(0, (group+1)/2-1)
	slices.Reverse(others[:half])
	return slices.Concat(others[half:group], others[:half], others[group:])
}
