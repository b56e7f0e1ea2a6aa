package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/tournament"
	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/templates"
)

func (a *app) tournamentCommand() *cobra.Command {
	cmd := group("tournament", "Run a round robin, a Swiss or a knockout; \"sortie serve\" starts each round")
	var f auditFlags
	audit := a.command("audit NAME", "Audit every game", cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
		var games []string
		if err := a.withTournament(ctx, args[0], func(_ *ledger.Tx, t *tournament.Tournament) error {
			games = t.Games()
			return nil
		}); err != nil {
			return err
		}
		return a.audit(ctx, games, f)
	})
	f.addTo(audit)
	late := a.command("late NAME", "List the players who are late", cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
		return a.withTournament(ctx, args[0], func(tx *ledger.Tx, t *tournament.Tournament) error {
			table, err := t.Late(tx, now())
			if table.Rows == nil {
				a.out.printf("Nobody is late.\n")
			} else {
				a.out.printf("%s", templates.Table(table))
			}
			return err
		})
	})
	withdraw := a.command("withdraw NAME PLAYER", "Take a player out, who forfeits any running game",
		cobra.ExactArgs(2), func(ctx context.Context, args []string) error {
			return a.hosting(ctx, func(p post) error { return p.organizer().Withdraw(ctx, args[0], args[1]) })
		})
	cmd.AddCommand(a.newTournamentCommand(), a.standingsCommand(), late, withdraw, audit)
	return cmd
}

func (p post) organizer() tournament.Organizer { return tournament.Organizer{Host: p.Host} }

func (a *app) withTournament(ctx context.Context, name string, do func(*ledger.Tx, *tournament.Tournament) error) error {
	db, err := a.ledger(ctx)
	if err != nil {
		return err
	}
	if db == nil {
		return fmt.Errorf("there is no tournament %q; \"sortie tournament new\" starts one", name)
	}
	return db.View(ctx, func(tx *ledger.Tx) error {
		t, err := tournament.Load(tx, name)
		if err != nil {
			return err
		}
		return do(tx, t)
	})
}

func (a *app) newTournamentCommand() *cobra.Command {
	var terms termFlags
	var roster, format string
	var rounds int
	cmd := a.command("new NAME --roster FILE --scenario NAME-or-FILE",
		"Start a tournament and its first round", cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
			if roster == "" {
				return usage("name a --roster: a CSV file with a column of names and one of addresses")
			}
			games, err := terms.plan(nil)
			if err != nil {
				return err
			}
			seats, err := rulesets.Seats(games.Scenario)
			if err != nil {
				return err
			}
			raw, err := os.ReadFile(roster)
			if err != nil {
				return err
			}
			return a.hosting(ctx, func(p post) error {
				players, err := tournament.ReadRoster(raw, p.Reachable)
				if err != nil {
					return fmt.Errorf("%s: %w", roster, err)
				}
				t, err := tournament.New(args[0], tournament.Format(format), rounds, players, games, seats)
				if err == nil {
					err = p.organizer().Begin(ctx, t)
				}
				if err == nil {
					a.out.printf("%s\n", templates.Page(t.Page()))
				}
				return err
			})
		})
	terms.addTo(cmd)
	cmd.Flags().StringVar(&roster, "roster", "", "a CSV `file` of names and addresses, the top seed first")
	cmd.Flags().StringVar(&format, "format", string(tournament.Swiss), "`swiss`, round-robin or knockout")
	cmd.Flags().IntVar(&rounds, "rounds", 0, "of a Swiss (default: enough to leave one player unbeaten)")
	return cmd
}

func (a *app) standingsCommand() *cobra.Command {
	var asCSV, asHTML bool
	var output string
	cmd := a.command("standings NAME", "Print the standings and the rounds", cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
		return a.withTournament(ctx, args[0], func(_ *ledger.Tx, t *tournament.Tournament) error {
			return a.writeOutput(output, func(w io.Writer) (err error) {
				switch {
				case asCSV:
					return t.WriteCSV(w)
				case asHTML:
					return web.Page(w, t.Page())
				}
				_, err = io.WriteString(w, templates.Page(t.Page()))
				return err
			})
		})
	})
	cmd.Flags().BoolVar(&asCSV, "csv", false, "write CSV")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write a web page")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file`")
	cmd.MarkFlagsMutuallyExclusive("csv", "html")
	return cmd
}
