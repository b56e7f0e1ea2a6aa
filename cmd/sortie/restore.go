package main

import (
	"context"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/ledger"
)

func (a *app) restoreCommand() *cobra.Command {
	return a.command("restore FILE", "Make a home from a backup, and give its running games new dice",
		cobra.ExactArgs(1), a.restore)
}

func (a *app) restore(ctx context.Context, args []string) error {
	home, err := a.home()
	if err != nil {
		return err
	}
	var games int
	err = home.Restore(ctx, args[0], func(db *ledger.DB) error {
		s, err := a.serviceWithoutLedger(ctx, slog.LevelWarn)
		if err != nil {
			return err
		}
		s.Ledger = db
		s.Keys, err = home.Keys(ctx, db)
		if err != nil {
			return err
		}
		games, err = s.Restored(ctx)
		return err
	})
	if err != nil {
		return err
	}
	a.out.printf("Restored %s. Games halted for a new dice chain, whose players are asked to join again: %d.\n",
		home, games)
	s, err := a.service(ctx, slog.LevelWarn)
	if err != nil {
		return err
	}
	a.sendOutbox(ctx, s)
	return nil
}
