package ledger

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/ledger/chain"
)

// longGame returns entries whose bodies are long and much alike, as pages are.
func longGame() []chain.Entry {
	var page strings.Builder
	for i := range 2000 {
		fmt.Fprint(&page, i*i, "é")
	}
	game := []chain.Entry{chain.Origin("long").Next(noon, chain.Game, chain.Public, "salt", page.String())}
	for i, audience := range []chain.Audience{chain.Seat("red"), chain.Referee, chain.Public} {
		game = append(game, game[i].Next(noon, chain.Input, audience, "salt", fmt.Sprint(i, page.String())))
	}
	return game
}

func TestLongBodiesTakeLittleRoomAndReadBack(t *testing.T) {
	db, _ := open(t)
	game := longGame()
	must(t, db.Update(t.Context(), func(tx *Tx) error {
		for _, e := range game {
			must(t, tx.Append(e))
		}
		for from := 1; from <= len(game); from++ {
			if got, err := tx.Entries("long", from); err != nil || !reflect.DeepEqual(got, game[from-1:]) {
				t.Errorf("the entries from %d differ: %v", from, err)
			}
		}
		size, err := tx.queryNumber("testing",
			"SELECT length(body) + length(packed) FROM entries WHERE game = 'long' AND seq = 4")
		if size > len(*game[3].Body)/20 {
			t.Errorf("a body that repeats the first takes %d bytes", size)
		}
		return err
	}))
}

func TestWhatCannotBeUnpackedIsDamage(t *testing.T) {
	db, _ := open(t)
	must(t, db.Update(t.Context(), func(tx *Tx) error {
		for _, e := range longGame() {
			must(t, tx.Append(e))
		}
		must(t, tx.PutReceived(Received{Key: "k", Game: "long", Raw: []byte("MOVE")}))
		must(t, tx.exec("damaging", `DROP TRIGGER entries_no_update;
			UPDATE entries SET packed = substr(packed, 1, length(packed) - 1);
			UPDATE inbox SET packed = x'00'`))
		_, errEntries := tx.Entries("long", 1)
		_, errMail := tx.ReceivedInStep("long", 0)
		for _, err := range []error{errEntries, errMail} {
			if !errors.Is(err, ErrDamaged) || !errors.Is(err, ErrStore) {
				t.Errorf("got %v", err)
			}
		}
		return nil
	}))
}

func TestMailOfEitherFormatReadsBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.db")
	old, err := connect(path, "")
	must(t, err)
	must(t, transact(t.Context(), old, func(tx *Tx) error {
		return errors.Join(tx.migrate(migrations()[:1]),
			tx.exec("filling", "INSERT INTO inbox VALUES ('old', 0, 0, 'g', 'red', 1, 'accepted', '', x'78')"))
	}))
	must(t, old.Close())

	db, err := Open(t.Context(), path)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	must(t, db.Update(t.Context(), func(tx *Tx) error {
		must(t, tx.PutReceived(Received{Key: "new", Game: "g", Step: 1, Raw: []byte("y")}))
		must(t, tx.PutReceived(Received{Key: "not kept", Game: "g", Step: 1}))
		mail, err := tx.ReceivedInStep("g", 1)
		if len(mail) != 3 || string(mail[0].Raw) != "x" || string(mail[1].Raw) != "y" || mail[2].Raw != nil {
			t.Errorf("got %+v", mail)
		}
		return err
	}))
}
