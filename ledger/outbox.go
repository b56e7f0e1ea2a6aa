package ledger

import (
	"context"
	"errors"
	"strings"
	"time"
)

// A Purpose is why a mail is sent.
type Purpose string

// The purposes.
const (
	Question Purpose = "question" // it starts the seat's deadline
	News     Purpose = "news"     // it tells of new entries
	Reply    Purpose = "reply"    // it answers a mail that changed nothing
	Alarm    Purpose = "alarm"    // it tells the referee of trouble
)

// A SendState is how far a mail has got.
type SendState string

// The states.
const (
	Queued SendState = "queued"
	Sent   SendState = "sent"
	Failed SendState = "failed"
)

// Outgoing is a finished mail. Sending is at least once, and always with the same Message-ID.
type Outgoing struct {
	ID         int64
	Game, Seat string
	Step       int
	Purpose    Purpose
	Recipient  string
	MessageID  string
	Raw        []byte
	Queued     time.Time
	// Draft is whatever the host needs to write the mail anew, with its picture or without. It may be nil.
	Draft []byte

	State     SendState
	Attempts  int
	Tried     time.Time // last
	NotBefore time.Time
	Error     string
}

var outbox = table[Outgoing]{
	name: "outbox",
	columns: []string{
		"id", "game", "seat", "step", "purpose", "recipient", "message_id", "raw", "queued",
		"state", "attempts", "tried", "not_before", "error", "draft",
	},
	fields: func(o *Outgoing) []any {
		return []any{
			&o.ID, &o.Game, &o.Seat, &o.Step, &o.Purpose, &o.Recipient, &o.MessageID, &o.Raw, asTime(&o.Queued),
			&o.State, &o.Attempts, asTime(&o.Tried), asTime(&o.NotBefore), &o.Error, &o.Draft,
		}
	},
}

