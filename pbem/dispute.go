package pbem

import (
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/history"
)

// Postmarks returns what the host's mail records say of a step: when its mail went
// out and came in. Unlike the ledger, they are not signed.
func Postmarks(ctx context.Context, db *ledger.DB, game string, step int) (events []history.Event, err error) {
	err = db.View(ctx, func(tx *ledger.Tx) error {
		row, errGame := tx.Game(game)
		out, errOut := tx.OutgoingInStep(game, step)
		in, errIn := tx.ReceivedInStep(game, step)
		for _, m := range out {
			if m.Purpose != ledger.Alarm && !observer(m.Seat) {
				events = append(events, sending(m))
			}
		}
		for _, m := range in {
			text := fmt.Sprintf("a mail with the ticket or address of %s: %s", m.Seat, m.Outcome)
			if !m.Dated.IsZero() {
				text += fmt.Sprintf("; its sender's clock said %s", stamp(m.Dated))
			}
			events = append(events, history.Event{Time: stamp(m.Arrived), Kind: history.Arrived, Text: text})
		}
		if row.Step == step && !row.Due.IsZero() && !row.Paused {
			events = append(events, history.Deadline(stamp(row.Due), stamp(row.Due.Add(row.Grace)))...)
		}
		return errors.Join(errGame, errOut, errIn)
	})
	return events, err
}

func sending(m ledger.Outgoing) history.Event {
	what := map[ledger.Purpose]string{
		ledger.Question: "the question",
		ledger.News:     "news",
		ledger.Reply:    "a reply",
	}[m.Purpose] + " to " + m.Seat
	if m.State == ledger.Sent {
		return history.Event{Time: stamp(m.Tried), Kind: history.Sent, Text: what}
	}
	return history.Event{
		Time: stamp(later(m.Queued, m.Tried)),
		Kind: history.Unsent,
		Text: fmt.Sprintf("%s is %s %s", what, m.State, m.Error),
	}
}
