package config

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/sortie/sortie/ledger"
)

// Backup writes the ledger, the keys and the settings to one new file.
func (h Home) Backup(ctx context.Context, db *ledger.DB, path string) error {
	files := map[string][]byte{}
	for _, name := range []string{keysFile, configFile} {
		data, err := os.ReadFile(h.path(name))
		if err == nil {
			files[name] = data
		} else if name == keysFile || !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("reading a file for the backup: %w", err)
		}
	}
	return db.Backup(ctx, path, files)
}

// Restore brings a backup into a home that has no ledger. The ledger takes its
// name only after prepare has succeeded, so a crash cannot leave it unprepared.
func (h Home) Restore(ctx context.Context, backup string, prepare func(*ledger.DB) error) error {
	if h.HasLedger() {
		return fmt.Errorf(
			"%s has a ledger, which may be newer than the backup; "+
				"stop serve and move the folder away, or choose another --home",
			h)
	}
	if err := os.MkdirAll(string(h), 0o700); err != nil {
		return fmt.Errorf("making the home folder: %w", err)
	}
	draft := h.path("restoring.db")
	files, err := ledger.Unpack(ctx, backup, draft)
	if err != nil {
		return err
	}
	if keys, err := os.ReadFile(h.path(keysFile)); err == nil && !bytes.Equal(keys, files[keysFile]) {
		return fmt.Errorf("%s holds other keys than the backup's; move it away", h.path(keysFile))
	}
	for _, name := range []string{keysFile, configFile} {
		if data, kept := files[name]; kept {
			if err := h.create(name, data); err != nil && !errors.Is(err, fs.ErrExist) {
				return err
			}
		}
	}
	db, err := ledger.Open(ctx, draft)
	if err != nil {
		return err
	}
	if err := errors.Join(prepare(db), db.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft, h.path(ledgerFile)); err != nil {
		return fmt.Errorf("putting the restored ledger in place: %w", err)
	}
	return nil
}
