package sealing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

// A Target is what a report names to seal orders by: a scenario, or just a ruleset.
type Target struct {
	Name    string        `json:"name"`
	Ruleset string        `json:"ruleset"`
	Seats   []engine.Seat `json:"seats,omitempty"`
	// OnlySeats says that no game of it has any other. A host names the seats of some scenarios.
	OnlySeats bool `json:"onlySeats"`
}

// ScenarioTarget returns the target for a scenario that the player knows by that name.
func ScenarioTarget(all engine.Rulesets, name string, s engine.Scenario) (Target, error) {
	seats, err := all.Seats(s)
	_, hostNamesSeats := s.Values["seats"]
	return Target{Name: name, Ruleset: s.Ruleset, Seats: seats, OnlySeats: !hostNamesSeats}, err
}

// RulesetTarget returns the target for a host's own scenario, of which a player knows only the ruleset.
func RulesetTarget(rs *engine.Ruleset) Target { return Target{Name: rs.Name, Ruleset: rs.Name} }

// scenarioTargets returns those of a ruleset's built-in scenarios.
func scenarioTargets(rs *engine.Ruleset) ([]Target, error) {
	own := engine.Rulesets{rs}
	var targets []Target
	for _, name := range own.Scenarios() {
		s, err := own.Scenario(name)
		if err != nil {
			return nil, err
		}
		target, err := ScenarioTarget(own, name, s)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	return targets, nil
}

// CheckSeat refuses a seat that no game of the target has, and queries one that is not known to be in it.
func (t Target) CheckSeat(seat engine.Seat) []orders.Problem {
	switch {
	case slices.Contains(t.Seats, seat):
		return nil
	case t.OnlySeats:
		var names []string
		for _, known := range t.Seats {
			names = append(names, string(known))
		}
		cause := fmt.Sprintf("The scenario %s has no seat %s. Choose from: %s.",
			t.Name, seat, strings.Join(names, ", "))
		return []orders.Problem{{Kind: orders.NotAllowed, Cause: cause}}
	}
	return []orders.Problem{{
		Kind:  orders.Slip,
		Cause: fmt.Sprintf("Only the host can tell whether your game has the seat %s.", seat),
	}}
}
