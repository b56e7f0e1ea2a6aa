package pbem

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/ticket"
)

var (
	// RFC 3464, section 2.3.3. A report may also tell of a delay or a success.
	notFailed = regexp.MustCompile(`(?im)^Action: *(delayed|delivered|relayed|expanded)`)
	status    = regexp.MustCompile(`(?im)^Status: *([45]\.[0-9.]{3,7})`)
)

// bounced records that a mail came back. The bounce's own words are not kept, as
// they quote the ticket.
func (h *Host) bounced(tx *ledger.Tx, raw []byte) error {
	m, err := tx.Outgoing(ticket.Returned(raw))
	if errors.Is(err, ledger.ErrNotFound) || m.State == ledger.Failed || notFailed.Match(raw) {
		return nil
	}
	if err != nil {
		return err
	}
	cause := "it bounced"
	if code := status.FindSubmatch(raw); code != nil {
		cause += " with status " + string(code[1])
	}
	return h.fail(tx, m, cause)
}

func (h *Host) fail(tx *ledger.Tx, m ledger.Outgoing, cause string) error {
	h.Log.Error("mail was not delivered", "game", m.Game, "seat", m.Seat, "cause", cause)
	m.State = ledger.Failed
	m.Error = cause
	m.Tried = h.now()
	if err := tx.PutAttempt(m); err != nil || m.Purpose == ledger.Alarm || m.Seat == deskSeat {
		return err
	}
	return h.alarm(tx, m.Game, "A mail did not reach "+m.Seat,
		fmt.Sprintf(
			"The mail of step %d to %s was not delivered: %s.\n"+
				"Once that is mended, the player can send STATUS to get the report again.",
			m.Step, m.Recipient, cause))
}

// alarm tells the referee, if there is one, of trouble.
func (h *Host) alarm(tx *ledger.Tx, game, subject, text string) error {
	if h.Referee == "" {
		return nil
	}
	return h.queuePlain(tx, ledger.Outgoing{
		Game:      game,
		Purpose:   ledger.Alarm,
		Recipient: h.Referee,
	}, "["+game+"] "+subject, text)
}

// Write queues a plain mail that belongs to no game.
func (h *Host) Write(tx *ledger.Tx, to, subject, text string) error {
	return h.queuePlain(tx, ledger.Outgoing{Purpose: ledger.Alarm, Recipient: to}, subject, text)
}

func (h *Host) queuePlain(tx *ledger.Tx, m ledger.Outgoing, subject, text string) (err error) {
	m.MessageID = h.random(8) + "@" + h.domain()
	m.Queued = h.now()
	m.Raw, err = (letter.Draft{
		From:      h.Address,
		To:        m.Recipient,
		Date:      m.Queued,
		Subject:   subject,
		MessageID: m.MessageID,
		Text:      text + "\n",
	}).Bytes()
	if err != nil {
		return err
	}
	return tx.Queue(m)
}

func (h *Host) domain() string {
	_, domain, _ := strings.Cut(h.Address, "@")
	return domain
}
