package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// ask puts questions to their seats. If standing orders answer them all, no step
// is spent on them.
func (s *session) ask(questions map[Seat]rules.Item) error {
	s.desk.Asks = map[Seat]ask{}
	for seat, q := range questions {
		s.desk.Asks[seat] = ask{Question: q}
	}
	stored := map[Seat][]string{}
	for _, seat := range slices.Sorted(maps.Keys(questions)) {
		answer, err := s.standingAnswer(seat)
		if err != nil {
			return err
		}
		if answer != nil {
			stored[seat] = answer
		}
	}
	for seat, answer := range stored {
		if len(stored) < len(questions) {
			s.holdStanding(seat, answer)
		} else {
			s.desk.Asks[seat] = ask{Question: questions[seat], Orders: answer}
		}
	}
	if len(stored) < len(questions) {
		return nil
	}
	return s.open(false)
}

// hold keeps a seat's answer, under a commitment, until all have answered.
func (s *session) hold(seat Seat, normal []string) {
	salt := dice.Hash(fmt.Sprintf("sortie/1 salt|%s|%d|%s", s.Record.Input.Entropy, s.desk.Step, seat))[:32]
	s.desk.Asks[seat] = ask{
		Question:   s.desk.Asks[seat].Question,
		Commitment: s.commitment(seat, salt, normal),
		Salt:       salt,
		Orders:     normal,
	}
	if len(s.desk.Asks) > 1 {
		s.private(seat, func(p *Private) { p.Held = new(s.opening(seat)) })
	}
}

func (s *session) holdStanding(seat Seat, normal []string) {
	s.hold(seat, normal)
	a := s.desk.Asks[seat]
	a.Standing = true
	s.desk.Asks[seat] = a
}

// orphan gives up on orders that only a player who has left could reveal.
func (s *session) orphan(seat Seat) {
	a := s.desk.Asks[seat]
	a.Orphaned = true
	s.desk.Asks[seat] = a
	s.say("Nobody is left to reveal the sealed orders of %s, so it gets the default.", seat)
}

// release keeps the open step from waiting for seats that are out of the game.
func (s *session) release() {
	for _, seat := range s.desk.Out {
		if a, asked := s.desk.Asks[seat]; asked && a.Commitment == "" {
			s.hold(seat, defaultAnswer)
		} else if a.unrevealed() {
			s.orphan(seat)
		}
	}
}

func (s *session) opening(seat Seat) Opening {
	a := s.desk.Asks[seat]
	return Opening{Step: s.desk.Step, Seat: seat, Commitment: a.Commitment, Salt: a.Salt, Orders: a.Orders}
}

// open puts the answers on the agenda. All are planned before any is carried out.
func (s *session) open(committed bool) error {
	var all []rules.Job
	for _, seat := range slices.Sorted(maps.Keys(s.desk.Asks)) {
		if committed && len(s.desk.Asks) > 1 {
			s.Public.Openings = append(s.Public.Openings, s.opening(seat))
			s.desk.Disclosures++
		}
		jobs, err := s.salvage(seat, s.grammar.Parse(s.desk.Asks[seat].Orders...))
		if err != nil {
			return err
		}
		if committed && !s.desk.Asks[seat].Standing {
			all = append(all, s.position.Moved(seat)...)
		}
		all = append(all, jobs...)
	}
	s.desk.Asks = nil
	s.push(all)
	return nil
}

// salvage plans what is legal in an answer. Only a revealed one can hold
// anything else, as it could not be checked before it was final.
func (s *session) salvage(seat Seat, answer []orders.Order) ([]rules.Job, error) {
	q, err := s.pose(seat)
	if err != nil {
		return nil, err
	}
	for len(answer) > 0 {
		jobs, problems := s.plan(q, answer)
		problems = slices.DeleteFunc(problems, func(p orders.Problem) bool { return !refuses(p) })
		if len(problems) == 0 {
			return jobs, nil
		}
		// The cause may name a secret, so only the seat hears it.
		i := slices.IndexFunc(answer, func(o orders.Order) bool { return o.Line == problems[0].Line })
		if i < 0 {
			s.Announce(report.Line{Text: fmt.Sprintf(
				"The orders of %s do not make a legal answer, so it gets the default.",
				seat)})
			s.Tell(seat, report.Line{Text: problems[0].Cause})
			break
		}
		s.Announce(report.Line{
			Text:  fmt.Sprintf("This order of %s is not legal, and is skipped:", seat),
			Quote: answer[i].Text,
		})
		s.Tell(seat, report.Line{Text: problems[0].Cause})
		answer = slices.Delete(answer, i, i+1)
	}
	jobs, problems := s.plan(q, s.grammar.Parse(defaultAnswer...))
	if len(problems) > 0 {
		return nil, fmt.Errorf("the ruleset refuses its own default for %s", q.Form().Topic)
	}
	return jobs, nil
}
