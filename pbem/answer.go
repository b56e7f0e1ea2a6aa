package pbem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/templates"
)

// A ticketAge is how much a ticket may still do.
type ticketAge int

const (
	current  ticketAge = iota
	previous           // good for talk, not for play
	old
	void // missing, unknown or replaced
)

func (s *sitting) age(k ledger.Ticket) (ticketAge, error) {
	if k.Code == "" || k.Generation != s.seat(k.Seat).Generation {
		return void, nil
	}
	if k.Step == s.row.Step {
		return current, nil
	}
	since, err := s.tx.TicketsSince(k)
	if since <= 1 {
		return previous, err
	}
	return old, err
}

// oldest returns the oldest ticket that an order may come with.
func oldest(o orders.Order) ticketAge {
	switch o.Verb {
	case "status", "help":
		return void
	case "press", "check", "confirm", "history", "absent", "timezone", "challenge", "accept", "draw", "rewind":
		return previous
	}
	return current
}

// A reply is what a mail to a seat says of that seat's own mail.
type reply struct {
	seat      string
	inReplyTo string
	news      bool   // a notice tells what this sitting has decided
	status    bool   // it asked for the report
	alert     string // put before the subject
	receipt   *proof.Receipt
	templates.Mail
}

// answer deals with a mail from a seat's own address. hold keeps it for a CONFIRM.
func (s *sitting) answer(k ledger.Ticket, l letter.Letter, hold func() (code string)) (ledger.Outcome, error) {
	seat, r := s.seat(k.Seat), &reply{seat: k.Seat, inReplyTo: l.MessageID}
	if observer(seat.Name) {
		return s.leave(seat, l)
	}
	age, err := s.age(k)
	if err != nil {
		return "", err
	}
	// Until it names a zone, a seat lives by the clock of its own mail.
	if age != void && !l.Dated.IsZero() && (seat.Zone == "" || strings.ContainsAny(seat.Zone[:1], "+-")) {
		seat.Zone = l.Dated.Format("-0700")
		if err := s.tx.PutSeat(*seat); err != nil {
			return "", err
		}
	}
	if age != void && s.leaks(l) {
		seat.Generation++
		r.Notes = append(r.Notes,
			"Your mail went to others too, so its ticket is replaced. Reply only to this mail or a later one.")
		if err := s.tx.PutSeat(*seat); err != nil {
			return "", err
		}
	}
	reading := s.read(k.Seat, l)
	if o, ok := reading.Find("confirm"); ok && o.Fault == nil && age <= oldest(o) {
		return s.confirm(r, o, len(reading.Orders))
	}
	if edited := s.editedForm(k.Seat, l); age == current && len(reading.Orders) == 0 && edited.Orders != nil {
		r.Unread = orders.Texts(edited.Orders)
		r.Notes = append(r.Notes,
			"You seem to have changed the form inside the quoted mail. Quoted text is never obeyed, so nothing has been done.",
			"If the lines below are your orders, reply with: CONFIRM "+hold(),
			"Otherwise write your orders above the quote.")
		return ledger.Unconfirmed, s.reply(r, templates.Notice)
	}
	return s.obey(r, reading, age, hold)
}

