package main

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/templates"
)

func (a *app) gamesCommand() *cobra.Command {
	return a.command("games", "List all games, who is late, and any mail that is stuck", cobra.NoArgs, a.listGames)
}

// An overview is all that "sortie games" shows.
type overview struct {
	games     []ledger.Game
	openSeats []ledger.Seat
	unsent    []ledger.Outgoing
	parked    int
}

func (o *overview) read(tx *ledger.Tx) error {
	var errGames, errSeats, errUnsent, errParked error
	o.games, errGames = tx.Games()
	o.openSeats, errSeats = tx.OpenSeats()
	o.unsent, errUnsent = tx.Unsent()
	o.parked, errParked = tx.CountParked()
	return errors.Join(errGames, errSeats, errUnsent, errParked)
}

func (a *app) listGames(ctx context.Context, _ []string) error {
	db, err := a.ledger(ctx)
	if err != nil {
		return err
	}
	var o overview
	if db != nil {
		if err := db.View(ctx, o.read); err != nil {
			return err
		}
	}
	if len(o.games) == 0 {
		a.out.printf("There are no games. \"sortie new\" starts one.\n")
		return nil
	}
	a.out.printf("%s", templates.Table(gameTable(o.games, now())))
	for _, seat := range o.openSeats {
		a.out.printf("\nOpen for a substitute: sortie referee substitute %s %s ADDRESS --reason TEXT\n",
			seat.Game, seat.Name)
	}
	if len(o.unsent) > 0 {
		t := report.Table{Title: "Mail not delivered", Head: []string{"Game", "Seat", "State", "Cause"}}
		for _, m := range o.unsent {
			t.Add(m.Game, m.Seat, string(m.State), m.Error)
		}
		a.out.printf("\n%s", templates.Table(t))
	}
	if o.parked > 0 {
		a.out.printf("\nParked after a fault in Sortie: %d mails. The host's guide says what to do.\n", o.parked)
	}
	return nil
}

func gameTable(games []ledger.Game, now time.Time) report.Table {
	t := report.Table{Title: "Games", Head: []string{"Game", "Scenario", "Turn", "Step", "Waiting for", "Due"}}
	for _, g := range games {
		waiting := strings.Join(g.Waiting, ", ")
		due := "-"
		if g.Over {
			waiting = "(over)"
		}
		if g.Paused {
			due = "paused"
		} else if !g.Due.IsZero() {
			due = g.Due.Format("2006-01-02 15:04 MST")
			if now.After(g.Due) {
				due += " LATE"
			}
		}
		t.Add(g.Name, g.Title, strconv.Itoa(g.Turn), strconv.Itoa(g.Step), waiting, due)
	}
	return t
}
