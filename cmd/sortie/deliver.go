package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/pbem/transport"
)

func (a *app) deliverCommand() *cobra.Command {
	return a.command("deliver [FILE]", "Take one mail from a file or standard input",
		cobra.MaximumNArgs(1), func(ctx context.Context, args []string) error {
			later := func(err error) error {
				return exit{status: exitTryLater, error: fmt.Errorf("the mail was not stored: %w", err)}
			}
			raw, err := a.readInput(args)
			if err != nil && len(args) > 0 {
				return err
			}
			if err != nil {
				return later(err)
			}
			p, err := a.post(ctx, slog.LevelWarn)
			if err != nil {
				return later(err)
			}
			outcome, err := p.Receive(ctx, transport.Mail{Raw: raw})
			if err != nil {
				return later(err)
			}
			a.out.printf("%s\n", outcome)
			if err := p.organizer().Advance(ctx); err != nil {
				p.Log.Error("a tournament could not go on", "cause", err)
			}
			a.flush(ctx, p)
			return nil
		})
}
