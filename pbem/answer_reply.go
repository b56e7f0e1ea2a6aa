package pbem

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/templates"
)

// This file makes the replies to a player's mail that leave the game as it is.

// notify replies with a notice that holds the notes.
func (p *playerMail) notify(outcome ledger.Outcome, notes ...string) (ledger.Outcome, error) {
	p.reply.note(notes...)
	return outcome, p.mailer.reply(p.reply, templates.Notice)
}

func (p *playerMail) refuse(kind templates.Kind, problems ...orders.Problem) (ledger.Outcome, error) {
	refusals := slices.DeleteFunc(problems, func(problem orders.Problem) bool { return problem.Kind == orders.Slip })
	p.reply.Problems = problemsAsShown(refusals)
	return ledger.Refused, p.mailer.reply(p.reply, kind)
}

// refuseTicket sends the current report, whose ticket the player can use.
func (p *playerMail) refuseTicket(age ticketAge) (ledger.Outcome, error) {
	cause := "Your mail answers an earlier report, and the game has moved on. " +
		"The current report is below: reply to this mail."
	if age == voidTicket {
		cause = "Your mail has no valid ticket. " +
			"A reply to Sortie's latest mail carries one by itself: reply to this one."
	}
	p.attachRefusalReceipt(age)
	return p.refuse(p.mailer.reportKind(), orders.Problem{Kind: orders.NotAllowed, Cause: cause})
}

// attachRefusalReceipt gives the player proof of having written in time. A mail
// without a ticket gets none, as anybody could have sent it.
func (p *playerMail) attachRefusalReceipt(age ticketAge) {
	if age != voidTicket {
		p.reply.receipt = p.newReceipt(ledger.Refused)
	}
}

func (p *playerMail) newReceipt(outcome ledger.Outcome) *proof.Receipt {
	return &proof.Receipt{
		Game:    p.game.row.Name,
		Seat:    p.engineSeat(),
		Step:    p.game.row.Step,
		Outcome: string(outcome),
		Arrived: ledgerTime(p.in.row.Arrived),
		Due:     ledgerTime(p.game.clock().due()),
		Key:     p.game.host.Keys.Public,
	}
}

// answerQueries sends one notice for all the orders that ask for something.
func (p *playerMail) answerQueries(list []orders.Order) error {
	g := p.game
	notice := &message{seat: p.reply.seat, inReplyTo: p.reply.inReplyTo}
	notice.note(p.reply.Notes...)
	var asked []string
	var help []report.Table
	hasHistory := false
	for _, o := range list {
		switch {
		case slices.Contains(asked, o.Text):
			continue
		case o.Verb == "status":
			p.reply.wantsReport = true
			continue
		case o.Verb == "help":
			help = append(help, engine.Help(g.engine.Ruleset(), o.Word("verb"))...)
		case o.Verb == "history" && hasHistory:
			notice.note("One mail gets one turn's history. Ask for " + orders.Display(o.Text) + " in another.")
		case o.Verb == "history":
			hasHistory = true
			lastTurn := max(1, g.row.Turn-1)
			turn := min(o.Int("n", lastTurn), g.row.Turn)
			notice.note(fmt.Sprintf("This is turn %d as you saw it, with the position at its last question.", turn))
			if err := addHistory(notice, g, turn); err != nil {
				return err
			}
		case o.Verb == "standing" && o.Has("list"):
			lines := g.engine.Standing(p.engineSeat())
			notice.note(fmt.Sprintf("Lines of standing orders that you have: %d.", len(lines)))
		default:
			continue
		}
		asked = append(asked, o.Text)
	}
	if asked == nil {
		return nil
	}
	notice.Tables = append(notice.Tables, help...)
	return p.mailer.reply(notice, templates.Notice)
}

// mostUnread is the most lines that a reply quotes as not read.
const mostUnread = 200

func shortened(unread []string) []string {
	if len(unread) <= mostUnread {
		return unread
	}
	return append(unread[:mostUnread], fmt.Sprintf("(and %d more lines)", len(unread)-mostUnread))
}

func problemsAsShown(problems []orders.Problem) []templates.Problem {
	kinds := map[orders.Kind]string{orders.NotUnderstood: "Not understood. ", orders.NotAllowed: "Not allowed. "}
	var shown []templates.Problem
	for _, p := range problems {
		if p.Line > 0 {
			p.Cause = kinds[p.Kind] + p.Cause
		}
		shown = append(shown, templates.Problem{Where: p.Where(), Cause: p.Cause})
	}
	return shown
}

// nearestOrders returns the legal orders that are like each refused line.
func nearestOrders(reading engine.Understanding, problems []orders.Problem) map[string][]string {
	nearest := map[string][]string{}
	for _, p := range problems {
		nearest[p.Where()] = reading.Nearest(p)
	}
	return nearest
}
