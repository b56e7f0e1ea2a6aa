package millennium

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A declaredResult is a roll on a table, with the facts that it rests on. On the
// players' map those were declared, so it is kept in case they are challenged.
type declaredResult struct {
	Air  *airAttack `json:"air,omitempty"`
	Land *battle    `json:"land,omitempty"`
	Die  int        `json:"die"`

	// What it did to the tracks, so that it can be undone.
	Shift     int  `json:"shift,omitempty"`
	Destroyed bool `json:"destroyed,omitempty"`
	Fleet     bool `json:"fleet,omitempty"`

	Accepted   bool            `json:"accepted,omitempty"` // so only the referee can correct it
	Challenger seat            `json:"challenger,omitempty"`
	Proposed   *declaredResult `json:"proposed,omitempty"`
}

func (r declaredResult) attacker() (seat, hex) {
	if r.Air != nil {
		return r.Air.Seat, r.Air.Hex
	}
	return r.Land.Seat, r.Land.Hex
}

// resolve reads the table. It rolls only if the result has no die yet.
func (r declaredResult) resolve(c ctx) (cell result, removedFleet bool) {
	s := c.State()
	attacker, h := r.attacker()
	if r.Die == 0 {
		r.Die = c.Roll(attacker, 6, fmt.Sprintf("%s: %s at %s", s.name(attacker), r.kindOfAttack(), h))
	}
	indexBefore := s.Index
	wasIntact := !s.Hexes[h].Destroyed

	var ref string
	if r.Air != nil {
		ref, cell, removedFleet = r.Air.strike(c, r.Die)
	} else {
		ref = r.Land.resolve(c, r.Die)
	}
	s.board().keepResult(c, ref, declaredResult{
		Air:       r.Air,
		Land:      r.Land,
		Die:       r.Die,
		Shift:     s.Index - indexBefore,
		Destroyed: wasIntact && s.Hexes[h].Destroyed,
		Fleet:     removedFleet,
	})
	return cell, removedFleet
}

func (r declaredResult) kindOfAttack() string {
	if r.Air != nil {
		return string(r.Air.Mission)
	}
	return string(r.Land.Table)
}

type declaredResultChanged struct {
	Ref string          `json:"ref"`
	To  *declaredResult `json:"to"`
}

func (e declaredResultChanged) Apply(s *state) {
	delete(s.Declared, e.Ref)
	if e.To != nil {
		s.Declared[e.Ref] = *e.To
	}
}

type declaredResultAccepted struct {
	Ref string `json:"ref"`
}

func (e declaredResultAccepted) Apply(s *state) {
	r := s.Declared[e.Ref]
	r.Accepted = true
	s.Declared[e.Ref] = r
}

// challengeable returns the results that can still be challenged.
func (o openState) challengeable() map[string]declaredResult {
	open := maps.Clone(o.Declared)
	maps.DeleteFunc(open, func(_ string, r declaredResult) bool { return r.Accepted })
	return open
}

type fleetRecalled struct {
	Seat seat `json:"seat"`
	Hex  hex  `json:"hex"`
}

func (e fleetRecalled) Apply(s *state) {
	side := s.Sides[e.Seat]
	side.Fleets = slices.DeleteFunc(slices.Clone(side.Fleets), func(f absentFleet) bool {
		return f.Hex == e.Hex && f.Returns > s.Turn
	})
}

// acceptResults runs when a side moves. It accepts what the enemy has declared and the side has not challenged.
type acceptResults struct {
	Seat seat `json:"seat"`
}

func (t acceptResults) Run(c ctx) {
	s := c.State()
	for _, ref := range rules.Keys(s.challengeable()) {
		if attacker, _ := s.Declared[ref].attacker(); attacker != t.Seat && s.Declared[ref].Proposed == nil {
			c.Emit(declaredResultAccepted{Ref: ref})
		}
	}
}
