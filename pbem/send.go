package pbem

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/ticket"
	"github.com/sortie/sortie/pbem/transport"
)

const (
	// A mail that the server puts off is tried again after a wait that doubles each time.
	firstRetryAfter   = time.Minute
	longestRetryAfter = time.Hour
	// giveUpAfter is the usual limit (RFC 5321, section 4.5.4.1).
	giveUpAfter = 5 * 24 * time.Hour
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

func (h *Host) sendAll(ctx context.Context, sender transport.Sender) error {
	for {
		var m ledger.Outgoing
		err := h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
			m, err = h.outbox(tx).next()
			return err
		})
		if errors.Is(err, ledger.ErrNotFound) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("reading the outbox: %w", err)
		}

		failure := sender.Send(ctx, h.Address, m.Recipient, m.Raw)
		// What was sent must be recorded even while shutting down.
		err = h.Ledger.Update(context.WithoutCancel(ctx), func(tx *ledger.Tx) error {
			return h.outbox(tx).recordAttempt(m, failure)
		})
		if err != nil {
			return errors.Join(failure, fmt.Errorf("recording an attempt to send: %w", err))
		}
		_, onlyThisMail := errors.AsType[*transport.Rejection](failure)
		if failure != nil && !onlyThisMail {
			return failure
		}
	}
}

// next returns the mail to send now, or [ledger.ErrNotFound].
func (o outbox) next() (ledger.Outgoing, error) {
	now := o.host.now()
	for _, rate := range o.host.Rates {
		tried, err := o.tx.CountTried(now.Add(-rate.Per))
		if err != nil {
			return ledger.Outgoing{}, err
		}
		if tried >= rate.Mails {
			return ledger.Outgoing{}, ledger.ErrNotFound
		}
	}
	return o.tx.NextOutgoing(now)
}

// recordAttempt stores what came of sending a mail. The failure is nil if it was sent.
func (o outbox) recordAttempt(m ledger.Outgoing, failure error) error {
	now := o.host.now()
	m.NotBefore = time.Time{}
	if failure == nil {
		m.State = ledger.Sent
		m.Tried = now
		m.Error = ""
		if err := o.extendDeadline(m); err != nil {
			return err
		}
		return o.tx.PutAttempt(m)
	}

	m.Error = failure.Error()
	rejection, rejected := errors.AsType[*transport.Rejection](failure)
	if !rejected {
		// The server or the account is at fault, so this does not count against the mail.
		return o.tx.PutAttempt(m)
	}
	triedLongEnough := m.Attempts > 0 && now.Sub(m.Queued) > giveUpAfter
	if rejection.Permanent || triedLongEnough {
		return o.giveUp(m, m.Error)
	}
	doublings := min(m.Attempts, 10) // enough to pass the longest wait, and too few to overflow
	m.NotBefore = now.Add(min(firstRetryAfter<<doublings, longestRetryAfter))
	m.Attempts++
	m.Tried = now
	o.host.Log.Warn("mail is delayed", "game", m.Game, "seat", m.Seat, "cause", failure)
	return o.tx.PutAttempt(m)
}

// extendDeadline gives a seat its full time from when its question really left.
func (o outbox) extendDeadline(m ledger.Outgoing) error {
	if m.Purpose != ledger.Question {
		return nil
	}
	game, err := o.tx.Game(m.Game)
	if err != nil {
		return err
	}
	due := m.Tried.Add(game.Deadline)
	if game.Step != m.Step || game.Due.IsZero() || !due.After(game.Due) {
		return nil
	}
	game.Due = due
	return putGame(o.tx, game)
}

// The fields of a delivery report (RFC 3464, sections 2.3.3 and 2.3.4). A report may also tell of a delay or a success.
var (
	actionNotFailed = regexp.MustCompile(`(?im)^Action: *(delayed|delivered|relayed|expanded)`)
	failureStatus   = regexp.MustCompile(`(?im)^Status: *([45]\.[0-9.]{3,7})`)
)

// recordBounce records that a mail came back. The bounce's own words are not
// kept, as they quote the ticket.
func (o outbox) recordBounce(raw []byte) error {
	m, err := o.tx.Outgoing(ticket.Returned(raw))
	if errors.Is(err, ledger.ErrNotFound) || m.State == ledger.Failed || actionNotFailed.Match(raw) {
		return nil
	}
	if err != nil {
		return err
	}
	cause := "it bounced"
	if code := failureStatus.FindSubmatch(raw); code != nil {
		cause += " with status " + string(code[1])
	}
	return o.giveUp(m, cause)
}

// giveUp marks a mail as failed, and tells the referee if it was for a player.
func (o outbox) giveUp(m ledger.Outgoing, cause string) error {
	o.host.Log.Error("mail was not delivered", "game", m.Game, "seat", m.Seat, "cause", cause)
	m.State = ledger.Failed
	m.Error = cause
	m.Tried = o.host.now()
	if err := o.tx.PutAttempt(m); err != nil {
		return err
	}
	if m.Purpose == ledger.Alarm || m.Seat == refereeSeat {
		return nil // an alarm about an alarm could go on for ever
	}
	text := fmt.Sprintf("The mail of step %d to %s was not delivered: %s.\n"+
		"Once that is mended, the player can send STATUS to get the report again.", m.Step, m.Recipient, cause)
	return o.alarm(m.Game, "A mail did not reach "+m.Seat, text)
}
