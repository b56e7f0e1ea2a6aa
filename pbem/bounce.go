package pbem

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/ticket"
)

// The fields of a delivery report (RFC 3464, sections 2.3.3 and 2.3.4).
var (
	reportedAction = regexp.MustCompile(`(?im)^Action: *(failed|delayed|delivered|relayed|expanded)`)
	failureStatus  = regexp.MustCompile(`(?im)^Status: *([45]\.[0-9.]{3,7})`)
)

// warningSubject knows a report of a delay that has no such fields.
var warningSubject = regexp.MustCompile(`(?i)^warning\b|\bdelay(ed)?\b|still being retried`)

// reportsFailure tells a bounce from a report of a delay or a success.
func reportsFailure(subject string, raw []byte) bool {
	if action := reportedAction.FindSubmatch(raw); action != nil {
		return bytes.EqualFold(action[1], []byte("failed"))
	}
	return !warningSubject.MatchString(subject)
}

// recordBounce records that a mail came back. The bounce's own words are not kept, as they quote the ticket.
// The clock runs on: the mail was sent, and a player could write a bounce to gain time.
func (o outbox) recordBounce(subject string, raw []byte) error {
	m, err := o.returnedMail(raw)
	if errors.Is(err, ledger.ErrNotFound) || m.State == ledger.Failed || !reportsFailure(subject, raw) {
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

// returnedMail finds the mail that a bounce quotes, by its Message-ID or else by its ticket.
func (o outbox) returnedMail(bounce []byte) (ledger.Outgoing, error) {
	m, err := o.tx.Outgoing(ticket.Returned(bounce))
	if !errors.Is(err, ledger.ErrNotFound) {
		return m, err
	}
	quoted, err := o.tx.Ticket(ticket.InReturnedSubject(bounce))
	if err != nil {
		return m, err
	}
	return o.tx.LastSentWith(quoted)
}
