package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/pbem/transport"
)

func (a *app) deliverCommand() *cobra.Command {
	return a.command("deliver [FILE]", "Take one mail from a file or standard input", cobra.MaximumNArgs(1), a.deliver)
}

func (a *app) deliver(ctx context.Context, args []string) error {
	raw, err := a.readInput(args)
	if err != nil && len(args) > 0 {
		return err
	}
	if err != nil {
		return tryLater(err)
	}
	s, err := a.existingService(ctx)
	if err != nil {
		return tryLater(err)
	}
	outcome, err := s.Receive(ctx, transport.Mail{Raw: raw})
	if err != nil {
		return tryLater(err)
	}
	a.out.printf("%s\n", outcome)
	if err := s.organizer().Advance(ctx); err != nil {
		s.Log.Error("a tournament could not go on", "cause", err)
	}
	a.sendOutbox(ctx, s)
	return nil
}

// tryLater returns an error whose exit status makes a mail server deliver the mail again.
func tryLater(err error) error {
	return exit{status: exitTryLater, error: fmt.Errorf("the mail was not stored: %w", err)}
}
