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
	return a.command("games", "List all games, who is late, and any mail that is stuck",
		cobra.NoArgs, func(ctx context.Context, _ []string) error {
			var games []ledger.Game
			var unsent []ledger.Outgoing
			var open []ledger.Seat
			var parked int
			db, err := a.ledger(ctx)
			if db != nil {
				err = db.View(ctx, func(tx *ledger.Tx) error {
					var faults [4]error
					games, faults[0] = tx.Games()
					unsent, faults[1] = tx.Unsent()
					parked, faults[2] = tx.CountParked()
					open, faults[3] = tx.OpenSeats()
					return errors.Join(faults[:]...)
				})
			}
			if err != nil {
				return err
			}
			if len(games) == 0 {
				a.out.printf("There are no games. \"sortie new\" starts one.\n")
				return nil
			}
			a.out.printf("%s", templates.Table(gameTable(games, now())))
			for _, seat := range open {
				a.out.printf("\nOpen for a substitute: sortie referee substitute %s %s ADDRESS --reason TEXT\n",
					seat.Game, seat.Name)
			}
			if len(unsent) > 0 {
				t := report.Table{Title: "Mail not delivered", Head: []string{"Game", "Seat", "State", "Cause"}}
				for _, m := range unsent {
					t.Add(m.Game, m.Seat, string(m.State), m.Error)
				}
				a.out.printf("\n%s", templates.Table(t))
			}
			if parked > 0 {
				a.out.printf("\nParked after a fault in Sortie: %d mails. The host's guide says what to do.\n", parked)
			}
			return nil
		})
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
