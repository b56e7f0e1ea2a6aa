package ledger

import (
	"context"
	"fmt"
	"slices"

	"github.com/sortie/sortie/ledger/chain"
)

// A storedEntry is an entry as its row holds it. A long body is mostly a page, and so much like that of the
// game's first entry. It is packed with that as the dictionary, and its own column is left empty.
type storedEntry struct {
	chain.Entry
	packed []byte
}

var entries = table[storedEntry]{
	name:    "entries",
	columns: []string{"game", "seq", "time", "kind", "audience", "digest", "hash", "salt", "body", "packed"},
	fields: func(e *storedEntry) []any {
		return []any{&e.Game, &e.Seq, &e.Time, &e.Kind, &e.Audience, &e.Digest, &e.Hash, &e.Salt, &e.Body, &e.packed}
	},
}

// shortestPacked is in bytes. A shorter body would save too little to be worth the time.
const shortestPacked = 2000

// Append adds an entry to the end of its game's chain.
func (t *Tx) Append(e chain.Entry) error {
	stored := storedEntry{Entry: e}
	// The entries that rebuild a game are read for every mail, so they stay as they are.
	rebuilds := e.Seq == 1 || e.Audience == chain.Referee
	if !rebuilds && e.Body != nil && len(*e.Body) >= shortestPacked {
		dictionary, err := t.dictionary(e.Game)
		if err != nil {
			return err
		}
		stored.Body = new("")
		stored.packed, err = pack([]byte(*e.Body), dictionary)
		if err != nil {
			return storeError("packing an entry", err)
		}
	}
	return entries.insert(t, stored, "")
}

func (t *Tx) dictionary(game string) ([]byte, error) {
	return queryOne(t, "reading a game's first entry", soleField[[]byte],
		"SELECT body FROM entries WHERE game = ? AND seq = 1", game)
}

// Entries returns a game's entries from that number on.
func (t *Tx) Entries(game string, from int) ([]chain.Entry, error) {
	return t.readEntries("WHERE game = ? AND seq >= ? ORDER BY seq", game, from)
}

// RefereeEntries returns a game's first entry and the referee's, which are all
// that rebuilding it needs.
func (t *Tx) RefereeEntries(game string) ([]chain.Entry, error) {
	return t.readEntries(`WHERE game = ?1 AND seq = 1
		UNION ALL `+entries.selectAll()+` INDEXED BY entries_referee
		WHERE game = ?1 AND audience = 'referee'
		ORDER BY seq`, game)
}

// readEntries returns the entries of one game that the clauses select, unpacked.
func (t *Tx) readEntries(clauses string, args ...any) ([]chain.Entry, error) {
	rows, err := entries.all(t, clauses, args...)
	if err != nil {
		return nil, err
	}
	var dictionary []byte
	if slices.ContainsFunc(rows, func(row storedEntry) bool { return row.packed != nil }) {
		dictionary, err = t.dictionary(rows[0].Game)
		if err != nil {
			return nil, err
		}
	}
	list := slices.Grow([]chain.Entry(nil), len(rows))
	for _, row := range rows {
		if row.packed != nil {
			body, err := unpack(row.packed, dictionary)
			if err != nil {
				return nil, storeError(fmt.Sprintf("unpacking entry %d of %s", row.Seq, row.Game), err)
			}
			row.Body = new(string(body))
		}
		list = append(list, row.Entry)
	}
	return list, nil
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
