package main

import (
	"context"
	"log/slog"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

func (a *app) refereeCommand() *cobra.Command {
	cmd := group("referee", "Make a ruling, look into a dispute, or add an observer")
	for _, form := range pbem.RulingForms() {
		cmd.AddCommand(a.rulingCommand(form))
	}
	cmd.AddCommand(a.disputeCommand(), a.command("observe GAME ADDRESS", "Send somebody the public reports", cobra.ExactArgs(2), func(ctx context.Context, args []string) error {
		return a.hosting(ctx, func(p post) error { return p.Observe(ctx, args[0], args[1]) })
	}))
	return cmd
}

// hosting runs do on the host, and sends the mail that it has queued.
func (a *app) hosting(ctx context.Context, do func(post) error) error {
	p, err := a.post(ctx, slog.LevelWarn)
	if err == nil {
		err = do(p)
	}
	if err == nil {
		err = p.organizer().Advance(ctx)
	}
	if err == nil && a.flush(ctx, p) {
		a.out.printf("Done, and mailed.\n")
	}
	return err
}

func (a *app) rulingCommand(form pbem.RulingForm) *cobra.Command {
	r := pbem.Ruling{Action: form.Action}
	var dryRun bool
	use := strings.Fields(string(form.Action) + " GAME " + form.Args)
	n := cobra.ExactArgs
	if strings.HasSuffix(form.Args, "...") {
		n = cobra.MinimumNArgs
	}
	cmd := a.command(strings.Join(use, " ")+" --reason TEXT", form.About, n(len(use)-1), func(ctx context.Context, args []string) error {
		r.Game = args[0]
		r.Args = args[1:]
		if strings.TrimSpace(r.Reason) == "" {
			return usage("a ruling needs a --reason, which every player is told")
		}
		if !dryRun {
			return a.hosting(ctx, func(p post) error {
				var told string
				err := p.Ledger.Update(ctx, func(tx *ledger.Tx) (err error) {
					told, err = p.Rule(tx, r)
					return err
				})
				if err == nil {
					a.out.printf("%s", told)
				}
				return err
			})
		}
		p, err := a.post(ctx, slog.LevelWarn)
		if err != nil {
			return err
		}
		return p.Ledger.View(ctx, func(tx *ledger.Tx) error {
			told, err := p.Try(tx, r)
			if err == nil {
				a.out.printf("%s\nNothing was changed.\n", told)
			}
			return err
		})
	})
	cmd.Flags().StringVar(&r.Reason, "reason", "", "why; it goes on the record (`text`)")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would come of it, and change nothing")
	return cmd
}

func (a *app) disputeCommand() *cobra.Command {
	var step int
	var asJSON bool
	cmd := a.command("dispute GAME-or-FILE", "Print the timeline of one step: sent, arrived, due, committed, rolled",
		cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
			s, err := a.source(ctx, args[0])
			if err != nil {
				return err
			}
			h, err := s.history("")
			if err != nil {
				return err
			}
			if step == 0 {
				step = h.LastClosed()
			}
			var postmarks []history.Event
			if s.hosted {
				postmarks, err = pbem.Postmarks(ctx, a.db, args[0], step)
				if err != nil {
					return err
				}
			}
			events, err := h.Timeline(step, postmarks)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(a.out, events)
			}
			a.out.printf("%s\n%s\n", templates.Table(timeline(h.Setup.Game, step, events)), templates.Paragraph("A line with an entry is in the signed ledger. "+
				"The others are the host's own records, and prove nothing against the host. A player's receipt does: check it with sortie verify."))
			return nil
		})
	cmd.Flags().IntVar(&step, "step", 0, "the step's `number` (default: the last that has closed)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func timeline(game string, step int, events []history.Event) report.Table {
	t := report.Table{
		Title: "Step " + strconv.Itoa(step) + " of " + game,
		Head:  []string{"Time", "Entry", "Event", "Detail"},
	}
	for _, e := range events {
		entry := "-"
		if e.Entry > 0 {
			entry = strconv.Itoa(e.Entry)
		}
		t.Add(string(e.Time), entry, string(e.Kind), e.Text)
	}
	return t
}
