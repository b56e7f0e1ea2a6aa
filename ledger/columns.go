package ledger

import (
	"database/sql/driver"
	"strings"
	"time"
)

// These types carry a field to and from its column. The tables are STRICT, so a
// column has the type that is expected.

// A timeColumn holds seconds since 1970, and 0 for the zero time.
type timeColumn struct{ field *time.Time }

func asTime(field *time.Time) timeColumn { return timeColumn{field: field} }

func (c timeColumn) Value() (driver.Value, error) { return unix(*c.field), nil }

func (c timeColumn) Scan(column any) error {
	if seconds, _ := column.(int64); seconds != 0 {
		*c.field = time.Unix(seconds, 0).UTC()
	}
	return nil
}

func unix(at time.Time) int64 {
	if at.IsZero() {
		return 0
	}
	return at.Unix()
}

// A durationColumn holds seconds.
type durationColumn struct{ field *time.Duration }

func asDuration(field *time.Duration) durationColumn { return durationColumn{field: field} }

func (c durationColumn) Value() (driver.Value, error) { return int64(*c.field / time.Second), nil }

func (c durationColumn) Scan(column any) error {
	seconds, _ := column.(int64)
	*c.field = time.Duration(seconds) * time.Second
	return nil
}

// A namesColumn holds names with spaces between them.
type namesColumn struct{ field *[]string }

func asNames(field *[]string) namesColumn { return namesColumn{field: field} }

func (c namesColumn) Value() (driver.Value, error) { return strings.Join(*c.field, " "), nil }

func (c namesColumn) Scan(column any) error {
	names, _ := column.(string)
	*c.field = strings.Fields(names)
	return nil
}
