package nthfleet

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// These bound the dice that a combat can need, and the size of a report.
const (
	mostPoints      = 400 // of one side
	mostValue       = 30  // for attack or defense
	leastLastColumn = 20
	mostSites       = 40
	mostZones       = 36
	mostMapSide     = 6
)

// A checker finds all that is wrong with a scenario.
type checker struct {
	*config
	*values.Faults
}

func readConfig(set values.Set, revision rules.Revision) (*config, error) {
	set, err := respelled(set)
	if err != nil {
		return nil, err
	}
	c := &config{source: set, rulebook: rulebookOf(revision)}
	k := checker{config: c, Faults: values.Decode(set, c)}
	c.sides = rules.Keys(c.Sides)
	c.respellZones()
	for _, key := range set.Keys() {
		if set[key].Secret {
			k.Add(key, "reports show every value of this ruleset; move it out of [secret]")
		}
	}
	k.Between("turns", c.Turns, 1, 200)
	k.Between("turns-per-day", c.TurnsPerDay, 1, 10)
	k.Between("activations", c.Activations, 1, 10)
	k.Between("winning-lead", c.WinningLead, 0, values.Limit)
	k.Between("strikes.detection", c.Strikes.Detection, 0, 10)
	k.Between("strikes.per-hit", c.Strikes.PerHit, 1, 1000)
	k.checkSides()
	k.checkZones()
	k.checkSites()
	k.checkShips()
	c.board().checkLayout(k)
	k.checkAircraft()
	k.checkTable()
	return c, k.Err()
}

// checkNames makes sure that an order can name each, and tell it from the others.
func checkNames[K ~string](k checker, key string, names []K) {
	seen := map[string]bool{}
	for _, name := range names {
		switch {
		case !nameShape.MatchString(inOrders(name)) || slices.Contains(keywords, inOrders(name)):
			k.Add(key, "an order cannot name %q; use up to 24 of A-Z, 0-9, spaces, - and /, and no word of an order",
				string(name))
		case seen[bare(name)]:
			k.Add(key, "the name %q is used twice, or differs from another only by spaces or hyphens;"+
				" change one", string(name))
		}
		seen[bare(name)] = true
	}
}

func (k checker) checkSides() {
	if len(k.Sides) != 2 {
		k.Add("sides", `name two sides, such as sides.nato.name = "NATO"`)
	}
	for _, side := range k.seats() {
		if k.name(side) == "" {
			k.Add(fmt.Sprintf("sides.%s.name", side), "give the name that reports use")
		}
		points := 0
		for _, base := range k.basesOf(side) {
			for t, units := range k.Bases[base].Units {
				points += units * k.points(k.Aircraft[t])
			}
		}
		if len(k.basesOf(side)) == 0 || points > mostPoints {
			k.Add("bases", "give %s at least one base, and at most %d air points in all", side, mostPoints)
		}
	}
}

func (k checker) checkZones() {
	if len(k.Zones) == 0 || len(k.Zones) > mostZones {
		k.Add("zones", `list 1 to %d zones, such as ["iceland", "norway"]`, mostZones)
	}
	checkNames(k, "zones", k.Zones)
	k.Between("map.width", k.Map.Width, 0, mostMapSide)
	k.checkAreZones("map.land", k.Map.Land)
}

func (k checker) checkAreZones(key string, zones []place) {
	for _, zone := range zones {
		if !slices.Contains(k.Zones, zone) {
			k.Add(key, "%q is not a zone; add it to zones, or correct it", string(zone))
		}
	}
}

func (k checker) checkSites() {
	names := append(rules.Keys(k.Bases), rules.Keys(k.Submarines)...)
	checkNames(k, "bases", append(names, rules.Keys(k.Ships)...))
	if len(names) > mostSites {
		k.Add("bases", "list at most %d bases and submarines", mostSites)
	}
	for _, name := range rules.Keys(k.Bases) {
		key := "bases." + string(name)
		base := k.Bases[name]
		k.checkSite(key, base)
		for _, t := range rules.Keys(base.Units) {
			k.checkDescribed(key+".units", t)
			k.Between(key+".units."+string(t), base.Units[t], 0, mostPoints)
		}
	}
	for _, name := range rules.Keys(k.Submarines) {
		key := "submarines." + string(name)
		boat := k.Submarines[name]
		k.checkSite(key, boat)
		if len(boat.Units) > 0 {
			k.Add(key+".units", "a submarine has no aircraft; move them to a base")
		}
	}
}

