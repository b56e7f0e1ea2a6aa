package millennium

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

type turnBegan struct {
	Turn int `json:"turn"`
}

func (e turnBegan) Apply(s *state) {
	s.Turn = e.Turn
	s.BadWeather = false
	s.AirControl = airControl{}
	clear(s.AirMovesUsed)
	for _, side := range s.Sides {
		side.Surcharge = 0
		side.AirResult = airResult{}
		side.AbortedCarriers = nil
		side.Yes = false
		side.Exposed = false
	}
}

type weatherBroke struct{}

func (weatherBroke) Apply(s *state) { s.BadWeather = true }

type pricesChanged struct {
	Seat      seat `json:"seat"`
	Surcharge int  `json:"surcharge"`
}

func (e pricesChanged) Apply(s *state) { s.Sides[e.Seat].Surcharge = e.Surcharge }

type indexMoved struct {
	To    int   `json:"to"`
	Cause cause `json:"cause,omitempty"`
}

func (e indexMoved) Apply(s *state) {
	s.IndexMoves = append(s.IndexMoves, indexMove{Turn: s.Turn, By: e.To - s.Index, Cause: e.Cause})
	s.Index = e.To
}

type c4iChanged struct {
	Seat seat `json:"seat"`
	By   int  `json:"by"`
}

func (e c4iChanged) Apply(s *state) { s.Sides[e.Seat].C4I += e.By }

type defenseChanged struct {
	Seat       seat `json:"seat"`
	By         int  `json:"by"`
	Repairable int  `json:"repairable,omitempty"` // also a change
}

func (e defenseChanged) Apply(s *state) {
	s.Sides[e.Seat].Defense += e.By
	s.Sides[e.Seat].Repairable += e.Repairable
}

type unitsMoved struct {
	Seat  seat  `json:"seat"`
	From  place `json:"from"`
	To    place `json:"to,omitempty"` // none for weapons, which go to the stock
	Units force `json:"units"`
}

func (e unitsMoved) Apply(s *state) {
	units := s.Sides[e.Seat].Units
	units[e.From] = units[e.From].minus(e.Units)
	if e.To != "" {
		units[e.To] = units[e.To].plus(e.Units)
	}
}

type weaponsChanged struct {
	Seat seat  `json:"seat"`
	By   force `json:"by"`
}

func (e weaponsChanged) Apply(s *state) { s.Weapons[e.Seat] = s.Weapons[e.Seat].plus(e.By) }

type weaponUsed struct{}

func (weaponUsed) Apply(s *state) { s.WeaponUsed = true }

type powerJoined struct {
	Seat    seat      `json:"seat"`
	Power   powerName `json:"power"`
	Ready   force     `json:"ready"`
	Pool    force     `json:"pool"`
	Weapons force     `json:"weapons"`
}

func (e powerJoined) Apply(s *state) {
	side := s.Sides[e.Seat]
	side.Powers = append(side.Powers, e.Power)
	side.Units[ready] = side.Units[ready].plus(e.Ready)
	side.Units[pool] = side.Units[pool].plus(e.Pool)
	weaponsChanged{Seat: e.Seat, By: e.Weapons}.Apply(s)
}

type allocated struct {
	Seat  seat            `json:"seat"`
	Boxes map[place]force `json:"boxes"`
}

func (e allocated) Apply(s *state) {
	s.Sides[e.Seat].LastAllocation = e.Boxes
	for box, units := range e.Boxes {
		unitsMoved{Seat: e.Seat, From: ready, To: box, Units: units}.Apply(s)
	}
}

// fired records what is left of a side's air superiority result.
type fired struct {
	Seat      seat      `json:"seat"`
	AirResult airResult `json:"volley"`
}

func (e fired) Apply(s *state) { s.Sides[e.Seat].AirResult = e.AirResult }

type carriersAborted struct {
	Seat     seat   `json:"seat"`
	Carriers []kind `json:"carriers"`
}

func (e carriersAborted) Apply(s *state) { s.Sides[e.Seat].AbortedCarriers = e.Carriers }

type interdicted struct {
	Seat  seat  `json:"seat"`
	Hexes []hex `json:"hexes"`
}

func (e interdicted) Apply(s *state) { s.Sides[e.Seat].Interdiction = e.Hexes }

type hexChanged struct {
	Hex hex    `json:"hex"`
	To  ground `json:"to"`
}

func (e hexChanged) Apply(s *state) { s.Hexes[e.Hex] = e.To }

type fleetRemoved struct {
	Seat  seat        `json:"seat"`
	Fleet absentFleet `json:"fleet"`
}

func (e fleetRemoved) Apply(s *state) {
	s.Sides[e.Seat].Fleets = append(slices.Clip(s.Sides[e.Seat].Fleets), e.Fleet)
}

type citiesHeld struct {
	Seat  seat `json:"seat"`
	Units int  `json:"units"`
}

func (e citiesHeld) Apply(s *state) { s.Sides[e.Seat].Cities = e.Units }

type voted struct {
	Seat seat `json:"seat"`
	Yes  bool `json:"yes"`
}

func (e voted) Apply(s *state) { s.Sides[e.Seat].Yes = e.Yes }

type extended struct {
	LastTurn int `json:"last-turn"`
}

func (e extended) Apply(s *state) { s.LastTurn = e.LastTurn }

type ended struct {
	Winner seat `json:"winner"`
}

func (e ended) Apply(s *state) {
	s.Over = true
	s.Winner = e.Winner
}

type statusChanged struct {
	Units map[unitID]status `json:"units"`
}

func (e statusChanged) Apply(s *state) { maps.Copy(s.Land, e.Units) }

type impulseChanged struct {
	To impulseState `json:"to"`
}

func (e impulseChanged) Apply(s *state) { s.Impulse = e.To }

// arrowDrawn is an arrow on the map.
type arrowDrawn struct {
	Seat seat             `json:"seat"`
	Kind report.ArrowKind `json:"kind"`
	Path []hex            `json:"path"`
}

func (e arrowDrawn) Apply(s *state) { s.Arrows = append(slices.Clip(s.Arrows), e) }

type arrowsCleared struct{}

func (arrowsCleared) Apply(s *state) { s.Arrows = nil }

type airControlChanged struct {
	To airControl `json:"to"`
}

func (e airControlChanged) Apply(s *state) { s.AirControl = e.To }

type exposed struct {
	Seat seat `json:"seat"`
}

func (e exposed) Apply(s *state) { s.Sides[e.Seat].Exposed = true }

type disruptionNoted struct {
	Seat           seat `json:"seat"`
	MayBeDisrupted bool `json:"shaken"`
}

func (e disruptionNoted) Apply(s *state) { s.Sides[e.Seat].MayBeDisrupted = e.MayBeDisrupted }

type airMovesChanged struct {
	Seat    seat `json:"seat"`
	Markers int  `json:"markers"`
	Used    int  `json:"used"`
}

func (e airMovesChanged) Apply(s *state) {
	s.Sides[e.Seat].AirMoves = e.Markers
	s.AirMovesUsed[e.Seat] = e.Used
}
