package airwars

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// reserveBases keeps a place on an airbase for as many of the moving aircraft as can
// have one (15.2). Those whose plans name a base choose first.
func (v view) reserveBases(moves []move) map[unitName]square {
	r := reservations{room: map[square]int{}, holders: map[square][]unitName{}, choices: map[unitName][]square{}}
	for _, base := range v.bases(v.seat) {
		r.room[base] = v.capacity(v.seat, base) - v.own.parkedAt(base)
	}
	var named, others []unitName
	for _, m := range moves {
		if m.Where == based {
			r.room[m.At]++ // it frees its place by taking off
		}
		r.choices[m.name] = v.landingChoices(m.unit)
		if m.Plan != nil && m.Plan.Base != "" {
			named = append(named, m.name)
		} else {
			others = append(others, m.name)
		}
	}
	for _, name := range slices.Concat(named, others) {
		r.reserve(name, map[square]bool{})
	}
	reserved := map[unitName]square{}
	for base, holders := range r.holders {
		for _, name := range holders {
			reserved[name] = base
		}
	}
	return reserved
}

// reservations match aircraft to the places on airbases.
type reservations struct {
	room    map[square]int
	holders map[square][]unitName
	choices map[unitName][]square // best first
}

// reserve finds a unit a place. If all that it can reach are full, it takes the
// place of an aircraft that can land somewhere else.
func (r reservations) reserve(name unitName, tried map[square]bool) bool {
	for _, base := range r.choices[name] {
		if len(r.holders[base]) < r.room[base] {
			r.holders[base] = append(r.holders[base], name)
			return true
		}
	}
	for _, base := range r.choices[name] {
		if tried[base] {
			continue
		}
		tried[base] = true
		for i, holder := range slices.Backward(r.holders[base]) {
			if r.reserve(holder, tried) {
				r.holders[base][i] = name
				return true
			}
		}
	}
	return false
}

// landingChoices returns the bases that an aircraft can reach in time: first by its
// plan, and then by giving that up. It prefers the one named, its own and the nearest.
// Last come those that the enemy is over, unless its plan names one and it has fuel for the fight.
func (v view) landingChoices(u unit) []square {
	own := cmp.Or(u.From, u.At)
	from := u.At
	if u.Where == based {
		own = u.At
	}
	var named square
	if u.Plan != nil {
		named = u.Plan.Base
		from = u.At.end(slices.Concat(u.Plan.Route, u.Plan.Back))
	}
	rank := func(base square) int {
		switch base {
		case named:
			return -2
		case own:
			return -1
		}
		return from.distance(base)
	}
	bases := v.bases(v.seat)
	slices.SortStableFunc(bases, func(a, b square) int { return cmp.Compare(rank(a), rank(b)) })
	var byPlan, direct []square
	for _, base := range bases {
		switch {
		case v.onPlan(u, base):
			byPlan = append(byPlan, base)
		case v.fliesOnAnyway(u), u.Where == based && base != u.At:
		case u.At.distance(base) <= u.Speed*(v.deadline(u)-v.Hour+1):
			direct = append(direct, base)
		}
	}
	all := slices.Concat(byPlan, direct)
	beset := rules.Where(all, func(base square) bool {
		return v.mustFightToLand(u, base) && (base != named || v.deadline(u) == v.Hour)
	})
	return append(without(all, beset...), beset...)
}

// fightsToLand reports whether enemy aircraft over a base keep a flight from landing as it arrives (17.1).
func (c *config) fightsToLand() bool { return c.rulebook.fightsOverOwnBase && !c.Options.LandUnfought }

// mustFightToLand reports whether an aircraft could reach a base in this hour, only to be engaged over it.
func (v view) mustFightToLand(u unit, base square) bool {
	arrives := u.At != base && u.At.distance(base) <= u.Speed
	return v.config.fightsToLand() && arrives && v.enemyAloft(base) &&
		mayFight(force{u}, v.others.at(base).in(airborne)) && !v.evades(force{u}, base)
}

// shutOut returns the aircraft that must land in this hour, and that the enemy will engage over their base.
func (v view) shutOut() force {
	var doomed force
	for _, m := range v.moves() {
		if m.lands && v.deadline(m.unit) == v.Hour && v.mustFightToLand(m.unit, m.At.end(m.path)) {
			doomed = append(doomed, m.unit)
		}
	}
	return doomed
}

// onPlan reports whether an aircraft can keep to its plan and still land at the base in time.
func (v view) onPlan(u unit, base square) bool {
	hours := v.deadline(u) - v.Hour + 1
	switch p := u.Plan; p.leg(v.Hour) {
	case homeward:
		return u.At.distanceVia(p.Back)+u.At.end(p.Back).distance(base) <= p.Speed*hours
	case outbound:
		out := p.hoursOut(u.At)
		return out <= hours && u.At.end(p.Route).distance(base) <= u.Speed*(hours-out)
	}
	return u.At.distance(base) <= u.Speed*(hours-1)
}
