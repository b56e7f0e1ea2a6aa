package pbem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/transport"
	"github.com/sortie/sortie/templates"
)

// MaxMailSize is the most bytes that the host reads of one mail.
const MaxMailSize = letter.MaxSize

// Receive deals with one mail, whatever it holds. After an error nothing has been
// stored, and the mail should be offered again.
func (h *Host) Receive(ctx context.Context, m transport.Mail) (ledger.Outcome, error) {
	in := &incoming{host: h, mail: m}
	err := in.transact(ctx, in.handle)
	if err != nil && !errors.Is(err, ledger.ErrStore) {
		err = in.park(ctx, err)
	}
	if err != nil {
		return "", fmt.Errorf("storing a mail: %w", err)
	}
	h.Log.Info("mail", "game", in.row.Game, "seat", in.row.Seat, "outcome", in.row.Outcome)
	return in.row.Outcome, nil
}

// An incoming is one mail on its way from bytes to the game that it is for.
type incoming struct {
	host   *Host
	mail   transport.Mail
	letter letter.Letter   // the mail, parsed
	row    ledger.Received // what became of it, filled in as it goes
}

// transact calls do and moves the mailbox's cursor past the mail, in one transaction.
func (in *incoming) transact(ctx context.Context, do func(*ledger.Tx) error) error {
	return in.host.Ledger.Update(ctx, func(tx *ledger.Tx) (err error) {
		defer catchPanic(&err)
		if err := do(tx); err != nil {
			return err
		}
		if in.mail.Folder == "" {
			return nil // it did not come from a mailbox
		}
		return tx.PutCursor(ledger.Cursor(in.mail.Place))
	})
}

// handle parses the mail, deals with it unless it has come before, and stores what became of it.
func (in *incoming) handle(tx *ledger.Tx) error {
	if in.mail.HeaderOnly {
		in.letter = letter.ParseHeader(in.mail.Raw)
	} else {
		in.letter = letter.Parse(in.mail.Raw)
	}
	in.row = ledger.Received{
		Key:     in.letter.Key(),
		Arrived: cmp.Or(in.mail.Arrived, in.host.now()),
		Dated:   in.letter.Dated,
		Outcome: ledger.Ignored,
	}
	seen, err := tx.Seen(in.row.Key)
	if err != nil {
		return err
	}
	if seen {
		in.row.Outcome = ledger.Duplicate
		return nil
	}
	if err := in.route(tx); err != nil {
		return err
	}
	return tx.PutReceived(in.row)
}

// route finds whose mail it is, and hands it on.
func (in *incoming) route(tx *ledger.Tx) error {
	h := in.host
	l := in.letter
	if l.Bounce {
		return h.outbox(tx).recordBounce(in.mail.Raw)
	}
	if l.Automatic || l.From == "" || strings.EqualFold(l.From, h.Address) {
		return nil
	}
	if strings.EqualFold(l.From, h.Referee) {
		// The referee may also play, so a mail with no ruling in it goes on like any other.
		if list := rulingGrammar.Read(l.Parts).Orders; len(list) > 0 {
			return refereeMail{incoming: in, tx: tx}.answer(list)
		}
	}
	ticket, err := tx.Ticket(ticketIn(l))
	if errors.Is(err, ledger.ErrNotFound) {
		return in.routeByAddress(tx)
	}
	if err != nil {
		return err
	}
	return in.routeByTicket(tx, ticket)
}

// largestKept is the size up to which a mail is kept as evidence. A larger one
// holds a photo, which is of no use as evidence and would fill the disk.
const largestKept = 1 << 20

func (in *incoming) routeByTicket(tx *ledger.Tx, ticket ledger.Ticket) error {
	in.row.Game = ticket.Game
	in.row.Seat = ticket.Seat
	g, err := in.host.load(tx, ticket.Game)
	if err != nil {
		return err
	}
	in.row.Step = g.row.Step
	if len(in.mail.Raw) <= largestKept {
		in.row.Raw = in.mail.Raw
	}
	mail := newPlayerMail(in, g, ticket)
	if strings.EqualFold(in.letter.From, mail.seat.Address) {
		in.row.Outcome, err = mail.answer()
	} else {
		in.row.Outcome, err = mail.askOwnAddress()
	}
	return err
}

// hold keeps the mail until a CONFIRM comes, and returns the code for that, of so many random bytes.
func (in *incoming) hold(codeBytes int) (code string) {
	in.row.Confirmation = in.host.random(codeBytes)
	in.row.Raw = in.mail.Raw
	return in.row.Confirmation
}

// park keeps a mail that has met a fault in Sortie. Trying it again would meet
// the same fault, and hold up all other mail.
func (in *incoming) park(ctx context.Context, cause error) error {
	in.host.Log.Error("mail parked", "game", in.row.Game, "seat", in.row.Seat, "cause", cause)
	in.row.Key = cmp.Or(in.row.Key, in.host.random(32))
	in.row.Outcome = ledger.Parked
	in.row.Raw = in.mail.Raw
	err := in.transact(ctx, func(tx *ledger.Tx) error {
		if err := in.storeParked(tx); err != nil {
			return err
		}
		return in.apologize(tx)
	})
	if err != nil {
		// The fault may lie in making any mail for this game, so do without the apology.
		return in.transact(ctx, in.storeParked)
	}
	return nil
}

func (in *incoming) storeParked(tx *ledger.Tx) error {
	if err := tx.PutReceived(in.row); err != nil {
		return err
	}
	return in.host.outbox(tx).alarm(in.row.Game, "A mail is parked",
		"It met a fault in Sortie, and changed nothing. The log gives the cause.")
}

func (in *incoming) apologize(tx *ledger.Tx) error {
	g, err := in.host.load(tx, in.row.Game)
	if err != nil {
		return err
	}
	apology := &message{seat: in.row.Seat}
	apology.note("Your mail met a fault in Sortie, and changed nothing. " +
		"It is kept for the host: please tell them. The deadline still stands.")
	return newMailer(g).reply(apology, templates.Notice)
}
