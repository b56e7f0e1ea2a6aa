package main

import (
	"bufio"
	"context"
	"log/slog"

	"github.com/spf13/cobra"
)

func (a *app) loginCommand() *cobra.Command {
	return a.command("login", "Let Sortie into a Google or Microsoft mailbox by OAuth", cobra.NoArgs, a.login)
}

func (a *app) login(ctx context.Context, _ []string) error {
	s, err := a.serviceWithoutLedger(ctx, slog.LevelWarn)
	if err != nil {
		return err
	}
	pasted := make(chan string, 1)
	go func() {
		if lines := bufio.NewScanner(a.in); lines.Scan() {
			pasted <- lines.Text()
		}
	}()
	visit := func(page string) {
		a.out.printf("Open this page, and sign in as %s:\n%s\n", s.Address, page)
		a.out.printf(
			"If the browser is on another machine, it ends at a page that does not load. " +
				"Paste that page's address here.\n")
	}
	if err := s.home.Login(ctx, s.config.OAuth, visit, pasted); err != nil {
		return err
	}
	a.out.printf("Logged in. \"sortie doctor\" tries the account.\n")
	return nil
}
