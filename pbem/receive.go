package pbem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/ticket"
	"github.com/sortie/sortie/pbem/transport"
	"github.com/sortie/sortie/templates"
)

// MaxMailSize is the most bytes that the host reads of one mail.
const MaxMailSize = letter.MaxSize

// Receive deals with one mail, whatever it holds. After an error nothing has been
// stored, and the mail should be offered again.
func (h *Host) Receive(ctx context.Context, m transport.Mail) (ledger.Outcome, error) {
	var row ledger.Received
	store := func(handle func(*ledger.Tx) error) error {
		return h.Ledger.Update(ctx, func(tx *ledger.Tx) (err error) {
			defer catch(&err)
			if err := handle(tx); err != nil || m.Folder == "" {
				return err
			}
			return tx.PutCursor(ledger.Cursor{Folder: m.Folder, Validity: m.Validity, UID: m.UID})
		})
	}
	err := store(func(tx *ledger.Tx) error {
		parse := letter.Parse
		if m.HeaderOnly {
			parse = letter.ParseHeader
		}
		l := parse(m.Raw)
		row = ledger.Received{
			Key:     l.Key(),
			Arrived: cmp.Or(m.Arrived, h.now()),
			Dated:   l.Dated,
			Outcome: ledger.Duplicate,
		}
		if seen, err := tx.Seen(row.Key); seen || err != nil {
			return err
		}
		if err := h.route(tx, l, m.Raw, &row); err != nil {
			return err
		}
		return tx.PutReceived(row)
	})
	if err != nil && !errors.Is(err, ledger.ErrStore) {
		// Trying again would meet the same fault, and hold up all other mail.
		h.Log.Error("mail parked", "game", row.Game, "seat", row.Seat, "cause", err)
		row.Key = cmp.Or(row.Key, h.random(32))
		row.Outcome = ledger.Parked
		row.Raw = m.Raw
		park := func(tx *ledger.Tx) error {
			return errors.Join(tx.PutReceived(row), h.alarm(tx, row.Game, "A mail is parked",
				"It met a fault in Sortie, and changed nothing. The log gives the cause."))
		}
		err = store(func(tx *ledger.Tx) error { return errors.Join(park(tx), h.apologize(tx, row)) })
		if err != nil {
			err = store(park) // the fault may be in making any report at all
		}
	}
	if err != nil {
		return "", err
	}
	h.Log.Info("mail", "game", row.Game, "seat", row.Seat, "outcome", row.Outcome)
	return row.Outcome, nil
}

func (h *Host) apologize(tx *ledger.Tx, parked ledger.Received) error {
	s, err := h.sit(tx, parked.Game)
	if err != nil {
		return err
	}
	r := &reply{seat: parked.Seat}
	r.Notes = []string{"Your mail met a fault in Sortie, and changed nothing. It is kept for the host: please tell them. The deadline still stands."}
	return s.reply(r, templates.Notice)
}

// catch turns a panic into an error, so that one game's fault stops no other.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

func ticketIn(l letter.Letter) string {
	return cmp.Or(orders.Ticket(l.Parts), ticket.InHeaders(l.InReplyTo, l.Subject))
}

// route finds whose mail it is, and fills in what became of it.
func (h *Host) route(tx *ledger.Tx, l letter.Letter, raw []byte, row *ledger.Received) error {
	row.Outcome = ledger.Ignored
	if l.Bounce {
		return h.bounced(tx, raw)
	}
	if l.Automatic || l.From == "" || strings.EqualFold(l.From, h.Address) {
		return nil
	}
	if strings.EqualFold(l.From, h.Referee) {
		if meant, err := h.atDesk(tx, l, raw, row); meant {
			return err
		}
	}
	k, err := tx.Ticket(ticketIn(l))
	if errors.Is(err, ledger.ErrNotFound) {
		return h.withoutTicket(tx, l, raw, row)
	}
	if err != nil {
		return err
	}
	row.Game = k.Game
	row.Seat = k.Seat
	s, err := h.sit(tx, k.Game)
	if err != nil {
		return err
	}
	s.arrived = row.Arrived
	row.Step = s.row.Step
	// A photo is of no use as evidence, and would fill the disk.
	if len(raw) <= mostKept {
		row.Raw = raw
	}
	hold := func() string {
		row.Confirmation = s.random(4)
		row.Raw = raw
		return row.Confirmation
	}
	if strings.EqualFold(l.From, s.seat(k.Seat).Address) {
		row.Outcome, err = s.answer(k, l, hold)
	} else {
		row.Outcome, err = s.askToConfirm(k, l, hold)
	}
	return err
}

