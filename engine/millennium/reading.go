package millennium

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A reading is a result that rests on declared facts.
type reading struct {
	Air  *attack `json:"air,omitempty"`
	Land *battle `json:"land,omitempty"`
	Die  int     `json:"die"`

	// What it did to the tracks, so that it can be undone.
	Shift     int  `json:"shift,omitempty"`
	Destroyed bool `json:"destroyed,omitempty"`
	Fleet     bool `json:"fleet,omitempty"`

	Accepted   bool     `json:"accepted,omitempty"` // so only the referee can correct it
	Challenger seat     `json:"challenger,omitempty"`
	Proposed   *reading `json:"proposed,omitempty"`
}

func (r reading) attacker() (seat, hex) {
	if r.Air != nil {
		return r.Air.Seat, r.Air.Hex
	}
	return r.Land.Seat, r.Land.Hex
}

// resolve reads the table and, on the players' map, keeps the reading. It rolls
// only if the reading has no die yet.
func (r reading) resolve(c ctx) (cell result, removedFleet bool) {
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
	if !s.mapped() {
		c.Emit(readingChanged{
			Ref: ref,
			To: &reading{
				Air:       r.Air,
				Land:      r.Land,
				Die:       r.Die,
				Shift:     s.Index - indexBefore,
				Destroyed: wasIntact && s.Hexes[h].Destroyed,
				Fleet:     removedFleet,
			},
		})
	}
	return cell, removedFleet
}

func (r reading) kindOfAttack() string {
	if r.Air != nil {
		return string(r.Air.Mission)
	}
	return string(r.Land.Table)
}

type readingChanged struct {
	Ref string   `json:"ref"`
	To  *reading `json:"to"`
}

func (e readingChanged) Apply(s *state) {
	delete(s.Readings, e.Ref)
	if e.To != nil {
		s.Readings[e.Ref] = *e.To
	}
}

type readingAccepted struct {
	Ref string `json:"ref"`
}

func (e readingAccepted) Apply(s *state) {
	r := s.Readings[e.Ref]
	r.Accepted = true
	s.Readings[e.Ref] = r
}

// open returns the readings that can still be challenged.
func (b board) open() map[string]reading {
	open := maps.Clone(b.Readings)
	maps.DeleteFunc(open, func(_ string, r reading) bool { return r.Accepted })
	return open
}

type fleetRecalled struct {
	Seat seat `json:"seat"`
	Hex  hex  `json:"hex"`
}

func (e fleetRecalled) Apply(s *state) {
	s.Sides[e.Seat].Fleets = slices.DeleteFunc(slices.Clone(s.Sides[e.Seat].Fleets), func(f absentFleet) bool { return f.Hex == e.Hex && f.Returns > s.Turn })
}

// acquiesce is a side's move, which accepts what the enemy has declared and it has not challenged.
type acquiesce struct {
	Seat seat `json:"seat"`
}

func (t acquiesce) Run(c ctx) {
	s := c.State()
	for _, ref := range rules.Keys(s.open()) {
		if attacker, _ := s.Readings[ref].attacker(); attacker != t.Seat && s.Readings[ref].Proposed == nil {
			c.Emit(readingAccepted{Ref: ref})
		}
	}
}
