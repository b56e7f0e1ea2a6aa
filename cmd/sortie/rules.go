package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/templates"
)

func (a *app) rulesCommand() *cobra.Command {
	return a.command("rules [NAME]", "List rulesets and scenarios, or show one's orders, tables and values",
		cobra.MaximumNArgs(1), a.showRules)
}

func (a *app) showRules(_ context.Context, args []string) error {
	if len(args) == 0 {
		for _, rs := range rulesets {
			if err := a.listScenarios(rs); err != nil {
				return err
			}
		}
		a.out.printf("\"sortie rules NAME\" shows a ruleset's orders and tables, or a scenario's values.\n")
		return nil
	}
	if rs, err := rulesets.Named(args[0]); err == nil {
		return a.showRuleset(rs)
	}
	s, err := scenario(args[0])
	if err != nil {
		return err
	}
	a.out.printf("%s, for the ruleset %s. \"sortie new --set KEY=VALUE\" changes any value.\n\n%s",
		s.Title, s.Ruleset, templates.Table(s.Table()))
	return nil
}

func (a *app) listScenarios(rs *engine.Ruleset) error {
	t := report.Table{Title: "Scenarios", Head: []string{"Name", "Title", "Seats"}}
	for _, name := range (engine.Rulesets{rs}).Scenarios() {
		s, err := rulesets.Scenario(name)
		if err != nil {
			return err
		}
		seats, err := rulesets.Seats(s)
		if err != nil {
			return err
		}
		t.Add(name, s.Title, seatList(seats))
	}
	a.out.printf("%s: %s, revision %d. %s\n\n%s\n", rs.Name, rs.Title, rs.Revision, rs.Credit, templates.Table(t))
	return nil
}

func (a *app) showRuleset(rs *engine.Ruleset) error {
	tables, err := engine.Tables(rs)
	if err != nil {
		return err
	}
	if err := a.listScenarios(rs); err != nil {
		return err
	}
	for _, t := range append(engine.Help(rs, ""), tables.Table()) {
		a.out.printf("%s\n", templates.Table(t))
	}
	return nil
}
