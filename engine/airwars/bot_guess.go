package airwars

import "slices"

// guess returns the view with a counter for each hidden enemy unit. The counters are open to all, and
// so are the boxes, so those that are left over must be the hidden ones. Only their places are guessed.
func (b *bot) guess() view {
	var unseen force
	for _, c := range b.config.roster {
		if u := (unit{counter: c}); c.side == b.enemy() && !b.others.holds(u) {
			unseen = append(unseen, u)
		}
	}
	b.random.Shuffle(len(unseen), func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })

	v := b.view
	v.others = slices.Clone(b.others)
	for _, fits := range []func(hidden unit, c *counter) bool{isLikely, isPossible} {
		for i, hidden := range v.others {
			found := slices.IndexFunc(unseen, func(u unit) bool { return !hidden.known() && fits(hidden, u.counter) })
			if found >= 0 {
				v.others[i].counter = unseen[found].counter
				unseen = slices.Delete(unseen, found, found+1)
			}
		}
	}
	for i, u := range v.others {
		if v.Phasing == "" && u.Where == aborted && u.Start != "" {
			v.others[i].status = status{Where: u.whereWhenDown(), At: u.Start} // it is back today
		}
	}
	return v
}

func isPossible(hidden unit, c *counter) bool { return c.flies() == (hidden.Where != onGround) }

// isLikely takes it that units stay where they began, and that what flies hidden has long range.
func isLikely(hidden unit, c *counter) bool {
	if hidden.Where == airborne {
		return c.flies() && !c.ShortRange
	}
	return isPossible(hidden, c) && c.Start == hidden.At
}
