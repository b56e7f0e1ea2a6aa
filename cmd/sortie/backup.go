package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

func (a *app) backupCommand() *cobra.Command {
	return a.command("backup FILE", "Copy the ledger, keys and settings to one file, even while serving",
		cobra.ExactArgs(1), a.backup)
}

func (a *app) backup(ctx context.Context, args []string) error {
	home, err := a.home()
	if err != nil {
		return err
	}
	db, err := a.ledger(ctx)
	if err != nil {
		return err
	}
	if db == nil {
		return errors.New("this home has no ledger to back up; check --home")
	}
	if err := home.Backup(ctx, db, args[0]); err != nil {
		return err
	}
	a.out.printf("Wrote %s. It holds every secret of every game, so keep it private.\n", args[0])
	return nil
}
