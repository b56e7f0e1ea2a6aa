package nthfleet

import "fmt"

// This file is the results that the players carry to their own board.

// raidArrives is a strike or a hunt that has come through to its target.
type raidArrives struct {
	Duty   duty `json:"duty"`
	Value  int  `json:"value"`
	Warned bool `json:"warned,omitempty"` // the defender's AEW is effective
}

func (r raidArrives) instruction(s *state) string {
	d := r.Duty
	text := fmt.Sprintf("%s: resolve the %s %s, with a value of %d", d.Target, s.name(d.Side), d.Mission, r.Value)
	if r.Warned {
		text += ", against effective AEW"
	}
	return text
}

// zoneSearched is an effective reconnaissance, with its die for submarine detection.
type zoneSearched struct {
	Duty duty `json:"duty"`
	Die  int  `json:"die"`
}

func (r zoneSearched) instruction(s *state) string {
	return fmt.Sprintf("%s: %s searches, with %d for submarine detection", r.Duty.Target, s.name(r.Duty.Side), r.Die)
}
