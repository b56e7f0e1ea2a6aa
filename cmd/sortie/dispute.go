package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

func (a *app) disputeCommand() *cobra.Command {
	var step int
	var asJSON bool
	cmd := a.command("dispute GAME-or-FILE", "Print the timeline of one step: sent, arrived, due, committed, rolled",
		cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return a.dispute(ctx, args[0], step, asJSON) })
	cmd.Flags().IntVar(&step, "step", 0, "the step's `number` (default: the last that has closed)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

const timelineNote = "A line with an entry is in the signed ledger. " +
	"The others are the host's own records, and prove nothing against the host. " +
	"A player's receipt does: check it with sortie verify."

func (a *app) dispute(ctx context.Context, name string, step int, asJSON bool) error {
	s, err := a.source(ctx, name)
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
		postmarks, err = pbem.Postmarks(ctx, a.db, name, step)
		if err != nil {
			return err
		}
	}
	events, err := h.Timeline(step, postmarks)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(a.out, events)
	}
	a.out.printf("%s\n", templates.Table(timeline(h.Setup.Game, step, events)))
	a.out.printf("%s\n", templates.Paragraph(timelineNote))
	return nil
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
