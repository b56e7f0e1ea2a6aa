package pbem

import (
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
)

// The stages of a deadline, as [ledger.Game.Stage] counts them.
const (
	running  = iota
	reminded // the awaited seats have had their reminder
	late     // the deadline has passed, and the grace has begun
	expired  // the grace has run out, but there is no default to give
)

// A clock keeps a game's deadline, in the game's row. It sends nothing.
type clock struct {
	row *ledger.Game
}

func (g *hostedGame) clock() clock { return clock{row: &g.row} }

// due returns the deadline that is running, or the zero time.
func (c clock) due() time.Time {
	if c.row.Paused {
		return time.Time{}
	}
	return c.row.Due
}

// setDue moves the deadline. Its reminder is then sent afresh.
func (c clock) setDue(due time.Time) {
	c.row.Due = due
	c.row.Stage = running
}

// stageAt returns the stage that a clock has reached when it wakes at that time.
// If the host has been down, the stages in between are skipped.
func (c clock) stageAt(now time.Time) int {
	switch {
	case now.Before(c.row.Due):
		return reminded
	case now.Before(c.row.Due.Add(c.row.Grace)):
		return late
	default:
		return expired
	}
}

// nextWake returns when the clock next has something to do, or the zero time.
func (c clock) nextWake() time.Time {
	due := c.due()
	if due.IsZero() {
		return time.Time{}
	}
	switch c.row.Stage {
	case running:
		notice := min(24*time.Hour, c.row.Deadline/3)
		return due.Add(-notice)
	case reminded:
		return due
	case late:
		return due.Add(c.row.Grace)
	default:
		return time.Time{}
	}
}

// putGame stores a game's row, with the time at which its clock wakes.
func putGame(tx *ledger.Tx, row ledger.Game) error {
	row.Wake = clock{row: &row}.nextWake()
	return tx.PutGame(row)
}

// restartClock gives the awaited seats their full time, from now or from when they are back.
func (g *hostedGame) restartClock() {
	var due time.Time
	if g.row.Deadline > 0 && !g.engine.Over() && g.engine.Phase() != engine.Joining {
		due = g.allBack().Add(g.row.Deadline)
	}
	g.row.Since = g.now
	g.clock().setDue(due)
}

// allBack returns when the last of the awaited seats is back from an absence, or now.
func (g *hostedGame) allBack() time.Time {
	at := g.now
	for _, seat := range g.engine.Waiting() {
		at = later(at, g.seats.named(string(seat)).Back)
	}
	return at
}
