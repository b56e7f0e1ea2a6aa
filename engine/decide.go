package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A session is the deciding of one input.
type session struct {
	*Game
	Decision
	secrets Secrets
	older   *olderNarration // set if the input was first decided under an older wording
	draws   int
	unlucky bool // a task has wanted a die before all LUCK was in
}

func (g *Game) begin(in Input, secrets Secrets) *session {
	return &session{
		Game:     g,
		secrets:  secrets,
		Decision: Decision{Private: map[Seat]Private{}, Record: Record{Input: in}},
	}
}

var defaultAnswer = []string{"default"}

// Decide moves the game on. Orders must have passed [Game.Check]. After an
// error the game may be half changed, and must be rebuilt.
func (g *Game) Decide(in Input, secrets Secrets) (Decision, error) {
	return g.decide(in, secrets, nil)
}

func (g *Game) decide(in Input, secrets Secrets, older *olderNarration) (Decision, error) {
	if g.Over() {
		return Decision{}, errors.New("the game is over")
	}
	s := g.begin(in, secrets)
	step := g.desk.Step
	s.older = older
	var err error
	switch in.Kind {
	case Anchor:
		s.anchor(in)
	case Orders:
		err = s.obey(in.Seat, g.grammar.Parse(in.Orders...))
	case Deadline:
		err = s.expire()
	case Note:
		s.say("%s", in.Text)
	case Claim:
		err = s.claim(in.Seat)
	case Ruled:
		err = s.rule(*cmp.Or(in.Ruling, &Ruling{}))
	default:
		err = fmt.Errorf("unknown kind of input %q", in.Kind)
	}
	if err == nil {
		err = s.advance()
	}
	if err != nil {
		return Decision{}, err
	}
	if s.Public.Roll != nil && secrets.Link == "" {
		return Decision{}, errors.New("a die is needed, but the dice chain has no link for it")
	}
	s.lapseRewind()
	if g.desk.Step != step {
		s.Record.Opens = g.desk.Step
	}
	if !g.desk.NeedsLuck {
		g.desk.Lucky = nil // LUCK serves one roll at most
	}
	changed := s.Record.Opens > 0 || len(s.Record.Events) > 0 || s.Record.Amended != nil
	s.summarize(changed && older == nil) // nothing compares the pages of an older wording
	s.Record.Desk, err = json.Marshal(g.desk)
	g.remember(s.Record)
	return s.Decision, err
}

// askAgain puts the open questions back on the agenda, without their answers.
func (s *session) askAgain() {
	if len(s.desk.Asks) > 0 {
		again := rules.Job{Asks: map[Seat]rules.Item{}}
		for seat, a := range s.desk.Asks {
			again.Asks[seat] = a.Question
		}
		s.push([]rules.Job{again})
	}
	s.desk.Asks = nil
}

// anchor halts play until every seat has joined a new dice chain. Open questions
// are asked afresh, as their commitments name a step that is gone.
func (s *session) anchor(in Input) {
	s.askAgain()
	switch {
	case in.Restored:
		s.Announce(report.Line{Text: fmt.Sprintf("The host has restored a backup, which ends at step %d. "+
			"Play goes on from there with new dice. Keep your mail: it is the evidence of anything that was lost.", s.desk.Step)})
	case in.Lost > 0:
		s.Announce(report.Line{Text: fmt.Sprintf("The host's ledger is an old copy: it ends at step %d, but a true ticket for step %d has arrived. "+
			"Play goes on from the old copy with new dice. Keep your mail: it is the evidence of what was lost.", s.desk.Step, in.Lost)})
	case s.desk.Step > 0:
		s.Announce(report.Line{Text: "Play goes on with a new dice chain, once every seat has joined it."})
	}
	s.desk.Step = max(s.desk.Step, in.Lost) + 1
	s.desk.Anchor = in.Anchor
	s.desk.Words = map[Seat]string{}
	s.desk.Rolls = 0
	s.desk.NeedsLuck = false
	for _, seat := range s.desk.Out {
		s.desk.Words[seat] = ""
	}
	s.Public.Anchor = in.Anchor
	s.Public.Lost = in.Lost
}

func (s *session) expire() error {
	phase := s.Phase()
	if phase == Joining || phase == Lucking {
		return errors.New("JOIN and LUCK have no default")
	}
	s.noteSilence()
	for _, seat := range s.Waiting() {
		s.say("The seat %s sent nothing by the deadline, so it gets the default.", seat)
		if phase != Revealing {
			s.hold(seat, defaultAnswer)
		}
	}
	if phase == Revealing {
		return s.open(true)
	}
	return nil
}

func (s *session) noteSilence() {
	s.Public.Default = &Default{Seats: s.Waiting(), Due: s.Record.Input.Due, Expires: s.Record.Input.Expires}
}

// advance works through the agenda until a seat must be asked or the game ends.
func (s *session) advance() error {
	if err := s.workInterposed(); err != nil {
		return err
	}
	s.release()
	if len(s.Waiting()) > 0 {
		return nil
	}
	if err := s.open(true); err != nil {
		return err
	}
	s.desk.Step++
	const mostJobs = 1_000_000 // far above any whole game; a ruleset's loop must not hang the host
	for range mostJobs {
		if s.Over() {
			s.desk.Agenda = nil
			return nil
		}
		if len(s.desk.Agenda) == 0 {
			return errors.New("the ruleset ran out of work before the game ended")
		}
		job := s.desk.Agenda[0]
		s.desk.Agenda = s.desk.Agenda[1:]
		if err := s.work(job); err != nil || len(s.desk.Asks) > 0 || s.desk.NeedsLuck {
			return err
		}
	}
	return errors.New("the ruleset never asks and never ends")
}

func (s *session) work(job rules.Job) (err error) {
	before := mark{
		lines:   len(s.Public.Lines),
		results: len(s.Public.Results),
		count:   s.desk.Lines,
		out:     s.desk.Out,
		retired: s.desk.Retired,
	}
	if s.older != nil {
		before.matches = len(s.older.matches)
	}
	if s.setup.Strict() {
		before.private = maps.Clone(s.Private)
	}
	var events []rules.Item
	var jobs []rules.Job
	switch {
	case job.Task != nil:
		events, jobs, err = s.position.Run(*job.Task, s)
	case job.Roll != nil:
		s.rollFor(s.grammar.Parse(job.Roll.Order)[0], job.Roll.Seat)
	default:
		return s.ask(job.Asks)
	}
	if s.unlucky {
		s.push([]rules.Job{job})
		return s.takeBack(before)
	}
	s.events = append(s.events, events...)
	s.Record.Events = append(s.Record.Events, events...)
	s.push(jobs)
	return err
}

func (s *session) push(jobs []rules.Job) { s.desk.Agenda = slices.Concat(jobs, s.desk.Agenda) }

func (s *session) summarize(changed bool) {
	p := &s.Public
	p.Revision = s.ruleset.Wording
	p.Step = s.desk.Step
	p.Turn = s.position.Turn()
	p.Phase = s.Phase()
	p.Waiting = s.Waiting()
	p.Commitments = s.Commitments()
	p.Out = slices.Clone(s.desk.Out)
	if s.Over() {
		p.Outcome = s.desk.Outcome
		p.Secret = s.secrets.Hidden
	}
	for _, seat := range s.Seats() {
		s.private(seat, func(own *Private) {
			if changed {
				own.Page = new(s.Page(seat))
			}
		})
	}
	if changed {
		p.Page = new(s.Page(""))
	}
}

func (s *session) private(seat Seat, change func(*Private)) {
	p := s.Private[seat]
	change(&p)
	s.Private[seat] = p
}
