package pbem

import (
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
)

// This file tells of a journal's held mail that has lapsed, as its step ended before it was confirmed.

const heldMailLapsed = "Your mail that was held has lapsed, as the game moved on before you confirmed it. " +
	"Nothing of it was played or passed on, nor any file."

// seatsWithHeldMail returns the seats of a journal that have a mail held in the step.
func (g *hostedGame) seatsWithHeldMail(step int) (seats []string, err error) {
	if !g.keepsJournal() {
		return nil, nil
	}
	received, err := g.tx.ReceivedInStep(g.row.Name, step)
	for _, r := range received {
		if r.Confirmation != "" {
			seats = append(seats, r.Seat)
		}
	}
	return seats, err
}

func (g *hostedGame) hasLapsed(held ledger.Received) bool {
	return g.keepsJournal() && held.Step != g.row.Step
}

// refuseLapsed answers a late yes with the current report, whose ticket the player can use.
func (p *playerMail) refuseLapsed() (ledger.Outcome, error) {
	return p.refuse(p.mailer.reportKind(), orders.Problem{Kind: orders.NotAllowed, Cause: heldMailLapsed})
}
