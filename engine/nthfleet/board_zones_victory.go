package nthfleet

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
)

// This file is how a game on Sortie's map is won.

func (m zoneMap) ending(v view) task {
	if v.Turn >= m.Turns || m.decidedBy(v) != "" {
		return victory{}
	}
	return nil
}

// winner returns the side that has scored more.
func (m zoneMap) winner(v view) seat {
	for _, side := range m.seats() {
		if v.Score[side] > v.Score[m.enemy(side)] {
			return side
		}
	}
	return ""
}

// decidedBy says why the turns that are left need not be played, or returns "".
func (m zoneMap) decidedBy(v view) string {
	leader := m.winner(v)
	turnsLeft := m.Turns - v.Turn
	if leader == "" || turnsLeft < 1 {
		return ""
	}
	trailer := m.enemy(leader)
	isArmed := func(f flight) bool { return m.Aircraft[f.Type].Strike+m.Aircraft[f.Type].ASW > 0 }
	switch lead := v.Score[leader] - v.Score[trailer]; {
	case m.WinningLead > 0 && lead >= m.WinningLead*turnsLeft:
		return fmt.Sprintf("a winning lead with %s left", prose.Count(turnsLeft, "turn"))
	case m.endsWhenDisarmed && !slices.ContainsFunc(append(v.readyOf(trailer), v.Airborne.of(trailer)...), isArmed):
		return fmt.Sprintf("as %s has nothing left to attack with", m.name(trailer))
	}
	return ""
}

func (m zoneMap) result(v view) (string, bool) {
	if v.Winner == "" {
		return fmt.Sprintf("a draw, at %d each", v.Score[m.seats()[0]]), true
	}
	text := fmt.Sprintf("%s wins, %d to %d", m.name(v.Winner), v.Score[v.Winner], v.Score[m.enemy(v.Winner)])
	if why := m.decidedBy(v); why != "" {
		text += ", " + why
	}
	return text, true
}
