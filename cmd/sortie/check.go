package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/sealing"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
)

const scenarioHelp = "the scenario's `name` or file, or a ruleset (default: any that understands the orders)"

var errProblems = errors.New("see the problems above")

const checkHelp = `It checks how they are written. To learn whether they are legal in your game,
mail them with a line CHECK.`

func (a *app) checkCommand() *cobra.Command {
	var name string
	cmd := a.command("check [FILE]", "Print the orders in a mail or text file, in normal form",
		cobra.MaximumNArgs(1), func(_ context.Context, args []string) error {
			r, err := a.readOrders(name, args)
			for _, o := range r.Orders {
				a.out.printf("%s\n", o.Text)
			}
			return err
		})
	cmd.Long = cmd.Short + ".\n\n" + checkHelp
	cmd.Flags().StringVar(&name, "scenario", "", scenarioHelp)
	return cmd
}

// targetNamed returns what --scenario names. A ruleset stands for a host's own scenario, which a player may lack.
func targetNamed(name string) (sealing.Target, error) {
	s, err := scenario(name)
	if err == nil {
		return sealing.ScenarioTarget(rulesets, name, s)
	}
	if rs, notRuleset := rulesets.Named(name); notRuleset == nil {
		return sealing.RulesetTarget(rs), nil
	}
	return sealing.Target{}, err
}

// readOrders reads the input as the host would, and prints any problems.
func (a *app) readOrders(scenarioName string, args []string) (best orders.Reading, err error) {
	candidates := rulesets
	if scenarioName != "" {
		target, err := targetNamed(scenarioName)
		if err != nil {
			return best, err
		}
		rs, err := rulesets.Named(target.Ruleset)
		if err != nil {
			return best, err
		}
		candidates = engine.Rulesets{rs}
	}
	raw, err := a.readInput(args)
	if err != nil {
		return best, err
	}
	// Without a scenario, the ruleset that understands the most is taken.
	understood := func(r orders.Reading) int { return len(r.Orders) - len(r.Problems()) }
	for i, rs := range candidates {
		r := pbem.ReadFile(rs, raw)
		if i == 0 || understood(r) > understood(best) {
			best = r
		}
	}
	for _, p := range best.Problems() {
		a.err.printf("%s\n", p)
	}
	if orders.Refuses(best.Problems()) {
		return orders.Reading{}, errProblems
	}
	for _, text := range best.Unread {
		a.err.printf("Not read as an order: %s\n", text)
	}
	return best, nil
}
