package millennium

import (
	"fmt"
	"strings"
)

// This file is the results of dice that no event holds, and the attack that leads to one.

// A modified die is a die with all that is added to it.
type modified struct {
	Natural   int        `json:"natural"`
	Modifiers []modifier `json:"modifiers,omitempty"`
}

// A modifier is one addition to a die.
type modifier struct {
	Cause string `json:"cause"` // stored as a fact, so never reworded
	N     int    `json:"n"`
}

func rolled(die int) modified { return modified{Natural: die} }

func (m *modified) add(cause string, n int) {
	if n != 0 {
		m.Modifiers = append(m.Modifiers, modifier{Cause: cause, N: n})
	}
}

func (m modified) value() int {
	total := m.Natural
	for _, mod := range m.Modifiers {
		total += mod.N
	}
	return total
}

func (m modified) String() string {
	if len(m.Modifiers) == 0 {
		return fmt.Sprint("Die ", m.Natural)
	}
	parts := []string{fmt.Sprint("Die ", m.Natural)}
	for _, mod := range m.Modifiers {
		parts = append(parts, fmt.Sprintf("%s %+d", mod.Cause, mod.N))
	}
	return fmt.Sprintf("%s = %d", strings.Join(parts, ", "), m.value())
}

// attackDeclared is a land attack on the players' map, which can be challenged before it is rolled.
type attackDeclared struct {
	Hex     hex       `json:"hex"`
	Table   tableName `json:"table"`
	Attack  int       `json:"attack"`
	Defense int       `json:"defense"`
}

// combatRolled is a roll on a Combat Results Table.
type combatRolled struct {
	Hex     hex       `json:"hex"`
	Table   tableName `json:"table"`
	Attack  int       `json:"attack"`
	Defense int       `json:"defense"`
	Odds    string    `json:"odds"` // the column, after all shifts
	Die     int       `json:"die"`
	Cell    result    `json:"cell"`
}

// strikeRolled is a roll on the Air-Ground Attack Table.
type strikeRolled struct {
	Hex      hex      `json:"hex"`
	Mission  place    `json:"mission"`
	Strength int      `json:"strength"`
	Die      modified `json:"die"`
	Cell     result   `json:"cell"`
}

// weaponRolled is a roll on the Special Weapons Attack Table.
type weaponRolled struct {
	Hex  hex      `json:"hex"`
	Die  modified `json:"die"`
	Cell result   `json:"cell"`
}

// reactionRolled is a roll on the Special Weapons Political Reaction Table.
type reactionRolled struct {
	Die  modified `json:"die"`
	Cell result   `json:"cell"`
}

// weaponFell is the roll for an aborted carrier's special weapon.
type weaponFell struct {
	Hex     hex  `json:"hex"`
	Die     int  `json:"die"`
	GoesOff bool `json:"goes-off"`
}

// infowarRolled is a roll on the Information Warfare Table.
type infowarRolled struct {
	Differential int    `json:"differential"`
	Die          int    `json:"die"`
	Cell         result `json:"cell"`
}

// recoveryRolled is one unit's roll on the Recovery Table.
type recoveryRolled struct {
	Hex      hex      `json:"hex"`
	Die      modified `json:"die"`
	Recovers bool     `json:"recovers"`
}

// specialEventRolled is a random event that the scenario or a mission book describes.
type specialEventRolled struct {
	Roll  int          `json:"roll"`
	Event randomResult `json:"event"`
}
