package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// A plan is an aircraft's orders: a way out, time on station and a way home.
// Waypoints are dropped as they are reached.
type plan struct {
	Speed  int      `json:"speed"`           // that of the slowest in its flight
	Leaves int      `json:"leaves"`          // the hour in which it sets out
	Route  []square `json:"route,omitempty"` // the last is its goal
	Attack attack   `json:"attack,omitempty"`
	Target aim      `json:"target,omitempty"`
	Until  int      `json:"until,omitempty"` // its last hour on station
	Home   bool     `json:"home,omitempty"`
	Back   []square `json:"back,omitempty"`
	Base   square   `json:"base,omitempty"`
	Anyway bool     `json:"anyway,omitempty"` // it does not turn back to save itself
}

// A leg is the part of its plan that an aircraft flies in some hour.
type leg int

const (
	idle leg = iota // it has no plan, or has flown it all
	waiting
	outbound
	onStation
	homeward
)

func (p *plan) leg(hour int) leg {
	switch {
	case p == nil:
		return idle
	case hour < p.Leaves:
		return waiting
	case len(p.Route) > 0:
		return outbound
	case hour <= p.Until:
		return onStation
	case p.Home:
		return homeward
	}
	return idle
}

// hoursOut returns how many hours the rest of the way out takes.
func (p *plan) hoursOut(from square) int {
	return max(1, (from.distanceVia(p.Route)+p.Speed-1)/p.Speed)
}

// after returns what is left of the plan once a trail has been flown in an hour.
func (p *plan) after(hour int, trail []square) *plan {
	switch p.leg(hour) {
	case idle:
		return nil
	case outbound:
		left := *p
		left.Route = unreached(p.Route, trail)
		if len(left.Route) == 0 {
			left.Until = max(p.Until, hour)
		}
		return &left
	case homeward:
		left := *p
		left.Back = unreached(p.Back, trail)
		return &left
	}
	return p
}

func unreached(waypoints, trail []square) []square {
	for _, q := range trail {
		for len(waypoints) > 0 && waypoints[0] == q {
			waypoints = waypoints[1:]
		}
	}
	return waypoints
}

// describe says what is left to do, from an hour on.
func (p *plan) describe(hour int) string {
	var parts []string
	now := p.leg(hour)
	if now == waiting {
		parts = append(parts, fmt.Sprint("leaves in hour ", p.Leaves))
	}
	if last := len(p.Route) - 1; last >= 0 {
		parts = append(parts, "to "+p.Route[last].String()+via(p.Route[:last]))
	}
	if now != homeward && p.Attack != "" {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s", p.Attack, p.Target)))
	}
	if p.Until > hour {
		parts = append(parts, fmt.Sprint("stays until hour ", p.Until))
	}
	if p.Base != "" {
		parts = append(parts, "lands at "+p.Base.String()+via(p.Back))
	} else if p.Home {
		parts = append(parts, "home"+via(p.Back))
	}
	return prose.Join(parts)
}

func via(waypoints []square) string {
	if len(waypoints) == 0 {
		return ""
	}
	return " via " + strings.Join(prose.Texts(waypoints), " ")
}

// waypoints returns all the squares that the plan still names.
func (p *plan) waypoints() []square {
	return without(slices.Concat(p.Route, p.Back, []square{p.Base}), "")
}

// filePlan gives a flight its plan, or takes it away. The first unit goes on top (22.0).
type filePlan planned

func (t filePlan) Run(c ctx) {
	c.Emit(planned(t))
	if t.Plan != nil {
		c.Emit(stacked{Units: t.Units})
	}
}
