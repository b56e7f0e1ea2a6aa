package main

import (
	"context"
	"log/slog"
	"time"

	"github.com/spf13/cobra"
)

func (a *app) serveCommand() *cobra.Command {
	var once bool
	cmd := a.command("serve", "Fetch mail, run the clock and send the outbox",
		cobra.NoArgs, func(ctx context.Context, _ []string) error {
			level := slog.LevelInfo
			if once {
				level = slog.LevelWarn // cron mails whatever is printed
			}
			p, err := a.post(ctx, level)
			if err != nil {
				return err
			}
			if p.mailbox != nil {
				defer p.mailbox.Close()
			}
			if once {
				return p.Tick(ctx, p.mailbox, p.sender)
			}
			p.Log.Info("serving", "home", p.home, "imap", p.config.IMAP, "smtp", p.config.SMTP)
			p.Serve(ctx, p.mailbox, p.sender, time.Duration(p.config.Poll))
			return nil
		})
	cmd.Flags().BoolVar(&once, "once", false, "do it once and exit, for cron")
	return cmd
}
