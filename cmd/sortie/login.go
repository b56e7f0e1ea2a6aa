package main

import (
	"bufio"
	"context"
	"log/slog"

	"github.com/spf13/cobra"
)

func (a *app) loginCommand() *cobra.Command {
	return a.command("login", "Let Sortie into a Google or Microsoft mailbox by OAuth",
		cobra.NoArgs, func(ctx context.Context, _ []string) error {
			p, err := a.postWithoutLedger(ctx, slog.LevelWarn)
			if err != nil {
				return err
			}
			pasted := make(chan string, 1)
			go func() {
				if lines := bufio.NewScanner(a.in); lines.Scan() {
					pasted <- lines.Text()
				}
			}()
			err = p.home.Login(ctx, p.config.OAuth, func(page string) {
				a.out.printf("Open this page, and sign in as %s:\n%s\n", p.Address, page)
				a.out.printf(
					"If the browser is on another machine, it ends at a page that does not load. " +
						"Paste that page's address here.\n")
			}, pasted)
			if err == nil {
				a.out.printf("Logged in. \"sortie doctor\" tries the account.\n")
			}
			return err
		})
}
