// Package pbem is the host: it takes players' mail to the engine, and the engine's
// decisions to the ledger and back to the players.
//
// A mail, the entries that it causes and the finished replies are written in one
// transaction. Only then does the mail count as fetched, and only then is
// anything sent.
package pbem

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/mail"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/templates"
)

// Keys are the host's secrets that are not in the ledger.
type Keys struct {
	Private string `toml:"private"` // signs heads
	Public  string `toml:"public"`
	Ticket  string `toml:"ticket"`
}

// NewKeys makes a host's keys.
func NewKeys() (Keys, error) {
	private, public, err := chain.NewKey()
	return Keys{Private: private, Public: public, Ticket: rand.Text() + rand.Text()}, err
}

// A Host referees every game in one ledger.
type Host struct {
	Ledger    *ledger.DB
	Rulesets  engine.Rulesets
	Templates *templates.Set
	Keys      Keys
	Address   string // where players write to
	Log       *slog.Logger

	// These may be left zero.
	Referee     string                                                // the address that is told of trouble, and may rule by mail
	Chores      func(ctx context.Context, fetchBegan time.Time) error // run at each tick, before sending
	Rates       []Rate
	Now         func() time.Time
	Entropy     io.Reader // for secrets, salts and bots; a seeded one makes the dice foreseeable
	RepliesADay int       // to one seat's mails that change nothing
	Links       int       // the length of a dice chain
}

// A chain of this many links takes 2 ms to walk, and outlasts any game.
const defaultLinks = 10_000

func (h *Host) now() time.Time {
	if h.Now != nil {
		return h.Now().UTC()
	}
	return time.Now().UTC()
}

// random returns twice as many hex digits as bytes.
func (h *Host) random(bytes int) string {
	buf := make([]byte, bytes)
	if _, err := io.ReadFull(cmp.Or(h.Entropy, rand.Reader), buf); err != nil {
		panic("pbem: no entropy: " + err.Error())
	}
	return hex.EncodeToString(buf)
}

// Bot stands for a player's address to seat a bot.
const Bot = "bot"

// A Plan is a game to be started.
type Plan struct {
	Name     string
	Scenario engine.Scenario
	Players  map[engine.Seat]string // addresses
	// With no deadline, the game waits for ever.
	Deadline, Grace time.Duration
	Allowance       time.Duration // of absence, for each seat
	Misses          int           // deadlines running that open a seat; 0 for no limit
	HostPlays       engine.Seat
	SharedDice      bool
}

// Start makes a game and queues its invitations.
func (h *Host) Start(ctx context.Context, p Plan) error {
	return h.Ledger.Update(ctx, func(tx *ledger.Tx) error { return h.StartIn(tx, p) })
}

// StartIn is [Host.Start], as part of a transaction.
func (h *Host) StartIn(tx *ledger.Tx, p Plan) error {
	hidden := h.random(32)
	setup := engine.Setup{
		Game:       p.Name,
		Scenario:   p.Scenario,
		SecretHash: dice.Hash(hidden),
		HostPlays:  p.HostPlays,
		SharedDice: p.SharedDice,
	}
	game, err := h.Rulesets.Open(setup)
	if err != nil {
		return err
	}
	seats, err := h.seat(p, setup, game.Seats())
	if err != nil {
		return err
	}
	if _, err := tx.Game(p.Name); !errors.Is(err, ledger.ErrNotFound) {
		return cmp.Or(err, fmt.Errorf("there is a game %s already; choose another name", p.Name))
	}
	s := &sitting{
		Host:  h,
		tx:    tx,
		at:    h.now(),
		game:  game,
		seats: seats,
		last:  chain.Origin(p.Name),
		row: ledger.Game{
			Name:      p.Name,
			Created:   h.now(),
			Deadline:  p.Deadline,
			Grace:     p.Grace,
			Hidden:    hidden,
			Allowance: p.Allowance,
			Misses:    p.Misses,
			Title:     p.Scenario.Title,
		},
	}
	for _, seat := range seats {
		if err := tx.PutSeat(seat); err != nil {
			return err
		}
	}
	return s.play(s.newAnchor(0), nil)
}

// seat checks that every seat has one usable player.
func (h *Host) seat(p Plan, setup engine.Setup, names []engine.Seat) (seats []ledger.Seat, err error) {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(p.Players)) {
		if !slices.Contains(names, name) {
			faults = append(faults, fmt.Errorf("the scenario has no seat %q; its seats are %v", name, names))
		}
	}
	for _, name := range names {
		given, ok := p.Players[name]
		address, err := h.player(setup, name, given)
		if !ok {
			faults = append(faults, fmt.Errorf("the seat %s has no player; give it an address, or %s", name, Bot))
		} else if err != nil {
			faults = append(faults, fmt.Errorf("the seat %s: %w", name, err))
		}
		seats = append(seats, ledger.Seat{Game: p.Name, Name: string(name), Address: address})
	}
	if p.Deadline < 0 || p.Grace < 0 {
		faults = append(faults, errors.New("a deadline or grace cannot be negative"))
	}
	return seats, errors.Join(faults...)
}

// player returns the address of a seat's player, or "" for a bot.
func (h *Host) player(setup engine.Setup, seat engine.Seat, given string) (string, error) {
	if given == Bot && setup.SharedDice {
		return "", fmt.Errorf("a bot's dice chain would be the host's, so with shared dice %s needs a person", seat)
	}
	return h.Reachable(given)
}

// Reachable returns a player's bare address, or "" for a bot.
func (h *Host) Reachable(given string) (string, error) {
	switch parsed, err := mail.ParseAddress(given); {
	case given == Bot:
		return "", nil
	case err != nil || strings.ContainsFunc(parsed.Address, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' }):
		return "", fmt.Errorf("%q is not a mail address that Sortie can write to; give one like asha@example.org",
			given)
	case strings.EqualFold(parsed.Address, h.Address):
		return "", fmt.Errorf("%s is the host's own mailbox; give another address", h.Address)
	default:
		return parsed.Address, nil
	}
}
