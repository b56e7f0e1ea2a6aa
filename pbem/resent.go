package pbem

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
)

// This file notices a mail that its writer has sent again. It has a new Message-ID, so it is no plain duplicate.

var sentAgain = doubt("You have sent this mail before, and it was played then. " +
	"If you confirm it, it is played a second time, with new dice. STATUS shows what came of the first.")

// wasSentBefore reports whether the mail repeats one that was accepted in this step, and would act twice.
// The same orders in reply to a later mail are meant anew, unless they come with the same file.
func (p *playerMail) wasSentBefore(list []orders.Order) (bool, error) {
	actsTwice := func(o orders.Order) bool {
		return o.Verb == "roll" || p.game.keepsJournal() && o.Common && !o.Prose && !changesNothing(o)
	}
	if !slices.ContainsFunc(list, actsTwice) {
		return false, nil
	}
	if repeats, err := p.repeatsChance(list); repeats || err != nil {
		return repeats, err
	}
	if filesIn(p.engineSeat(), list) != nil { // the same file marks a resend, whichever mail it answers
		decided, err := reportedDecisions(p.game)
		return slices.ContainsFunc(decided, func(d engine.Decision) bool {
			return slices.Equal(d.Private[p.engineSeat()].Orders, orders.Texts(list))
		}), err
	}

	l := p.in.letter
	if l.InReplyTo == "" {
		return false, nil
	}
	received, err := p.game.tx.ReceivedInStep(p.game.row.Name, p.game.row.Step)
	return slices.ContainsFunc(received, func(r ledger.Received) bool {
		return r.Seat == p.seat.Name && r.Outcome == ledger.Accepted &&
			letter.ParseHeader(r.Raw).InReplyTo == l.InReplyTo &&
			slices.Equal(wordsAboveQuote(letter.Parse(r.Raw).Parts), wordsAboveQuote(letter.Parse(p.in.mail.Raw).Parts))
	}), err
}

// repeatsChance reports whether a journal's mail has a roll or a draw that was played in reply to the same mail.
func (p *playerMail) repeatsChance(list []orders.Order) (bool, error) {
	answered := p.in.letter.InReplyTo
	if !p.game.keepsJournal() || answered == "" {
		return false, nil
	}
	received, err := p.game.tx.ReceivedInStep(p.game.row.Name, p.game.row.Step)
	return slices.ContainsFunc(received, func(r ledger.Received) bool {
		if r.Seat != p.seat.Name || r.Outcome != ledger.Accepted || letter.ParseHeader(r.Raw).InReplyTo != answered {
			return false
		}
		played := strings.Split(r.Probable, "\n")
		return slices.ContainsFunc(list, func(o orders.Order) bool {
			return takesChance(o) && slices.Contains(played, o.Text)
		})
	}), err
}

// takesChance reports whether a journal's order rolls dice or picks cards at random.
func takesChance(o orders.Order) bool {
	switch o.Verb {
	case "roll", "draw", "deal", "take":
		return true
	case "discard":
		return strings.Contains(o.Text, " at random")
	default:
		return false
	}
}

// withoutBody returns what is kept of a mail whose files are stored: enough to know a resend of it.
func withoutBody(raw []byte) []byte {
	return []byte("In-Reply-To: " + letter.ParseHeader(raw).InReplyTo + "\r\n\r\n")
}
