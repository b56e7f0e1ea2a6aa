package engine

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

// This file decides the input that is a mail's orders.

// takeMail carries out a mail's orders by kind, whatever their order in the mail.
// Its answer to the open question comes last.
func (d *decider) takeMail(seat Seat, list []orders.Order) error {
	g := d.game
	if !slices.Contains(g.Seats(), seat) {
		return fmt.Errorf("the game has no seat %q", seat)
	}
	problems, err := g.Check(seat, orders.Reading{Orders: list})
	if err != nil {
		return err
	}
	if refused := refusals(problems); len(refused) > 0 {
		return fmt.Errorf("the orders are refused: %s", refused[0])
	}
	d.decision.editPrivate(seat, func(p *Private) {
		p.Orders = orders.Texts(list)
		p.Arrived = d.decision.Record.Input.Arrived
	})

	mail, _ := g.sortOrders(list)
	for _, o := range mail.press {
		d.decision.addPress(seat, o)
	}
	if mail.join != nil {
		words := mail.join.Word("words")
		g.state.Words[seat] = words
		g.strictDice().spend(words, &d.decision.Record)
		d.decision.Public.Joined = &dice.Share{Seat: string(seat), Words: words}
	}
	if len(mail.standing) > 0 {
		g.state.storeStanding(seat, mail.standing)
	}
	g.storeWishes(seat, mail.wishes)
	g.state.keepForOwnRound(seat, mail.ownRound)
	if mail.luck != nil {
		words := mail.luck.Word("words")
		g.strictDice().takeLuck(seat, words, &d.decision.Record)
		d.decision.Public.Luck = &dice.Share{Seat: string(seat), Words: words}
	}
	if err := d.interpose(seat, mail); err != nil {
		return err
	}
	return d.sealer.takeAnswer(seat, mail)
}

// interpose carries out the orders that need no question.
func (d *decider) interpose(seat Seat, mail sortedOrders) error {
	g := d.game
	now, later := g.workOf(seat, mail)
	g.state.Interposed = append(g.state.Interposed, now...)
	g.state.Agenda.push(later...) // the answer's own work will go ahead of it
	if err := d.runner.runInterposed(); err != nil {
		return err
	}
	for _, o := range mail.outsideRules {
		if g.Over() {
			break
		}
		if err := d.agreements().take(seat, o); err != nil {
			return err
		}
	}
	return nil
}
