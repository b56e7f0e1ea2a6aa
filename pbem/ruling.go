package pbem

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/record"
	"github.com/sortie/sortie/templates"
)

var errOver = errors.New("the game is over, and its ledger is closed")

// A RulingForm is how one kind of ruling is written, as a command or in a mail.
type RulingForm struct {
	Action engine.Action
	Args   string // after the game's name
	About  string
}

// RulingForms returns the rulings that a referee can make.
func RulingForms() []RulingForm {
	return []RulingForm{
		{Action: engine.Extend, Args: "TIME", About: "Put the open deadline off by a time such as 2d or 12h"},
		{Action: engine.Pause, Args: "", About: "Stop the game's clock; orders are still taken"},
		{Action: engine.Resume, Args: "", About: "Start the clock again, with a fresh deadline"},
		{Action: engine.Substitute, Args: "SEAT ADDRESS", About: "Give a seat to another player, or to a bot"},
		{
			Action: engine.Correct,
			Args:   "RESULT FACTS...",
			About:  "Read a result again with the same die and the true facts, written as for CHALLENGE",
		},
		{Action: engine.Amend, Args: "KEY VALUE", About: "Change a house value from now on"},
		{
			Action: engine.Rewind,
			Args:   "STEP",
			About:  "Go back to a step; across a roll or an opening, every seat must consent",
		},
		{
			Action: engine.Adjudicate,
			Args:   "SEAT|draw|void",
			About:  "End the game with that winner, as a draw, or with no score for anybody",
		},
	}
}

// A Ruling is a referee's act as it is typed.
type Ruling struct {
	Action engine.Action
	Game   string
	Args   []string
	Reason string
}

// Rule enters a ruling in the ledger and mails it to all. It returns what they are told.
func (h *Host) Rule(tx *ledger.Tx, r Ruling) (told string, err error) {
	s, err := h.sit(tx, r.Game)
	if err != nil {
		return "", err
	}
	return s.rule(r)
}

// Try returns what a ruling would tell the seats, and changes nothing.
func (h *Host) Try(tx *ledger.Tx, r Ruling) (told string, err error) {
	s, err := h.sit(tx, r.Game)
	if err != nil {
		return "", err
	}
	return s.try(r)
}

// Look records that the referee has looked at a seat's secrets. The seats learn
// of it with their next report. In a finished game there are no secrets.
func (h *Host) Look(ctx context.Context, game string, seat engine.Seat) error {
	return h.within(ctx, game, func(s *sitting) error {
		look := engine.Ruling{Action: engine.Look, Seat: seat}
		if last, err := record.ReadRecord(s.last); err != nil || s.game.Over() || last.Input.Ruling != nil && *last.Input.Ruling == look {
			return err // a second look at the same secrets shows nothing new
		}
		if err := s.decide(engine.Input{Kind: engine.Ruled, Ruling: &look}); err != nil {
			return err
		}
		return s.save()
	})
}

// A draft is a ruling that has been read, with what the ledger must not hold.
type draft struct {
	engine.Ruling
	address string
	until   time.Time
}

func (s *sitting) draft(r Ruling) (d draft, err error) {
	const longestReason = 1000
	d.Action = r.Action
	d.Reason = strings.Join(strings.Fields(orders.Decode([]byte(r.Reason))), " ")
	forms := RulingForms()
	i := slices.IndexFunc(forms, func(f RulingForm) bool { return f.Action == r.Action })
	if i < 0 {
		return d, fmt.Errorf("%q is not a ruling", r.Action)
	}
	switch want := len(strings.Fields(forms[i].Args)); {
	case len(r.Args) < want, len(r.Args) > want && r.Action != engine.Correct:
		return d, fmt.Errorf("write it as: %s", strings.TrimSpace(fmt.Sprint(r.Action, " GAME ", forms[i].Args)))
	case len(d.Reason) > longestReason:
		return d, fmt.Errorf("a reason may be %d bytes long; shorten it", longestReason)
	case s.game.Over():
		return d, errOver
	}
	return d, s.readArgs(&d, r.Args)
}

