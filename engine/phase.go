package engine

import "slices"

// A Phase says what kind of answer the open step wants.
type Phase string

// The phases of a step.
const (
	Joining   Phase = "joining"   // JOIN
	Answering Phase = "answering" // one seat's orders, carried out at once
	Sealing   Phase = "sealing"   // orders or COMMIT, replaceable until the last arrives
	Revealing Phase = "revealing" // REVEAL, from the seats that sealed their own orders
	Lucking   Phase = "lucking"   // LUCK, in a strict game
	Ended     Phase = "ended"
)

// Phase returns the phase of the open step.
func (g *Game) Phase() Phase {
	switch {
	case g.Over():
		return Ended
	case len(g.state.Words) < len(g.position.Seats()):
		return Joining
	case g.state.NeedsLuck:
		return Lucking
	case !g.state.Asks.sealed():
		return Answering
	case !g.state.Asks.allCommitted():
		return Sealing
	default:
		return Revealing
	}
}

// Waiting returns the seats that the game waits for.
func (g *Game) Waiting() []Seat {
	phase := g.Phase()
	return slices.DeleteFunc(g.Seats(), func(seat Seat) bool {
		return !g.waitsFor(seat, phase)
	})
}

func (g *Game) waitsFor(seat Seat, phase Phase) bool {
	a, asked := g.state.Asks[seat]
	switch phase {
	case Ended:
		return false
	case Joining:
		return !g.state.hasJoined(seat)
	case Lucking:
		return g.strictDice().owes(seat)
	case Revealing:
		return a.unrevealed()
	default:
		return asked && !a.committed() && !g.waitsForHost(seat)
	}
}

// playing returns the seats that are still in the game.
func (g *Game) playing() []Seat { return without(g.Seats(), g.state.Out) }
