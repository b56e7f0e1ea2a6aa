package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/tournament"
	"github.com/sortie/sortie/cmd/sortie/internal/web"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/templates"
)

func (a *app) tournamentCommand() *cobra.Command {
	cmd := group("tournament", "Run a round robin, a Swiss or a knockout; \"sortie serve\" starts each round")
	cmd.AddCommand(
		a.newTournamentCommand(),
		a.standingsCommand(),
		a.command("late NAME", "List the players who are late", cobra.ExactArgs(1), a.listLate),
		a.command("withdraw NAME PLAYER", "Take a player out, who forfeits any running game",
			cobra.ExactArgs(2), a.withdraw),
		a.auditTournamentCommand(),
	)
	return cmd
}

func (a *app) listLate(ctx context.Context, args []string) error {
	return a.withTournament(ctx, args[0], func(tx *ledger.Tx, t *tournament.Tournament) error {
		table, err := t.Late(tx, now())
		if table.Rows == nil {
			a.out.printf("Nobody is late.\n")
		} else {
			a.out.printf("%s", templates.Table(table))
		}
		return err
	})
}

func (a *app) withdraw(ctx context.Context, args []string) error {
	return a.changeAndSend(ctx, func(s service) error { return s.organizer().Withdraw(ctx, args[0], args[1]) })
}

func (a *app) auditTournamentCommand() *cobra.Command {
	var f auditFlags
	cmd := a.command("audit NAME", "Audit every game, and the pairings in saved mail", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return a.auditTournament(ctx, args[0], f) })
	f.addTo(cmd)
	return cmd
}

// withTournament reads a tournament and calls do, which can change nothing.
func (a *app) withTournament(
	ctx context.Context, name string, do func(*ledger.Tx, *tournament.Tournament) error,
) error {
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

type tournamentFlags struct {
	terms  termFlags
	roster string
	format string
	rounds int
}

func (a *app) newTournamentCommand() *cobra.Command {
	var f tournamentFlags
	cmd := a.command("new NAME --roster FILE --scenario NAME-or-FILE", "Start a tournament and its first round",
		cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return a.startTournament(ctx, args[0], f) })
	f.terms.addTo(cmd)
	cmd.Flags().StringVar(&f.roster, "roster", "", "a CSV `file` of names and addresses, the top seed first")
	cmd.Flags().StringVar(&f.format, "format", string(tournament.Swiss), "`swiss`, round-robin or knockout")
	cmd.Flags().IntVar(&f.rounds, "rounds", 0, "of a Swiss (default: enough to leave one player unbeaten)")
	return cmd
}

func (a *app) startTournament(ctx context.Context, name string, f tournamentFlags) error {
	if f.roster == "" {
		return usage("name a --roster: a CSV file with a column of names and one of addresses")
	}
	games, err := f.terms.plan(nil)
	if err != nil {
		return err
	}
	seats, err := rulesets.Seats(games.Scenario)
	if err != nil {
		return err
	}
	raw, err := readFile(f.roster, largestSettings)
	if err != nil {
		return fmt.Errorf("reading the roster: %w", err)
	}
	return a.changeAndSend(ctx, func(s service) error {
		players, err := tournament.ReadRoster(raw, s.Reachable)
		if err != nil {
			return fmt.Errorf("%s: %w", f.roster, err)
		}
		t, err := tournament.New(name, tournament.Format(f.format), f.rounds, players, games, seats)
		if err != nil {
			return err
		}
		if err := s.organizer().Begin(ctx, t); err != nil {
			return err
		}
		a.out.printf("%s\n", templates.Page(t.Page()))
		return nil
	})
}

func (a *app) standingsCommand() *cobra.Command {
	var asCSV, asHTML bool
	var output string
	write := func(w io.Writer, t *tournament.Tournament) error {
		switch {
		case asCSV:
			return t.WriteCSV(w)
		case asHTML:
			return web.Page(w, t.Page())
		}
		_, err := io.WriteString(w, templates.Page(t.Page()))
		return err
	}
	cmd := a.command("standings NAME", "Print the standings and the rounds", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error {
			return a.withTournament(ctx, args[0], func(_ *ledger.Tx, t *tournament.Tournament) error {
				return a.writeOutput(output, func(w io.Writer) error { return write(w, t) })
			})
		})
	cmd.Flags().BoolVar(&asCSV, "csv", false, "write CSV")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write a web page")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file`")
	cmd.MarkFlagsMutuallyExclusive("csv", "html")
	return cmd
}
