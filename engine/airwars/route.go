package airwars

import (
	"cmp"
	"slices"
)

// route returns one hour's steps of a shortest path through the waypoints. Where two
// are as good, it takes the one that keeps clear of the enemy.
func (v view) route(from square, waypoints []square, speed int) []square {
	if guns := v.gunsAtStops(from, waypoints, speed); guns != nil {
		n := navigator{view: v, waypoints: waypoints, speed: speed, guns: guns, known: map[fix]track{}}
		return n.best(fix{at: from}).path
	}
	saferFirst := func(a, b square) int { return cmp.Compare(v.hazard(a), v.hazard(b)) }
	var path []square
	for _, to := range waypoints {
		for from != to && len(path) < speed {
			from = slices.MinFunc(from.stepsToward(to), saferFirst)
			path = append(path, from)
		}
	}
	return path
}

// wholeRoute returns the steps of every hour.
func (v view) wholeRoute(from square, waypoints []square, speed int) (path []square) {
	for from.distanceVia(waypoints) > 0 {
		hour := v.route(from, waypoints, speed)
		waypoints = unreached(waypoints, append([]square{from}, hour...))
		from = from.end(hour)
		path = append(path, hour...)
	}
	return path
}

// A hazard is what the enemy would do to a flight that entered a square.
type hazard int

const (
	unhindered hazard = iota
	spotted           // anything of the enemy's reveals it
	stopped           // aircraft stop it
)

func (v view) hazard(q square) hazard {
	switch {
	case v.enemyAloft(q):
		return stopped
	case v.others.at(q) != nil, len(v.standingAt(v.enemy(), q)) > 0:
		return spotted
	}
	return unhindered
}

func (v view) enemyAloft(q square) bool {
	return v.others.has(func(u unit) bool { return u.At == q && u.Where == airborne })
}

// gunsAtStops returns the enemy's known AA in the squares where some shortest path would end an hour's move.
func (v view) gunsAtStops(from square, waypoints []square, speed int) map[square]int {
	if !v.config.rulebook.routesAroundAA || from.distanceVia(waypoints) <= speed {
		return nil
	}
	var guns map[square]int
	add := func(q square, aa int) {
		if aa == 0 || !isStop(q, from, waypoints, speed) {
			return
		}
		if guns == nil {
			guns = map[square]int{}
		}
		guns[q] += aa
	}
	for _, p := range v.config.installations {
		if v.stands(v.enemy(), p) {
			add(p.At, p.AA)
		}
	}
	for _, u := range v.others {
		if u.Where == onGround {
			add(u.At, u.AA)
		}
	}
	return guns
}

// isStop reports whether some shortest path ends an hour's move in q, between its waypoints.
func isStop(q, from square, waypoints []square, speed int) bool {
	flown := 0
	for _, to := range waypoints {
		between := q != from && q != to && area{{from, to}}.holds(q)
		if between && (flown+from.distance(q))%speed == 0 {
			return true
		}
		flown += from.distance(to)
		from = to
	}
	return false
}

// A navigator compares all the shortest paths through some waypoints.
type navigator struct {
	view
	waypoints []square
	speed     int
	guns      map[square]int
	known     map[fix]track
}

// A fix is a point of a path.
type fix struct {
	at      square
	reached int // waypoints
	flown   int // steps
}

// A track is the rest of a path, and what it meets.
type track struct {
	path      []square // its first hour's steps
	aircraft  int      // stacks in this hour's way; later they will have moved
	aa        int      // dice, where its hours end
	sightings int
}

func (c track) compare(other track) int {
	return cmp.Or(
		cmp.Compare(c.aircraft, other.aircraft),
		cmp.Compare(c.aa, other.aa),
		cmp.Compare(c.sightings, other.sightings),
	)
}

// best returns the safest track from a fix to the last waypoint.
func (n navigator) best(from fix) track {
	for from.reached < len(n.waypoints) && from.at == n.waypoints[from.reached] {
		from.reached++
	}
	if c, ok := n.known[from]; ok || from.reached == len(n.waypoints) {
		return c
	}
	var tracks []track
	for _, q := range from.at.stepsToward(n.waypoints[from.reached]) {
		tracks = append(tracks, n.through(fix{at: q, reached: from.reached, flown: from.flown + 1}))
	}
	n.known[from] = slices.MinFunc(tracks, track.compare)
	return n.known[from]
}

// through returns the safest track whose first step is to a fix.
func (n navigator) through(next fix) track {
	c := n.best(next)
	c.path = append([]square{next.at}, first(c.path, n.speed-1)...)
	if next.flown%n.speed == 0 {
		c.aa += n.guns[next.at]
	}
	switch h := n.hazard(next.at); {
	case h == stopped && next.flown <= n.speed:
		c.aircraft++
	case h != unhindered:
		c.sightings++
	}
	return c
}
