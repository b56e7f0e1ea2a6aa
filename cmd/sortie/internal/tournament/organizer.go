package tournament

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/templates"
)

// An Organizer runs the tournaments in a host's ledger. Each change is stored together with the
// games and the mail that come of it, so doing anything twice does no harm.
type Organizer struct{ *pbem.Host }

// Load reads a tournament.
func Load(tx *ledger.Tx, name string) (*Tournament, error) {
	row, err := tx.Tournament(name)
	if errors.Is(err, ledger.ErrNotFound) {
		err = fmt.Errorf("the tournament %q was %w; \"sortie tournament new\" starts one", name, err)
	}
	if err != nil {
		return nil, err
	}
	t := &Tournament{}
	if err := json.Unmarshal([]byte(row.Body), t); err != nil {
		return nil, fmt.Errorf("reading the tournament %s: %w", name, err)
	}
	return t, nil
}

// A round's games are made a few at a time, so that mail never waits long for the write lock.
const (
	gamesAtOnce = 8
	// pauseForOthers is longer than SQLite lets a waiting writer sleep.
	pauseForOthers = 120 * time.Millisecond
)

// change stores what do makes of a tournament, and then makes any games that are still unstarted.
func (o Organizer) change(ctx context.Context, name string, do func(*ledger.Tx, *Tournament) error) error {
	for {
		unstarted, err := o.changeOnce(ctx, name, do)
		if err != nil || unstarted == 0 {
			return err
		}
		time.Sleep(pauseForOthers)
		do = o.advance
	}
}

func (o Organizer) changeOnce(
	ctx context.Context, name string, do func(*ledger.Tx, *Tournament) error,
) (unstarted int, err error) {
	err = o.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		t, err := Load(tx, name)
		if err != nil {
			return err
		}
		before, _ := json.Marshal(t) // it has just been decoded
		if err := do(tx, t); err != nil {
			return err
		}
		unstarted = len(t.unstarted())
		return store(tx, t, string(before))
	})
	return unstarted, err
}

func store(tx *ledger.Tx, t *Tournament, before string) error {
	body, err := json.Marshal(t)
	if err != nil || string(body) == before {
		return err
	}
	return tx.PutTournament(ledger.Tournament{Name: t.Name, Over: t.Over, Body: string(body)})
}

// Begin stores a new tournament and starts its first round.
func (o Organizer) Begin(ctx context.Context, t *Tournament) error {
	err := o.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		if _, err := tx.Tournament(t.Name); !errors.Is(err, ledger.ErrNotFound) {
			return cmp.Or(err, fmt.Errorf("there is a tournament %s already; choose another name", t.Name))
		}
		if err := o.advance(tx, t); err != nil {
			return err
		}
		return store(tx, t, "")
	})
	if err != nil || len(t.unstarted()) == 0 {
		return err
	}
	return o.change(ctx, t.Name, o.advance)
}

// each runs do on every running tournament. One that fails holds up no other.
func (o Organizer) each(ctx context.Context, do func(*ledger.Tx, *Tournament) error) error {
	var names []string
	err := o.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
		names, err = tx.RunningTournaments()
		return err
	})
	for _, name := range names {
		failure := o.change(ctx, name, do)
		if errors.Is(failure, ledger.ErrStore) && !errors.Is(failure, ledger.ErrDamaged) {
			return failure
		}
		if failure != nil {
			o.Log.Error("a tournament could not go on", "tournament", name, "cause", failure)
		}
	}
	return err
}

// Advance takes in results, and starts each round whose last has ended.
func (o Organizer) Advance(ctx context.Context) error { return o.each(ctx, o.advance) }

func (o Organizer) advance(tx *ledger.Tx, t *Tournament) error {
	for {
		if err := t.collect(tx); err != nil {
			return err
		}
		newRound := false
		switch latest := len(t.Rounds) - 1; {
		case len(t.unstarted()) > 0:
		case t.Format == Knockout && latest >= 0 && t.Rounds[latest].replays() != nil:
			t.Rounds[latest] = append(t.Rounds[latest], t.Rounds[latest].replays()...)
		case len(t.playing()) > 0:
			return nil
		case len(t.Rounds) == t.Length:
			t.Over = true
			return o.announce(tx, t, finalStandings)
		default:
			t.Rounds = append(t.Rounds, t.next())
			newRound = true
		}
		if err := o.startGames(tx, t, newRound); err != nil || len(t.unstarted()) > 0 {
			return err
		}
	}
}

