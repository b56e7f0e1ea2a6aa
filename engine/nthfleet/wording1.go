package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is how the first release told its results. An audit of its games looks
// for these very words, so nothing here may change or use today's wording.

func (r raidArrives) InWording1(s *state) rules.Told {
	target := prose.Capital(string(r.Duty.Target))
	side := s.name(r.Duty.Side)
	instruction := fmt.Sprintf("%s: resolve the %s %s, with a value of %d",
		target, side, string(r.Duty.Mission), r.Value)
	if r.Warned {
		instruction += ", against effective AEW"
	}
	return rules.Told{Phrases: []string{fmt.Sprintf(": value %d.", r.Value)}, Map: []string{instruction}}
}

func (r zoneSearched) InWording1(s *state) rules.Told {
	zone := prose.Capital(string(r.Duty.Target))
	side := s.name(r.Duty.Side)
	return rules.Told{
		Phrases: []string{fmt.Sprintf("%s submarine detection in %s: d10 of %d.", side, zone, r.Die)},
		Map:     []string{fmt.Sprintf("%s: %s searches, with %d for submarine detection", zone, side, r.Die)},
	}
}

// sinceWording2 is part of each result that no game of the first release has.
type sinceWording2 struct{}

func (sinceWording2) InWording1(*state) rules.Told { return rules.Told{} }
