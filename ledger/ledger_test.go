package ledger

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger/chain"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	noon  = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)
	first = chain.Origin("g").Next(noon, chain.Game, chain.Public, strings.Repeat("0", 32), "{}")
)

// open makes a store with one entry, at a path that needs escaping.
func open(t *testing.T) (*DB, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my games?#%20.db")
	db, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	must(t, db.Update(t.Context(), func(tx *Tx) error { return tx.Append(first) }))
	return db, path
}

func TestEntriesAreAppendOnly(t *testing.T) {
	db, path := open(t)
	for _, statement := range []string{
		"UPDATE entries SET body = 'x'",
		"DELETE FROM entries",
		"INSERT OR REPLACE INTO entries SELECT game, seq, time, kind, audience, digest, hash, salt, 'x', packed " +
			"FROM entries",
		"INSERT INTO entries SELECT game, 3, time, kind, audience, digest, hash, salt, body, packed FROM entries",
	} {
		err := db.Update(t.Context(), func(tx *Tx) error { return tx.exec("testing", statement) })
		if err == nil || !strings.Contains(err.Error(), "append-only") {
			t.Errorf("%s: %v", statement, err)
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || info.Size() == 0 {
		t.Errorf("the file is %v, %v", info, err)
	}
}

func TestAFailedTransactionLeavesNothing(t *testing.T) {
	db, _ := open(t)
	crash := errors.New("crash")
	err := db.Update(t.Context(), func(tx *Tx) error {
		must(t, tx.Append(first.Next(noon, chain.Input, chain.Referee, "salt", "{}")))
		must(t, tx.PutReceived(Received{Key: "k"}))
		must(t, tx.Queue(Outgoing{Raw: []byte("x")}))
		must(t, tx.PutCursor(Cursor{Folder: "INBOX", Validity: 1, UID: 1}))
		return crash
	})
	must(t, db.View(t.Context(), func(tx *Tx) error {
		rows, err := tx.queryNumber("testing",
			"SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM inbox) + (SELECT count(*) FROM "+
				"outbox) + (SELECT count(*) FROM folders)")
		if rows != 1 {
			t.Errorf("%d rows are left, want the first entry alone", rows)
		}
		if tx.PutCursor(Cursor{}) == nil {
			t.Error("a view can write")
		}
		return err
	}))
	if !errors.Is(err, crash) {
		t.Error(err)
	}
}

func TestAGameReadsBack(t *testing.T) {
	db, _ := open(t)
	want := Game{
		Name:        "g",
		Created:     noon,
		Deadline:    time.Hour,
		Waiting:     []string{"a", "b"},
		Over:        true,
		Winners:     []string{"a"},
		ReportUntil: 4,
	}
	must(t, db.Update(t.Context(), func(tx *Tx) error {
		return errors.Join(tx.PutGame(Game{Name: "g", Due: noon}), tx.PutGame(want))
	}))
	x, got, err := db.Export(t.Context(), "g")
	if err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(x.Entries, []chain.Entry{first}) {
		t.Errorf("got %+v, %+v, %v", got, x, err)
	}
	if _, _, err := db.Export(t.Context(), "g' OR 1=1 --"); !errors.Is(err, ErrNotFound) {
		t.Error(err)
	}
}

func TestOtherDatabasesAreRefusedUntouched(t *testing.T) {
	for script, want := range map[string]string{
		"CREATE TABLE future (x); PRAGMA user_version = 999": "from a newer Sortie",
		"CREATE TABLE recipes (x)":                           "not a Sortie ledger",
	} {
		path := filepath.Join(t.TempDir(), "ledger.db")
		other, err := sql.Open("sqlite3", path)
		must(t, err)
		_, err = other.ExecContext(t.Context(), script)
		must(t, errors.Join(err, other.Close()))
		before, err := os.ReadFile(path)
		must(t, err)
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("the file was changed: %v", err)
		}
	}
}

func TestMigrationsApplyWholeOrNotAtAll(t *testing.T) {
	db, _ := open(t)
	version := func() (n int) {
		must(t, db.View(t.Context(), func(tx *Tx) (err error) {
			n, err = tx.queryNumber("testing", "PRAGMA user_version")
			return err
		}))
		return n
	}
	known := len(migrations())
	next := append(migrations(), "ALTER TABLE games ADD COLUMN x TEXT")
	migrate := func(steps []string) error {
		return db.Update(t.Context(), func(tx *Tx) error { return tx.migrate(steps) })
	}
	if err := migrate(append(next, "nonsense")); err == nil || version() != known {
		t.Errorf("a broken migration gave %v and version %d", err, version())
	}
	if err := migrate(next); err != nil || version() != known+1 {
		t.Errorf("a sound migration gave %v and version %d", err, version())
	}
}

func TestAFullDiskIsAFailureOfTheStore(t *testing.T) {
	db, _ := open(t)
	noise := make([]byte, 1<<20) // which cannot be packed
	_, _ = rand.Read(noise)      // it never fails
	mail := func(tx *Tx) error { return tx.PutReceived(Received{Key: "k", Raw: noise}) }
	err := db.Update(t.Context(), func(tx *Tx) error {
		return errors.Join(tx.exec("testing", "PRAGMA max_page_count = 1"), mail(tx))
	})
	if !errors.Is(err, ErrStore) || !strings.Contains(err.Error(), "full") {
		t.Fatal(err)
	}
	must(t, db.Update(t.Context(), func(tx *Tx) error {
		if seen, err := tx.Seen("k"); seen || err != nil {
			t.Error("the mail counts as dealt with", err)
		}
		return errors.Join(tx.exec("testing", "PRAGMA max_page_count = 10000"), mail(tx))
	}))
}

func TestAQuestionThatTheFirstReleaseGaveUpIsQueuedAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.db")
	old, err := connect(path, "")
	must(t, err)
	must(t, transact(t.Context(), old, func(tx *Tx) error {
		return errors.Join(tx.migrate(migrations()[:1]), tx.exec("filling", `
			INSERT INTO games (name, created, deadline, grace, allowance, misses, paused, head,
				anchor, last_link, links, hidden, title, step, turn, over, winners, void, waiting,
				since, due, stage, wake, report_from, report_until)
			VALUES ('g', 0, 0, 0, 0, 0, 0, '', '', '', 0, '', '', 2, 0, 0, '', 0, '', 0, 0, 0, 0, 0, 0);
			INSERT INTO outbox (game, seat, step, purpose, recipient, message_id, raw, queued, state) VALUES
			('g', 'refused', 2, 'question', 'a', '1', x'78', 1, 'failed'),
			('g', 'bounced', 2, 'question', 'b', '2', x'', 1, 'failed'),
			('g', 'stale', 1, 'question', 'c', '3', x'78', 1, 'failed')`))
	}))
	must(t, old.Close())

	db, err := Open(t.Context(), path)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	must(t, db.View(t.Context(), func(tx *Tx) error {
		unsent, err := tx.Unsent()
		for _, m := range unsent {
			if (m.State == Queued) != (m.Seat == "refused") {
				t.Errorf("the %s question is %s", m.Seat, m.State)
			}
		}
		if len(unsent) != 3 {
			t.Errorf("%d mails are left", len(unsent))
		}
		return err
	}))
}

func TestASentMailGivesItsRoomBack(t *testing.T) {
	db, _ := open(t)
	must(t, db.Update(t.Context(), func(tx *Tx) error { return tx.Queue(Outgoing{Raw: make([]byte, 2<<20)}) }))
	must(t, db.Update(t.Context(), func(tx *Tx) error { return tx.PutAttempt(Outgoing{ID: 1, State: Sent}) }))
	must(t, db.View(t.Context(), func(tx *Tx) error {
		size, err := tx.queryNumber("testing", "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
		if size > 1<<20 {
			t.Errorf("the ledger has %d bytes", size)
		}
		return err
	}))
}
