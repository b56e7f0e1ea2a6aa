package pbem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/templates"
)

// editedForm returns the orders in a quoted form, unless it is as Sortie sent it.
func (s *sitting) editedForm(seat string, l letter.Letter) orders.Reading {
	form, err := s.game.Form(engine.Seat(seat))
	if form == nil || err != nil {
		return orders.Reading{}
	}
	quoted := s.game.Read(engine.Seat(seat), []string{orders.QuotedForm(l.Parts)})
	if sent, _ := orders.Normalize(strings.Join(form.Examples, "\n")); slices.Equal(orders.Texts(quoted.Orders), sent) {
		return orders.Reading{}
	}
	return quoted
}

// confirm obeys a mail that was held, as of now.
func (s *sitting) confirm(r *reply, o orders.Order, ordersInMail int) (ledger.Outcome, error) {
	held, err := s.tx.Unconfirmed(s.row.Name, r.seat, o.Word("confirmation"))
	switch {
	case errors.Is(err, ledger.ErrNotFound):
		return s.refuse(r, templates.Refusal, o.Refuse(
			"No mail waits for that code. Copy it again, or send the orders from this address."))
	case err != nil:
		return "", err
	case ordersInMail > 1:
		return s.refuse(r, templates.Refusal, o.Refuse("Send CONFIRM in a mail of its own."))
	}
	l := letter.Parse(held.Raw)
	k, err := s.tx.Ticket(ticketIn(l))
	if err != nil {
		return "", err
	}
	age, err := s.age(k)
	reading := s.read(r.seat, l)
	if len(reading.Orders) == 0 && l.Fault == "" {
		reading = s.game.Read(engine.Seat(r.seat), []string{orders.QuotedForm(l.Parts)})
	}
	if err == nil {
		held.Confirmation = ""
		held.Outcome, err = s.obey(r, reading, age, nil)
	}
	if err != nil {
		return "", err
	}
	return held.Outcome, s.tx.PutReceived(held)
}

// askToConfirm keeps a mail that has a seat's ticket but not its address, and
// asks the seat's own address about it.
func (s *sitting) askToConfirm(k ledger.Ticket, l letter.Letter, hold func() (code string)) (ledger.Outcome, error) {
	reading := s.read(k.Seat, l)
	// With no orders, the report was forwarded and somebody has answered it.
	if age, err := s.age(k); age == void || err != nil || observer(k.Seat) || len(reading.Orders) == 0 && l.Fault == "" {
		return ledger.Ignored, err
	}
	r := &reply{seat: k.Seat}
	r.Notes = []string{
		fmt.Sprintf("A mail with your ticket came from %s, which is not your address. It has not been obeyed.",
			clip(l.From)),
		"If you sent it, reply with: CONFIRM " + hold(),
		"If you did not, do nothing, and take care who sees these mails.",
	}
	r.Unread = orders.Texts(reading.Orders)
	return ledger.Unconfirmed, s.reply(r, templates.Notice)
}
