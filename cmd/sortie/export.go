package main

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/engine"
)

type exportFlags struct {
	seat   string
	output string
	asHTML bool
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := a.command("export GAME-or-FILE",
		"Write a game's ledger as JSON Lines: public entries while it runs, all after",
		cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return a.export(ctx, args[0], f) })
	cmd.Flags().StringVar(&f.seat, "as", "", "add this `seat`'s own entries")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to this `file`")
	cmd.Flags().BoolVar(&f.asHTML, "html", false, "write a web page that replays and checks the game, offline")
	return cmd
}

func (a *app) export(ctx context.Context, name string, f exportFlags) error {
	seat := engine.Seat(f.seat)
	s, err := a.sourceAs(ctx, name, seat)
	if err != nil {
		return err
	}
	if seat != "" {
		// This fails if the game has no such seat, or if the source lacks its entries.
		if _, err := s.history(seat); err != nil {
			return err
		}
	}
	x := s.export(seat)
	if !f.asHTML {
		return a.writeOutput(f.output, x.Write)
	}
	var text strings.Builder
	if err := x.Write(&text); err != nil {
		return err
	}
	return a.writeOutput(f.output, func(w io.Writer) error { return web.Replay(w, text.String()) })
}
