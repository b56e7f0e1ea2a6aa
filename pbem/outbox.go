package pbem

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/letter"
)

// An outbox is the queue of outgoing mail, during one transaction.
type outbox struct {
	host *Host
	tx   *ledger.Tx
}

func (h *Host) outbox(tx *ledger.Tx) outbox { return outbox{host: h, tx: tx} }

// Write queues a plain mail that belongs to no game.
func (h *Host) Write(tx *ledger.Tx, to, subject, text string) error {
	return h.outbox(tx).queuePlain(ledger.Outgoing{Purpose: ledger.Alarm}, to, subject, text)
}

// alarm tells the referee, if there is one, of trouble in a game.
func (o outbox) alarm(game, subject, text string) error {
	if o.host.Referee == "" {
		return nil
	}
	filing := ledger.Outgoing{Game: game, Purpose: ledger.Alarm}
	return o.queuePlain(filing, o.host.Referee, "["+game+"] "+subject, text)
}

// queuePlain queues a mail that is only text, and has no ticket.
func (o outbox) queuePlain(filing ledger.Outgoing, to, subject, text string) error {
	draft := letter.Draft{
		From:      o.host.Address,
		To:        to,
		Date:      o.host.now(),
		Subject:   subject,
		MessageID: o.host.random(8) + "@" + o.host.domain(),
		Text:      text + "\n",
	}
	return o.queue(draft, filing)
}

// queue stores a finished mail, so that every attempt sends the same bytes.
// The filing gives its game, seat, step and purpose.
func (o outbox) queue(draft letter.Draft, filing ledger.Outgoing) error {
	raw, err := draft.Bytes()
	if err != nil {
		return fmt.Errorf("encoding a mail: %w", err)
	}
	filing.Recipient = draft.To
	filing.MessageID = draft.MessageID
	filing.Queued = draft.Date
	filing.Raw = raw
	return o.tx.Queue(filing)
}

const (
	// defaultRepliesADay ends a loop with an out-of-office reply, many of which look like ordinary mail.
	defaultRepliesADay = 50
	// seatsInALoop limits the replies to all seats together, to what this many seats could get.
	seatsInALoop = 6
)

// repliesLeft returns how many more replies the seat may have today.
func (o outbox) repliesLeft(game, seat string) (int, error) {
	toSeat, toAll, err := o.tx.CountReplies(game, seat, o.host.now().Add(-24*time.Hour))
	if err != nil {
		return 0, err
	}
	most := cmp.Or(o.host.RepliesADay, defaultRepliesADay)
	if toSeat >= most || toAll/seatsInALoop >= most {
		o.host.Log.Warn("reply held back, as there have been too many today", "game", game, "seat", seat)
		return 0, nil
	}
	return most - toSeat, nil
}
