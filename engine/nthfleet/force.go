package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A mission is named by the verb that orders it.
type mission string

const (
	intercept  mission = "intercept"
	recon      mission = "recon"
	coordinate mission = "coordinate"
	strike     mission = "strike"
	hunt       mission = "hunt"
	onCAP      mission = "cap"
)

var (
	strategicMissions = []mission{intercept, recon, coordinate}
	tacticalMissions  = []mission{strike, hunt, onCAP}
)

func (m mission) strategic() bool { return slices.Contains(strategicMissions, m) }

// verb returns the mission as an order names it.
func (m mission) verb() string { return strings.ToUpper(string(m)) }

// needsEffect reports whether it is a strategic mission that must roll to be effective (2.3).
func (m mission) needsEffect() bool { return m == recon || m == coordinate }

func (m mission) raid() bool { return m == strike || m == hunt }

// A duty is what one side has sent aircraft to do, and where.
type duty struct {
	Side    seat    `json:"side"`
	Mission mission `json:"mission"`
	Target  place   `json:"target"` // for CAP, the base itself
}

func (d duty) String() string {
	switch d.Mission {
	case intercept:
		return fmt.Sprint("interception in ", d.Target)
	case recon:
		return fmt.Sprint("recon in ", d.Target)
	case coordinate:
		return fmt.Sprint("coordination in ", d.Target)
	case hunt:
		return fmt.Sprint("hunt for ", d.Target)
	case onCAP:
		return fmt.Sprint("CAP over ", d.Target)
	default:
		return fmt.Sprint("strike on ", d.Target)
	}
}

// A flight is air points of one type and base that have the same duty.
type flight struct {
	duty
	Base    place        `json:"base"`
	Type    aircraftType `json:"type"`
	Bombing bool         `json:"bombing,omitempty"` // a fighter's mode, fixed at launch
	Points  int          `json:"points"`
}

func (f flight) String() string { return fmt.Sprint(f.Points, " ", f.typeAndMode()) }

func (f flight) typeAndMode() string {
	if f.Bombing {
		return fmt.Sprint(f.Type, " bombing")
	}
	return f.Type.String()
}

// sized returns the same flight with another number of air points.
func (f flight) sized(points int) flight {
	f.Points = points
	return f
}

// A force is flights in the order of their launch. Its methods never change it.
type force []flight

func (all force) where(keep func(flight) bool) force {
	return rules.Where(all, keep)
}

func (all force) of(side seat) force {
	return all.where(func(f flight) bool { return f.Side == side })
}

func (all force) on(d duty) force { return all.where(func(f flight) bool { return f.duty == d }) }

func (all force) flying(missions ...mission) force {
	return all.where(func(f flight) bool { return slices.Contains(missions, f.Mission) })
}

func (all force) from(base place, t aircraftType) force {
	return all.where(func(f flight) bool { return f.Base == base && f.Type == t })
}

func (all force) has(base place, t aircraftType) bool {
	return slices.ContainsFunc(all, func(f flight) bool { return f.Base == base && f.Type == t })
}

func (all force) basedAt(base place) force {
	return all.where(func(f flight) bool { return f.Base == base })
}

// given returns the same air points with another duty.
func (all force) given(d duty) force {
	all = slices.Clone(all)
	for i := range all {
		all[i].duty = d
	}
	return all
}

func (all force) points() int {
	sum := 0
	for _, f := range all {
		sum += f.Points
	}
	return sum
}

// plus adds each flight to its like, and drops those that are left empty.
func (all force) plus(more ...flight) force {
	sum := slices.Clone(all)
	for _, f := range more {
		if i := slices.IndexFunc(sum, func(like flight) bool { return like.sized(0) == f.sized(0) }); i >= 0 {
			sum[i].Points += f.Points
		} else {
			sum = append(sum, f)
		}
	}
	return slices.DeleteFunc(sum, func(f flight) bool { return f.Points <= 0 })
}

func (all force) minus(less ...flight) force {
	negated := make([]flight, len(less))
	for i, f := range less {
		negated[i] = f.sized(-f.Points)
	}
	return all.plus(negated...)
}

func (all force) duties() []duty { return distinct(all, func(f flight) duty { return f.duty }) }

func (all force) targets() []place {
	return distinct(all, func(f flight) place { return f.Target })
}

func (all force) bases() []place { return distinct(all, func(f flight) place { return f.Base }) }

func (all force) types() []aircraftType {
	return distinct(all, func(f flight) aircraftType { return f.Type })
}

func distinct[K comparable](all force, key func(flight) K) []K {
	var keys []K
	for _, f := range all {
		if !slices.Contains(keys, key(f)) {
			keys = append(keys, key(f))
		}
	}
	return keys
}

// String lists the flights by base: "4 A-6, 2 F-14 from Nimitz and 2 F-16 from Banak".
func (all force) String() string {
	var parts []string
	for _, base := range all.bases() {
		parts = append(parts, fmt.Sprint(prose.Join(all.basedAt(base)), " from ", base))
	}
	return strings.Join(parts, " and ")
}
