// Package demo has bots play a whole game by mail, as players would.
package demo

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/sortie/sortie/cmd/sortie/internal/client"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/transport"
)

// A Player is a bot with a mail account.
type Player struct {
	Game    string
	Seat    engine.Seat
	Address string
	Mailbox *transport.Mailbox
	Sender  transport.Sender

	Keep func(name string, raw []byte) // is given all its mail

	place  transport.Place
	latest map[string]client.Mail // by game
}

// await reads mail until the latest of the player's game is of that step.
func (p *Player) await(ctx context.Context, step int) error {
	if p.latest == nil {
		p.place.Folder = "INBOX"
		p.latest = map[string]client.Mail{}
	}
	for {
		for m, err := range p.Mailbox.Fetch(ctx, p.place, time.Unix(0, 0), math.MaxInt32) {
			if err != nil {
				return err
			}
			if err := p.open(m); err != nil {
				return err
			}
		}
		if p.latest[p.Game].Step == step {
			return nil
		}
		if err := p.Mailbox.Wait(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
}

func (p *Player) open(m transport.Mail) error {
	p.place = m.Place
	p.Keep(fmt.Sprintf("mail %d to %s", m.UID, p.Address), m.Raw)
	read, err := client.Read(m.Raw)
	if err != nil {
		return err
	}
	if read.Refused {
		return fmt.Errorf("the orders of %s were refused:\n%s", p.Seat, read.Text)
	}
	p.latest[read.Game] = read
	return nil
}

// move replies to the latest mail with the bot's orders.
func (p *Player) move(ctx context.Context, game *engine.Game, host string, r *rand.Rand) error {
	if err := p.await(ctx, game.Step()); err != nil {
		return err
	}
	normal, err := game.Bot(p.Seat, r)
	if err != nil {
		return err
	}
	form, err := game.Form(p.Seat)
	if err != nil {
		return err
	}
	if form != nil {
		normal = append(normal, form.Wishes...)
	}
	lines := []string{"Hello,", ""}
	for _, order := range normal {
		lines = append(lines, orders.Display(order))
	}
	reply := p.latest[p.Game].Reply(p.Address, host, strings.Join(lines, "\n"))
	return p.Sender.Send(ctx, p.Address, host, reply)
}
