package main

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/config"
	"github.com/sortie/sortie/ledger"
)

// An app is what the commands share.
type app struct {
	in       io.Reader
	out, err *terminal
	raw      io.Writer // standard output, for bytes that must not change

	homeFlag string
	// began is set once the arguments have been accepted. An error before that is one of usage.
	began bool
	db    *ledger.DB // opened when first needed
}

// An action is what a command does with its arguments.
type action func(ctx context.Context, args []string) error

// command makes a command that runs do once its arguments have been checked.
func (a *app) command(use, short string, args cobra.PositionalArgs, do action) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  args,
		RunE: func(c *cobra.Command, args []string) error {
			a.began = true
			return do(c.Context(), args)
		},
	}
}

// group makes a command that only holds others.
func group(name, short string) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			var names []string
			for _, sub := range c.Commands() {
				names = append(names, sub.Name())
			}
			return usage("name one of: %s", strings.Join(names, ", "))
		},
	}
}

func (a *app) home() (config.Home, error) { return config.Find(a.homeFlag) }

// ledger opens the home's ledger for reading. It returns nil if there is none.
func (a *app) ledger(ctx context.Context) (*ledger.DB, error) {
	home, err := a.home()
	if err != nil {
		return nil, err
	}
	if a.db == nil && home.HasLedger() {
		a.db, err = home.Ledger(ctx)
	}
	return a.db, err
}

func (a *app) close() error {
	if a.db == nil {
		return nil
	}
	return a.db.Close()
}
