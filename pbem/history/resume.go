package history

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/parallel"
	"github.com/sortie/sortie/pbem/internal/record"
)

// This file is the host's short cut: a game from its first entry and the referee's
// alone, which are a small part of its bytes. It trusts them, and checks no hash.

// Resume rebuilds a game as it stands, and returns the host's key with it.
func Resume(all engine.Rulesets, entries []chain.Entry) (game *engine.Game, key string, err error) {
	game, key, records, err := openRecords(all, entries)
	if err != nil {
		return nil, "", err
	}
	return game, key, game.Replay(records...)
}

// Seek rebuilds a game up to the first moment that is wanted, or returns nil if none is.
func Seek(all engine.Rulesets, entries []chain.Entry, wanted func(*engine.Game) bool) (*engine.Game, error) {
	game, _, records, err := openRecords(all, entries)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if err := game.Replay(r); err != nil || wanted(game) {
			return game, err
		}
	}
	return nil, nil
}

// openRecords returns the game before play, the host's key, and the records that are to be replayed.
func openRecords(all engine.Rulesets, entries []chain.Entry) (*engine.Game, string, []engine.Record, error) {
	charter, err := record.ReadCharter(entries)
	if err != nil {
		return nil, "", nil, err
	}
	game, err := all.Open(charter.Setup)
	if err != nil {
		return nil, "", nil, err
	}
	records, err := parallel.Map(entries[1:], record.ReadRecord)
	return game, charter.Key, records, err
}
