package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is how the facility counters of Sortie's map are set up and identified.

// mostFacilities is how many a scenario may have.
const mostFacilities = 99

// A facilityConfig is a facility counter as a scenario writes it.
type facilityConfig struct {
	Name    string `json:"name"` // its key if left out
	Side    seat   `json:"side"`
	At      hex    `json:"at"`
	Worth   int    `json:"worth"`   // to the enemy who destroys it
	Shuffle string `json:"shuffle"` // counters of one such group trade places in secret

	key string // of its values
}

// buildFacilities checks the scenario's facility counters, and gives each its written name.
func (c *config) buildFacilities(fault addFault) map[unitID]facilityConfig {
	if len(c.Facilities) > mostFacilities {
		fault("facilities", "a scenario may have %d, but this has %d", mostFacilities, len(c.Facilities))
	}
	built := map[unitID]facilityConfig{}
	groupSides := map[string]seat{}
	for _, entry := range rules.Keys(c.Facilities) {
		f := c.Facilities[entry]
		f.key = "facilities." + entry
		name, err := scenarioName(cmp.Or(f.Name, entry))
		_, taken := built[idOf(name)]
		_, hasSide := c.Sides[f.Side]
		groupSides[f.Shuffle] = cmp.Or(groupSides[f.Shuffle], f.Side)
		switch {
		case err != nil:
			fault(f.key, "%v", err)
		case taken:
			fault(f.key, "orders would write this and another facility alike, as %s; rename one", name)
		case !hasSide:
			fault(f.key+".side", "name its owner, one of: %s", prose.Spell(rules.Keys(c.Sides)))
		case c.hexMap == nil || !c.hexMap.land(f.At):
			fault(f.key+".at", "name a land hex of the scenario's map")
		case f.Shuffle != "" && groupSides[f.Shuffle] != f.Side:
			fault(f.key+".shuffle", "a group is the facilities of one side")
		}
		within(fault, f.key+".worth", f.Worth, 0, 99)
		f.Name = name
		built[idOf(name)] = f
	}
	return built
}

// startingFacilities returns the counters where the scenario puts them.
func (c *config) startingFacilities() (list []facility) {
	for _, id := range rules.Keys(c.facilities) {
		f := c.facilities[id]
		list = append(list, facility{Name: f.Name, Owner: f.Side, At: f.At})
	}
	return list
}

// shuffleFacilities lets the counters of each group trade hexes by hidden draws.
func shuffleFacilities(c ctx) {
	s := c.State()
	group := func(f facility) string { return s.config.facilities[idOf(f.Name)].Shuffle }
	free := map[string][]hex{}
	for _, f := range s.Facilities {
		free[group(f)] = append(free[group(f)], f.At)
	}
	for i, f := range s.Facilities {
		if name := group(f); name != "" {
			drawn := c.Draw(len(free[name])) - 1
			f.At = free[name][drawn]
			free[name] = slices.Delete(free[name], drawn, drawn+1)
			c.Emit(facilityChanged{Index: i, To: f})
		}
	}
}

// identifyFacilities turns up those that now share a hex with an enemy land unit.
func identifyFacilities(c ctx) {
	s := c.State()
	for i, f := range s.Facilities {
		finder := s.enemy(f.Owner)
		if !f.Identified && s.field().stack(finder, f.At) != nil {
			f.Identified = true
			c.Emit(facilityChanged{Index: i, To: f})
			c.Announce(line("%s identifies a facility in %s: %s.", s.name(finder), f.At, f))
		}
	}
}

// refuseFacility says why a bombardment cannot aim at a facility counter, or returns "".
func (f field) refuseFacility(a airAttack) string {
	unidentified := func(site facility) bool { return site.At == a.Hex && site.Owner != a.Seat && !site.Identified }
	switch identified := slices.ContainsFunc(f.facilities, a.aimsAt); {
	case identified && f.nothingToDestroy(a):
		return fmt.Sprintf("%s is destroyed already.", a.Facility)
	case identified:
		return ""
	case slices.ContainsFunc(f.facilities, unidentified):
		return fmt.Sprintf("A land unit of yours must first identify what is in %s. "+
			"Move one there, and add REASSESS to bombard it in the same impulse.", a.Hex)
	}
	return fmt.Sprintf("The enemy has no such facility counter in %s. STATUS lists what is there.", a.Hex)
}
