package engine

import (
	"slices"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// These methods are the rules.Table that a ruleset's tasks play on.

func (s *session) Announce(line report.Line) { s.AnnounceStored(line, nil) }

func (s *session) AnnounceStored(line report.Line, results []rules.StoredResult) (ref string) {
	line.Ref = s.desk.Lines.next(s.position.Turn())
	if s.older != nil && len(results) > 0 {
		line.Ref = s.older.numberOf(results, len(s.Public.Results))
	}
	s.Public.Lines = append(s.Public.Lines, line)
	for _, result := range results {
		s.Public.Results = append(s.Public.Results, Result{Ref: line.Ref, Type: result.Type, Data: result.Data})
	}
	return line.Ref
}

func (s *session) Tell(seat Seat, line report.Line) {
	s.private(seat, func(p *Private) { p.Asides = append(p.Asides, Aside{After: len(s.Public.Lines), Line: line}) })
}

func (s *session) Roll(seat Seat, sides int, purpose string) int {
	s.unlucky = len(s.owingLuck()) > 0
	if s.unlucky {
		return 1
	}
	r := s.roll()
	value := dice.Value(r.Seed, len(r.Dice)+1, sides)
	r.Dice = append(r.Dice, dice.Die{Sides: sides, Value: value, For: purpose, Seat: string(seat)})
	return value
}

func (s *session) Draw(n int) int {
	s.unlucky = len(s.owingLuck()) > 0
	if s.unlucky {
		return 1
	}
	s.draws++
	return dice.Value(dice.HiddenSeed(s.secrets.Hidden, s.roll().Seed), s.draws, n)
}

func (s *session) Playing() []Seat { return s.playing() }

func (s *session) Retire(seat Seat) {
	if !slices.Contains(s.desk.Out, seat) {
		s.desk.Out = append(s.desk.Out, seat)
		s.desk.Retired = append(s.desk.Retired, seat)
	}
}

func (s *session) End() { s.desk.Outcome = &Outcome{Winners: s.position.Winners()} }

// roll returns this input's roll, spending a link on it when first asked.
func (s *session) roll() *dice.Roll {
	if s.Public.Roll == nil {
		s.desk.Rolls++
		s.desk.Disclosures++
		r := &dice.Roll{N: s.desk.Rolls, Link: s.secrets.Link, Dice: []dice.Die{}}
		for _, seat := range s.Seats() {
			r.Shares = append(r.Shares, dice.Share{Seat: string(seat), Words: s.desk.Words[seat]})
		}
		r.Seed = dice.Hash(r.SeedText(s.setup.Game))
		s.Public.Roll = r
	}
	return s.Public.Roll
}
