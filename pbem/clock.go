package pbem

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/templates"
)

// The stages of a deadline, as [ledger.Game.Stage] counts them.
const (
	running = iota
	reminded
	late
	expired // with no default to give
)

// wake returns when the game's clock next has something to do, or the zero time.
func wake(g ledger.Game) time.Time {
	if g.Due.IsZero() || g.Paused || g.Stage == expired {
		return time.Time{}
	}
	return [...]time.Time{
		running:  g.Due.Add(-min(24*time.Hour, g.Deadline/3)),
		reminded: g.Due,
		late:     g.Due.Add(g.Grace),
	}[g.Stage]
}

// put stores a game's row, with its clock set.
func put(tx *ledger.Tx, g ledger.Game) error {
	g.Wake = wake(g)
	return tx.PutGame(g)
}

// due returns the deadline that is running, or the zero time.
func (s *sitting) due() time.Time {
	if s.row.Paused {
		return time.Time{}
	}
	return s.row.Due
}

// startClock gives the awaited seats their time, from now or from when they are back.
func (s *sitting) startClock() {
	s.row.Since = s.at
	s.row.Due = time.Time{}
	s.row.Stage = running
	if s.row.Deadline > 0 && !s.game.Over() && s.game.Phase() != engine.Joining {
		s.row.Due = s.allBack().Add(s.row.Deadline)
	}
}

// allBack returns when the last of the awaited seats is back from an absence, or now.
func (s *sitting) allBack() time.Time {
	at := s.at
	for _, seat := range s.game.Waiting() {
		at = later(at, s.seat(string(seat)).Back)
	}
	return at
}

// Expire reminds seats, tells of late ones, and gives the default to those whose
// grace had run out at the given time. Pass the start of a fetch that succeeded:
// then no mail that came in time is still unread.
func (h *Host) Expire(ctx context.Context, fetchBegan time.Time) error {
	var due []ledger.Game
	err := h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
		due, err = tx.Waking(fetchBegan)
		return err
	})
	for _, game := range due {
		failure := h.within(ctx, game.Name, func(s *sitting) error {
			if s.row.Head != game.Head || !s.row.Wake.Equal(game.Wake) {
				return nil // another process has moved it on
			}
			return s.chase(fetchBegan)
		})
		if errors.Is(failure, ledger.ErrStore) {
			return failure
		}
		if failure != nil {
			h.Log.Error("a deadline could not be applied", "game", game.Name, "cause", failure)
		}
	}
	return err
}

// within runs do on a game, in a transaction of its own.
func (h *Host) within(ctx context.Context, game string, do func(*sitting) error) error {
	return h.Ledger.Update(ctx, func(tx *ledger.Tx) (err error) {
		defer catch(&err)
		s, err := h.sit(tx, game)
		if err != nil {
			return err
		}
		return do(s)
	})
}

// chase takes the clock's next step. After a sleep, it skips those that are past.
func (s *sitting) chase(now time.Time) error {
	toSilent := "This is a reminder: the game is waiting for you."
	toOthers := ""
	s.row.Stage = reminded
	switch {
	case !now.Before(s.row.Due.Add(s.row.Grace)) && s.game.Phase() != engine.Lucking:
		return s.giveDefaults()
	case !now.Before(s.row.Due.Add(s.row.Grace)):
		s.row.Stage = expired
		toSilent = "Your grace has run out. LUCK has no default, so the other side may now claim the game."
		toOthers = "The grace for LUCK has run out. You may wait, or take the game with CLAIM."
	case !now.Before(s.row.Due):
		s.row.Stage = late
		toSilent = "You are late, and have only the grace left. If you are away, send ABSENT until and a date."
		toOthers = "The deadline has passed, and the grace has begun."
	}
	for _, seat := range s.players() {
		r := &reply{seat: seat.Name}
		kind := templates.Notice
		r.Notes = []string{toOthers}
		if slices.Contains(s.row.Waiting, seat.Name) {
			r.Notes = []string{toSilent}
			r.alert = "Late! "
			kind = s.reportKind()
			if s.row.Stage == reminded {
				r.alert = "Reminder. "
			}
		}
		if r.Notes[0] != "" {
			if err := s.send(r, kind, ledger.News); err != nil {
				return err
			}
		}
	}
	return put(s.tx, s.row)
}

func (s *sitting) giveDefaults() error {
	s.Log.Info("deadline", "game", s.row.Name, "silent", s.row.Waiting)
	for _, name := range s.row.Waiting {
		seat := s.seat(name)
		seat.Misses++
		if seat.Misses == s.row.Misses {
			text := fmt.Sprintf("The seat %s has missed %d deadlines running, and is open for a substitute.",
				name, seat.Misses)
			err := errors.Join(s.decide(engine.Input{Kind: engine.Note, Text: text}),
				s.alarm(s.tx, s.row.Name, "A seat is open", fmt.Sprintf(
					"%s\nTo fill it: sortie referee substitute %s %s ADDRESS --reason TEXT",
					text, s.row.Name, name)))
			if err != nil {
				return err
			}
		}
		if err := s.tx.PutSeat(*seat); err != nil {
			return err
		}
	}
	return s.play(engine.Input{Kind: engine.Deadline}, nil)
}