// obey carries a mail out. hold is nil if it has been confirmed.
func (s *sitting) obey(r *reply, reading orders.Reading, age ticketAge, hold func() (code string)) (ledger.Outcome, error) {
	seat := engine.Seat(r.seat)
	receipt := &proof.Receipt{
		Game:    s.row.Name,
		Seat:    seat,
		Step:    s.row.Step,
		Outcome: string(ledger.Refused),
		Arrived: stamp(s.arrived),
		Due:     stamp(s.due()),
		Key:     s.Keys.Public,
	}
	if age != void {
		r.receipt = receipt // without a ticket, anybody could have sent it
	}
	if slices.ContainsFunc(reading.Orders, func(o orders.Order) bool { return age > oldest(o) }) {
		cause := "Your mail answers an earlier report, and the game has moved on. The current report is below: reply to this mail."
		if age == void {
			cause = "Your mail has no valid ticket. A reply to Sortie's latest mail carries one by itself: reply to this one."
		}
		return s.refuse(r, s.reportKind(), orders.Problem{Kind: orders.NotAllowed, Cause: cause})
	}
	problems, err := s.game.Check(seat, reading)
	if err != nil {
		return "", err
	}
	errand, refused := s.planErrands(r.seat, reading.Orders)
	problems = append(problems, refused...)
	const mostUnread = 200
	r.Unread = reading.Unread
	if len(r.Unread) > mostUnread {
		r.Unread = append(r.Unread[:mostUnread], fmt.Sprintf("(and %d more lines)", len(r.Unread)-mostUnread))
	}
	if orders.Refuses(problems) {
		return s.refuse(r, templates.Refusal, problems...)
	}
	r.receipt = nil
	if err := s.inform(r, reading); err != nil {
		return "", err
	}
	moves := slices.DeleteFunc(slices.Clone(reading.Orders), func(o orders.Order) bool {
		return slices.Contains([]string{
			"status",
			"help",
			"history",
			"check",
			"confirm",
		}, o.Verb) || o.Verb == "standing" && o.Has("list")
	})
	r.Understood = orders.Texts(moves)
	r.Slips = shown(problems)
	grave := slices.ContainsFunc(moves, func(o orders.Order) bool { return o.Verb == "resign" || o.Verb == "address" })
	_, trial := reading.Find("check")
	switch {
	case trial && len(moves) == 0:
		r.Notes = append(r.Notes, "CHECK came with no orders to try. Put them in the same mail.")
		return ledger.Answered, s.reply(r, templates.Notice)
	case trial:
		r.Notes = append(r.Notes,
			"These orders would be accepted. Nothing was changed: to play them, send them again without CHECK.")
		return ledger.Answered, s.reply(r, templates.Notice)
	case grave && hold != nil:
		r.Notes = append(r.Notes, "Nothing has been done yet. To carry out this mail, reply with: CONFIRM "+hold())
		return ledger.Unconfirmed, s.reply(r, templates.Notice)
	case len(moves) > 0:
		r.receipt = receipt
		receipt.Outcome = string(ledger.Accepted)
		receipt.Orders = r.Understood
		return ledger.Accepted, s.carryOut(r, errand, moves)
	case r.status:
		return ledger.Answered, s.reply(r, s.reportKind())
	}
	return ledger.Answered, nil
}

// inform answers the orders that only ask for something.
func (s *sitting) inform(r *reply, reading orders.Reading) (err error) {
	for _, o := range reading.Orders {
		answer := &reply{seat: r.seat, inReplyTo: r.inReplyTo}
		answer.Notes = slices.Clip(r.Notes)
		switch {
		case o.Verb == "help":
			answer.Tables = engine.Help(s.game.Ruleset(), o.Word("verb"))
		case o.Verb == "history":
			turn := min(o.Int("n", max(1, s.row.Turn-1)), s.row.Turn)
			answer.Notes = append(answer.Notes, fmt.Sprintf(
				"This is turn %d as you saw it, with the position at its last question.",
				turn))
			err = s.recall(answer, turn)
		case o.Verb == "standing" && o.Has("list"):
			answer.Notes = append(answer.Notes, fmt.Sprintf("Lines of standing orders that you have: %d.",
				len(s.game.Standing(engine.Seat(r.seat)))))
		default:
			r.status = r.status || o.Verb == "status"
			continue
		}
		err = cmp.Or(err, s.reply(answer, templates.Notice))
		if err != nil {
			return err
		}
	}
	return nil
}

// carryOut gives the host its errands, and the engine the rest.
func (s *sitting) carryOut(r *reply, e errand, moves []orders.Order) error {
	e.seat.Misses = 0
	inputs, err := s.run(e)
	moves = slices.DeleteFunc(moves, func(o orders.Order) bool { return slices.Contains(errandVerbs, o.Verb) })
	if len(moves) > 0 {
		// The orders go last: they may end the game, which closes the ledger.
		inputs = append(inputs, engine.Input{
			Kind:    engine.Orders,
			Seat:    engine.Seat(r.seat),
			Orders:  orders.Texts(moves),
			Arrived: r.receipt.Arrived,
		})
	}
	if err != nil || inputs == nil {
		return cmp.Or(err, s.reply(r, templates.Receipt))
	}
	for _, in := range inputs {
		if s.game.Over() {
			break
		}
		if in.Kind == engine.Orders {
			r.receipt.Orders = in.Orders
			r.receipt.Entry = s.last.Seq + 2 + slices.Index(s.game.Seats(), in.Seat)
		}
		if err := s.decide(in); err != nil {
			return err
		}
	}
	return s.playOn(r)
}

func (s *sitting) refuse(r *reply, kind templates.Kind, problems ...orders.Problem) (ledger.Outcome, error) {
	r.Problems = shown(slices.DeleteFunc(problems, func(p orders.Problem) bool { return p.Kind == orders.Slip }))
	return ledger.Refused, s.reply(r, kind)
}

func shown(problems []orders.Problem) (list []templates.Problem) {
	for _, p := range problems {
		list = append(list, templates.Problem{Where: p.Where(), Cause: p.Cause})
	}
	return list
}
