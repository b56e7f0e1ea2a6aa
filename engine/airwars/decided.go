package airwars

import "slices"

// decided reports whether the game may end now: a side has the lead that wins at once, or
// no play and no luck could change the winner. It is asked of the public view as an hour ends, so
// that the game's going on tells nothing of a hand or a hidden unit.
func (v view) decided() bool {
	if slices.ContainsFunc(seats, v.hasDecisiveLead) {
		return true
	}
	if slices.ContainsFunc(seats, v.mayUpsetTheCount) {
		return false
	}
	ours := v.pointsLeft(intruder)
	theirs := v.pointsLeft(interceptor)
	bestLead := v.lead() + ours.gain + theirs.loss
	worstLead := v.lead() - ours.loss - theirs.gain
	return bestLead < v.config.Victory.Margin || worstLead >= v.config.Victory.Margin
}

// mayUpsetTheCount reports whether a side has a card to come, or in force, that pointsLeft cannot allow for.
func (b openState) mayUpsetTheCount(who seat) bool {
	live := b.cardsLeft(who)
	for _, p := range b.onTheTable(who) {
		live = append(live, p.Card)
	}
	return b.textIsPlayed() || slices.ContainsFunc(live, func(name cardName) bool {
		card := b.config.Cards[who][name]
		return card.Text != "" || card.has(func(c clause) bool {
			return c.Effect.rule().movesScore || c.Effect == refitEffect && (!card.isSimple() || c.Enemy)
		})
	})
}

// A swing is the most that a side's points could still rise, and fall.
type swing struct{ gain, loss int }

// allow adds the best and the worst that could come of choosing so many of some scores.
func (s *swing) allow(n int, scores ...int) {
	slices.Sort(scores)
	for i := range min(n, len(scores)) {
		s.gain += max(0, scores[len(scores)-1-i])
		s.loss += max(0, -scores[i])
	}
}

// pointsLeft bounds what a side could still score. It errs only by allowing too much.
func (v view) pointsLeft(who seat) swing {
	enemy := enemyOf(who)
	var aircraft, targets, everyUnit []int
	for _, u := range v.muster(enemy) {
		worth := v.config.worth(u)
		everyUnit = append(everyUnit, worth)
		switch {
		case !v.mayBeOnMap(u):
		case u.flies():
			aircraft = append(aircraft, worth)
		default:
			targets = append(targets, worth)
		}
	}
	for _, p := range v.targetSheet(enemy) {
		targets = append(targets, p.Worth)
	}

	var s swing
	s.allow(len(aircraft), aircraft...) // any may crash
	s.allow(v.bombingsLeft(who), targets...)
	refits := v.mostRefits(enemy)
	for range v.daysLeft() {
		s.allow(refits, everyUnit...)
	}
	for _, player := range seats {
		for _, name := range v.cardsLeft(player) {
			card := v.config.Cards[player][name]
			for _, c := range bonus(card.clauses).of(pointsEffect) {
				if c.bearsOn(who, player) {
					s.allow(1, c.Amount*v.playsLeft(card))
				}
			}
		}
	}
	return s
}

// daysLeft counts those after today.
func (b openState) daysLeft() int { return b.config.Days - b.Day }

// muster returns all of a side's counters, each with what is known of it. One that is hidden is on the map.
func (v view) muster(who seat) force {
	var all force
	known := v.force(who)
	for _, c := range v.config.roster {
		if c.side != who {
			continue
		}
		u := unit{counter: c, status: status{Where: c.whereWhenDown()}}
		if i := slices.IndexFunc(known, func(seen unit) bool { return seen.name == c.name }); i >= 0 {
			u = known[i]
		}
		all = append(all, u)
	}
	return all
}

func (u unit) onMap() bool { return u.Where == airborne || u.Where == based || u.Where == onGround }

// mayBeOnMap reports whether a unit is on the map, or could come on without a refit.
func (b openState) mayBeOnMap(u unit) bool {
	return u.onMap() || u.Where != damaged && b.daysLeft() > 0 && u.Day <= b.config.Days
}

// bombingsLeft bounds the targets that a side could still destroy: one a day for each bomber (20.0).
func (v view) bombingsLeft(who seat) (n int) {
	dayIsOver := v.Hour == v.config.Hours && (who == intruder || v.Phasing == interceptor)
	refits := v.mostRefits(who) > 0
	for _, u := range v.muster(who) {
		if u.onMap() && u.hasBombs() && !dayIsOver {
			n++
		}
		if u.Bombs > 0 && (refits || v.mayBeOnMap(u)) {
			n += v.daysLeft()
		}
	}
	return n
}

// mostRefits bounds the units that a side could refit in one day.
func (v view) mostRefits(who seat) int {
	n := 0
	for _, name := range slices.Concat(v.cardsLeft(who), v.Sides[who].Permanent) {
		if card := v.config.Cards[who][name]; card.Effect == refitEffect {
			n += card.Amount
		}
	}
	posts := v.muster(who).ofType(headquarters)
	if n > 0 || posts.has(v.mayBeOnMap) {
		n += v.config.Headquarters.Refits * len(posts)
	}
	return n
}

// cardsLeft returns those that a side might yet play, whether they are in its hand or its deck.
func (b openState) cardsLeft(who seat) []cardName {
	left := without(b.config.deck(who), b.Sides[who].Spent...)
	if slices.ContainsFunc(left, func(name cardName) bool { return b.config.Cards[who][name].Wild }) {
		left = append(left, wildEffect)
	}
	return left
}

// playsLeft bounds how often a card could still be played.
func (b openState) playsLeft(c card) int {
	days := b.daysLeft()
	if c.When == inFlying || c.When == inCombat {
		days++ // today's planning is over, but not its hours
	}
	if c.Wild || c.After == reshuffleCard {
		return days
	}
	return min(1, days)
}
