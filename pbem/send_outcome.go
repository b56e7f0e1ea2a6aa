package pbem

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

const (
	// A mail that the server puts off is tried again after a wait that doubles each time.
	firstRetryAfter   = time.Minute
	longestRetryAfter = time.Hour
	// giveUpAfter is the usual limit (RFC 5321, section 4.5.4.1).
	giveUpAfter = 5 * 24 * time.Hour
	// badAddressRetryAfter is for a question, which is never given up. The address may be mended.
	badAddressRetryAfter = 24 * time.Hour
)

// putOff returns a mail as it stands after one more attempt that has failed.
func putOff(m ledger.Outgoing, now time.Time) ledger.Outgoing {
	doublings := min(m.Attempts, 10) // enough to pass the longest wait, and too few to overflow
	m.NotBefore = now.Add(min(firstRetryAfter<<doublings, longestRetryAfter))
	m.Attempts++
	m.Tried = now
	return m
}

// recordOutcome stores what came of sending a mail. The failure is nil if it was sent.
func (o outbox) recordOutcome(m ledger.Outgoing, failure error) error {
	if failure == nil {
		return o.recordSent(m)
	}
	m.Error = failure.Error()
	if rejection, rejected := errors.AsType[*transport.Rejection](failure); rejected {
		return o.recordRejection(m, rejection)
	}
	// The server or the account is at fault, so this does not count against the mail.
	// It goes behind the others all the same, in case it is the cause.
	m.NotBefore = o.host.now()
	if err := o.tx.PutAttempt(m); err != nil {
		return err
	}
	return o.host.noteTrouble(o.tx, ledger.CannotSend, "", m.Error)
}

func (o outbox) recordSent(m ledger.Outgoing) error {
	m.State = ledger.Sent
	m.Tried = o.host.now()
	m.NotBefore = time.Time{}
	m.Error = ""
	if err := o.extendDeadline(m); err != nil {
		return err
	}
	if err := errors.Join(o.tx.PutAttempt(m), o.tx.EndTrouble(ledger.CannotSend, "")); err != nil {
		return err
	}
	unreached, err := o.tx.Trouble(ledger.SeatUnreached, m.Game)
	if err != nil {
		return ignoreNotFound(err)
	}
	_, err = endIfOver(o.tx, unreached)
	return err
}

func (o outbox) recordRejection(m ledger.Outgoing, rejection *transport.Rejection) error {
	now := o.host.now()
	o.host.Log.Warn("mail is delayed", "game", m.Game, "seat", m.Seat, "cause", rejection)
	if smaller, shrunk := withoutAttachments(m); rejection.TooBig && shrunk {
		mail, _ := draftOf(m)
		return errors.Join(o.tx.Rewrite(smaller), o.tx.PutAttempt(smaller),
			o.tellOfMissingFiles(m, mail.ToAttach, "the mail server finds it too big"))
	}
	_, isAwaited, err := o.awaitingGame(m)
	if err != nil {
		return err
	}
	lastSent, errSent := o.tx.LastSent()
	waitingSince, errWaiting := o.tx.QueuedSince(m.Recipient)
	if err := errors.Join(errSent, errWaiting); err != nil {
		return err
	}

	// One refusal does not show whether the mail or the account is at fault. Other mail that gets through does.
	othersPassed := !lastSent.Before(waitingSince)
	othersStillPass := lastSent.After(m.Queued.Add(patience))
	isBadAddress := rejection.Permanent && othersPassed
	isHopeless := isBadAddress || m.Attempts > 0 && othersStillPass && now.Sub(m.Queued) > giveUpAfter
	if isHopeless && (!isAwaited || m.Purpose != ledger.Question) {
		return o.giveUp(m, m.Error)
	}

	m = putOff(m, now)
	if isBadAddress {
		m.NotBefore = now.Add(badAddressRetryAfter)
	}
	if err := o.tx.PutAttempt(m); err != nil {
		return err
	}
	switch {
	case !othersPassed:
		return o.host.noteTrouble(o.tx, ledger.CannotSend, "", m.Error)
	case isAwaited && (isBadAddress || now.Sub(m.Queued) >= patience):
		cause := fmt.Sprintf("The mail of step %d to %s (%s) is refused: %s", m.Step, m.Seat, m.Recipient, m.Error)
		return o.host.noteTrouble(o.tx, ledger.SeatUnreached, m.Game, cause)
	}
	return nil
}

// awaitingGame returns a mail's game, and whether that waits for the recipient to answer this mail.
func (o outbox) awaitingGame(m ledger.Outgoing) (game ledger.Game, isAwaited bool, err error) {
	if m.Purpose != ledger.Question && m.Purpose != ledger.Reply || m.Seat == refereeSeat {
		return game, false, nil
	}
	game, err = o.tx.Game(m.Game)
	if errors.Is(err, ledger.ErrNotFound) {
		return game, false, nil
	}
	if err != nil || game.Step != m.Step || !slices.Contains(game.Waiting, m.Seat) {
		return game, false, err
	}
	seats, err := o.tx.Seats(m.Game)
	isStillTheirs := slices.ContainsFunc(seats, func(seat ledger.Seat) bool {
		return seat.Name == m.Seat && strings.EqualFold(seat.Address, m.Recipient)
	})
	return game, isStillTheirs, err
}

// extendDeadline gives a seat its full time from when its question really left.
// After a reply that was held up, such as a refusal, it has at least the grace.
func (o outbox) extendDeadline(m ledger.Outgoing) error {
	game, isAwaited, err := o.awaitingGame(m)
	switch {
	case err != nil || !isAwaited:
		return err
	case m.Purpose == ledger.Question:
		return putOffDeadline(o.tx, game, m.Tried.Add(game.Deadline))
	case m.Tried.Sub(m.Queued) >= patience:
		return putOffDeadline(o.tx, game, m.Tried)
	}
	return nil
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
