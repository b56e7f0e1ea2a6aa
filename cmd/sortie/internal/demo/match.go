package demo

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
)

// A Match is a game that has been started, with a player at each seat.
type Match struct {
	Rulesets engine.Rulesets
	Host     string // its address
	Players  []*Player
	Rand     *rand.Rand
	// Await returns the game's entries, once there are more than so many. A bot
	// cannot read a report, so it takes its seat's view from these.
	Await func(ctx context.Context, entries int) ([]chain.Entry, error)
	Watch func(history.Moment)
}

// Play plays the game to its end, one mail at a time, so that a seed decides it all.
func (m Match) Play(ctx context.Context) error {
	var game *engine.Game
	entriesSeen := 0
	for {
		entries, err := m.Await(ctx, entriesSeen)
		if err != nil {
			return err
		}
		if game == nil {
			game, err = m.open(entries)
			if err != nil {
				return err
			}
		}
		moments, err := history.ReadMoments(entries[entriesSeen:], len(game.Seats()))
		if err != nil {
			return err
		}
		for _, moment := range moments {
			if err := game.Replay(moment.Record); err != nil {
				return err
			}
			m.Watch(moment)
		}
		entriesSeen = len(entries)
		if game.Over() {
			break
		}
		next := slices.IndexFunc(m.Players, func(p *Player) bool { return slices.Contains(game.Waiting(), p.Seat) })
		if err := m.Players[next].move(ctx, game, m.Host, m.Rand); err != nil {
			return err
		}
	}
	for _, p := range m.Players {
		if err := p.await(ctx, game.Step()); err != nil {
			return err
		}
	}
	return nil
}

// open returns the game as it was before its first input.
func (m Match) open(entries []chain.Entry) (*engine.Game, error) {
	h, err := history.Read(entries)
	if err != nil {
		return nil, err
	}
	return h.Rebuild(m.Rulesets, 0)
}
