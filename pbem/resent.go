package pbem

import (
	"slices"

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
	if filesIn(p.engineSeat(), list) != nil { // such a mail is not kept, so only its orders can be compared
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
