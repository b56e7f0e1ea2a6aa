package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
)

func (a *app) restoreCommand() *cobra.Command {
	return a.command("restore FILE", "Make a home from a handover, or from a backup with new dice",
		cobra.ExactArgs(1), a.restore)
}

func (a *app) restore(ctx context.Context, args []string) error {
	home, err := a.home()
	if err != nil {
		return err
	}
	var told string
	err = home.Restore(ctx, args[0], func(db *ledger.DB, isHandover bool) (err error) {
		told, err = a.prepareRestored(ctx, db, isHandover)
		return err
	})
	if err != nil {
		return err
	}
	a.out.printf("Restored %s. %s\n", home, told)
	s, err := a.service(ctx, slog.LevelWarn)
	if err != nil {
		return err
	}
	a.sendOutbox(ctx, s)
	return a.printTroubles(ctx, s.Ledger)
}

func (a *app) prepareRestored(ctx context.Context, db *ledger.DB, isHandover bool) (told string, err error) {
	if isHandover {
		return "It was handed over, so its games go on with the same dice.", (&pbem.Host{Ledger: db}).TakeOver(ctx)
	}
	s, err := a.serviceWithoutLedger(ctx, slog.LevelWarn)
	if err != nil {
		return "", err
	}
	s.Ledger = db
	s.Keys, err = s.home.Keys(ctx, db)
	if err != nil {
		return "", err
	}
	games, err := s.Restored(ctx)
	return fmt.Sprintf("Games halted for a new dice chain, whose players are asked to join again: %d.", games), err
}
