package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/rules"
)

// gameTurn is the sequence of play. It is ours, as the base game's is not to be had.
type gameTurn struct{}

func (gameTurn) Run(c ctx) {
	s := c.State()
	c.Emit(turnBegan{Turn: s.Turn + 1})
	if (s.Turn-1)%s.TurnsPerDay == 0 {
		c.Then(strategicPhase{})
	}
	c.Then(activation{}, returnToBase{})
}

// returnToBase ends a turn. CAP comes home, and so do strategic missions at the
// end of a day. All that is on the ground can then fly again.
type returnToBase struct{}

func (returnToBase) Run(c ctx) {
	s := c.State()
	returning := s.Airborne
	if s.Turn%s.TurnsPerDay != 0 {
		returning = returning.flying(onCAP)
	}
	if len(returning) > 0 {
		c.Emit(landed{Flights: returning})
	}
	for _, base := range rules.Keys(s.Displays) {
		for _, t := range rules.Keys(s.Displays[base]) {
			if points := s.Displays[base][t][used]; points > 0 {
				c.Emit(trackChanged{Base: base, Type: t, Track: used, By: -points})
				c.Emit(trackChanged{Base: base, Type: t, Track: unused, By: points})
			}
		}
	}
	if s.Turn >= s.Turns || len(s.Requests[finishGame]) == len(s.Sides) {
		c.Then(victory{})
		return
	}
	c.Announce(line("Turn %d is over. Used aircraft and CAP are ready again.", s.Turn))
	c.Then(gameTurn{})
}

// victory goes to the side that has scored more with its strikes.
type victory struct{}

func (victory) Run(c ctx) {
	s := c.State()
	var winner seat
	for _, side := range s.seats() {
		if s.Score[side] > s.Score[s.enemy(side)] {
			winner = side
		}
	}
	c.Emit(ended{Winner: winner})
	l := line("The game is over: %s.", s.view("").result())
	l.House = s.mapped()
	c.Announce(l)
	c.End()
}

func (v view) result() string {
	switch {
	case !v.mapped():
		return "your board tells who has won"
	case v.Winner == "":
		return fmt.Sprintf("a draw, at %d each", v.Score[v.seats()[0]])
	default:
		return fmt.Sprintf("%s wins, %d to %d", v.name(v.Winner), v.Score[v.Winner], v.Score[v.enemy(v.Winner)])
	}
}
