package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/demo"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/transport/mailtest"
	"github.com/sortie/sortie/templates"
)

const demoGame, demoDomain = "demo", "@sortie.test"

func (a *app) demoCommand() *cobra.Command {
	var name string
	var seed uint64
	cmd := a.command("demo", "Watch bots play a whole game through mail servers on loopback, and audit it",
		cobra.NoArgs, func(ctx context.Context, _ []string) (err error) {
			s, err := scenario(name)
			if err != nil {
				return err
			}
			if a.homeFlag == "" {
				a.homeFlag, err = os.MkdirTemp("", "sortie-demo-")
				if err != nil {
					return err
				}
				defer func() { err = errors.Join(err, a.close(), os.RemoveAll(a.homeFlag)) }()
			}
			p, err := a.post(ctx, slog.LevelWarn)
			if err != nil {
				return err
			}
			// The demo's servers would be handed the real games' mail.
			err = p.Ledger.View(ctx, func(tx *ledger.Tx) error {
				if first, err := tx.FirstCreated(); err != nil || first.IsZero() {
					return err
				}
				return fmt.Errorf("%s has games in it; give the demo a home of its own", p.home)
			})
			if err != nil {
				return err
			}
			p.Rates = nil
			p.Address = "referee" + demoDomain
			p.Entropy = rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed)))
			return a.demo(ctx, p.Host, s, rand.New(rand.NewPCG(seed, 0)))
		})
	cmd.Flags().StringVar(&name, "scenario", "kashmir", "a scenario's `name`, or a file")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the same `number` plays the same game")
	return cmd
}

func (a *app) demo(ctx context.Context, host *pbem.Host, s engine.Scenario, r *rand.Rand) (err error) {
	seats, err := rulesets.Seats(s)
	if err != nil {
		return err
	}
	plan := pbem.Plan{Name: demoGame, Scenario: s, Players: map[engine.Seat]string{}}
	addresses := []string{host.Address}
	for _, seat := range seats {
		plan.Players[seat] = string(seat) + demoDomain
		addresses = append(addresses, plan.Players[seat])
	}
	server, err := mailtest.Start(ctx, addresses...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	mailbox, sender := server.Clients(host.Address)
	defer mailbox.Close()

	evidence := audit.Evidence{Key: host.Keys.Public}
	match := demo.Match{
		Rulesets: rulesets,
		Host:     host.Address,
		Rand:     r,
		Watch:    a.watch,
		Await: func(ctx context.Context, seen int) (_ []chain.Entry, err error) {
			err = host.Tick(ctx, mailbox, sender)
			if err == nil {
				evidence.Export, _, err = host.Ledger.Export(ctx, demoGame)
			}
			if err == nil && len(evidence.Export.Entries) == seen {
				err = errors.New("the referee did not accept a bot's orders")
			}
			return evidence.Export.Entries, err
		},
	}
	for _, seat := range seats {
		p := &demo.Player{Game: demoGame, Seat: seat, Address: plan.Players[seat], Keep: evidence.Mail.Add}
		p.Mailbox, p.Sender = server.Clients(p.Address)
		defer p.Mailbox.Close()
		match.Players = append(match.Players, p)
	}
	a.out.printf("%s, played by bots through %s and %s.\n", s.Title, mailbox.URL, sender.URL)
	if err := host.Start(ctx, plan); err != nil {
		return err
	}
	if err := match.Play(ctx); err != nil {
		return err
	}
	a.out.printf("\nAUDIT\n")
	return a.verdict(audit.Game(rulesets, evidence))
}

func (a *app) watch(m history.Moment) {
	for _, l := range m.Public.Lines {
		a.out.printf("%s\n", templates.Line(l))
	}
	if m.Public.Phase == engine.Ended {
		a.out.printf("\n%s", templates.Page(*m.Public.Page))
	}
}
