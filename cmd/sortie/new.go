package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/config"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
)

// termFlags set what a game is played on, alone or in a tournament.
type termFlags struct {
	scenario, dice             string
	values, settings           []string
	misses                     int
	allowance, deadline, grace config.Duration
}

func (f *termFlags) addTo(cmd *cobra.Command) {
	f.allowance = config.Duration(21 * 24 * time.Hour)
	f.deadline = config.Duration(72 * time.Hour)
	f.grace = config.Duration(24 * time.Hour)
	flags := cmd.Flags()
	flags.StringVar(&f.scenario, "scenario", "", "a scenario's `name`, or a file; \"sortie rules\" lists them")
	flags.Var(&f.deadline, "deadline", "the time for each answer, or 0 for no limit")
	flags.Var(&f.grace, "grace", "the time after the deadline before a silent seat gets the default")
	flags.Var(&f.allowance, "absence", "how long each seat may be ABSENT in all")
	flags.IntVar(&f.misses, "misses", 3, "deadlines missed running that open a seat, or 0 for no limit")
	flags.StringVar(&f.dice, "dice", "host",
		"`host`, or shared: each roll then takes a link from every seat's own chain")
	flags.StringArrayVar(&f.values, "values", nil,
		"a TOML `file` of values that replace the scenario's and the tables'")
	flags.StringArrayVar(&f.settings, "set", nil,
		"`KEY=VALUE`, to replace one value; \"sortie rules SCENARIO\" lists the keys")
}

func (a *app) newCommand() *cobra.Command {
	var f termFlags
	var players []string
	var hostPlays string
	cmd := a.command("new GAME --scenario NAME-or-FILE --player SEAT=ADDRESS...",
		"Start a game and invite the players", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error {
			plan, err := f.plan(players)
			if err != nil {
				return err
			}
			plan.Name = args[0]
			plan.HostPlays = engine.Seat(hostPlays)
			p, err := a.post(ctx, slog.LevelWarn)
			if err == nil {
				err = p.Start(ctx, plan)
			}
			if err != nil {
				return err
			}
			a.out.printf("Started %s: %s.\n", plan.Name, plan.Scenario.Title)
			for _, seat := range slices.Sorted(maps.Keys(plan.Players)) {
				if plan.HostPlays == "" && !plan.SharedDice && looksLikeHost(plan.Players[seat], p.config) {
					a.err.printf(
						"The player of %s looks like the host, who could foresee these dice. "+
							"If so, start another game with --host-plays %[1]s\n",
						seat)
				}
			}
			if a.flush(ctx, p) && p.config.SMTP == "" {
				a.out.printf("No mail account is set, so the invitations are in %s.\n", p.home.Outbox())
			}
			return nil
		})
	f.addTo(cmd)
	cmd.Flags().StringArrayVar(&players, "player", nil, "`SEAT=ADDRESS` or SEAT=bot, once for each seat")
	cmd.Flags().StringVar(&hostPlays, "host-plays", "",
		"the `seat` that the host plays; each roll then takes new words from the guest")
	return cmd
}

func (f termFlags) plan(players []string) (p pbem.Plan, err error) {
	p = pbem.Plan{Players: map[engine.Seat]string{}, Deadline: time.Duration(f.deadline), Grace: time.Duration(f.grace)}
	p.Allowance = time.Duration(f.allowance)
	p.Misses = f.misses
	p.SharedDice = f.dice == "shared"
	if f.scenario == "" {
		return p, usage("name a --scenario: %s, or a file", strings.Join(rulesets.Scenarios(), ", "))
	}
	if f.dice != "host" && !p.SharedDice {
		return p, usage("--dice is host or shared")
	}
	for _, player := range players {
		seat, address, ok := strings.Cut(player, "=")
		if _, twice := p.Players[engine.Seat(seat)]; !ok || twice {
			return p, usage("--player %s: give SEAT=ADDRESS, once for each seat", player)
		}
		p.Players[engine.Seat(seat)] = address
	}
	p.Scenario, err = scenario(f.scenario)
	if err != nil {
		return p, err
	}
	if _, open := p.Scenario.Values["seats"]; open && players != nil { // the scenario takes whatever seats are named
		seats, _ := json.Marshal(slices.Sorted(maps.Keys(p.Players))) // strings always encode
		f.settings = slices.Insert(f.settings, 0, "seats="+string(seats))
	}
	for _, file := range f.values {
		raw, err := os.ReadFile(file)
		if err != nil {
			return p, err
		}
		if err := p.Scenario.Replace(file, orders.Decode(raw)); err != nil {
			return p, err
		}
	}
	for _, setting := range f.settings {
		if err := p.Scenario.Set(setting); err != nil {
			return p, usage("--set: %w", err)
		}
	}
	return p, nil
}

var mailboxName = regexp.MustCompile(`([^<\s+@]+)[^<\s@]*@`)

// looksLikeHost reports whether a player has the referee's or the host's name before the @.
func looksLikeHost(player string, c config.Config) bool {
	name := func(address string) string {
		return strings.ToLower(append(mailboxName.FindStringSubmatch(address), "", "")[1])
	}
	return name(player) != "" && (name(player) == name(c.Address) || name(player) == name(c.Referee))
}
