package engine

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

func (s *session) obey(seat Seat, list []orders.Order) error {
	if !slices.Contains(s.Seats(), seat) {
		return fmt.Errorf("the game has no seat %q", seat)
	}
	problems, err := s.Check(seat, orders.Reading{Orders: list})
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(problems, refuses); i >= 0 {
		return fmt.Errorf("the orders are refused: %s", problems[i])
	}
	s.private(seat, func(p *Private) {
		p.Orders = orders.Texts(list)
		p.Arrived = s.Record.Input.Arrived
	})
	m, _ := s.sortMail(list)
	for _, o := range m.press {
		if press := (Press{From: seat, Text: o.Word("text")}); o.Has("seat") {
			s.private(Seat(o.Word("seat")), func(p *Private) { p.Press = append(p.Press, press) })
		} else {
			s.Public.Press = append(s.Public.Press, press)
		}
	}
	if m.join != nil {
		s.desk.Words[seat] = m.join.Word("words")
		s.Public.Joined = &dice.Share{Seat: string(seat), Words: s.desk.Words[seat]}
		s.spend(s.desk.Words[seat])
	}
	if len(m.standing) > 0 {
		s.desk.storeStanding(seat, m.standing)
	}
	if m.luck != nil {
		s.takeLuck(seat, m.luck.Word("words"))
	}
	if err := s.interpose(seat, m); err != nil {
		return err
	}
	a, asked := s.desk.Asks[seat]
	switch {
	case !asked && len(m.answer) > 0:
		s.Tell(seat, report.Line{Text: "Your answer was not taken, as the question is no longer open."})
	case !asked:
	case m.commit != nil:
		s.desk.Asks[seat] = ask{Question: a.Question, Commitment: m.commit.Word("commitment")}
	case m.reveal != nil:
		a.Salt = m.reveal.Word("salt")
		a.Orders = orders.Texts(m.answer)
		s.desk.Asks[seat] = a
	case len(m.answer) > 0 && len(m.free) == 0:
		s.hold(seat, orders.Texts(m.answer))
	case len(m.answer) > 0:
		fits, err := s.stillFits(seat, m.answer,
			"Your answer was not taken, as it does not fit what the mail's other orders have done. Send it again.")
		if fits {
			s.hold(seat, orders.Texts(m.answer))
		}
		return err
	case len(m.free) > 0 && a.Salt != "" && s.Phase() == Sealing:
		// To withdraw it would tell the others something of what it holds.
		_, err := s.stillFits(seat, s.grammar.Parse(a.Orders...),
			"Your sealed answer no longer fits, and an order in it will be skipped unless you send another.")
		return err
	case len(m.standing) > 0 && a.Commitment == "":
		stored, err := s.standingAnswer(seat)
		if stored != nil {
			s.hold(seat, stored)
		}
		return err
	}
	return nil
}

// stillFits checks an answer again after interposed orders, and tells the seat if it fails.
func (s *session) stillFits(seat Seat, answer []orders.Order, warning string) (bool, error) {
	q, err := s.pose(seat)
	if err != nil {
		return false, err
	}
	_, problems := s.plan(q, answer)
	i := slices.IndexFunc(problems, refuses)
	if i >= 0 {
		s.Tell(seat, report.Line{Text: warning + " " + problems[i].Cause})
	}
	return i < 0, nil
}

// interpose carries out the orders that need no question.
func (s *session) interpose(seat Seat, m mail) error {
	jobs, _ := s.position.Anytime(seat, m.free)
	for _, o := range m.table {
		if o.Verb == "roll" {
			jobs = append(jobs, rules.Job{Roll: &rules.Throw{Seat: seat, Order: o.Text}})
		}
	}
	s.desk.Interposed = append(s.desk.Interposed, jobs...)
	if err := s.workInterposed(); err != nil {
		return err
	}
	for _, o := range m.table {
		if s.Over() {
			break
		}
		if err := s.settle(seat, o); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) workInterposed() error {
	for len(s.desk.Interposed) > 0 && !slices.Contains([]Phase{Joining, Lucking, Ended}, s.Phase()) {
		if err := s.work(s.desk.Interposed[0]); err != nil {
			return err
		}
		if s.desk.NeedsLuck {
			s.desk.Agenda = s.desk.Agenda[1:] // where work has put the job back
		} else {
			s.desk.Interposed = s.desk.Interposed[1:]
		}
	}
	return nil
}
