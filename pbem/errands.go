package pbem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/calendar"
)

// errandVerbs are the orders that the host carries out, and not the engine. They
// hold addresses and times, which stay out of the ledger.
var errandVerbs = []string{"absent", "timezone", "address", "claim"}

// An errand is what a mail's orders to the host come to.
type errand struct {
	seat   ledger.Seat // as it would be
	inputs []engine.Input
}

// zone returns a seat's time zone.
func zone(seat ledger.Seat) *time.Location { return calendar.Zone(seat.Zone) }

// planErrands checks a mail's orders to the host, and changes nothing.
func (s *sitting) planErrands(name string, list []orders.Order) (e errand, problems []orders.Problem) {
	e.seat = *s.seat(name)
	for _, o := range list {
		var err error
		switch {
		case o.Fault != nil || !slices.Contains(errandVerbs, o.Verb):
		case s.game.Over():
			err = errOver
		case o.Verb == "timezone":
			e.seat.Zone, err = calendar.ZoneNamed(o.Word("zone"))
		case o.Verb == "absent":
			err = s.planAbsence(&e, o.Word("words"))
		case o.Verb == "address":
			e.seat.Address, err = s.Reachable(o.Word("mailbox"))
			e.seat.Generation++
		case s.row.Paused:
			err = errors.New("the game is paused")
		case s.row.Stage != expired || !s.game.CanClaim(engine.Seat(name)):
			err = errors.New("you can claim only once you are told that another seat's grace for LUCK has run out")
		case len(list) > 1:
			err = errors.New("CLAIM must be the only order of its mail")
		default:
			e.inputs = append(e.inputs, engine.Input{Kind: engine.Claim, Seat: engine.Seat(name)})
		}
		if err != nil {
			problems = append(problems, o.Refuse("That cannot be done: %v.", err))
		}
	}
	return e, problems
}

// planAbsence charges the allowance for the days that are added, and gives back
// those that an earlier return saves.
func (s *sitting) planAbsence(e *errand, words string) error {
	back, err := calendar.Day(words, s.at.In(zone(e.seat)))
	if err != nil {
		return err
	}
	used := e.seat.Absent + later(back, s.at).Sub(later(e.seat.Back, s.at))
	if used > s.row.Allowance {
		return fmt.Errorf(
			"you have %d whole days of absence left. Name an earlier day, or ask the host to pause the game",
			(s.row.Allowance-e.seat.Absent)/(24*time.Hour))
	}
	e.seat.Back = back
	e.seat.Absent = used
	e.inputs = append(e.inputs, engine.Input{
		Kind: engine.Note,
		Text: fmt.Sprintf("The seat %s is absent until %s, and its deadlines run from then.",
			e.seat.Name, back.Format("Mon 2 Jan 2006")),
	})
	return nil
}

// run carries the errand out, and returns the inputs that it leaves for the engine.
func (s *sitting) run(e errand) ([]engine.Input, error) {
	before := s.allBack()
	*s.seat(e.seat.Name) = e.seat
	// A day's absence must not buy a whole new deadline, so the clock stops and no more.
	if shift := s.allBack().Sub(before); shift != 0 && !s.row.Due.IsZero() {
		s.row.Due = s.row.Due.Add(shift)
		s.row.Stage = running
	}
	return e.inputs, s.tx.PutSeat(e.seat)
}

// recall fills a reply with a turn as its seat saw it, or with every turn if it is negative.
func (s *sitting) recall(r *reply, turn int) error {
	entries, err := s.tx.Entries(s.row.Name, 1)
	if err != nil {
		return err
	}
	h, err := history.Read(entries)
	if err != nil {
		return err
	}
	seat := viewer(r.seat)
	told := "0"
	for _, m := range h.Moments {
		for _, l := range m.Lines(seat) {
			// A private line has no number, and goes with the line before it.
			told, _, _ = strings.Cut(cmp.Or(l.Ref, told), ".")
			if turn < 0 || told == fmt.Sprint(turn) {
				r.Lines = append(r.Lines, l)
			}
		}
		if turn < 0 || m.Public.Turn == turn {
			r.Press = append(r.Press, press([]engine.Decision{m.Decision}, r.seat)...)
		}
		if page := m.Private[seat].Page; page != nil && m.Public.Turn == turn {
			r.Tables = page.Tables
		}
	}
	return nil
}
