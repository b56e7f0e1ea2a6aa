package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/config"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/transport"
)

// An app is what the commands share.
type app struct {
	in       io.Reader
	out, err *terminal
	raw      io.Writer // standard output, for bytes that must not change

	homeFlag string
	began    bool // an error before that is one of usage
	db       *ledger.DB
}

// command makes a command that runs do once its arguments have been checked.
func (a *app) command(use, short string, args cobra.PositionalArgs, do func(ctx context.Context, args []string) error) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  args,
		RunE: func(c *cobra.Command, args []string) error {
			a.began = true
			return do(c.Context(), args)
		},
	}
}

// group makes a command that only holds others.
func group(name, short string) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			var names []string
			for _, sub := range c.Commands() {
				names = append(names, sub.Name())
			}
			return usage("name one of: %s", strings.Join(names, ", "))
		},
	}
}

func (a *app) home() (config.Home, error) { return config.Find(a.homeFlag) }

// ledger opens the home's ledger for reading. It returns nil if there is none.
func (a *app) ledger(ctx context.Context) (*ledger.DB, error) {
	home, err := a.home()
	if err == nil && a.db == nil && home.HasLedger() {
		a.db, err = home.Ledger(ctx)
	}
	return a.db, err
}

func (a *app) close() error {
	if a.db == nil {
		return nil
	}
	return a.db.Close()
}

// A post is a host with its means of fetching and sending.
type post struct {
	*pbem.Host
	home    config.Home
	config  config.Config
	mailbox *transport.Mailbox
	sender  transport.Sender
}

// post opens the home for hosting, making what is missing.
func (a *app) post(ctx context.Context, level slog.Level) (p post, err error) {
	p, err = a.postWithoutLedger(ctx, level)
	if err != nil {
		return p, err
	}
	if a.db == nil {
		a.db, err = p.home.Ledger(ctx)
		if err != nil {
			return p, err
		}
	}
	p.Ledger, p.Chores = a.db, p.organizer().Chase
	p.Keys, err = p.home.Keys(ctx, a.db)
	return p, err
}

func (a *app) postWithoutLedger(ctx context.Context, level slog.Level) (p post, err error) {
	p.home, err = a.home()
	if err != nil {
		return p, err
	}
	p.config, err = p.home.Config()
	if err != nil {
		return p, err
	}
	p.mailbox, p.sender, err = p.home.Transports(ctx, p.config)
	if err != nil {
		return p, err
	}
	log := slog.New(slog.NewTextHandler(a.err, &slog.HandlerOptions{Level: level}))
	p.Host = &pbem.Host{Rulesets: rulesets, Address: p.config.Address, Referee: p.config.Referee, Log: log, Now: now}
	for _, rate := range p.config.SendRates {
		p.Rates = append(p.Rates, pbem.Rate(rate))
	}
	p.Templates, err = p.home.Templates()
	return p, err
}

// flush sends the outbox. What is stored is done, so a failure is only told.
func (a *app) flush(ctx context.Context, p post) (sent bool) {
	err := p.Send(ctx, p.sender)
	if err != nil {
		a.err.printf("The mail could not be sent yet, and waits for \"sortie serve\": %v\n", err)
	}
	return err == nil
}

// readInput reads the file that args name, or standard input, up to a size that
// is too big for a mail.
func (a *app) readInput(args []string) (raw []byte, err error) {
	in := a.in
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		in = file
	}
	// Growing a buffer would take twice the memory, while untouched pages take none.
	read := bytes.NewBuffer(make([]byte, 0, pbem.MaxMailSize+1+bytes.MinRead))
	_, err = read.ReadFrom(io.LimitReader(in, pbem.MaxMailSize+1))
	if err == nil && len(args) == 0 {
		_, err = io.Copy(io.Discard, in) // a mail server takes a closed pipe for a failure
	}
	return read.Bytes(), err
}

// A terminal writes text that cannot give a terminal commands, and keeps its first failure.
type terminal struct {
	w       io.Writer
	failure error
}

func (t *terminal) Write(text []byte) (int, error) {
	_, err := io.WriteString(t.w, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, string(text)))
	if t.failure == nil {
		t.failure = err
	}
	return len(text), err
}

func (t *terminal) printf(format string, a ...any) {
	_, _ = fmt.Fprintf(t, format, a...)
} // Write keeps the failure

func printJSON[T any](w io.Writer, value T) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	e.SetEscapeHTML(false)
	return e.Encode(value)
}

var errProblems = errors.New("see the problems above")