func (k checker) checkShips() {
	for _, name := range rules.Keys(k.Ships) {
		key := "ships." + string(name)
		k.checkSite(key, k.Ships[name])
		if len(k.Ships[name].Units) > 0 {
			k.Add(key+".units", "a ship that has aircraft is a base; list it under [bases]")
		}
	}
	for _, side := range k.seats() {
		if len(k.basesOf(side))+len(ownedBy(side, k.Ships)) > mostShips {
			k.Add("ships", "give %s at most %d ships and bases", side, mostShips)
		}
	}
}

func (k checker) checkSite(key string, s site) {
	if _, known := k.Sides[s.Side]; !known {
		k.Add(key+".side", "name one of the sides: %s", prose.Spell(k.seats()))
	}
	k.checkAreZones(key+".zones", s.Zones)
	if s.Hex != "" && !nameShape.MatchString(inOrders(s.Hex)) {
		k.Add(key+".hex", `give one word of up to 24 letters and digits, such as "0412"`)
	}
}

func (k checker) checkAircraft() {
	checkNames(k, "aircraft", rules.Keys(k.Aircraft))
	for _, t := range rules.Keys(k.Aircraft) {
		key := "aircraft." + string(t)
		a := k.Aircraft[t]
		if !aircraftShape.MatchString(inOrders(t)) {
			k.Add(key, "start the name with a letter, as a number before it counts air points")
		}
		if slices.ContainsFunc(a.AlsoFlies, func(m mission) bool { return !m.needsEffect() }) {
			k.Add(key+".also-flies", "choose from: %s, %s", recon, coordinate)
		}
		if !slices.Contains(roles, a.Role) {
			k.Add(key+".role", "choose from: %s", prose.Spell(roles))
		}
		if _, excepted := k.Exceptions[t]; a.Role == fighter && !excepted {
			k.Between(key+".air", a.Air, 1, mostValue)
		}
		k.Between(key+".strike", a.Strike, 0, 1000)
		k.Between(key+".asw", a.ASW, 0, 1000)
		k.Between(key+".range", a.Range, 0, 2*mostMapSide)
		k.Between("defense."+string(t), k.Defense[t], 1, mostValue)
	}
	for _, t := range rules.Keys(k.Exceptions) {
		k.checkDescribed("exceptions", t)
		k.Between("exceptions."+string(t), k.Exceptions[t], 1, mostValue)
	}
	for _, t := range rules.Keys(k.Defense) {
		k.checkDescribed("defense", t)
	}
}

// checkDescribed catches a value that a misspelt name would leave unused.
func (k checker) checkDescribed(table string, t aircraftType) {
	if _, known := k.Aircraft[t]; !known {
		k.Add(table+"."+string(t), "there is no such aircraft; describe it under [aircraft], or choose from: %s",
			prose.Spell(rules.Keys(k.Aircraft)))
	}
}

func (k checker) checkTable() {
	columns := k.AirToAir.Columns
	if len(columns) == 0 || !slices.IsSorted(columns) || columns[0] < 1 || columns[len(columns)-1] < leastLastColumn {
		k.Add("air-to-air.columns", "list strengths above 0 in rising order, the last at least %d", leastLastColumn)
		return
	}
	for _, column := range columns {
		rows := k.AirToAir.rows(column)
		for roll := rows.lowest; roll <= rows.highest; roll++ {
			damage, given := k.AirToAir.Damage[heading(column)][heading(roll)]
			if !given || damage < 0 {
				k.Add(cellKey(column, roll), "give the damage, 0 or more, for each roll from %d to %d in this column",
					rows.lowest, rows.highest)
				break
			}
		}
	}
}
