package nthfleet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// names lists what the seat can call by name in loosely worded orders.
func (v view) names() loose.Names {
	var names loose.Names
	for _, zone := range v.Zones {
		names.Known = append(names.Known, loose.Name{Value: inOrders(zone), Terms: []string{"area"}})
	}
	for _, own := range v.sitesOf(v.seat) {
		names.Known = append(names.Known, v.ownSiteNames(own)...)
	}
	for _, enemy := range v.sitesOf(v.enemy(v.seat)) {
		names.Known = append(names.Known, v.enemySiteNames(enemy)...)
	}
	for _, f := range v.Airborne {
		if f.Mission.raid() {
			names.Known = append(names.Known, loose.Name{Value: inOrders(f.Target), Terms: []string{"target"}})
		}
	}
	names.Known = append(names.Known, v.aircraftNames()...)
	if !v.board().tracksSites() {
		names.Known = append(names.Known, v.shipNames()...)
		names.Open = map[string][]string{
			"strike": {"target"},
			"hunt":   {"target"},
			"sail":   {"start", "goal", "waypoint", "ship"},
		}
	}
	return names
}

// ownSiteNames lets the seat call a base by name, as "the carrier", or as one of its "CAPs".
func (v view) ownSiteNames(own place) []loose.Name {
	known := []loose.Name{{Value: inOrders(own), Terms: []string{"base", "origin"}}}
	if v.Airborne.where(func(f flight) bool { return f.Mission == onCAP && f.Base == own }) != nil {
		known = append(known, described(own, "caps", "base"))
	}
	if v.kind(own) == carrier {
		known = append(known, described(own, string(carrier), "origin", "base"))
	}
	return known
}

func (v view) enemySiteNames(enemy place) []loose.Name {
	terms := []string{"target"}
	if slices.Contains(v.Airborne.bases(), enemy) && v.Activation > 0 {
		terms = append(terms, "base") // for naming the enemy's flights from there
	}
	known := []loose.Name{{Value: inOrders(enemy), Terms: terms}}
	if v.kind(enemy) != fixedBase {
		known = append(known, described(enemy, string(v.kind(enemy)), "target"))
	}
	return known
}

// shipNames lists what is on the players' own board, and the sides that may win there.
func (v view) shipNames() (known []loose.Name) {
	for _, own := range v.shipsOf(v.seat) {
		known = append(known, loose.Name{Value: inOrders(own), Terms: []string{"ship"}})
	}
	for _, enemy := range v.shipsOf(v.enemy(v.seat)) {
		if _, isBase := v.Bases[enemy]; !isBase {
			known = append(known, loose.Name{Value: inOrders(enemy), Terms: []string{"target"}})
		}
	}
	for _, side := range v.seats() {
		called := []string{string(side), v.name(side)}
		known = append(known, loose.Name{Value: string(side), Terms: []string{"winner"}, Called: called})
	}
	return known
}

// described returns a name that only its kind calls up.
func described(s place, kind string, terms ...string) loose.Name {
	return loose.Name{Value: inOrders(s), Terms: terms, Called: []string{}, Kinds: []string{kind}}
}

// aircraftNames lists the types in play, with how many of each the seat could send on a mission.
func (v view) aircraftNames() (known []loose.Name) {
	ready := v.readyForce()
	enemies := v.Airborne.of(v.enemy(v.seat))
	for _, t := range rules.Keys(v.Aircraft) {
		value := inOrders(t)
		name := loose.Name{Value: value, Terms: []string{"aircraft"}, Counts: map[string]int{}}
		points := ready.where(func(f flight) bool { return f.Type == t }).points()
		for _, m := range slices.Concat(strategicMissions, tacticalMissions) {
			if v.suits(flight{duty: duty{Mission: m}, Type: t}) {
				name.Counts[string(m)] = points
				for _, base := range v.sitesOf(v.seat) {
					there := ready.where(func(f flight) bool { return f.Type == t && f.Base == base })
					name.Counts[string(m)+" "+inOrders(base)] = there.points()
				}
			}
		}
		for _, f := range v.Airborne.of(v.seat).flying(onCAP) {
			if f.Type == t {
				name.Stations = append(name.Stations, inOrders(f.Base))
			}
		}
		flying := enemies.where(func(f flight) bool { return f.Type == t }).points()
		name.Counts["kill"] = flying
		name.Counts["abort"] = flying
		if points+flying > 0 || name.Stations != nil {
			// A player may leave out the mark, as in F-15 for the F-15C, or name the role.
			name.Kinds = append(name.Kinds, roleWords[v.Aircraft[t].Role], mark.ReplaceAllString(value, "$1"))
			if maker, _, _ := strings.Cut(value, "-"); len(maker) > 1 {
				name.Kinds = append(name.Kinds, maker) // as in "the MiGs"
			}
		}
		known = append(known, name)
	}
	return known
}

var (
	mark      = regexp.MustCompile(`([0-9])[a-z]$|-[a-z]$`)
	roleWords = map[role]string{fighter: "fighter", attacker: "bomber", scout: "patrol plane", aew: "aew", ew: "jammer"}
)
