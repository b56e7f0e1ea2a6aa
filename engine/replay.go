package engine

import (
	"encoding/json"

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
	g.desk = desk{}
	return json.Unmarshal(records[len(records)-1].Desk, &g.desk)
}

func (g *Game) replay(r Record) error {
	for _, words := range r.Spent {
		g.spent[words] = true
	}
	if r.Rewound > 0 {
		g.events = g.pasts[r.Rewound].events
	}
	g.events = append(g.events, r.Events...)
	g.remember(r)
	if r.Amended != nil || r.Rewound > 0 {
		return g.amend(r.Amended)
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