func (s *sitting) readArgs(d *draft, args []string) (err error) {
	switch d.Action {
	case engine.Extend:
		var by time.Duration
		by, err = ParseDuration(args[0])
		if s.row.Due.IsZero() || s.row.Paused {
			return errors.New("no deadline is running, so there is none to extend")
		}
		d.until = later(s.row.Due, s.at).Add(by)
		d.Until = stamp(d.until)
	case engine.Pause, engine.Resume:
		if s.row.Paused == (d.Action == engine.Pause) {
			return fmt.Errorf("the clock of %s is that way already", s.row.Name)
		}
	case engine.Substitute:
		d.Seat = engine.Seat(args[0])
		d.address, err = s.player(s.game.Setup(), d.Seat, args[1])
		d.Bot = d.address == ""
		for _, other := range s.players() {
			if !d.Bot && other.Name != args[0] && strings.EqualFold(other.Address, d.address) {
				d.Holds = engine.Seat(other.Name)
			}
		}
	case engine.Correct:
		d.Result = args[0]
		d.Facts = strings.Join(args[1:], " ")
	case engine.Amend:
		d.Key = args[0]
		d.Value = args[1]
	case engine.Rewind:
		d.Step, err = strconv.Atoi(args[0])
		if err != nil {
			return fmt.Errorf("%q is not a step's number; \"sortie log %s\" shows them", args[0], s.row.Name)
		}
	case engine.Adjudicate:
		d.Outcome = &engine.Outcome{Winners: []engine.Seat{engine.Seat(args[0])}}
		if !slices.Contains(s.game.Seats(), engine.Seat(args[0])) && (args[0] == "draw" || args[0] == "void") {
			d.Outcome = &engine.Outcome{Void: args[0] == "void"}
		}
	case engine.Look:
	}
	return err
}

// try leaves the sitting's game unfit for use.
func (s *sitting) try(r Ruling) (string, error) {
	d, err := s.draft(r)
	if err != nil {
		return "", err
	}
	would, err := s.game.Try(d.Ruling)
	if err != nil {
		return "", err
	}
	text := "THE RULING WOULD SAY\n" + narration(would)
	if d.Action != engine.Correct {
		return text, nil
	}
	past := &reply{seat: observerPrefix}
	err = s.recall(past, -1)
	return "AS IT STANDS\n" + narration(slices.DeleteFunc(past.Lines, func(l report.Line) bool { return l.Ref != d.Result })) + "\n" + text, err
}

func narration(lines []report.Line) string {
	var b strings.Builder
	for _, l := range lines {
		b.WriteString(templates.Line(l) + "\n")
	}
	return b.String()
}

func (s *sitting) rule(r Ruling) (told string, err error) {
	d, err := s.draft(r)
	if err == nil {
		err = s.decide(engine.Input{Kind: engine.Ruled, Ruling: &d.Ruling})
	}
	if err != nil {
		return "", err
	}
	switch d.Action {
	case engine.Extend:
		s.row.Due = d.until
		s.row.Stage = running
	case engine.Pause:
		s.row.Paused = true
	case engine.Resume:
		s.row.Paused = false
		s.startClock()
	case engine.Substitute:
		err = s.substitute(d)
	default:
	}
	if err != nil {
		return "", err
	}
	return narration(s.news[0].Public.Lines), s.playOn(nil)
}

// substitute kills the seat's tickets. The newcomer is sent the whole game as the seat has seen it.
func (s *sitting) substitute(d draft) error {
	seat := s.seat(string(d.Seat))
	due := s.row.Due
	if seat.Address != "" && !strings.EqualFold(seat.Address, d.address) {
		text := narration(s.news[0].Public.Lines[:1]) + "\nYou get no more mail from this game. If that is a mistake, write to its host."
		if err := s.Write(s.tx, seat.Address, "["+s.row.Name+"] Your seat has a new player", text); err != nil {
			return err
		}
	}
	*seat = ledger.Seat{Game: s.row.Name, Name: seat.Name, Address: d.address, Generation: seat.Generation + 1}
	s.newcomer = seat.Name
	if slices.Contains(s.row.Waiting, seat.Name) {
		s.startClock()
		s.row.Due = later(s.row.Due, due) // the other seats may be counting on it
	}
	if err := s.tx.PutSeat(*seat); err != nil || !s.game.Setup().SharedDice {
		return err
	}
	return s.decide(s.newAnchor(0)) // the seat's own chain has left with its player
}
