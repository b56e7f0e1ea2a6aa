package engine

import (
	"fmt"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A sealer takes the answers of a step, keeps them sealed until the last is in,
// and then opens them together.
type sealer struct {
	game     *Game
	decision *Decision
	narrator *narrator
}

// ask puts questions to their seats. If standing orders answer them all, no step
// is spent on them.
func (s sealer) ask(questions map[Seat]rules.Item) error {
	asks := openQuestions{}
	for seat, question := range questions {
		asks[seat] = ask{Question: question}
	}
	s.game.state.Asks = asks

	takeBackNarration := s.narrator.checkpoint()
	stored := map[Seat][]string{}
	for _, seat := range rules.Keys(questions) {
		if err := s.game.lapseWishes(seat); err != nil {
			return err
		}
		answer, err := s.game.standingAnswer(seat, s.narrator)
		if err != nil {
			return err
		}
		if answer != nil {
			stored[seat] = answer
		}
	}

	if len(stored) < len(questions) {
		for seat, answer := range stored {
			s.hold(seat, answer)
			asks.markStanding(seat)
		}
		return nil
	}
	if needed, err := s.game.needsPlayer(); needed || err != nil {
		takeBackNarration()
		s.narrator.announcef(allAreAsked)
		return err
	}
	for seat, answer := range stored {
		asks[seat] = ask{Question: questions[seat], Orders: answer, Standing: true}
	}
	return s.closeStep(false)
}

// takeAnswer takes what a mail says to the seat's open question. The mail's other
// orders have been carried out, and may have changed what is a legal answer.
func (s sealer) takeAnswer(seat Seat, mail sortedOrders) error {
	asks := s.game.state.Asks
	a, asked := asks[seat]
	if !asked {
		endedByRules := s.game.Over() && s.game.state.Result == ""
		if len(mail.answer) > 0 && !endedByRules {
			s.narrator.tellf(seat, "Your answer was not taken, as the question is no longer open.")
		}
		return nil
	}

	switch {
	case mail.commit != nil:
		asks.commit(seat, mail.commit.Word("commitment"))
	case mail.reveal != nil:
		asks.reveal(seat, mail.reveal.Word("salt"), orders.Texts(mail.answer))
	case s.game.givesUp(seat, mail):
		s.giveUp(seat)
	case len(mail.answer) > 0 && len(mail.anytime) == 0:
		s.hold(seat, orders.Texts(mail.answer))
	case len(mail.answer) > 0:
		fits, err := s.stillFits(seat, mail.answer,
			"Your answer was not taken, as it does not fit what the mail's other orders have done. Send it again.")
		if fits {
			s.hold(seat, orders.Texts(mail.answer))
		}
		return err
	case len(mail.anytime) > 0 && a.Salt != "" && s.game.Phase() == Sealing:
		// The held answer stays, as withdrawing it would tell the others something about it.
		_, err := s.stillFits(seat, s.game.grammar.Parse(a.Orders...),
			"Your sealed answer no longer fits, and an order in it will be skipped unless you send another.")
		return err
	case len(mail.standing)+len(mail.wishes) > 0 && !a.committed():
		stored, err := s.game.standingAnswer(seat, s.narrator)
		if stored != nil {
			s.hold(seat, stored)
		}
		return err
	}
	return nil
}

// stillFits checks an answer again, and warns the seat if it is no longer legal.
func (s sealer) stillFits(seat Seat, answer []orders.Order, warning string) (bool, error) {
	question, err := s.game.pose(seat)
	if err != nil {
		return false, err
	}
	_, problems := s.game.plan(question, answer)
	if refused := refusals(problems); len(refused) > 0 {
		s.narrator.tellf(seat, "%s %s", warning, refused[0].Cause)
		return false, nil
	}
	return true, nil
}

// saltLength is the number of hex digits in a salt that the referee makes.
const saltLength = 32

// hold keeps a seat's answer, under a commitment, until all have answered.
func (s sealer) hold(seat Seat, normal []string) {
	state := &s.game.state
	entropy := s.decision.Record.Input.Entropy
	salt := dice.Hash(fmt.Sprintf("sortie/1 salt|%s|%d|%s", entropy, state.Step, seat))[:saltLength]
	state.Asks.commit(seat, s.game.commitment(seat, salt, normal))
	state.Asks.reveal(seat, salt, normal)
	if state.Asks.sealed() {
		s.decision.editPrivate(seat, func(p *Private) { p.Held = new(s.opening(seat)) })
	}
}

// orphan gives up on orders that only a player who has left could reveal.
func (s sealer) orphan(seat Seat) {
	s.game.state.Asks.markOrphaned(seat)
	s.narrator.announcef("Nobody is left to reveal the sealed orders of %s, so it gets the default.", seat)
}

// answerForSeatsOut keeps the open step from waiting for seats that are out of the game.
func (s sealer) answerForSeatsOut() {
	for _, seat := range s.game.state.Out {
		a, asked := s.game.state.Asks[seat]
		switch {
		case asked && !a.committed():
			s.hold(seat, defaultAnswer)
		case a.unrevealed():
			s.orphan(seat)
		}
	}
}

// handOver deals with orders that the seat's last player sealed, as the newcomer lacks their salt.
func (s sealer) handOver(seat Seat) {
	g := s.game
	if !g.state.Asks[seat].unrevealed() {
		return
	}
	if g.setup.SharedDice {
		return // the newcomer needs a new anchor, which asks every question again
	}
	if g.Phase() == Revealing || g.setup.binds(seat) || g.state.NeedsLuck {
		s.orphan(seat)
		return
	}
	g.state.Asks.withdraw(seat)
	s.narrator.announcef("The commitment of %s is withdrawn, and the seat is asked again.", seat)
}

func (s sealer) opening(seat Seat) Opening {
	a := s.game.state.Asks[seat]
	return Opening{Step: s.game.state.Step, Seat: seat, Commitment: a.Commitment, Salt: a.Salt, Orders: a.Orders}
}

// open closes the step, and makes its answers public if they were sealed.
func (s sealer) open() error { return s.closeStep(s.game.state.Asks.sealed()) }

// closeStep puts the answers on the agenda. All are planned before any is carried out.
func (s sealer) closeStep(publish bool) error {
	g := s.game
	var work []rules.Job
	for _, seat := range rules.Keys(g.state.Asks) {
		a := g.state.Asks[seat]
		if publish {
			s.decision.Public.Openings = append(s.decision.Public.Openings, s.opening(seat))
			g.state.Disclosures++
		}
		if a.GivenUp {
			s.narrator.announcef("The seat %s gave up its sealed orders unrevealed, so it gets the default.", seat)
		}
		jobs, err := g.planLegalPart(seat, g.grammar.Parse(a.Orders...), s.narrator)
		if err != nil {
			return err
		}
		if !a.Standing {
			work = append(work, g.position.Moved(seat)...)
		}
		work = append(work, jobs...)
	}
	g.state.Asks = nil
	g.state.Agenda.push(work...)
	return nil
}
