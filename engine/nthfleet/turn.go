package nthfleet

import (
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// gameTurn is the sequence of play. It is a house rule, as the variant leaves it to the base game.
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
	if last := s.board().ending(s.view("")); last != nil {
		c.Then(last)
		return
	}
	c.Announce(prose.Line("Turn %d is over. Used aircraft and CAP are ready again.", s.Turn))
	c.Then(gameTurn{})
}

// victory ends the game.
type victory struct{}

func (victory) Run(c ctx) {
	s := c.State()
	c.Emit(ended{Winner: s.board().winner(s.view(""))})
	result, house := s.board().result(s.view(""))
	l := prose.Line("The game is over: %s.", result)
	l.House = house
	c.Announce(l)
	c.End()
}
