package ledger

import (
	"context"

	"github.com/sortie/sortie/ledger/chain"
)

var entries = table[chain.Entry]{
	name:    "entries",
	columns: []string{"game", "seq", "time", "kind", "audience", "digest", "hash", "salt", "body"},
	fields: func(e *chain.Entry) []any {
		return []any{&e.Game, &e.Seq, &e.Time, &e.Kind, &e.Audience, &e.Digest, &e.Hash, &e.Salt, &e.Body}
	},
}

// Append adds an entry to the end of its game's chain.
func (t *Tx) Append(e chain.Entry) error {
	return entries.insert(t, e, "")
}

// Entries returns a game's entries from that number on.
func (t *Tx) Entries(game string, from int) ([]chain.Entry, error) {
	return entries.all(t, "WHERE game = ? AND seq >= ? ORDER BY seq", game, from)
}

// RefereeEntries returns a game's first entry and the referee's, which are all
// that rebuilding it needs.
func (t *Tx) RefereeEntries(game string) ([]chain.Entry, error) {
	return entries.all(t, `WHERE game = ?1 AND seq = 1
		UNION ALL `+entries.selectAll()+` INDEXED BY entries_referee
		WHERE game = ?1 AND audience = 'referee'
		ORDER BY seq`, game)
}

// Export returns a game's whole chain, every body included, and its row. Before
// the game is over, pass on only what [chain.Export.For] leaves.
func (db *DB) Export(ctx context.Context, name string) (x chain.Export, game Game, err error) {
	err = db.View(ctx, func(tx *Tx) (err error) {
		game, err = tx.Game(name)
		if err != nil {
			return err
		}
		x.Head = game.Head
		x.Entries, err = tx.Entries(name, 1)
		return err
	})
	return x, game, err
}
