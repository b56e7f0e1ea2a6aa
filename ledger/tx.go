package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"
)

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
		return storeError("beginning a transaction", err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	// The transaction watches the context. If each query did too, the driver would start a goroutine for every row.
	if err := do(&Tx{ctx: context.WithoutCancel(ctx), tx: tx}); err != nil {
		return err
	}
	return storeError("committing a transaction", tx.Commit())
}

// storeError marks an error from the database as an [ErrStore], and says what was being done.
func storeError(doing string, err error) error {
	switch {
	case err == nil:
		return nil
	case isMalformed(err):
		return fmt.Errorf("%w: %w: %s: %w", ErrStore, ErrDamaged, doing, err)
	}
	return fmt.Errorf("%w: %s: %w", ErrStore, doing, err)
}

// isMalformed goes by SQLite's words, as the driver's error type exists only with cgo.
func isMalformed(err error) bool { return strings.Contains(err.Error(), "disk image is malformed") }

// exec runs a statement. Here and below, doing says what for, as in "adding an entry".
func (t *Tx) exec(doing, statement string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, statement, args...)
	return storeError(doing, err)
}

// queryAll returns a value for each row. The function fields says where a row's columns go.
func queryAll[T any](t *Tx, doing string, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, storeError(doing, err)
	}
	defer func() { _ = rows.Close() }() // rows.Err reports the same
	var list []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, storeError(doing, err)
		}
		list = append(list, value)
	}
	return list, storeError(doing, rows.Err())
}

// queryOne returns the first row, or [ErrNotFound].
func queryOne[T any](t *Tx, doing string, fields func(*T) []any, query string, args ...any) (T, error) {
	var none T
	list, err := queryAll(t, doing, fields, query, args...)
	if err != nil {
		return none, err
	}
	if len(list) == 0 {
		return none, ErrNotFound
	}
	return list[0], nil
}

func (t *Tx) queryNumber(doing, query string, args ...any) (int, error) {
	return queryOne(t, doing, soleField[int], query, args...)
}

func (t *Tx) queryTime(doing, query string, args ...any) (time.Time, error) {
	return queryOne(t, doing, func(at *time.Time) []any { return []any{asTime(at)} }, query, args...)
}

// soleField serves a query that has one column.
func soleField[T any](value *T) []any { return []any{value} }
