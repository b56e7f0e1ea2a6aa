// Package play seats one person against bots at a terminal. The game goes through
// the real host, with the terminal as its only mail client.
package play

import (
	"bufio"
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/sortie/sortie/cmd/sortie/internal/client"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/transport"
	"github.com/sortie/sortie/templates"
)

// Address is the player's, in the practice ledger.
const Address = "you@localhost"

//go:embed templates
var overrides embed.FS

// Templates returns the mail's templates, rearranged so that the question comes last.
func Templates() (*templates.Set, error) {
	dir, err := fs.Sub(overrides, "templates")
	if err != nil {
		return nil, err
	}
	return templates.Load(dir)
}

// A Table is a practice game.
type Table struct {
	Host    *pbem.Host
	Game    string
	Out     io.Writer
	ShowMap func(png []byte) error

	mail []client.Mail // not yet shown
	last client.Mail
}

// Send implements [transport.Sender].
func (t *Table) Send(_ context.Context, _, _ string, raw []byte) error {
	m, err := client.Read(raw)
	t.mail = append(t.mail, m)
	t.last = m
	return err
}

// Close implements [transport.Sender].
func (*Table) Close() {}

func (t *Table) write(ctx context.Context, text string) error {
	if t.last.Subject == "" {
		t.last.Subject = "[" + t.Game + "]"
	}
	if _, err := t.Host.Receive(ctx, transport.Mail{Raw: t.last.Reply(Address, t.Host.Address, text)}); err != nil {
		return err
	}
	return t.Host.Send(ctx, t)
}

// Start makes the game, with a bot in every other seat.
func (t *Table) Start(ctx context.Context, s engine.Scenario, seats []engine.Seat, own engine.Seat) error {
	plan := pbem.Plan{Name: t.Game, Scenario: s, Players: map[engine.Seat]string{}}
	for _, seat := range seats {
		plan.Players[seat] = pbem.Bot
	}
	plan.Players[own] = Address
	return t.Host.Start(ctx, plan)
}

var (
	mailOnly = regexp.MustCompile(
		`(?m)^(=== .*|ORDERS \S+|END|This step is sealed.*|  sortie seal .*|To answer this question in advance.*|Dice: .*)\n`)
	form = regexp.MustCompile(`(?s)Type OK to play them:\s+ORDERS \S+\n(.*?)\nEND\n`)
)

// Play shows the game as it stands, and takes orders until it ends or the input does.
func (t *Table) Play(ctx context.Context, in io.Reader) error {
	err := t.write(ctx, "STATUS")
	if err == nil && strings.Contains(t.last.Subject, "Invitation") {
		err = t.write(ctx, "JOIN "+rand.Text()+"\nSTANDING auto")
	}
	t.mail = t.mail[max(0, len(t.mail)-1):]
	suggested := ""
	lines := bufio.NewScanner(in)
	for err == nil {
		for _, m := range t.mail {
			if found := form.FindStringSubmatch(m.Text); found != nil {
				suggested = found[1]
			}
			if err := t.show(m); err != nil {
				return err
			}
		}
		t.mail = nil
		if strings.Contains(t.last.Subject, "Game over") {
			return nil
		}
		if _, err := io.WriteString(t.Out, "Type your orders, then an empty line. QUIT saves and leaves.\n> "); err != nil {
			return err
		}
		text := readOrders(lines)
		switch word := strings.ToLower(text); {
		case word == "" || word == "quit" || ctx.Err() != nil:
			_, err = fmt.Fprintln(t.Out, "\nThe game is saved. The same command takes it up again.")
			return err
		case word == "ok" && suggested != "":
			text = suggested
		}
		err = t.write(ctx, "ORDERS; "+text+"\nEND")
	}
	return err
}

func (t *Table) show(m client.Mail) error {
	if _, err := fmt.Fprintf(t.Out, "\n%s\n\n", strings.TrimSpace(mailOnly.ReplaceAllString(m.Text, ""))); err != nil || m.Picture == nil {
		return err
	}
	return t.ShowMap(m.Picture)
}

// readOrders reads up to an empty line. A word that stands alone needs none.
func readOrders(lines *bufio.Scanner) string {
	var typed []string
	for lines.Scan() {
		switch line := strings.TrimSpace(lines.Text()); {
		case line == "" && typed != nil:
			return strings.Join(typed, "\n")
		case typed == nil && line != "" && !strings.Contains(line, " ") && !strings.EqualFold(line, "check"):
			return line
		case line != "":
			typed = append(typed, line)
		}
	}
	return strings.Join(typed, "\n")
}
