package supremacy

import "fmt"

type (
	force     = tally[unit]
	stock     = tally[good]
	buildings = tally[installation]
)

// A unit is a type of military unit.
type unit string

const (
	air        unit = "air"
	laden      unit = "laden" // an air unit with cargo aboard
	army       unit = "army"
	tank       unit = "tank"
	helicopter unit = "helicopter"
	ifv        unit = "ifv"
	navy       unit = "navy"
)

func (unit) all() []unit { return []unit{air, laden, army, tank, helicopter, ifv, navy} }

func (u unit) isAircraft() bool { return u == air || u == laden }
func (u unit) isNavy() bool     { return u == navy }

// isGround counts helicopters too, which the variant keeps out of air combat.
func (u unit) isGround() bool { return !u.isAircraft() && !u.isNavy() }

// piece returns the unit as it is paid and valued, which cargo does not change.
func (u unit) piece() unit {
	if u == laden {
		return air
	}
	return u
}

var unitNouns = map[unit]noun{
	air:        {one: "air unit", many: "air units"},
	laden:      {one: "laden air unit", many: "laden air units"},
	army:       {one: "army", many: "armies"},
	tank:       {one: "tank", many: "tanks"},
	helicopter: {one: "helicopter", many: "helicopters"},
	ifv:        {one: "IFV", many: "IFVs"},
	navy:       {one: "navy", many: "navies"},
}

func (u unit) count(n int) string { return unitNouns[u].count(n) }
func (u unit) plural() string     { return unitNouns[u].many }

// A good is money, in millions, or one of the three supplies.
type good string

const (
	money    good = "money"
	grain    good = "grain"
	oil      good = "oil"
	minerals good = "minerals"
)

func (good) all() []good { return []good{money, grain, oil, minerals} }

var allSupplies = []good{grain, oil, minerals}

func (g good) isSupply() bool { return g != money }

func (g good) count(n int) string {
	switch g {
	case money:
		return fmt.Sprintf("$%dM", n)
	case minerals:
		return noun{one: "mineral", many: "minerals"}.count(n)
	default:
		return fmt.Sprintf("%d %s", n, g)
	}
}

// An installation is a target for high-altitude bombing.
type installation string

const (
	factory   installation = "factory"
	silo      installation = "silo"
	spaceport installation = "spaceport"
)

func (installation) all() []installation { return []installation{factory, silo, spaceport} }

func (i installation) count(n int) string {
	if i == factory {
		return noun{one: "factory", many: "factories"}.count(n)
	}
	return noun{one: string(i), many: string(i) + "s"}.count(n)
}