const mostKept = 1 << 20

// withoutTicket answers a player, by the address, in the games that the mail may mean.
func (h *Host) withoutTicket(tx *ledger.Tx, l letter.Letter, raw []byte, row *ledger.Received) error {
	seats, err := tx.SeatsAt(l.From)
	if err != nil {
		return err
	}
	var named, running, finished []ledger.Seat
	for _, seat := range seats {
		game, err := tx.Game(seat.Game)
		if err != nil {
			return err
		}
		const clockSkew = 10 * time.Minute
		if observer(seat.Name) && !strings.Contains(l.Subject, "["+seat.Game+"]") || row.Arrived.Before(game.Created.Add(-clockSkew)) {
			continue
		}
		if code := ticketIn(l); code != "" && !game.Over {
			if step, ok := claims(game, seat).Ahead(h.Keys.Ticket, code); ok {
				row.Game = seat.Game
				row.Seat = seat.Name
				row.Outcome = ledger.Refused
				row.Raw = raw
				return h.halt(tx, seat, step, l)
			}
		}
		switch {
		case strings.Contains(l.Subject, "["+seat.Game+"]"):
			named = append(named, seat)
		case game.Over:
			finished = append(finished, seat)
		default:
			running = append(running, seat)
		}
	}
	meant := named
	for _, others := range [][]ledger.Seat{running, finished} {
		if len(meant) == 0 {
			meant = others
		}
	}
	const mostGames = 10
	for _, seat := range meant[:min(len(meant), mostGames)] {
		s, err := h.sit(tx, seat.Game)
		if err != nil {
			return err
		}
		// With nothing to show that it is about a game, it may be a private letter.
		if len(named) == 0 && ticketIn(l) == "" && len(s.read(seat.Name, l).Orders) == 0 {
			continue
		}
		row.Game = seat.Game
		row.Seat = seat.Name
		row.Step = s.row.Step
		row.Outcome, err = s.answer(ledger.Ticket{Seat: seat.Name}, l, nil)
		if err != nil {
			return err
		}
	}
	return nil
}

func claims(game ledger.Game, seat ledger.Seat) ticket.Claims {
	return ticket.Claims{
		Game:       game.Name,
		Seat:       seat.Name,
		Step:       game.Step,
		Anchor:     game.Anchor,
		Generation: seat.Generation,
	}
}

// halt stops a game whose database is an old copy, before any die is rolled twice.
func (h *Host) halt(tx *ledger.Tx, seat ledger.Seat, lost int, l letter.Letter) error {
	s, err := h.sit(tx, seat.Game)
	if err != nil {
		return err
	}
	h.Log.Warn("the ledger is an old copy; the game halts for a new dice chain",
		"game", seat.Game, "step", s.row.Step, "seen", lost)
	return s.play(s.newAnchor(lost), &reply{
		seat:      seat.Name,
		inReplyTo: l.MessageID,
		Mail: templates.Mail{
			Notes: []string{"Your mail answers a step that the host's ledger no longer has, so its orders were not carried out."},
		},
	})
}

// leaks reports whether the mail, and so its ticket, went to others besides the host.
func (s *sitting) leaks(l letter.Letter) bool {
	others := slices.DeleteFunc(slices.Clone(l.Recipients), func(address string) bool { return address == l.From })
	opponent := func(seat ledger.Seat) bool { return slices.Contains(others, strings.ToLower(seat.Address)) }
	// A single unknown recipient is the host under another name.
	return len(slices.Compact(slices.Sorted(slices.Values(others)))) > 1 || slices.ContainsFunc(s.seats, opponent)
}

func clip(text string) string {
	const most = 100
	if r := []rune(text); len(r) > most {
		return string(r[:most]) + "..."
	}
	return text
}
