package ledger

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// backupID is "SRTB". It keeps a backup from being run as a ledger.
const backupID = 0x53525442

// Backup writes a copy of the store, with the given files inside it, to a new
// file. Others may go on using the store meanwhile.
func (db *DB) Backup(ctx context.Context, path string, files map[string][]byte) error {
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s exists already; name a new file", path)
	}
	draft := path + ".partial"
	err := copyDatabase(ctx, db.path, draft, func(tx *Tx) error {
		err := tx.exec(fmt.Sprintf("CREATE TABLE files (name TEXT, data BLOB); PRAGMA application_id = %d", backupID))
		for name, data := range files {
			err = errors.Join(err, tx.exec("INSERT INTO files VALUES (?, ?)", name, data))
		}
		return err
	})
	if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Unpack makes a store at path from a backup, and returns the files that were
// inside. Its running games must get new dice chains before they are played.
func Unpack(ctx context.Context, backup, path string) (map[string][]byte, error) {
	if _, err := os.Stat(backup); err != nil {
		return nil, err
	}
	type file struct {
		name string
		data []byte
	}
	files := map[string][]byte{}
	return files, copyDatabase(ctx, backup, path, func(tx *Tx) error {
		if id, err := tx.number("PRAGMA application_id"); err != nil || id != backupID {
			return fmt.Errorf("%s was not made by sortie backup", backup)
		}
		list, err := all(tx, func(f *file) []any { return []any{&f.name, &f.data} }, "SELECT name, data FROM files")
		for _, f := range list {
			files[f.name] = f.data
		}
		return errors.Join(err, tx.exec(fmt.Sprintf("DROP TABLE files; PRAGMA application_id = %d", applicationID)))
	})
}

// copyDatabase replaces the file at to with a changed copy, or leaves none.
func copyDatabase(ctx context.Context, from, to string, change func(*Tx) error) (err error) {
	if err := errors.Join(os.RemoveAll(to), os.RemoveAll(to+"-wal"), touch(to)); err != nil {
		return err
	}
	source, err := connect(from, "")
	if err != nil {
		return err
	}
	copied, err := connect(to, "_synchronous=FULL")
	if err != nil {
		return errors.Join(err, source.Close())
	}
	_, err = source.ExecContext(ctx, "VACUUM INTO ?", to)
	if err != nil {
		err = fmt.Errorf("copying %s: %w", from, err)
	} else {
		err = transact(ctx, copied, change)
	}
	err = errors.Join(err, source.Close(), copied.Close())
	if err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
