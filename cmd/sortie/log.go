package main

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

func (a *app) logCommand() *cobra.Command {
	var seat string
	cmd := a.command("log GAME-or-FILE", "Print a game's history", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return a.printLog(ctx, args[0], engine.Seat(seat)) })
	cmd.Flags().StringVar(&seat, "as", "", "add what only this `seat` knew")
	return cmd
}

func (a *app) printLog(ctx context.Context, name string, reader engine.Seat) error {
	h, err := a.history(ctx, name, reader)
	if err != nil {
		return err
	}
	var before engine.Public
	for _, m := range h.Moments {
		a.logMoment(m, before, reader)
		before = m.Public
	}
	return nil
}

func (a *app) logMoment(m history.Moment, before engine.Public, reader engine.Seat) {
	p := m.Public
	for _, order := range m.Private[reader].Orders {
		a.out.printf("%s orders: %s\n", reader, order)
	}
	if p.Joined != nil {
		a.out.printf("%s joins, with the words %q.\n", p.Joined.Seat, p.Joined.Words)
	}
	if p.Luck != nil {
		a.out.printf("%s gives the words %q.\n", p.Luck.Seat, p.Luck.Words)
	}
	for _, press := range slices.Concat(p.Press, m.Private[reader].Press) {
		a.out.printf("%s says: %q\n", press.From, press.Text)
	}
	for _, o := range p.Openings {
		a.out.printf("%s sealed: %q\n", o.Seat, o.Orders)
	}
	for _, l := range m.Lines(reader) {
		a.out.printf("%s\n", templates.Line(l))
	}
	switch first := m.Entries[0]; {
	case p.Phase == engine.Ended:
		a.out.printf("\nStep %d (entry %d, %s): the game is over.\n", p.Step, first.Seq, first.Time)
	case p.Step != before.Step:
		a.out.printf("\nStep %d (entry %d, %s): waiting for %s.\n", p.Step, first.Seq, first.Time, seatList(p.Waiting))
	}
	for _, seat := range slices.Sorted(maps.Keys(p.Commitments)) {
		if p.Commitments[seat] != before.Commitments[seat] {
			a.out.printf("%s commits: %s\n", seat, p.Commitments[seat])
		}
	}
}