// Queue adds a mail to the outbox.
func (t *Tx) Queue(o Outgoing) error {
	return t.exec("queueing a mail",
		`INSERT INTO outbox (game, seat, step, purpose, recipient, message_id, raw, queued, draft)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		o.Game, o.Seat, o.Step, o.Purpose, o.Recipient, o.MessageID, o.Raw, unix(o.Queued), o.Draft)
}

// triesBeforeSteppingAside is how often a mail may be turned down before later ones to its recipient go ahead.
const triesBeforeSteppingAside = 3

// NextOutgoing returns a mail that may be sent now: the oldest that is untried, or else the one that
// has waited longest. Each recipient gets its mail in order, unless one keeps failing.
func (t *Tx) NextOutgoing(now time.Time) (Outgoing, error) {
	// The test against 'sent' lets SQLite use the index of unsent mail.
	return outbox.one(t, `INDEXED BY outbox_due WHERE state = 'queued' AND not_before <= ?
		AND NOT EXISTS (
			SELECT 1 FROM outbox AS earlier
			WHERE state != 'sent' AND state = 'queued' AND recipient = outbox.recipient
				AND id < outbox.id AND attempts < ?)
		ORDER BY not_before, id LIMIT 1`, unix(now), triesBeforeSteppingAside)
}

// PutAttempt records how far a mail has got. Once it is sent, its bytes are dropped.
func (t *Tx) PutAttempt(o Outgoing) error {
	return t.exec("recording an attempt to send",
		`UPDATE outbox
		SET state = ?, attempts = ?, tried = ?, not_before = ?, error = ?,
			raw = iif(?1 = 'sent', x'', raw), draft = iif(?1 = 'sent', NULL, draft)
		WHERE id = ?`,
		o.State, o.Attempts, unix(o.Tried), unix(o.NotBefore), o.Error, o.ID)
}

// Rewrite replaces the bytes and the draft of a mail that no server has taken yet.
func (t *Tx) Rewrite(o Outgoing) error {
	return t.exec("rewriting a mail", "UPDATE outbox SET raw = ?, draft = ? WHERE id = ?", o.Raw, o.Draft, o.ID)
}

// LastSent returns when the server last took a mail, or the zero time.
func (t *Tx) LastSent() (time.Time, error) {
	return t.queryTime("finding the last mail sent",
		"SELECT coalesce((SELECT tried FROM outbox WHERE state = 'sent' ORDER BY tried DESC LIMIT 1), 0)")
}

// QueuedSince returns since when mail has been waiting for a recipient, or the zero time.
func (t *Tx) QueuedSince(recipient string) (time.Time, error) {
	return t.queryTime("finding a recipient's oldest mail", `SELECT coalesce(min(queued), 0) FROM outbox
		WHERE state != 'sent' AND state = 'queued' AND recipient = ?`, recipient)
}

// LastSentWith returns the latest mail that went out with a ticket.
func (t *Tx) LastSentWith(ticket Ticket) (Outgoing, error) {
	return outbox.one(t, "WHERE game = ? AND seat = ? AND step = ? AND state != 'queued' ORDER BY id DESC LIMIT 1",
		ticket.Game, ticket.Seat, ticket.Step)
}

// SetBackOutbox brings every time in the outbox that lies after now back to now, once a clock has been
// put right. It returns the games whose open question seemed to be sent in the future.
func (t *Tx) SetBackOutbox(now time.Time) (games []string, err error) {
	const doing = "setting back the outbox's times"
	games, err = queryAll(t, doing, soleField[string], `SELECT DISTINCT game FROM outbox JOIN games ON name = game
		WHERE tried > ? AND outbox.step = games.step AND purpose IN ('question', 'reply')`, unix(now))
	if err != nil {
		return nil, err
	}
	return games, t.exec(doing, `UPDATE outbox
		SET queued = min(queued, ?1), tried = min(tried, ?1), not_before = min(not_before, ?1)
		WHERE queued > ?1 OR tried > ?1 OR not_before > ?1`, unix(now))
}

// Unsent returns the mail that is queued, and the mail that failed and has had no
// later one get through to the same seat.
func (t *Tx) Unsent() ([]Outgoing, error) {
	return outbox.all(t, `AS o WHERE state != 'sent'
		AND NOT EXISTS (SELECT 1 FROM outbox WHERE game = o.game AND seat = o.seat AND id > o.id AND state = 'sent')
		ORDER BY id`)
}

// Outgoing returns the mail with that Message-ID.
func (t *Tx) Outgoing(messageID string) (Outgoing, error) {
	return outbox.one(t, "WHERE message_id = ?", messageID)
}

// OutgoingInStep returns the mail that was written for a game while that step was open.
func (t *Tx) OutgoingInStep(game string, step int) ([]Outgoing, error) {
	return outbox.all(t, "WHERE game = ? AND step = ? ORDER BY id", game, step)
}

// CountTried returns how many mails have been handed to the server since then.
func (t *Tx) CountTried(since time.Time) (int, error) {
	return t.queryNumber("counting sent mail", "SELECT count(*) FROM outbox WHERE tried > ?", unix(since))
}

// CountReplies returns how many replies have been queued since then, for a seat and in all.
func (t *Tx) CountReplies(game, seat string, since time.Time) (forSeat, inAll int, err error) {
	fields := func(n *[2]int) []any { return []any{&n[0], &n[1]} }
	counts, err := queryOne(t, "counting replies", fields,
		`SELECT count(*) FILTER (WHERE game = ? AND seat = ?), count(*)
		FROM outbox WHERE purpose = 'reply' AND queued > ?`, game, seat, unix(since))
	return counts[0], counts[1], err
}

// CountRepliesTo returns how many replies have been queued since then for an address, in all its games.
func (t *Tx) CountRepliesTo(address string, since time.Time) (int, error) {
	return t.queryNumber("counting replies", `SELECT count(*) FROM outbox
		WHERE purpose = 'reply' AND queued > ? AND recipient = ? COLLATE NOCASE`, unix(since), address)
}

// DropQueued empties the outbox.
func (t *Tx) DropQueued() error {
	return t.exec("emptying the outbox", "DELETE FROM outbox WHERE state = 'queued'")
}

// AsSender runs do while no other process does. The lock is a transaction on an
// empty database, so it holds on every system, and a process that dies gives it up.
func (db *DB) AsSender(ctx context.Context, do func() error) (err error) {
	const doing = "taking the lock on sending"
	lockFile := db.path + "-sender"
	if err := createIfMissing(lockFile); err != nil {
		return storeError(doing, err)
	}
	lock, err := connect(lockFile, "_txlock=immediate&_journal_mode=MEMORY")
	if err != nil {
		return storeError(doing, err)
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	held, err := lock.BeginTx(context.WithoutCancel(ctx), nil)
	// The driver's error type exists only with cgo, and this compiles without.
	if err != nil && strings.Contains(err.Error(), "database is locked") {
		return nil // another process holds it, and will send all that is queued
	}
	if err != nil {
		return storeError(doing, err)
	}
	defer func() { err = errors.Join(err, held.Rollback()) }()
	return do()
}
