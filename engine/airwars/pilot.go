package airwars

import (
	"cmp"
	"slices"
)

// A move is what one aircraft sets out to do in an hour. Its unit has the plan
// that it now follows.
type move struct {
	unit
	path     []square // the squares that it enters
	lands    bool
	grounded bool // it does not take off after all
	mishap   mishap
}

// trail returns the path, from the square that it leaves.
func (m move) trail() []square { return append([]square{m.At}, m.path...) }

// moves flies this hour of the seat's plans and intercept orders. As it works from
// a view, no aircraft steers by what its owner cannot see.
func (v view) moves() []move {
	flies := func(u unit) bool {
		leg := u.Plan.leg(v.Hour)
		return u.Where == airborne || u.canFly() && leg != idle && leg != waiting
	}
	flying := v.scramble().where(flies)
	var held []move
	for _, u := range flying.where(v.heldDown) {
		held = append(held, move{unit: u, grounded: true, mishap: forbidden})
	}
	flying = flying.except(v.heldDown)
	if flying == nil {
		return held
	}
	moves := make([]move, len(flying))
	for i, u := range flying.topFirst() {
		moves[i].unit = u
	}
	reserved := v.reserveBases(moves)
	for i := range moves {
		v.steer(&moves[i], reserved[moves[i].name])
	}
	v.obeyStacking(moves)
	return append(moves, held...)
}

// heldDown reports whether a card keeps an aircraft on its base.
func (b openState) heldDown(u unit) bool { return u.Where == based && b.affects(u, noTakeOffEffect) }

// steer sets a move's path, given the base that is kept for it, if any. An aircraft
// gives up its plan in the last hour in which that can save it.
func (v view) steer(m *move, reserved square) {
	safe := reserved != "" && v.onPlan(m.unit, reserved)
	switch {
	case safe, v.fliesOnAnyway(m.unit):
	case m.Where == based:
		m.Plan = nil
		m.grounded = true
		m.mishap = turnsBack
		return
	case reserved != "":
		home := plan{Speed: m.Speed, Home: true}
		if m.Plan != nil {
			home.Base = m.Plan.Base
			if len(m.Plan.Route)+len(m.Plan.Back) > 0 {
				m.mishap = turnsBack
			}
			if m.Plan.leg(v.Hour) == onStation {
				m.mishap = cmp.Or(m.mishap, recalled)
			}
		}
		m.Plan = &home
	}
	var waypoints []square
	leg := m.Plan.leg(v.Hour)
	switch leg {
	case outbound:
		waypoints = m.Plan.Route
	case homeward:
		waypoints = without(slices.Concat(m.Plan.Back, []square{cmp.Or(reserved, m.Plan.Base)}), "")
	}
	if len(waypoints) > 0 {
		m.path = v.route(m.At, waypoints, m.Plan.Speed)
	}
	arrives := len(m.path) == m.At.distanceVia(waypoints) && m.At.end(m.path) == reserved
	m.lands = arrives && (leg == homeward || v.deadline(m.unit) == v.Hour)
}

// fliesOnAnyway reports whether an aircraft has orders to fly on, though it will crash.
func (v view) fliesOnAnyway(u unit) bool {
	leg := u.Plan.leg(v.Hour)
	return leg != idle && u.Plan.Anyway && (leg != homeward || len(u.Plan.Back) > 0)
}

// obeyStacking cuts moves short where they would break the stacking limit, which counts
// only where they end (14.0). Those that stay put come first, then those bound for home.
func (v view) obeyStacking(moves []move) {
	rank := func(m move) int {
		switch {
		case m.Where == airborne && len(m.path) == 0:
			return 0
		case m.Plan.leg(v.Hour) == homeward:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(rank(a), rank(b)) })
	ending := map[square]int{}
	limit := v.command(v.seat)
	full := func(q square) bool { return ending[q] >= limit }
	for i := range moves {
		m := &moves[i]
		if !m.grounded {
			v.shorten(m, full)
		}
		if m.grounded {
			continue
		}
		if !m.lands {
			ending[m.At.end(m.path)]++
		}
		for _, q := range v.onTheWay(*m) {
			if v.enemyAloft(q) {
				ending[q]++ // it may be stopped there
			}
		}
	}
}

// onTheWay returns the squares in which enemy aircraft would leave a move unfinished.
func (v view) onTheWay(m move) []square {
	if m.lands && v.config.fightsToLand() {
		return m.path
	}
	return first(m.path, len(m.path)-1)
}

// shorten ends a move before any full square in which it could be stopped or would end.
func (v view) shorten(m *move, full func(square) bool) {
	cut := func(steps int) {
		m.path = m.path[:steps]
		m.lands = false
		m.mishap = cmp.Or(m.mishap, crowded)
	}
	if i := slices.IndexFunc(v.onTheWay(*m), func(q square) bool { return v.enemyAloft(q) && full(q) }); i >= 0 {
		cut(i)
	}
	for !m.lands && len(m.path) > 0 && full(m.At.end(m.path)) {
		cut(len(m.path) - 1)
	}
	if m.Where == based && len(m.path) == 0 && !m.lands && (m.mishap == crowded || full(m.At)) {
		m.grounded = true
		m.mishap = crowded
	}
}
