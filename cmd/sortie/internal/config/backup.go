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
	return h.backup(ctx, db, path, map[string][]byte{})
}

// handoverMark is a file inside a backup. It says that the old home is retired, and that no other has gone on yet.
const handoverMark = "handover"

// WriteHandover writes a backup from which one home, and only one, can go on with the same dice.
func (h Home) WriteHandover(ctx context.Context, db *ledger.DB, path string) error {
	err := h.backup(ctx, db, path, map[string][]byte{handoverMark: nil})
	if _, isPartial := errors.AsType[*ledger.PartialBackup](err); isPartial {
		return errors.Join(errors.New(`the ledger is damaged, so it can only move by "sortie backup"`), os.Remove(path))
	}
	return err
}

func (h Home) backup(ctx context.Context, db *ledger.DB, path string, files map[string][]byte) error {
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

// A Preparation makes a restored ledger fit to run. A handover's games keep their dice.
type Preparation func(db *ledger.DB, isHandover bool) error

// Restore brings a backup into a home that has no ledger. The ledger takes its
// name only after prepare has succeeded, so a crash cannot leave it unprepared.
func (h Home) Restore(ctx context.Context, backup string, prepare Preparation) error {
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
	// A fault in the settings should not cost a handover its one use.
	if _, err := h.Config(); err != nil {
		return err
	}
	isHandover, err := spendHandover(ctx, backup, files)
	if err != nil {
		return err
	}
	db, err := ledger.Open(ctx, draft)
	if err != nil {
		return err
	}
	if err := errors.Join(prepare(db, isHandover), db.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft, h.path(ledgerFile)); err != nil {
		return fmt.Errorf("putting the restored ledger in place: %w", err)
	}
	return nil
}

// spendHandover turns a handover's file into an ordinary backup, and reports whether it was one until now.
func spendHandover(ctx context.Context, backup string, files map[string][]byte) (wasHandover bool, err error) {
	if _, marked := files[handoverMark]; !marked {
		return false, nil
	}
	err = ledger.TakeFromBackup(ctx, backup, handoverMark)
	if errors.Is(err, ledger.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("marking %s as used, for which it must be writable: %w", backup, err)
	}
	return true, nil
}
