package pbem

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
)

// This file counts the deadlines that a seat has missed running. They open it for a substitute, or forfeit its game.

// countMisses counts a miss against each seat that has let the deadline pass.
func countMisses(g *hostedGame) error {
	if idle, err := g.engine.Idle(); idle || err != nil {
		return err // any of the seats may only have been waiting for another
	}
	for _, name := range g.row.Waiting {
		seat := g.seats.named(name)
		seat.Misses++
		if seat.Misses == g.row.Misses {
			if err := declareSeatOpen(g, *seat); err != nil {
				return err
			}
		}
		if err := g.tx.PutSeat(*seat); err != nil {
			return err
		}
	}
	return nil
}

// declareSeatOpen puts on the record that a seat needs a substitute, and tells the referee.
func declareSeatOpen(g *hostedGame, seat ledger.Seat) error {
	text := fmt.Sprintf("The seat %s has missed %d deadlines running, and is open for a substitute.",
		seat.Name, seat.Misses)
	if err := g.decide(engine.Input{Kind: engine.Note, Text: text}); err != nil {
		return err
	}
	remedy := fmt.Sprintf("To fill it: sortie referee substitute %s %s ADDRESS --reason TEXT", g.row.Name, seat.Name)
	return g.host.outbox(g.tx).alarm(g.row.Name, "A seat is open", text+"\n"+remedy)
}

// forgiveMisses ends a seat's run of misses, if the orders that have just been decided are its answer.
// Other orders do not, or a seat could ward off a forfeit for ever with PRESS.
func forgiveMisses(g *hostedGame, seat *ledger.Seat, decided []orders.Order) error {
	has := func(verbs ...string) bool {
		return slices.ContainsFunc(decided, func(o orders.Order) bool { return slices.Contains(verbs, o.Verb) })
	}
	stillAwaited := g.engine.Step() == g.row.Step && slices.Contains(g.engine.Waiting(), engine.Seat(seat.Name))
	answersAhead := has("standing", "wish") && !has("roll") && g.waitsFor(seat.Name) && !stillAwaited
	if len(engine.Sealable(decided)) == 0 && !has("commit", "reveal") && !answersAhead {
		return nil
	}
	seat.Misses = 0
	return g.tx.PutSeat(*seat)
}
