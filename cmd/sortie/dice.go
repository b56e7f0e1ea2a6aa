package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

func (a *app) diceCommand() *cobra.Command {
	var asJSON bool
	cmd := a.command("dice GAME-or-FILE", "List every roll, and each seat's luck", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return a.listDice(ctx, args[0], asJSON) })
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) listDice(ctx context.Context, name string, asJSON bool) error {
	h, err := a.history(ctx, name, "")
	if err != nil {
		return err
	}
	dice := h.Dice()
	if asJSON {
		return printJSON(a.out, dice)
	}
	for _, anchor := range dice.Anchors {
		a.out.printf("Anchor %s\n", anchor)
	}
	for _, r := range dice.Rolls {
		a.out.printf("\nRoll %d\n  link %s\n  seed %s\n", r.N, r.Link, r.Seed)
		for _, d := range r.Dice {
			a.out.printf("  %d on a d%d: %s\n", d.Value, d.Sides, d.For)
		}
	}
	for _, l := range dice.Luck {
		a.out.printf("\nLUCK OF %s\n%s%s\n", l.Seat, chart(l), templates.Paragraph(l.Verdict))
	}
	return nil
}

// chart draws a bar for each face, with a mark where fair dice would end on average.
func chart(l history.Luck) string {
	const width = 40
	var b strings.Builder
	for _, sides := range slices.Sorted(maps.Keys(l.Faces)) {
		counts := l.Faces[sides]
		total := 0
		for _, n := range counts {
			total += n
		}
		fmt.Fprintf(&b, "  Faces of %d d%d; | marks the fair share, %.1f\n",
			total, sides, float64(total)/float64(sides))
		most := slices.Max(counts)
		fair := total * width / (sides * most)
		for face, n := range counts {
			bar := fmt.Sprintf("%-*s", width, strings.Repeat("#", n*width/most))
			fmt.Fprintf(&b, "  %2d %s|%s %d\n", face+1, bar[:fair], bar[fair:], n)
		}
	}
	return b.String()
}
