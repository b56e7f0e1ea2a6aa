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
	"time"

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
func Open(ctx context.Context, path string) (_ *DB, err error) {
	if err := touch(path); err != nil {
		return nil, err
	}
	db := &DB{path: path}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
		}
	}()
	// The reader sets no journal mode, so a newer database is refused untouched.
	db.reader, err = connect(path, "_query_only=on")
	if err != nil {
		return nil, err
	}
	var version int
	if err := db.View(ctx, func(tx *Tx) (err error) {
		version, err = tx.version()
		return err
	}); err != nil {
		return nil, err
	}
	// With less than FULL, a power cut could undo a commit whose head was already mailed.
	db.writer, err = connect(path, "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	db.writer.SetMaxOpenConns(1)
	if err := db.checkPragmas(ctx); err != nil {
		return nil, err
	}
	if version < len(migrations()) {
		return db, db.Update(ctx, func(tx *Tx) error { return tx.migrate(migrations()) })
	}
	return db, nil
}

// touch makes a private file if there is none. SQLite gives its side files the same
// mode. Closing a file that exists would drop this process's locks on it.
func touch(path string) error {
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
	return sql.Open("sqlite3", "file:"+(&url.URL{Path: filepath.ToSlash(absolute)}).EscapedPath()+"?_busy_timeout=10000&"+options)
}

// checkPragmas reads the settings back, as the driver ignores what it does not know.
func (db *DB) checkPragmas(ctx context.Context) error {
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var got string
		if err := db.writer.QueryRowContext(ctx, "PRAGMA "+pragma).Scan(&got); err != nil {
			return stored(err)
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

// A Tx is one transaction.
type Tx struct {
	ctx context.Context
	tx  *sql.Tx
}

// Update runs do as the only writer, and commits if it returns nil.
func (db *DB) Update(ctx context.Context, do func(*Tx) error) error {
	return transact(ctx, db.writer, do)
}

// View runs do on a snapshot, and blocks no writer.
func (db *DB) View(ctx context.Context, do func(*Tx) error) error {
	return transact(ctx, db.reader, do)
}

func transact(ctx context.Context, pool *sql.DB, do func(*Tx) error) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return stored(err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	// The transaction watches the context. If each query did too, the driver would start a goroutine for every row.
	if err := do(&Tx{ctx: context.WithoutCancel(ctx), tx: tx}); err != nil {
		return err
	}
	return stored(tx.Commit())
}

func stored(err error) error {
	if err != nil {
		return fmt.Errorf("%w: %w", ErrStore, err)
	}
	return nil
}

func (t *Tx) exec(statement string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, statement, args...)
	return stored(err)
}

// all returns a value for each row. fields names where its columns go.
func all[T any](t *Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, stored(err)
	}
	defer func() { _ = rows.Close() }() // rows.Err reports the same
	var list []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, stored(err)
		}
		list = append(list, value)
	}
	return list, stored(rows.Err())
}

func one[T any](t *Tx, fields func(*T) []any, query string, args ...any) (value T, err error) {
	list, err := all(t, fields, query, args...)
	if err == nil && len(list) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return value, err
	}
	return list[0], nil
}

func (t *Tx) number(query string, args ...any) (int, error) {
	return one(t, func(n *int) []any { return []any{n} }, query, args...)
}

func unix(at time.Time) int64 {
	if at.IsZero() {
		return 0
	}
	return at.Unix()
}
