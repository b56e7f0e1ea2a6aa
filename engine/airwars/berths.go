package airwars

import (
	"cmp"
	"slices"
)

// berths keeps a place on an airbase for as many of the moving aircraft as can have
// one (15.2). It is a matching: an aircraft yields its place to one that has no
// other, if it has another itself.
func (v view) berths(moves []move) map[unitName]square {
	l := lodging{room: map[square]int{}, guests: map[square][]unitName{}, choices: map[unitName][]square{}}
	for _, base := range v.bases(v.seat) {
		l.room[base] = v.capacity(v.seat, base) - len(v.own.in(based).at(base))
	}
	var named, others []unitName
	for _, m := range moves {
		if m.Where == based {
			l.room[m.At]++
		}
		l.choices[m.name] = v.landingChoices(m.unit)
		if m.Plan != nil && m.Plan.Base != "" {
			named = append(named, m.name)
		} else {
			others = append(others, m.name)
		}
	}
	for _, name := range slices.Concat(named, others) {
		l.admit(name, map[square]bool{})
	}
	berths := map[unitName]square{}
	for base, guests := range l.guests {
		for _, name := range guests {
			berths[name] = base
		}
	}
	return berths
}

type lodging struct {
	room    map[square]int
	guests  map[square][]unitName
	choices map[unitName][]square // best first
}

// admit finds a unit a base, moving others on if it must.
func (l lodging) admit(name unitName, tried map[square]bool) bool {
	for _, base := range l.choices[name] {
		if len(l.guests[base]) < l.room[base] {
			l.guests[base] = append(l.guests[base], name)
			return true
		}
	}
	for _, base := range l.choices[name] {
		if tried[base] {
			continue
		}
		tried[base] = true
		for i, guest := range slices.Backward(l.guests[base]) {
			if l.admit(guest, tried) {
				l.guests[base][i] = name
				return true
			}
		}
	}
	return false
}

// landingChoices returns the bases that an aircraft can reach in time: first by its
// plan, and then by giving that up. It prefers the one named, its own and the nearest.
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
		case v.committed(u), u.Where == based && base != u.At:
		case u.At.distance(base) <= u.Speed*(v.deadline(u)-v.Hour+1):
			direct = append(direct, base)
		}
	}
	return append(byPlan, direct...)
}

// onPlan reports whether an aircraft can keep to its plan and still land at the base in time.
func (v view) onPlan(u unit, base square) bool {
	hours := v.deadline(u) - v.Hour + 1
	switch p := u.Plan; p.leg(v.Hour) {
	case homeward:
		return u.At.distanceVia(p.Back)+u.At.end(p.Back).distance(base) <= p.Speed*hours
	case outbound:
		out := max(1, (u.At.distanceVia(p.Route)+p.Speed-1)/p.Speed)
		return out <= hours && u.At.end(p.Route).distance(base) <= u.Speed*(hours-out)
	}
	return u.At.distance(base) <= u.Speed*(hours-1)
}
