package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/BurntSushi/toml"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/templates"
)

const (
	configFile = "sortie.toml"
	keysFile   = "keys.toml"
	ledgerFile = "ledger.db"
)

// A Home is the folder that holds all that a host or a player keeps.
type Home string

// Find returns the home that the flag names, else $SORTIE_HOME, else the usual one.
func Find(flag string) (Home, error) {
	if dir := cmp.Or(flag, os.Getenv("SORTIE_HOME")); dir != "" {
		return Home(dir), nil
	}
	data := os.Getenv("XDG_DATA_HOME")
	var err error
	switch {
	case data != "":
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		data, err = os.UserConfigDir()
	default:
		data, err = os.UserHomeDir()
		data = filepath.Join(data, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("%w; name a folder with --home", err)
	}
	return Home(filepath.Join(data, "sortie")), nil
}

func (h Home) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(string(h), name)
}

// Outbox returns the Maildir that takes mail when no account is set.
func (h Home) Outbox() string { return h.path("outbox") }

// HasLedger reports whether the home has ever been used for hosting.
func (h Home) HasLedger() bool {
	_, err := os.Stat(h.path(ledgerFile))
	return !errors.Is(err, fs.ErrNotExist)
}

// Ledger opens the ledger. It makes one only for a new home: an empty one in place
// of one that has gone missing would take the players' mail for a stranger's.
func (h Home) Ledger(ctx context.Context) (*ledger.DB, error) {
	if _, err := os.Stat(h.path(keysFile)); err == nil && !h.HasLedger() {
		return nil, fmt.Errorf(`%s is missing. Put it back, or use "sortie restore". To start afresh, remove %s too`,
			h.path(ledgerFile), keysFile)
	}
	if err := os.MkdirAll(string(h), 0o700); err != nil {
		return nil, fmt.Errorf("making the home folder: %w", err)
	}
	return ledger.Open(ctx, h.path(ledgerFile))
}

// Templates returns the built-in templates, with any in the folder templates.
func (h Home) Templates() (*templates.Set, error) {
	set, err := templates.Load(os.DirFS(h.path("templates")))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.path("templates"), err)
	}
	return set, nil
}

// Keys returns the host's keys. It makes them only for a ledger that has no game.
func (h Home) Keys(ctx context.Context, db *ledger.DB) (keys pbem.Keys, err error) {
	path := h.path(keysFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := db.View(ctx, h.makeKeys); err != nil && !errors.Is(err, fs.ErrExist) {
			return keys, err
		}
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return keys, fmt.Errorf("reading the host's keys: %w", err)
	}
	if toml.Unmarshal(raw, &keys) != nil || keys.Check() != nil {
		return keys, fmt.Errorf("%s is damaged; put it back from a backup", path)
	}
	return keys, nil
}

func (h Home) makeKeys(tx *ledger.Tx) error {
	first, err := tx.FirstCreated()
	if err != nil {
		return err
	}
	if !first.IsZero() {
		return fmt.Errorf("%s is missing, and the games need it; put it back from a backup", h.path(keysFile))
	}
	keys, err := pbem.NewKeys()
	if err != nil {
		return err
	}
	text, err := toml.Marshal(keys)
	if err != nil {
		return err
	}
	return h.create(keysFile, append([]byte("# Keep this file secret, and back it up with ledger.db.\n"), text...))
}

// create writes a private file whole or not at all, and fails if it exists.
func (h Home) create(name string, data []byte) error { return h.write(name, data, os.Link) }

// write writes a private file under a draft name, and has place give it its true one.
func (h Home) write(name string, data []byte, place func(draft, name string) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("writing %s: %w", name, err)
		}
	}()
	dir := filepath.Dir(h.path(name))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".draft-")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	err = errors.Join(err, draft.Sync(), draft.Close())
	if err == nil {
		err = place(draft.Name(), h.path(name))
	}
	return errors.Join(err, os.RemoveAll(draft.Name()))
}
