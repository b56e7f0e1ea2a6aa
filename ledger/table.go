package ledger

import (
	"fmt"
	"strings"
)

// A table says how the rows of one SQL table map to values of type T.
type table[T any] struct {
	name    string
	columns []string
	// fields returns a pointer for each column, in the same order.
	fields func(*T) []any
}

// all returns the rows that the clauses select, such as "WHERE game = ? ORDER BY seq".
func (tb table[T]) all(t *Tx, clauses string, args ...any) ([]T, error) {
	return queryAll(t, "reading "+tb.name, tb.fields, tb.selectAll()+" "+clauses, args...)
}

// one returns the first row that the clauses select, or [ErrNotFound].
func (tb table[T]) one(t *Tx, clauses string, args ...any) (T, error) {
	return queryOne(t, "reading "+tb.name, tb.fields, tb.selectAll()+" "+clauses, args...)
}

func (tb table[T]) selectAll() string {
	return fmt.Sprintf("SELECT %s FROM %s", strings.Join(tb.columns, ", "), tb.name)
}

// insert adds a row. The clause, which may be empty, says what to do if the row is there already.
func (tb table[T]) insert(t *Tx, row T, onConflict string) error {
	return t.exec("writing to "+tb.name, "INSERT "+tb.into()+" "+onConflict, tb.fields(&row)...)
}

// replace adds a row, and first deletes the one that has its key.
func (tb table[T]) replace(t *Tx, row T) error {
	return t.exec("writing to "+tb.name, "INSERT OR REPLACE "+tb.into(), tb.fields(&row)...)
}

func (tb table[T]) into() string {
	placeholders := "?" + strings.Repeat(", ?", len(tb.columns)-1)
	return fmt.Sprintf("INTO %s (%s) VALUES (%s)", tb.name, strings.Join(tb.columns, ", "), placeholders)
}

// updateOnConflict returns the clause by which insert sets these columns of a row that is there already.
func updateOnConflict(columns []string) string {
	return fmt.Sprintf("ON CONFLICT DO UPDATE SET (%s) = (excluded.%s)",
		strings.Join(columns, ", "), strings.Join(columns, ", excluded."))
}
