package airwars

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

type unitName string

// A unitType is a counter's identification (6.0, 7.0).
type unitType string

const (
	fighter       unitType = "fighter"
	bomber        unitType = "bomber"
	fighterBomber unitType = "fighter-bomber"
	decoy         unitType = "decoy"
	aaUnit        unitType = "aa"
	headquarters  unitType = "hq"
)

var unitTypes = []unitType{fighter, bomber, fighterBomber, decoy, aaUnit, headquarters}

// A counter is what is printed on a unit, and how it enters the game.
type counter struct {
	name  unitName
	side  seat
	model unitType // the scenario's own type, if it has one

	// A card may give a unit an altered copy of its counter.
	printed    *counter
	fliesAgain bool

	Type       unitType `json:"type"`
	Combat     int      `json:"combat"`
	Bombs      int      `json:"bombs"`
	Speed      int      `json:"speed"`
	ShortRange bool     `json:"short-range"`
	AA         int      `json:"aa"`
	Worth      *int     `json:"worth"`

	Start square   `json:"at"`
	Day   int      `json:"day"`  // of its arrival as a reinforcement
	Card  cardName `json:"card"` // or the card that brings it
}

func (c *counter) flies() bool       { return c.Type != aaUnit && c.Type != headquarters }
func (c *counter) startsOnMap() bool { return c.Day <= 1 && c.Card == "" }

// whereWhenDown returns where the unit is when it is on the map and not in the air.
func (c *counter) whereWhenDown() whereabouts {
	if c.flies() {
		return based
	}
	return onGround
}

// values returns the face of the counter, as in "F 3-0-(4)".
func (c *counter) values() string {
	speed := fmt.Sprint(c.Speed)
	if c.ShortRange {
		speed = "(" + speed + ")"
	}
	switch c.Type {
	case aaUnit:
		return fmt.Sprint("AA ", c.AA)
	case headquarters:
		return "HQ"
	}
	return fmt.Sprintf("%s %d-%d-%s", typeLetters[c.Type], c.Combat, c.Bombs, speed)
}

// face is values, after the counter's model unless its name tells that.
func (c *counter) face() string {
	if strings.HasPrefix(string(c.name), string(c.model)) {
		return c.values()
	}
	return fmt.Sprint(c.model, " ", c.values())
}

var typeLetters = map[unitType]string{
	fighter:       "F",
	bomber:        "B",
	fighterBomber: "FB",
	decoy:         "D",
	aaUnit:        "AA",
	headquarters:  "HQ",
}

// A whereabouts is a way of being on the map, or a box beside it (3.0).
type whereabouts string

const (
	airborne whereabouts = "air"
	based    whereabouts = "base"
	onGround whereabouts = "ground"

	scheduled whereabouts = "scheduled" // in the Reinforcement Box
	due       whereabouts = "due"       // there too, until there is room on the map
	aborted   whereabouts = "aborted"
	damaged   whereabouts = "damaged"
)

// A status is all that changes about a unit.
type status struct {
	Where    whereabouts `json:"where"`
	At       square      `json:"at,omitempty"`
	Revealed bool        `json:"revealed,omitempty"`
	Dropped  bool        `json:"dropped,omitempty"`  // it has bombed today
	TookOff  int         `json:"took-off,omitempty"` // the hour of its last take-off today
	From     square      `json:"from,omitempty"`     // and the base
	Layer    int         `json:"layer,omitempty"`    // the highest is on top of its stack
	Benched  bool        `json:"benched,omitempty"`  // a card has aborted it today, so planning does not bring it back
	// These two are replaced, never changed, so copies of a status may share them.
	Plan      *plan           `json:"plan,omitempty"`
	Intercept *interceptOrder `json:"guard,omitempty"`
}

// A unit is a counter in play. In a view, one that is hidden has a blank counter.
type unit struct {
	*counter
	status
}

func (u unit) String() string { return string(u.name) }

func (u unit) known() bool     { return u.name != "" }
func (u unit) faceDown() bool  { return !u.Revealed }
func (u unit) isDecoy() bool   { return u.Type == decoy }
func (u unit) isFighter() bool { return u.Type == fighter || u.Type == fighterBomber }
func (u unit) hasBombs() bool  { return u.Bombs > 0 && !u.Dropped }

// canFly reports whether the unit is in the air or may take off: one with long
// range flies once a day (16.2).
func (u unit) canFly() bool {
	return u.Where == airborne || u.Where == based && (u.ShortRange || u.TookOff == 0 || u.fliesAgain)
}

// A force is a list of units. Only replace changes it.
type force []unit

func (f force) where(keep func(unit) bool) force {
	var kept force
	for _, u := range f {
		if keep(u) {
			kept = append(kept, u)
		}
	}
	return kept
}

func (f force) except(drop func(unit) bool) force {
	return f.where(func(u unit) bool { return !drop(u) })
}

func (f force) of(who seat) force {
	return f.where(func(u unit) bool { return u.side == who })
}
func (f force) at(q square) force       { return f.where(func(u unit) bool { return u.At == q }) }
func (f force) ofType(t unitType) force { return f.where(func(u unit) bool { return u.Type == t }) }

func (f force) in(places ...whereabouts) force {
	return f.where(func(u unit) bool { return slices.Contains(places, u.Where) })
}

func (f force) headquartersOnMap() int        { return len(f.in(onGround).ofType(headquarters)) }
func (f force) has(test func(unit) bool) bool { return slices.ContainsFunc(f, test) }

func (f force) parkedAt(base square) (n int) {
	for i := range f {
		if f[i].Where == based && f[i].At == base {
			n++
		}
	}
	return n
}

func (f force) holds(u unit) bool {
	return f.has(func(other unit) bool { return other.name == u.name })
}

// replace puts a unit in the place of the one that has its name.
func (f force) replace(u unit) {
	f[slices.IndexFunc(f, func(old unit) bool { return old.name == u.name })] = u
}

// named returns those of the names that are in the force, in the order given.
func (f force) named(names ...unitName) force {
	var found force
	for _, name := range names {
		found = append(found, f.where(func(u unit) bool { return u.name == name })...)
	}
	return found
}

func (f force) names() []unitName {
	names := make([]unitName, len(f))
	for i, u := range f {
		names[i] = u.name
	}
	return names
}

// squares returns those that the force stands in, in order.
func (f force) squares() []square {
	var all []square
	for _, u := range f {
		if u.At != "" {
			all = append(all, u.At)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (f force) sorted(compare func(a, b unit) int) force {
	f = slices.Clone(f)
	slices.SortStableFunc(f, compare)
	return f
}

// topFirst returns a stack from the top down.
func (f force) topFirst() force {
	return f.sorted(func(a, b unit) int { return cmp.Compare(b.Layer, a.Layer) })
}

// String lists the units that are known, and counts the others.
func (f force) String() string { return f.list(unit.String) }

// faces is String with each unit's values.
func (f force) faces() string {
	return f.list(func(u unit) string { return fmt.Sprintf("%s [%s]", u, u.face()) })
}

func (f force) list(text func(unit) string) string {
	var parts []string
	for _, u := range f.where(unit.known) {
		parts = append(parts, text(u))
	}
	if hidden := len(f) - len(parts); hidden > 0 {
		parts = append(parts, fmt.Sprint(hidden, " hidden"))
	}
	return prose.Join(parts)
}
