package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A branch is a unit type of the Counter Description.
type branch string

const (
	hqBranch     branch = "headquarters"
	fleetBranch  branch = "fleet"
	paramilitary branch = "paramilitary"
)

// traits are what the rules ask of a unit. Which branches have the last four is a house rule.
type traits struct {
	mechanized bool
	irregular  bool
	logistic   bool
	highTech   bool
	airmobile  bool
	marine     bool
	cyber      bool
}

var branches = map[branch]traits{
	"armor":               {mechanized: true},
	"mechanized-infantry": {mechanized: true},
	"armored-cavalry":     {mechanized: true},
	"combined-arms":       {mechanized: true},
	"mechanized-airborne": {mechanized: true},
	"strike-force":        {mechanized: true, highTech: true},
	hqBranch:              {mechanized: true, logistic: true},
	"infantry":            {},
	"shock":               {},
	"airborne":            {},
	"air-assault":         {airmobile: true},
	"marine":              {marine: true},
	"special-operations":  {irregular: true},
	paramilitary:          {irregular: true},
	"cybercadre":          {cyber: true},
	"power-nexus":         {logistic: true, cyber: true},
	fleetBranch:           {},
}

func (b *branch) UnmarshalText(text []byte) error { return oneOf(b, text, rules.Keys(branches)) }

// A unitSize is corps, division or brigade.
type unitSize string

func (s *unitSize) UnmarshalText(text []byte) error {
	return oneOf(s, text, []unitSize{"corps", "division", "brigade"})
}

// A unitConfig is a counter as a scenario writes it.
type unitConfig struct {
	Name     string    `json:"name"` // its key if left out; a key cannot hold a full stop
	Power    powerName `json:"power"`
	Type     branch    `json:"type"`
	Size     unitSize  `json:"size"`      // a division if left out
	HighTech *bool     `json:"high-tech"` // if left out, only a strike force is
	Strength int       `json:"strength"`
	Move     int       `json:"move"`
	At       hex       `json:"at"`      // none for a reinforcement
	Shuffle  string    `json:"shuffle"` // units of one such group trade places in secret
}

// A counter is a unit's printed side.
type counter struct {
	unitConfig
	traits
	id   unitID
	name string
	key  string // of its values
	side seat
	nato bool
}

func (c *counter) priceItem() priceItem {
	size := string(c.Size)
	switch {
	case c.Type == fleetBranch:
		return navalUnit
	case c.logistic:
		return headquarters
	case size == "":
		size = "division"
	}
	if c.mechanized {
		return priceItem("mechanized-" + size)
	}
	return priceItem(size)
}

// buildCounters checks the scenario's units, and returns them in order of name.
func (c *config) buildCounters(fault addFault) (roster []*counter) {
	stacks := map[hex][]*counter{}
	groups := map[string]*counter{}
	for _, entry := range rules.Keys(c.Units) {
		u := c.Units[entry]
		key := "units." + entry
		name, err := scenarioName(cmp.Or(u.Name, entry))
		p := c.Powers[u.Power]
		unit := &counter{
			unitConfig: u,
			traits:     branches[u.Type],
			id:         idOf(name),
			name:       name,
			key:        key,
			side:       p.Side,
			nato:       p.NATO,
		}
		if u.HighTech != nil {
			unit.highTech = *u.HighTech
		}
		switch _, known := c.Sides[p.Side]; {
		case err != nil:
			fault(key, "%v", err)
		case slices.ContainsFunc(roster, func(other *counter) bool { return other.id == unit.id }):
			fault(key, "orders would write this and another unit alike, as %s; rename one", name)
		case !known:
			fault(key+".power", "name a power that has a side, from: %s", prose.Spell(c.powerNames()))
		case u.Type == "":
			fault(key+".type", "every unit needs one")
		case u.Type != fleetBranch:
			within(fault, key+".strength", u.Strength, 1, 99)
			within(fault, key+".move", u.Move, 0, 99)
		}
		roster = append(roster, unit)
		if groups[u.Shuffle] == nil {
			groups[u.Shuffle] = unit
		}
		fitsGroup := u.At != "" && u.Type != fleetBranch && groups[u.Shuffle].Power == u.Power
		if u.Shuffle != "" && !fitsGroup {
			fault(key+".shuffle", "a group is land units of one power, each with a starting hex")
		}
		if u.At != "" && c.hexMap != nil {
			stacks[u.At] = append(stacks[u.At], unit)
			if cause := c.misplaced(stacks[u.At]); cause != "" {
				fault(key+".at", "%s", cause)
			}
		}
	}
	return roster
}

// misplaced says why the last of these units cannot start with the others, or returns "".
func (c *config) misplaced(stack []*counter) string {
	unit := stack[len(stack)-1]
	switch at := c.hexMap.byHex[unit.At]; {
	case at == nil:
		return fmt.Sprintf("%s is not on the map", unit.At)
	case (at.terrain == sea) != (unit.Type == fleetBranch):
		return fmt.Sprintf("%s is %s; fleets start at sea, and other units on land", unit.At, at.terrain)
	case stack[0].side != unit.side:
		return fmt.Sprintf("the enemy's %s starts there", stack[0].name)
	case len(stack) > c.stacking(at):
		return fmt.Sprintf("%s holds at most %s", unit.At, prose.Count(c.stacking(at), "unit"))
	}
	return ""
}

func (c *config) stacking(at *cell) int {
	if at.terrain == "glacier" {
		return 1
	}
	return c.Land.Stacking
}
