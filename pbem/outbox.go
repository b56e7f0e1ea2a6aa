package pbem

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

const (
	firstRetry = time.Minute
	lastRetry  = time.Hour
	// giveUp is the usual limit (RFC 5321, section 4.5.4.1).
	giveUp = 5 * 24 * time.Hour
)

// A Rate is the most mail that a provider takes in a span of time.
type Rate struct {
	Mails int
	Per   time.Duration
}

// Send sends the mail in the outbox that is due, as far as the rates allow. A mail
// that the server turns down is kept for later, and holds up no other recipient's.
func (h *Host) Send(ctx context.Context, sender transport.Sender) error {
	defer sender.Close()
	return h.Ledger.AsSender(ctx, func() error { return h.sendAll(ctx, sender) })
}

// next returns the mail to send now, or [ledger.ErrNotFound].
func (h *Host) next(tx *ledger.Tx) (ledger.Outgoing, error) {
	for _, rate := range h.Rates {
		if n, err := tx.CountTried(h.now().Add(-rate.Per)); err != nil || n >= rate.Mails {
			return ledger.Outgoing{}, cmp.Or(err, ledger.ErrNotFound)
		}
	}
	return tx.NextOutgoing(h.now())
}

func (h *Host) sendAll(ctx context.Context, sender transport.Sender) error {
	for {
		var m ledger.Outgoing
		err := h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
			m, err = h.next(tx)
			return err
		})
		if errors.Is(err, ledger.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		failure := sender.Send(ctx, h.Address, m.Recipient, m.Raw)
		// What was sent must be recorded even while shutting down.
		err = h.Ledger.Update(context.WithoutCancel(ctx), func(tx *ledger.Tx) error { return h.recordAttempt(tx, m, failure) })
		if _, rejected := errors.AsType[*transport.Rejection](failure); err != nil || failure != nil && !rejected {
			return errors.Join(failure, err)
		}
	}
}

func (h *Host) recordAttempt(tx *ledger.Tx, m ledger.Outgoing, failure error) error {
	m.NotBefore = time.Time{}
	m.Error = ""
	if failure != nil {
		m.Error = failure.Error()
	}
	switch rejection, rejected := errors.AsType[*transport.Rejection](failure); {
	case failure == nil:
		m.State = ledger.Sent
		m.Tried = h.now()
		if err := h.extendDeadline(tx, m); err != nil {
			return err
		}
	case !rejected: // the server or the account is at fault, not this mail
	case rejection.Permanent || m.Attempts > 0 && h.now().Sub(m.Queued) > giveUp:
		return h.fail(tx, m, failure.Error())
	default:
		m.NotBefore = h.now().Add(min(firstRetry<<min(m.Attempts, 10), lastRetry))
		m.Attempts = m.Attempts + 1
		m.Tried = h.now()
		h.Log.Warn("mail is delayed", "game", m.Game, "seat", m.Seat, "cause", failure)
	}
	return tx.PutAttempt(m)
}

// extendDeadline gives a seat its full time from when its question really left.
func (h *Host) extendDeadline(tx *ledger.Tx, m ledger.Outgoing) error {
	if m.Purpose != ledger.Question {
		return nil
	}
	game, err := tx.Game(m.Game)
	if due := h.now().Add(game.Deadline); err == nil && game.Step == m.Step && !game.Due.IsZero() && due.After(game.Due) {
		game.Due = due
		return put(tx, game)
	}
	return err
}
