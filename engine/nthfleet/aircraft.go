package nthfleet

import "strings"

type aircraftType string

// String keeps the capitals that a scenario gives. With none, it is all in capitals.
func (t aircraftType) String() string {
	if string(t) != inOrders(t) {
		return string(t)
	}
	return strings.ToUpper(string(t))
}

type role string

const (
	fighter  role = "int"
	attacker role = "attack"
	scout    role = "rcn"
	aew      role = "aew"
	ew       role = "ew"
)

var roles = []role{fighter, attacker, scout, aew, ew}

// A counter is an air unit of the base game, with the values of the whole unit.
type counter struct {
	Role        role `json:"role"`
	SingleSided bool `json:"single-sided"`
	Air         int  `json:"air"`
	Strike      int  `json:"strike"`
	ASW         int  `json:"asw"`
	Range       int  `json:"range"` // in zones of Sortie's map
	// AlsoFlies lists RECON or COORDINATE, if the base game allows them to a type whose role does not.
	AlsoFlies []mission `json:"also-flies"`
}

// points returns the air points that replace the unit (2.1).
func (r rulebook) points(unit counter) int {
	if unit.SingleSided {
		return r.singleSidedPoints
	}
	return r.twoSidedPoints
}

// against returns the unit's value against the target of a strike or a hunt.
func (c counter) against(m mission) int {
	switch m {
	case strike:
		return c.Strike
	case hunt:
		return c.ASW
	default:
		return 0
	}
}

// intercepts reports whether a flight is in the INT mode.
func (c *config) intercepts(f flight) bool {
	return c.Aircraft[f.Type].Role == fighter && !f.Bombing && !f.Mission.needsEffect()
}

// strikes reports whether a flight carries weapons for its target.
func (c *config) strikes(f flight) bool {
	return !c.intercepts(f) && c.Aircraft[f.Type].against(f.Mission) > 0
}

func (c *config) hasRole(r role) func(flight) bool {
	return func(f flight) bool { return c.Aircraft[f.Type].Role == r }
}

// attack returns the attack value of each air point of a flight (2.6, 2.7).
func (c *config) attack(f flight) int {
	if !c.intercepts(f) {
		return c.Defense[f.Type] / 2
	}
	if value, excepted := c.Exceptions[f.Type]; excepted {
		return value
	}
	return c.Aircraft[f.Type].Air
}

// attackKey returns the key of the value that a flight's attack comes from.
func (c *config) attackKey(f flight) string {
	if !c.intercepts(f) {
		return defenseKey(f.Type)
	}
	if _, excepted := c.Exceptions[f.Type]; excepted {
		return "exceptions." + string(f.Type)
	}
	return counterKey(f.Type, "air")
}

func counterKey(t aircraftType, value string) string {
	return "aircraft." + string(t) + "." + value
}

func defenseKey(t aircraftType) string { return "defense." + string(t) }

// raidValue returns a force's air-surface or ASW value (2.4). It rounds only the sum,
// so that a whole unit keeps its value.
func (c *config) raidValue(raiders force) int {
	quarters := 0
	for _, f := range raiders {
		if unit := c.Aircraft[f.Type]; c.strikes(f) {
			quarters += unit.against(f.Mission) * f.Points * c.twoSidedPoints / c.points(unit)
		}
	}
	return quarters / c.twoSidedPoints
}

// hasHouseWeapons reports whether a flight's part in a raid's value is a house value.
func (c *config) hasHouseWeapons(f flight) bool {
	if f.Mission == hunt {
		return c.source.House(counterKey(f.Type, "asw"))
	}
	return c.source.House(counterKey(f.Type, "strike"))
}
