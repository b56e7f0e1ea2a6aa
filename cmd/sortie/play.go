package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/play"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
)

const playHelp = `You play %s against a bot, with the orders that you would mail.
HELP lists them. Minor questions are answered for you until you send STANDING auto off.
`

func (a *app) playCommand() *cobra.Command {
	var seat string
	var restart bool
	cmd := a.command("play [SCENARIO]", "Play against a bot in the terminal, or take that game up again",
		cobra.MaximumNArgs(1), func(ctx context.Context, args []string) error {
			name := append(args, "border-war")[0]
			s, err := scenario(name)
			if err != nil {
				return err
			}
			seats, err := rulesets.Seats(s)
			if err != nil {
				return err
			}
			p, err := a.practice(ctx)
			if err != nil {
				return err
			}
			game, running, err := practiceGame(ctx, p.Ledger, name, restart)
			if err != nil {
				return err
			}
			mapFile := filepath.Join(string(p.home), "map.png")
			t := &play.Terminal{
				Host: p.Host,
				Game: game,
				Out:  a.out,
				ShowMap: func(png []byte) error {
					a.out.printf("The map is in %s\n", mapFile)
					return os.WriteFile(mapFile, png, 0o600)
				},
			}
			if !running {
				first := engine.Seat(s.Values["first"].String())
				if err := t.Start(ctx, s, seats, cmp.Or(engine.Seat(seat), first, seats[0])); err != nil {
					return err
				}
			}
			a.out.printf(playHelp, s.Title)
			return t.Play(ctx, a.in)
		})
	cmd.Flags().StringVar(&seat, "as", "", "your `seat` in a new game (default: the first player's)")
	cmd.Flags().BoolVar(&restart, "new", false, "start a new game, even if one is unfinished")
	return cmd
}

// practice opens a home inside the real one, so that no real game's mail is touched.
func (a *app) practice(ctx context.Context) (p post, err error) {
	home, err := a.home()
	if err != nil {
		return p, err
	}
	a.homeFlag = filepath.Join(string(home), "practice")
	p, err = a.post(ctx, slog.LevelError)
	if err != nil {
		return p, err
	}
	p.RepliesADay = math.MaxInt
	p.Templates, err = play.Templates()
	return p, err
}

var notInAName = regexp.MustCompile(`[^a-z0-9]+`)

// practiceGame returns the scenario's latest game if it is still running, or else a new name.
func practiceGame(ctx context.Context, db *ledger.DB, scenario string, restart bool) (name string, running bool, err error) {
	stem := notInAName.ReplaceAllString(strings.ToLower(filepath.Base(scenario)), "-")
	err = db.View(ctx, func(tx *ledger.Tx) error {
		for n := 1; ; n++ {
			next := fmt.Sprintf("%.26s-%d", stem, n)
			game, err := tx.Game(next)
			if errors.Is(err, ledger.ErrNotFound) && !running {
				name = next
			}
			if errors.Is(err, ledger.ErrNotFound) {
				return nil
			}
			if err != nil {
				return err
			}
			name = next
			running = !game.Over && !restart
		}
	})
	return name, running, err
}
