// Package ledger is the host's SQLite store: each game's append-only entries, and
// the private tables around them. It knows no game's rules.
package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// ErrNotFound is returned when a thing asked for by name is not in the store.
var ErrNotFound = errors.New("not found")

// ErrStore marks a failure of the store itself, such as a full disk. Trying again
// later may succeed.
var ErrStore = errors.New("the ledger cannot be used")

// A DB is an open store. Several processes may have it open at once.
type DB struct {
	path           string
	writer, reader *sql.DB
}

// Open opens the store, making or migrating it as needed.
func Open(ctx context.Context, path string) (*DB, error) {
	if err := createIfMissing(path); err != nil {
		return nil, fmt.Errorf("making the ledger: %w", err)
	}
	db := &DB{path: path}
	if err := db.open(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

func (db *DB) open(ctx context.Context) (err error) {
	// The reader sets no journal mode, so a newer database is refused untouched.
	db.reader, err = connect(db.path, "_query_only=on")
	if err != nil {
		return err
	}
	var version int
	err = db.View(ctx, func(tx *Tx) (err error) {
		version, err = tx.version()
		return err
	})
	if err != nil {
		return err
	}

	// With less than FULL, a power cut could undo a commit whose head was already mailed.
	options := "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate"
	if version == 0 {
		// The file then shrinks once a big mail has been sent. SQLite can arrange that only for a new one.
		options += "&_auto_vacuum=full"
	}
	db.writer, err = connect(db.path, options)
	if err != nil {
		return err
	}
	db.writer.SetMaxOpenConns(1)
	if err := db.checkPragmas(ctx); err != nil {
		return err
	}
	if version < len(migrations()) {
		return db.Update(ctx, func(tx *Tx) error { return tx.migrate(migrations()) })
	}
	return nil
}

// createIfMissing makes a private file, and SQLite gives its side files the same mode.
// It never opens a file that exists, as closing that would drop this process's locks on it.
func createIfMissing(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func connect(path, options string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file := url.URL{Path: filepath.ToSlash(absolute)}
	return sql.Open("sqlite3", "file:"+file.EscapedPath()+"?_busy_timeout=10000&"+options)
}

// checkPragmas reads the settings back, as the driver ignores what it does not know.
func (db *DB) checkPragmas(ctx context.Context) error {
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var got string
		if err := db.writer.QueryRowContext(ctx, "PRAGMA "+pragma).Scan(&got); err != nil {
			return storeError("reading SQLite's settings", err)
		}
		if got != want {
			return fmt.Errorf("SQLite has %s = %s, not %s; keep the home folder on a local disk", pragma, got, want)
		}
	}
	return nil
}

// Close closes the store.
func (db *DB) Close() (err error) {
	for _, pool := range []*sql.DB{db.reader, db.writer} {
		if pool != nil {
			err = errors.Join(err, pool.Close())
		}
	}
	return err
}
