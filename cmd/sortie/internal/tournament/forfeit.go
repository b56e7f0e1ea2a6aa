package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/templates"
)

// A latecomer is a player whom a game awaits past its deadline.
type latecomer struct {
	seed     seed
	game     string
	due      time.Time // zero if it has been given the default since
	misses   int
	forfeits bool
}

func (t *Tournament) latecomers(tx *ledger.Tx, now time.Time) (late []latecomer, err error) {
	for _, p := range t.underWay() {
		game, errGame := tx.Game(p.Game)
		seats, errSeats := tx.Seats(p.Game)
		if err := errors.Join(errGame, errSeats); err != nil {
			return nil, err
		}
		// Nobody is late, or forfeits for earlier misses, while the host owes the game something.
		stopped, err := tx.ClockStopped(game)
		if err != nil {
			return nil, err
		}
		for _, seat := range seats {
			side := slices.Index(t.Terms.Seats[:], engine.Seat(seat.Name))
			if side < 0 || game.Over || game.Paused || stopped || game.Deadline == 0 {
				continue
			}
			l := latecomer{seed: p.Sides[side], game: game.Name, misses: seat.Misses}
			if slices.Contains(game.Waiting, seat.Name) {
				if err := l.await(tx, game, seat, now); err != nil {
					return nil, err
				}
			}
			l.forfeits = game.Misses > 0 && l.misses >= game.Misses
			if l.misses > 0 || !l.due.IsZero() {
				late = append(late, l)
			}
		}
	}
	return late, nil
}

// await notes a deadline that has passed. JOIN and LUCK have no default, so the
// game counts no misses there, and the tournament counts them by the time gone by.
func (l *latecomer) await(tx *ledger.Tx, game ledger.Game, seat ledger.Seat, now time.Time) error {
	due := game.Due
	if joining := due.IsZero(); joining {
		mail, err := tx.OutgoingInStep(game.Name, game.Step)
		slices.Reverse(mail) // a seat may have been asked again
		i := slices.IndexFunc(mail, func(m ledger.Outgoing) bool {
			return m.Seat == seat.Name && m.Purpose == ledger.Question
		})
		if err != nil || i < 0 || mail[i].State == ledger.Queued {
			return err
		}
		asked := slices.MaxFunc([]time.Time{mail[i].Tried, game.Since, seat.Back}, time.Time.Compare)
		due = asked.Add(game.Deadline)
	}
	if !now.After(due) {
		return nil
	}
	l.due = due
	if game.Wake.IsZero() { // the game's own clock has nothing left to do
		l.misses += int((now.Sub(due) + game.Deadline) / (game.Deadline + game.Grace))
	}
	return nil
}

// Late lists the players who are past a deadline, or missed their last.
func (t *Tournament) Late(tx *ledger.Tx, now time.Time) (report.Table, error) {
	late, err := t.latecomers(tx, now)
	table := report.Table{
		Title: "Late players",
		Head:  []string{"Player", "Address", "Game", "Was due", "Missed running"},
	}
	for _, l := range late {
		due := "-"
		if !l.due.IsZero() {
			due = l.due.Format("2006-01-02 15:04 MST")
		}
		table.Add(t.Players[l.seed].Name, t.Players[l.seed].Address, l.game, due, fmt.Sprint(l.misses))
	}
	return table, err
}

// Enforce is [Organizer.Advance] for a host that has fetched all mail up to now. It also
// declares forfeits, and sends the referee the day's list of late players.
func (o Organizer) Enforce(ctx context.Context, now time.Time) error {
	return o.each(ctx, func(tx *ledger.Tx, t *Tournament) error {
		late, err := t.latecomers(tx, now)
		if err != nil {
			return err
		}
		if late != nil {
			if err := o.mailLateList(tx, t, now); err != nil {
				return err
			}
		}
		for _, l := range late {
			if l.forfeits {
				t.Players[l.seed].Withdrawn = true
			}
		}
		return o.forfeit(tx, t, "Forfeit under the tournament's rules, for too long a silence.")
	})
}

// mailLateList tells the referee, once a day, who is late.
func (o Organizer) mailLateList(tx *ledger.Tx, t *Tournament, now time.Time) error {
	today := now.Format(time.DateOnly)
	if t.LateListed == today || o.Referee == "" {
		return nil
	}
	t.LateListed = today
	table, err := t.Late(tx, now)
	if err != nil {
		return err
	}
	return o.Write(tx, o.Referee, fmt.Sprintf("Tournament %s: late on %s", t.Name, today), templates.Table(table))
}

// Withdraw takes a player out, by name or address. A running game goes to the opponent.
func (o Organizer) Withdraw(ctx context.Context, name, who string) error {
	return o.change(ctx, name, func(tx *ledger.Tx, t *Tournament) error {
		i := slices.IndexFunc(t.Players, func(p Player) bool {
			return strings.EqualFold(p.Name, who) || strings.EqualFold(p.Address, who)
		})
		switch {
		case i < 0:
			return fmt.Errorf("%s has no player %q; its standings give the names", name, who)
		case t.Over:
			return fmt.Errorf("%s is over", name)
		}
		t.Players[i].Withdrawn = true
		return o.forfeit(tx, t, "Forfeit, on withdrawal from the tournament.")
	})
}

// forfeit adjudicates the games of players who have withdrawn, and advances.
func (o Organizer) forfeit(tx *ledger.Tx, t *Tournament, reason string) error {
	if err := t.collect(tx); err != nil {
		return err
	}
	for _, p := range t.underWay() {
		result := "void"
		first := t.present(p.Sides[0])
		second := t.present(p.Sides[1])
		switch {
		case first && second:
			continue
		case first:
			result = string(t.Terms.Seats[0])
		case second:
			result = string(t.Terms.Seats[1])
		}
		if o.CheckGame(tx, p.Game) != nil {
			continue // a broken game holds up no other's forfeit
		}
		ruling := pbem.Ruling{Action: engine.Adjudicate, Game: p.Game, Args: []string{result}, Reason: reason}
		if _, err := o.Rule(tx, ruling); err != nil {
			return err
		}
	}
	return o.advance(tx, t)
}
