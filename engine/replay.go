package engine

import (
	"encoding/json"
	"fmt"

	"github.com/sortie/sortie/engine/internal/rules"
)

// Replay applies stored decisions.
func (g *Game) Replay(records ...Record) error {
	for _, r := range records {
		if err := g.replay(r); err != nil {
			return err
		}
	}
	if len(records) == 0 {
		return nil
	}
	g.state = refereeState{}
	last := records[len(records)-1]
	if err := json.Unmarshal(last.Desk, &g.state); err != nil {
		return fmt.Errorf("reading the referee's state: %w", err)
	}
	return nil
}

func (g *Game) replay(r Record) error {
	for _, words := range r.Spent {
		g.spent[words] = true
	}
	if r.Rewound > 0 {
		g.events = g.pastSteps[r.Rewound].events
	}
	g.events = append(g.events, r.Events...)
	g.rememberStep(r)
	if r.Amended != nil || r.Rewound > 0 {
		return g.changeValues(r.Amended)
	}
	return g.apply(r.Events)
}

func (g *Game) apply(events []rules.Item) error {
	for _, event := range events {
		if err := g.position.Apply(event); err != nil {
			return err
		}
	}
	return nil
}

// rebuild makes the position anew from the values and the events.
func (g *Game) rebuild() (err error) {
	g.position, _, err = g.ruleset.Setup(g.setup.Scenario.Values, g.Revision())
	if err != nil {
		return err
	}
	return g.apply(g.events)
}
