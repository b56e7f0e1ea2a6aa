package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is MOVE and RECORD, by which the players tell each other where their units go.

func (playersMap) planMoves(v *view, _ step, list []orders.Order) (moves []moveOrder, problems []orders.Problem) {
	var moved []string
	for _, o := range list {
		if !v.config.keepsRecord {
			moves = append(moves, readUnrecordedMove(o))
			continue
		}
		m, more := v.readTrip(o, moved)
		problems = append(problems, more...)
		moved = append(moved, m.Names...)
		moves = append(moves, m)
	}
	return moves, problems
}

// readTrip returns the move that an order tells of, and brings the view's record up to date.
// The move of a whole hex leaves out the units that have moved into it in the same step.
func (v *view) readTrip(o orders.Order, moved []string) (moveOrder, []orders.Problem) {
	m := readMove(o)
	m.From = hex(o.Word("origin"))
	var refusal string
	m.Names, refusal = v.Record.readNames(v.seat, o)
	if refusal != "" {
		return m, []orders.Problem{o.Refuse("%s", refusal)}
	}
	if !o.Has("unit") {
		m.All = true
		unmoved := func(name string) bool { return !slices.Contains(moved, name) }
		m.Names = rules.Where(v.Record.in(v.seat, m.From), unmoved)
	}
	var slips []orders.Problem
	for _, name := range m.Names {
		last, known := v.Record[v.seat][idOf(name)]
		switch {
		case known && last.At == "":
			slips = append(slips, o.Query("%s was declared eliminated, and this puts it back on the map.", name))
		case known && m.From != "" && last.At != m.From:
			slips = append(slips, o.Query("%s was last recorded in %s, and not in %s.", name, last.At, m.From))
		}
	}
	m.From = cmp.Or(m.From, v.Record.commonHex(v.seat, m.Names))
	v.supposeRecorded(v.seat, m.Names, m.To)
	return m, slips
}

// readUnrecordedMove returns a move as revision 1 stores it, with all that moves as one text.
func readUnrecordedMove(o orders.Order) moveOrder {
	m := readMove(o)
	m.Unit = unitID(o.Word("origin"))
	if o.Has("unit") {
		m.Unit = unitID(prose.Spell(o.Words("unit")))
		m.From = hex(o.Word("origin"))
	}
	return m
}

func (m playersMap) movementStep(c ctx, t movement) { m.move(c, t) }

// move passes the moves on to the other side, unchecked.
func (playersMap) move(c ctx, t movement) {
	if len(t.Moves) == 0 {
		return
	}
	s := c.State()
	who := t.Step.Seat
	l := narrate("%s %s: %s, unchecked.", s.name(who), t.verb(), prose.Count(len(t.Moves), "move"))
	for _, m := range t.Moves {
		l.instruct(c, moveUnits{Seat: who, Move: m})
		recordUnits(c, who, m.Names, m.To)
	}
	if t.Step.Kind == reactionStep {
		noteChange(c, anywhere, "")
	}
	l.announce(c)
}

// A recordKind is what a RECORD tells of. It is stored as a fact, so never reworded.
type recordKind string

const (
	recordRetreat    recordKind = "retreat"
	recordAdvance    recordKind = "advance"
	recordGuerrillas recordKind = "guerrillas"
	recordPosition   recordKind = "position"
)

// A record tells of units that have changed hexes by some rule other than movement.
type record struct {
	Seat  seat        `json:"seat"`
	Kind  recordKind  `json:"kind"`
	Moves []moveOrder `json:"moves"`
}

func (v *view) planRecord(o orders.Order) (record, []orders.Problem) {
	if o.Has(string(recordGuerrillas)) {
		return v.planGuerrillaRecord(o)
	}
	t := record{Seat: v.seat, Kind: recordPosition}
	for _, kind := range []recordKind{recordRetreat, recordAdvance} {
		if o.Has(string(kind)) {
			t.Kind = kind
		}
	}
	m, problems := v.readTrip(o, nil)
	t.Moves = []moveOrder{m}
	return t, problems
}

func (v *view) planGuerrillaRecord(o orders.Order) (record, []orders.Problem) {
	t := record{Seat: v.seat, Kind: recordGuerrillas}
	hexes := o.Words("hex")
	names, refusal := v.Record.readNames(v.seat, o)
	switch most := slices.Max(faces); {
	case refusal != "":
	case len(hexes) > most:
		refusal = fmt.Sprintf("One die raises at most %d guerrillas. Give one hex for each.", most)
	case names != nil && len(names) != len(hexes):
		refusal = "Give one name for each hex, in the same order, or give none."
	}
	if refusal != "" {
		return t, []orders.Problem{o.Refuse("%s", refusal)}
	}
	for i, h := range hexes {
		m := moveOrder{To: hex(h)}
		if names != nil {
			m.Names = names[i : i+1]
		}
		v.supposeRecorded(v.seat, m.Names, m.To)
		t.Moves = append(t.Moves, m)
	}
	return t, nil
}

func (t record) Run(c ctx) {
	s := c.State()
	l := narrate("%s records its %s, unchecked.", s.name(t.Seat), t.Kind)
	for _, m := range t.Moves {
		l.instruct(c, shiftUnits{Seat: t.Seat, Kind: t.Kind, Move: m})
		recordUnits(c, t.Seat, m.Names, m.To)
	}
	l.announce(c)
}
