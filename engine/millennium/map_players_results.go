package millennium

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A declaredResult is a roll on a table, with the facts that it rests on. On the
// players' map those were declared, so it is kept in case they are challenged.
type declaredResult struct {
	Air  *airAttack `json:"air,omitempty"`
	Land *battle    `json:"land,omitempty"`
	Die  int        `json:"die"` // 0 until it is rolled

	// What it did to the tracks, so that it can be undone.
	Shift     int  `json:"shift,omitempty"`
	Destroyed bool `json:"destroyed,omitempty"`
	Fleet     bool `json:"fleet,omitempty"`
	Facility  bool `json:"facility,omitempty"` // was destroyed

	Accepted   bool            `json:"accepted,omitempty"` // so only the referee can correct it
	Challenger seat            `json:"challenger,omitempty"`
	Proposed   *declaredResult `json:"proposed,omitempty"`
	Lapses     int             `json:"lapses,omitempty"`   // the challenge lapses when this turn ends
	Disputed   bool            `json:"disputed,omitempty"` // it stands against a challenge

	// Declaration is the number that a land attack had before it was rolled.
	Declaration string `json:"declaration,omitempty"`
}

// unrolled returns the land attack on the players' map that waits for its defender, if any does.
func (o openState) unrolled() (ref string, _ declaredResult, found bool) {
	for ref, r := range o.Declared {
		if r.Die == 0 {
			return ref, r, true
		}
	}
	return "", declaredResult{}, false
}

// asCorrected returns the battle that waits for its defender, with any facts that a challenge has changed.
func (o openState) asCorrected(t battle) battle {
	if _, r, found := o.unrolled(); found {
		return *r.Land
	}
	return t
}

// following returns a land combat's result, with whatever dispute there was over it before the die.
func (r declaredResult) following(declaration string, before declaredResult) declaredResult {
	r.Declaration = declaration
	r.Disputed = before.Disputed
	r.Accepted = before.Disputed && before.Accepted
	if before.Proposed != nil {
		proposed := *before.Proposed.Land
		proposed.Resistance = r.Land.Resistance
		r.Proposed = &declaredResult{Land: &proposed, Die: r.Die}
		r.Challenger = before.Challenger
		r.Lapses = before.Lapses
	}
	return r
}

// resultNumber returns the number of the result that an order names, perhaps by that of its declaration.
func (o openState) resultNumber(order orders.Order) string {
	named := order.Word("result-number")
	for ref, r := range o.Declared {
		if r.Declaration == named {
			return ref
		}
	}
	return named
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
	firstReading := r.Die == 0
	if firstReading {
		r.Die = c.Roll(attacker, 6, fmt.Sprintf("%s: %s at %s", s.name(attacker), r.kindOfAttack(), h))
	}
	indexBefore := s.Index
	wasIntact := !s.Hexes[h].Destroyed
	facilityStood := r.facilityStands(s)

	var ref string
	if r.Air != nil {
		ref, cell, removedFleet = r.Air.strike(c, r.Die)
	} else {
		ref = r.Land.resolve(c, r.Die)
	}
	kept := declaredResult{
		Air:       r.Air,
		Land:      r.Land,
		Die:       r.Die,
		Shift:     s.Index - indexBefore,
		Destroyed: wasIntact && s.Hexes[h].Destroyed,
		Fleet:     removedFleet,
		Facility:  facilityStood && !r.facilityStands(s),
	}
	if declaration, before, found := s.unrolled(); found && firstReading {
		c.Emit(declaredResultChanged{Ref: declaration})
		kept = kept.following(declaration, before)
	}
	s.board().keepResult(c, ref, kept)
	return cell, removedFleet
}

// facilityStands reports whether the result's target is a facility counter that is not known to be destroyed.
func (r declaredResult) facilityStands(s *state) bool {
	return r.Air != nil && r.Air.Target == facilityCounter && !s.field().nothingToDestroy(*r.Air)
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
