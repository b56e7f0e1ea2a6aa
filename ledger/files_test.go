package ledger

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestAFileIsStoredOnceAndSalvaged(t *testing.T) {
	db, _ := open(t)
	must(t, db.Update(t.Context(), func(tx *Tx) error {
		return errors.Join(
			tx.PutGame(Game{Name: "g", Journal: true}),
			tx.PutFile("g", "hash", []byte("\x00log")),
			tx.PutFile("g", "hash", []byte("\x00log")),
		)
	}))
	path := filepath.Join(t.TempDir(), "salvaged.db")
	_, err := db.salvage(t.Context(), path)
	must(t, err)

	salvaged, err := Open(t.Context(), path)
	must(t, err)
	defer func() { must(t, salvaged.Close()) }()
	must(t, salvaged.View(t.Context(), func(tx *Tx) error {
		files, errFiles := attachments.all(tx, "")
		game, errGame := tx.Game("g")
		if len(files) != 1 || string(files[0].content) != "\x00log" || !game.Journal {
			t.Errorf("got %q, in %+v", files, game)
		}
		return errors.Join(errFiles, errGame)
	}))
}
