package ledger

import (
	"database/sql/driver"
	"strings"
	"time"
)

// These types carry a field to and from its column. The tables are STRICT, so a
// column has the type that is expected.

type timeColumn struct{ field *time.Time }

func (c timeColumn) Value() (driver.Value, error) { return unix(*c.field), nil }

func (c timeColumn) Scan(column any) error {
	if seconds, _ := column.(int64); seconds != 0 {
		*c.field = time.Unix(seconds, 0).UTC()
	}
	return nil
}

type durationColumn struct{ field *time.Duration }

func (c durationColumn) Value() (driver.Value, error) { return int64(*c.field / time.Second), nil }

func (c durationColumn) Scan(column any) error {
	seconds, _ := column.(int64)
	*c.field = time.Duration(seconds) * time.Second
	return nil
}

type namesColumn struct{ field *[]string }

func (c namesColumn) Value() (driver.Value, error) { return strings.Join(*c.field, " "), nil }

func (c namesColumn) Scan(column any) error {
	names, _ := column.(string)
	*c.field = strings.Fields(names)
	return nil
}

// marks returns the placeholders for a list of columns.
func marks(columns string) string {
	return "?" + strings.Repeat(", ?", strings.Count(columns, ","))
}
