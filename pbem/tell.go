package pbem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/pbem/internal/ticket"
	"github.com/sortie/sortie/templates"
)

// tell queues a mail for each seat that the sitting's news concerns. A receipt
// and a report to the same seat are one mail.
func (s *sitting) tell(sender *reply, moved, asked bool) error {
	for _, seat := range s.seats {
		r := &reply{seat: seat.Name}
		wrote := sender != nil && sender.seat == seat.Name
		if wrote {
			r = sender
		}
		r.Press = press(s.news, seat.Name)
		awaited := slices.Contains(s.row.Waiting, seat.Name)
		var err error
		switch {
		case seat.Address == "":
		case seat.Name == s.newcomer:
			err = s.brief(r)
		case (moved || asked) && awaited:
			err = s.send(r, s.reportKind(), ledger.Question)
		case moved || r.status:
			err = s.send(r, s.reportKind(), ledger.News)
		case wrote:
			err = s.send(r, templates.Receipt, ledger.News)
		case len(r.Press) > 0 || slices.ContainsFunc(s.news, func(d engine.Decision) bool { return len(d.Public.Lines) > 0 }):
			r.news = true
			err = s.send(r, templates.Notice, ledger.News)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// brief sends a substitute the game's terms and history, and then the current report.
func (s *sitting) brief(r *reply) error {
	r.Notes = []string{"You have taken over this seat. This mail has the whole game as the seat has seen it, and the next has the current report."}
	if err := s.recall(r, -1); err != nil {
		return err
	}
	if err := s.send(r, templates.Invitation, ledger.News); err != nil {
		return err
	}
	return s.send(&reply{seat: r.seat}, s.reportKind(), ledger.Question)
}

func press(decisions []engine.Decision, to string) (quotes []templates.Quote) {
	for _, d := range decisions {
		for i, p := range slices.Concat(d.Public.Press, d.Private[viewer(to)].Press) {
			if string(p.From) != to {
				quotes = append(quotes, templates.Quote{
					From:    string(p.From),
					Lines:   []string{p.Text},
					Private: i >= len(d.Public.Press),
				})
			}
		}
	}
	return quotes
}

func (s *sitting) reportKind() templates.Kind {
	if s.game.Phase() == engine.Joining {
		return templates.Invitation
	}
	return templates.Report
}

// Many out-of-office replies look like ordinary mail, and only this ends the loop.
const defaultRepliesADay = 50

// All seats together get as many replies as this many could.
const seatsInALoop = 6

// mayReply reports whether a seat may have another reply today, and whether it is the last.
func (h *Host) mayReply(tx *ledger.Tx, game, seat string) (ok, last bool, err error) {
	sent, inAll, err := tx.CountReplies(game, seat, h.now().Add(-24*time.Hour))
	most := cmp.Or(h.RepliesADay, defaultRepliesADay)
	ok = err == nil && sent < most && inAll/seatsInALoop < most
	if !ok && err == nil {
		h.Log.Warn("reply held back, as there have been too many today", "game", game, "seat", seat)
	}
	return ok, sent == most-1, err
}

// reply answers a mail that changed nothing.
func (s *sitting) reply(r *reply, kind templates.Kind) error {
	ok, last, err := s.mayReply(s.tx, s.row.Name, r.seat)
	if !ok {
		return err
	}
	if last {
		r.Notes = append(r.Notes,
			"You have had many replies today. For the next day, only accepted orders will be answered.")
	}
	return s.send(r, kind, ledger.Reply)
}

// send finishes a mail to a seat and queues it.
func (s *sitting) send(r *reply, kind templates.Kind, purpose ledger.Purpose) error {
	seat := *s.seat(r.seat)
	m := r.Mail
	m.Kind = kind
	m.Ticket = claims(s.row, seat).Code(s.Keys.Ticket)
	evidence := proof.Proof{
		Game:       s.row.Name,
		Key:        s.Keys.Public,
		Anchor:     s.row.Anchor,
		Invitation: kind == templates.Invitation,
		SecretHash: s.game.Setup().SecretHash,
		Head:       s.row.Head,
		HostPlays:  string(s.game.Setup().HostPlays),
		SharedDice: s.game.Setup().SharedDice,
	}
	if err := s.describe(&m, &evidence, seat, r.news); err != nil {
		return err
	}
	var export []byte
	if m.Over && kind == templates.Report {
		ending, err := s.farewell()
		if err != nil {
			return err
		}
		m.Tables = ending.tables
		export = ending.export
	}
	text, html, err := s.Templates.Render(m)
	if err != nil {
		return err
	}
	var picture []byte
	if m.HasPicture() {
		picture, err = templates.Picture(m.Page)
		if err != nil {
			return err
		}
	}
	var receipt string
	if r.receipt != nil {
		receipt, err = r.receipt.Sign(s.Keys.Private)
		if err != nil {
			return err
		}
	}
	id := ticket.MessageID(m.Ticket, s.random(8), s.domain())
	raw, err := letter.Draft{
		From:        s.Address,
		To:          seat.Address,
		Date:        s.at,
		InReplyTo:   r.inReplyTo,
		Subject:     ticket.Subject(m.Ticket, fmt.Sprintf("[%s] %s%s", m.Game, r.alert, subject(m, s.row.Turn))),
		MessageID:   id,
		Text:        text,
		HTML:        html,
		Proof:       evidence.String(),
		Receipt:     receipt,
		Picture:     picture,
		PictureID:   templates.PictureID,
		Archive:     export,
		ArchiveName: m.Game + ".zip",
	}.Bytes()
	if err != nil {
		return err
	}
	if err := s.tx.PutTicket(ledger.Ticket{Code: m.Ticket, Game: m.Game, Seat: m.Seat, Step: m.Step, Generation: seat.Generation}); err != nil {
		return err
	}
	return s.tx.Queue(ledger.Outgoing{
		Game:      m.Game,
		Seat:      m.Seat,
		Step:      m.Step,
		Purpose:   purpose,
		Recipient: seat.Address,
		MessageID: id,
		Raw:       raw,
		Queued:    s.at,
	})
}

func subject(m templates.Mail, turn int) string {
	switch {
	case len(m.Problems) > 0:
		return "Refused: nothing was changed"
	case m.Kind == templates.Invitation:
		return "Invitation to play " + m.Seat
	case m.Kind == templates.Receipt:
		return "Orders accepted"
	case m.Kind == templates.Notice && len(m.Press) > 0 && m.Lines == nil:
		return "Press from " + m.Press[0].From
	case m.Kind == templates.Notice:
		return "Notice"
	case m.Over:
		return "Game over"
	case m.YourMove:
		return fmt.Sprintf("Turn %d: your move", turn)
	}
	return fmt.Sprintf("Turn %d: waiting for %s", turn, strings.Join(m.Waiting, " and "))
}
