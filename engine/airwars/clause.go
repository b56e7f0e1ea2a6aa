package airwars

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A clause is one effect of a card: what it changes, for whom, under what condition and for how long.
type clause struct {
	Effect  effect    `json:"effect"`
	Amount  int       `json:"amount"`
	Each    bool      `json:"each"` // the amount is for each unit, not for the whole roll
	Table   tableName `json:"table"`
	Results table     `json:"results"`

	Enemy  bool               `json:"enemy"` // it bears on the enemy, and not on the player
	Both   bool               `json:"both"`
	Only   unitType           `json:"only"`
	Units  []unitName         `json:"units"`
	Places []installationName `json:"places"`
	In     area               `json:"in"`
	Near   *int               `json:"near"` // the radius around a square that PLAY names

	If    condition `json:"if"`
	Lasts duration  `json:"lasts"`

	house bool // its card is a house value

	// These are set in the copy that a played card gives.
	card     cardName
	playedAt square
}

// A condition is public facts that must all be so, for the side that a clause bears on.
type condition struct {
	Days     []int            `json:"days"`
	Hours    []int            `json:"hours"`
	Standing installationName `json:"standing"`
	Bombed   installationName `json:"bombed"`
	Score    placing          `json:"score"`
	Role     role             `json:"role"`
}

// A placing is how a side stands on points.
type placing string

const (
	ahead  placing = "ahead"
	behind placing = "behind"
)

// A role says whose hour it is (18.0).
type role string

const (
	asAttacker role = "attacker"
	asDefender role = "defender"
)

// A duration is how long a clause lasts. The zero one is for a clause that does not say.
type duration struct {
	count int
	unit  timeUnit
}

type timeUnit string

const (
	forOneCombat timeUnit = "combat"
	forHours     timeUnit = "hour"
	forDays      timeUnit = "day"
	forTheGame   timeUnit = "game"
)

// UnmarshalJSON reads "hour", "2 hours", "day", "3 days" or "game".
func (d *duration) UnmarshalJSON(data []byte) error {
	words := strings.Fields(strings.ToLower(strings.Trim(string(data), `"`)))
	if len(words) == 1 {
		words = []string{"1", words[0]}
	}
	if len(words) == 2 {
		count, err := strconv.Atoi(words[0])
		*d = duration{count: count, unit: timeUnit(strings.TrimSuffix(words[1], "s"))}
		most := map[timeUnit]int{forHours: mostHours, forDays: mostDays, forTheGame: 1}[d.unit]
		if err == nil && count >= 1 && count <= most {
			return nil
		}
	}
	return fmt.Errorf(`write "hour", "day" or "game", or up to "%d hours" or "%d days"`, mostHours, mostDays)
}

// usualDuration returns how long the card's clauses last if they do not say.
func (c card) usualDuration() duration {
	switch {
	case c.After == permanentCard:
		return duration{count: 1, unit: forTheGame}
	case c.When == inCombat:
		return duration{count: 1, unit: forOneCombat}
	}
	return duration{count: 1, unit: forDays}
}

// bearsOn reports whether a clause of the player's card helps or hinders a side.
func (c clause) bearsOn(side, player seat) bool {
	if c.Enemy || c.Effect.rule().hostile {
		return side != player
	}
	return side == player || c.Both
}

// needsSquare reports whether PLAY must say where.
func (c clause) needsSquare() bool { return c.Near != nil }

// covers reports whether the clause reaches a square.
func (c clause) covers(q square) bool {
	switch {
	case c.Lasts.unit == forOneCombat && c.playedAt != "" && q != c.playedAt:
		return false
	case c.In != nil:
		return q != "" && c.In.holds(q)
	case c.Near != nil:
		return q != "" && q.distance(c.playedAt) <= *c.Near
	}
	return true
}

// names reports whether the clause is for a counter, wherever that is.
func (c clause) names(u *counter) bool {
	return (c.Only == "" || u.is(c.Only)) && (c.Units == nil || slices.Contains(c.Units, u.name))
}

func (c clause) picks(u unit) bool { return c.names(u.counter) && c.covers(u.At) }

func (c clause) picksPlace(p *installation) bool {
	return (c.Places == nil || slices.Contains(c.Places, p.name)) && c.covers(p.At)
}

// meets reports whether a condition is met now, for a side.
func (b openState) meets(c condition, who seat) bool {
	lead := b.Sides[who].Points - b.Sides[enemyOf(who)].Points
	switch {
	case c.Days != nil && !slices.Contains(c.Days, b.Day),
		c.Hours != nil && !slices.Contains(c.Hours, b.Hour),
		c.Standing != "" && slices.Contains(b.Bombed, c.Standing),
		c.Bombed != "" && !slices.Contains(b.Bombed, c.Bombed),
		c.Score == ahead && lead <= 0,
		c.Score == behind && lead >= 0,
		c.Role == asAttacker && b.Phasing != who,
		c.Role == asDefender && b.Phasing != enemyOf(who):
		return false
	}
	return true
}