// startGames names a game for each pairing that has none yet, and starts the first few.
func (o Organizer) startGames(tx *ledger.Tx, t *Tournament, newRound bool) error {
	if err := t.nameGames(tx); err != nil {
		return err
	}
	// The invitations go last, as they are the mail to reply to.
	if newRound {
		if err := o.announce(tx, t, fmt.Sprint("round ", len(t.Rounds))); err != nil {
			return err
		}
	}
	unstarted := t.unstarted()
	for _, p := range unstarted[:min(len(unstarted), gamesAtOnce)] {
		if err := o.StartIn(tx, t.plan(*p)); err != nil {
			return err
		}
		p.Unstarted = false
	}
	return nil
}

// collect scores the games that have ended.
func (t *Tournament) collect(tx *ledger.Tx) error {
	for _, p := range t.underWay() {
		game, err := tx.Game(p.Game)
		if err != nil {
			return err
		}
		p.Done = game.Over
		if !p.Done {
			continue
		}
		if err := t.follow(tx, *p); err != nil {
			return err
		}
		outcome := engine.Outcome{Void: game.Void}
		for _, winner := range game.Winners {
			outcome.Winners = append(outcome.Winners, engine.Seat(winner))
		}
		p.Halves = t.halvesFor(outcome)
	}
	return nil
}

// halvesFor returns each side's score in a game that has ended so.
func (t *Tournament) halvesFor(outcome engine.Outcome) (halves [2]int) {
	for side, seat := range t.Terms.Seats {
		switch {
		case outcome.Void:
		case len(outcome.Winners) != 1:
			halves[side] = halvesForWin / 2
		case outcome.Winners[0] == seat:
			halves[side] = halvesForWin
		}
	}
	return halves
}

// follow takes over the addresses that a game's seats have moved to.
func (t *Tournament) follow(tx *ledger.Tx, p Pairing) error {
	seats, err := tx.Seats(p.Game)
	for _, seat := range seats {
		if side := slices.Index(t.Terms.Seats[:], engine.Seat(seat.Name)); side >= 0 && seat.Address != "" {
			t.Players[p.Sides[side]].Address = seat.Address
		}
	}
	return err
}

// nameGames returns a game for each new pairing, or scores it at once if a player is missing.
func (t *Tournament) nameGames(tx *ledger.Tx) (err error) {
	n := 0
	for _, p := range t.playing() {
		if p.Game != "" {
			continue
		}
		p.Done = !t.present(p.Sides[0]) || !t.present(p.Sides[1])
		if p.Done {
			for side, s := range p.Sides {
				if t.present(s) {
					p.Halves[side] = halvesForWin
				}
			}
			continue
		}
		p.Game, n, err = t.freeGameName(tx, n)
		if err != nil {
			return err
		}
		p.Unstarted = true
	}
	return nil
}

// freeGameName returns the first name, with a number above the one given, that no game has yet.
func (t *Tournament) freeGameName(tx *ledger.Tx, above int) (name string, n int, err error) {
	for n = above + 1; ; n++ {
		name = fmt.Sprintf("%s-%d-%d", t.Name, len(t.Rounds), n)
		_, err := tx.Game(name)
		if errors.Is(err, ledger.ErrNotFound) {
			return name, n, nil
		}
		if err != nil {
			return "", 0, err
		}
	}
}

func (o Organizer) announce(tx *ledger.Tx, t *Tournament, what string) error {
	addresses := []string{o.Referee}
	for _, p := range t.Players {
		if !p.Withdrawn && p.Address != pbem.Bot && !strings.EqualFold(p.Address, o.Referee) {
			addresses = append(addresses, p.Address)
		}
	}
	text := templates.Page(t.Page()) + "\nEach game sends its own mail. There is no need to answer this one."
	if terms := t.Terms; !t.Over && terms.Misses > 0 && terms.Deadline > 0 {
		days := (time.Duration(terms.Misses) * (terms.Deadline + terms.Grace)).Hours() / 24
		text += fmt.Sprintf(
			"\nDays of silence that forfeit a game, at joining too: %.3g.\n"+
				"If you will be away, reply to the game's mail with ABSENT until a date.",
			days)
	}
	for _, address := range slices.DeleteFunc(addresses, func(a string) bool { return a == "" }) {
		if err := o.Write(tx, address, t.subject(what), text); err != nil {
			return err
		}
	}
	return nil
}
