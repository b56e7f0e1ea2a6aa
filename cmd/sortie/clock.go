package main

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) clockCommand() *cobra.Command {
	var confirm bool
	cmd := a.command("clock", "Show the host's time, or confirm it after a long gap", cobra.NoArgs,
		func(ctx context.Context, _ []string) error { return a.clock(ctx, confirm) })
	cmd.Flags().BoolVar(&confirm, "confirm", false, "say that the time is right, so that deadlines pass again")
	return cmd
}

func (a *app) clock(ctx context.Context, confirm bool) error {
	a.out.printf("This machine's time is %s.\n", now().UTC().Format(timeLayout))
	if !confirm {
		return nil
	}
	s, err := a.existingService(ctx)
	if err != nil {
		return err
	}
	if err := s.ConfirmClock(ctx); err != nil {
		return err
	}
	a.out.printf("Confirmed. Deadlines pass again from the next tick.\n")
	return nil
}
