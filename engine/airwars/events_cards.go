package airwars

import "slices"

// These events come only of cards that a scenario composes, or leaves to the players.

type recorded struct {
	Seat seat       `json:"seat"`
	Play playedCard `json:"play"`
}

func (e recorded) Apply(s *state) { s.Sides[e.Seat].Record = append(s.Sides[e.Seat].Record, e.Play) }

// benched is aborted units having to stay out today.
type benched struct {
	Units []unitName `json:"units"`
}

func (e benched) Apply(s *state) { s.change(e.Units, func(u *status) { u.Benched = true }) }

type rearmed struct {
	Units []unitName `json:"units"`
}

func (e rearmed) Apply(s *state) { s.change(e.Units, func(u *status) { u.Dropped = false }) }

// refuelled is aircraft counting as having taken off in an hour or, with 0, as not having flown today.
type refuelled struct {
	Units []unitName `json:"units"`
	Hour  int        `json:"hour"`
}

func (e refuelled) Apply(s *state) { s.change(e.Units, func(u *status) { u.TookOff = e.Hour }) }

type concealed struct {
	Units []unitName `json:"units"`
}

func (e concealed) Apply(s *state) { s.change(e.Units, func(u *status) { u.Revealed = false }) }

type repaired struct {
	Installation installationName `json:"installation"`
}

func (e repaired) Apply(s *state) {
	s.Bombed = without(s.Bombed, e.Installation)
	s.Repaired = append(slices.Clip(s.Repaired), e.Installation)
}

// objected is a side's proposal being refused.
type objected struct {
	Seat seat `json:"seat"`
}

func (e objected) Apply(s *state) { s.Sides[e.Seat].Objections++ }
