package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

type showFlags struct {
	step, turn int
	seat       string
	png        string
	asJSON     bool
}

func (a *app) showCommand() *cobra.Command {
	var f showFlags
	var cmd *cobra.Command
	cmd = a.command("show GAME-or-FILE", "Rebuild any moment of a game", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error {
			var at moment
			if cmd.Flags().Changed("step") {
				at.step = &f.step
			} else if cmd.Flags().Changed("turn") {
				at.turn = &f.turn
			}
			return a.show(ctx, args[0], at, f)
		})
	flags := cmd.Flags()
	flags.IntVar(&f.step, "step", 0, "the game as step `N` opened (default: now)")
	flags.IntVar(&f.turn, "turn", 0, "the game at the first question of turn `N`")
	flags.StringVar(&f.seat, "as", "", "what this `seat` knew (default: the public)")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.StringVar(&f.png, "png", "", "draw the map in this `file`")
	cmd.MarkFlagsMutuallyExclusive("step", "turn")
	cmd.MarkFlagsMutuallyExclusive("json", "png")
	return cmd
}

func (a *app) show(ctx context.Context, name string, at moment, f showFlags) error {
	s, err := a.snapshot(ctx, name, at, engine.Seat(f.seat))
	switch {
	case err != nil:
		return err
	case f.png != "":
		return writePicture(f.png, s.Page)
	case f.asJSON:
		return printJSON(a.out, s)
	case s.Over:
		a.out.printf("%s, step %d: the game is over.\n", s.Game, s.Step)
	default:
		a.out.printf("%s, step %d: waiting for %s.\n", s.Game, s.Step, seatList(s.Waiting))
	}
	a.out.printf("%s", templates.Page(s.Page))
	return nil
}

// A moment is the opening of a step or of a turn or, with neither, the present.
type moment struct{ step, turn *int }

func (m moment) reached(g *engine.Game) bool {
	if m.step != nil {
		return g.Step() == *m.step
	}
	return m.turn != nil && *m.turn >= 0 && g.Turn() >= *m.turn
}

func (a *app) snapshot(ctx context.Context, name string, at moment, seat engine.Seat) (history.Snapshot, error) {
	if game := a.seek(ctx, name, at, seat); game != nil {
		return history.SnapshotOf(game, seat), nil
	}
	h, err := a.history(ctx, name, seat)
	if err != nil {
		return history.Snapshot{}, err
	}
	n := h.Last()
	if at.step != nil {
		n, err = h.AtStep(*at.step)
	} else if at.turn != nil {
		n, err = h.AtTurn(*at.turn)
	}
	if err != nil {
		return history.Snapshot{}, err
	}
	return h.Snapshot(rulesets, n, seat)
}

// seek is the quick way to a moment of a hosted game. It returns nil if a look must go
// on the record, or at any trouble, which reading the whole ledger then names.
func (a *app) seek(ctx context.Context, name string, at moment, seat engine.Seat) (game *engine.Game) {
	if engine.CheckName(name) != nil {
		return nil
	}
	db, err := a.ledger(ctx)
	if err != nil || db == nil {
		return nil
	}
	err = db.View(ctx, func(tx *ledger.Tx) error {
		row, err := tx.Game(name)
		if err != nil || seat != "" && !row.Over {
			return err
		}
		entries, err := tx.RefereeEntries(name)
		if err != nil {
			return err
		}
		if at == (moment{}) {
			game, _, err = history.Resume(rulesets, entries)
		} else {
			game, err = history.Seek(rulesets, entries, at.reached)
		}
		return err
	})
	if err != nil || game == nil || seat != "" && !slices.Contains(game.Seats(), seat) {
		return nil
	}
	return game
}

func writePicture(file string, page report.Page) error {
	if page.Board == nil && page.Diagram == nil {
		return errors.New("there is no map to draw, as the players of this game keep their own")
	}
	png, err := templates.Picture(page)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, png, 0o600); err != nil {
		return fmt.Errorf("writing the map: %w", err)
	}
	return nil
}
