package main

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) handoverCommand() *cobra.Command {
	return a.command("handover FILE", "Retire this home, and write the file from which another goes on",
		cobra.ExactArgs(1), a.handOver)
}

func (a *app) handOver(ctx context.Context, args []string) error {
	s, err := a.existingService(ctx)
	if err != nil {
		return err
	}
	write := func() error { return s.home.WriteHandover(ctx, s.Ledger, args[0]) }
	if err := s.HandOver(ctx, write); err != nil {
		return err
	}
	a.out.printf("Wrote %[1]s, and retired this home. In the new one, run: sortie restore %[1]s\n"+
		"The file holds every secret of every game. Move it, and keep no copy.\n", args[0])
	return nil
}
