package main

import (
	"context"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/config"
)

func (a *app) initCommand() *cobra.Command {
	var c config.Config
	cmd := a.command("init", "Make a home folder with a commented sortie.toml", cobra.NoArgs,
		func(ctx context.Context, _ []string) error { return a.initHome(ctx, c) })
	flags := cmd.Flags()
	flags.StringVar(&c.Address, "address", "", "the `address` that players write to")
	flags.StringVar(&c.IMAP, "imap", "", "where mail is fetched: a `URL` like imaps://host:993")
	flags.StringVar(&c.SMTP, "smtp", "", "where mail is sent: a `URL` like smtps://host:465 or smtp://host:587")
	flags.StringVar(&c.User, "user", "", "the `login`, if it is not the address")
	flags.StringVar(&c.PasswordFile, "password-file", "",
		"a `file` that holds the password, in place of $SORTIE_PASSWORD")
	flags.StringVar(&c.CAFile, "ca-file", "", "a PEM `file` with the certificate to trust")
	flags.StringVar(&c.Referee, "referee", "", "the `address` that is told of bounces and faults")
	return cmd
}

func (a *app) initHome(ctx context.Context, c config.Config) error {
	home, err := a.home()
	if err != nil {
		return err
	}
	advice, err := home.Init(c)
	if err != nil {
		return err
	}
	s, err := a.service(ctx, slog.LevelWarn)
	if err != nil {
		return err
	}
	a.out.printf("Made %s. Its settings are in sortie.toml.\n", home)
	if s.config.SMTP == "" {
		a.out.printf("With no smtp set, mail lands in %s.\n", home.Outbox())
	} else {
		a.out.printf(
			"Use an account that is for Sortie alone: "+
				"it reads all the mail there, and keeps the login on this machine.\n%s\n",
			strings.TrimSpace(advice+"\nWith $SORTIE_PASSWORD set, \"sortie doctor\" tries the account."))
	}
	a.out.printf("Next: sortie new GAME --scenario kashmir --player india=ADDRESS --player pakistan=ADDRESS\n")
	return nil
}
