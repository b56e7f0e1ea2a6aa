package ledger

import (
	"errors"
	"time"
)

// An Outcome is what became of a mail.
type Outcome string

// The outcomes.
const (
	Accepted    Outcome = "accepted"    // its orders are in the ledger
	Answered    Outcome = "answered"    // it only asked for something
	Refused     Outcome = "refused"     // and its sender was told why
	Unconfirmed Outcome = "unconfirmed" // it came from an address that is not the seat's
	Ignored     Outcome = "ignored"     // a stranger's or a machine's
	Parked      Outcome = "parked"      // it met a fault in Sortie, and is kept for the host
	Duplicate   Outcome = "duplicate"   // and so not recorded again
)

// Received is a mail that has been dealt with.
type Received struct {
	Key          string // the same for every copy of the mail
	Arrived      time.Time
	Dated        time.Time // by its sender
	Game, Seat   string
	Step         int // that was open
	Outcome      Outcome
	Confirmation string // the code that an unconfirmed mail waits for
	Raw          []byte
}

const inboxColumns = "key, arrived, dated, game, seat, step, outcome, confirmation, raw"

func inboxFields(r *Received) []any {
	return []any{
		&r.Key,
		timeColumn{field: &r.Arrived},
		timeColumn{field: &r.Dated},
		&r.Game,
		&r.Seat,
		&r.Step,
		&r.Outcome,
		&r.Confirmation,
		&r.Raw,
	}
}

// PutReceived records a mail, or what became of it after all.
func (t *Tx) PutReceived(r Received) error {
	return t.exec("INSERT OR REPLACE INTO inbox ("+inboxColumns+") VALUES ("+marks(inboxColumns)+")", inboxFields(&r)...)
}

// Seen reports whether a mail has been recorded.
func (t *Tx) Seen(key string) (bool, error) {
	n, err := t.number("SELECT count(*) FROM inbox WHERE key = ?", key)
	return n > 0, err
}

// Unconfirmed returns the seat's mail that waits for a code.
func (t *Tx) Unconfirmed(game, seat, code string) (Received, error) {
	return one(t, inboxFields, "SELECT "+inboxColumns+" FROM inbox WHERE game = ? AND seat = ? AND confirmation = ? AND confirmation != ''", game, seat, code)
}

// ReceivedInStep returns the mail that came for a game while that step was open.
func (t *Tx) ReceivedInStep(game string, step int) ([]Received, error) {
	return all(t, inboxFields, "SELECT "+inboxColumns+" FROM inbox WHERE game = ? AND step = ? ORDER BY arrived, rowid", game, step)
}

// CountParked returns how many mails are parked.
func (t *Tx) CountParked() (int, error) {
	return t.number("SELECT count(*) FROM inbox WHERE outcome = ?", Parked)
}

// A Cursor is how far a mail folder has been read.
type Cursor struct {
	Folder        string
	Validity, UID uint32
}

// Cursor returns a folder's cursor, which is at zero if it was never read.
func (t *Tx) Cursor(folder string) (Cursor, error) {
	c, err := one(t, func(c *Cursor) []any { return []any{&c.Validity, &c.UID} },
		"SELECT validity, uid FROM folders WHERE name = ?",
		folder)
	c.Folder = folder
	if errors.Is(err, ErrNotFound) {
		return c, nil
	}
	return c, err
}

// PutCursor moves a folder's cursor.
func (t *Tx) PutCursor(c Cursor) error {
	return t.exec("INSERT OR REPLACE INTO folders (name, validity, uid) VALUES (?, ?, ?)", c.Folder, c.Validity, c.UID)
}
