package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/engine"
)

func (a *app) exportCommand() *cobra.Command {
	var seat, output string
	var asHTML bool
	cmd := a.command("export GAME-or-FILE",
		"Write a game's ledger as JSON Lines: public entries while it runs, all after",
		cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
			s, err := a.sourceAs(ctx, args[0], engine.Seat(seat))
			if err == nil && seat != "" {
				_, err = s.history(engine.Seat(seat))
			}
			if err != nil {
				return err
			}
			x := s.export(engine.Seat(seat))
			if !asHTML {
				return a.writeOutput(output, x.Write)
			}
			var text strings.Builder
			if err := x.Write(&text); err != nil {
				return err
			}
			return a.writeOutput(output, func(w io.Writer) error { return web.Replay(w, text.String()) })
		})
	cmd.Flags().StringVar(&seat, "as", "", "add this `seat`'s own entries")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file`")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write a web page that replays and checks the game, offline")
	return cmd
}

// writeOutput writes to a private file or, if none is named, to standard output.
func (a *app) writeOutput(file string, write func(io.Writer) error) error {
	if file == "" || file == "-" {
		return write(a.raw)
	}
	var whole bytes.Buffer
	if err := write(&whole); err != nil {
		return err
	}
	return os.WriteFile(file, whole.Bytes(), 0o600)
}
