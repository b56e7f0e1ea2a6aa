package main

import (
	"context"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/config"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem"
)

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
			return a.startGame(ctx, plan)
		})
	f.addTo(cmd)
	cmd.Flags().StringArrayVar(&players, "player", nil, "`SEAT=ADDRESS` or SEAT=bot, once for each seat")
	cmd.Flags().StringVar(&hostPlays, "host-plays", "",
		"the `seat` that the host plays; each roll then takes new words from the guest")
	return cmd
}

func (a *app) startGame(ctx context.Context, plan pbem.Plan) error {
	s, err := a.service(ctx, slog.LevelWarn)
	if err != nil {
		return err
	}
	if err := s.Start(ctx, plan); err != nil {
		return err
	}
	a.out.printf("Started %s: %s.\n", plan.Name, plan.Scenario.Title)
	hostIsTrusted := plan.HostPlays == "" && !plan.SharedDice
	for _, seat := range slices.Sorted(maps.Keys(plan.Players)) {
		if hostIsTrusted && looksLikeHost(plan.Players[seat], s.config) {
			a.err.printf("The player of %s looks like the host, who could foresee these dice. "+
				"If so, start another game with --host-plays %[1]s\n", seat)
		}
	}
	if a.sendOutbox(ctx, s) && s.config.SMTP == "" {
		a.out.printf("No mail account is set, so the invitations are in %s.\n", s.home.Outbox())
	}
	return nil
}

// looksLikeHost reports whether a player has the referee's or the host's name before the @.
func looksLikeHost(player string, c config.Config) bool {
	name := mailboxName(player)
	return name != "" && (name == mailboxName(c.Address) || name == mailboxName(c.Referee))
}

var beforeTheAt = regexp.MustCompile(`([^<\s+@]+)[^<\s@]*@`)

// mailboxName returns what stands before an address's @, without any +tag.
func mailboxName(address string) string {
	found := beforeTheAt.FindStringSubmatch(address)
	if found == nil {
		return ""
	}
	return strings.ToLower(found[1])
}
