package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file says which of the played cards' effects are in force. All of that is public.

// A playedCard records when and where a card was played.
type playedCard struct {
	Card    cardName `json:"card"`
	At      square   `json:"at,omitempty"`
	Day     int      `json:"day"`
	Hour    int      `json:"hour,omitempty"`
	Phasing seat     `json:"phasing,omitempty"`
}

func (b openState) playedNow(name cardName, at square) playedCard {
	return playedCard{Card: name, At: at, Day: b.Day, Hour: b.Hour, Phasing: b.Phasing}
}

// played returns a side's cards that may still be in force.
func (b openState) played(who seat) []playedCard {
	side := b.Sides[who]
	var all []playedCard
	for _, name := range slices.Concat(side.Permanent, side.Today) {
		all = append(all, playedCard{Card: name, Day: b.Day})
	}
	return append(all, side.Record...)
}

// halfHours counts the sides' hours of a day that have gone before this one. Planning counts as the first.
func halfHours(hour int, phasing seat) int {
	return len(seats)*max(0, hour-1) + boolInt(hour > 0 && phasing == interceptor)
}

// runs reports whether a duration that began with the card's play has yet to end.
func (b openState) runs(d duration, p playedCard) bool {
	passed := halfHours(b.Hour, b.Phasing) - halfHours(p.Hour, p.Phasing)
	switch d.unit {
	case forOneCombat:
		return b.Day == p.Day && passed == 0
	case forHours:
		return b.Day == p.Day && passed < len(seats)*d.count
	case forDays:
		return b.Day < p.Day+d.count
	}
	return d.unit == forTheGame
}

// bearing returns the clauses of a player's card that are in force for a side.
func (b openState) bearing(on, player seat, p playedCard) (all bonus) {
	for _, c := range b.config.Cards[player][p.Card].clauses {
		if c.bearsOn(on, player) && b.runs(c.Lasts, p) && b.meets(c.If, on) {
			c.card = p.Card
			c.playedAt = p.At
			all = append(all, c)
		}
	}
	return all
}

// inForce returns every clause that bears on a side now, whoever played it.
func (b openState) inForce(on seat) (all bonus) {
	for _, player := range seats {
		for _, p := range b.played(player) {
			all = append(all, b.bearing(on, player, p)...)
		}
	}
	return all
}

// inEffect returns those of one effect.
func (b openState) inEffect(on seat, e effect) bonus {
	if !b.config.effectsUsed[e] {
		return nil
	}
	return b.inForce(on).of(e)
}

// onUnit returns those that reach a unit where it is.
func (b openState) onUnit(u unit, e effect) bonus {
	return rules.Where(b.inEffect(u.side, e), func(c clause) bool { return c.picks(u) })
}

func (b openState) affects(u unit, e effect) bool { return len(b.onUnit(u, e)) > 0 }

// altered returns the units with their counters as the cards in force have them.
func (b openState) altered(units force) force {
	if !b.config.effectsUsed[speedEffect] && !b.config.effectsUsed[extraSortiesEffect] {
		return units
	}
	units = slices.Clone(units)
	for i, u := range units {
		if u.flies() {
			units[i] = b.alter(u)
		}
	}
	return units
}

func (b openState) alter(u unit) unit {
	printed := u.counter
	if u.printed != nil {
		printed = u.printed
	}
	u.counter = new(*printed)
	u.printed = printed
	u.Speed = max(1, printed.Speed+b.onUnit(u, speedEffect).amount())
	u.fliesAgain = b.affects(u, extraSortiesEffect)
	if u.Plan != nil && u.Plan.Speed > u.Speed {
		u.Plan = new(*u.Plan)
		u.Plan.Speed = u.Speed
	}
	return u
}

// onTheTable returns a side's played cards that still count.
func (b openState) onTheTable(who seat) []playedCard {
	return rules.Where(b.played(who), func(p playedCard) bool {
		left := b.whatIsLeft(who, p)
		return left.Text != "" || len(left.clauses) > 0
	})
}

// whatIsLeft returns a played card without those of its parts that are over.
func (b openState) whatIsLeft(who seat, p playedCard) card {
	left := b.config.Cards[who][p.Card]
	left.clauses = rules.Where(left.clauses, func(c clause) bool { return b.runs(c.Lasts, p) })
	if !b.runs(left.usualDuration(), p) {
		left.Text = ""
	}
	return left
}
