package transport

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A Maildir is a folder that takes the place of a mail server.
type Maildir string

// Send implements [Sender]. Names sort in the order sent.
func (dir Maildir) Send(_ context.Context, _, _ string, raw []byte) error {
	if err := dir.deliver(raw); err != nil {
		return fmt.Errorf("writing a mail to the Maildir: %w", err)
	}
	return nil
}

// deliver writes the mail in tmp and then moves it to new, so that no reader sees half of it.
func (dir Maildir) deliver(raw []byte) error {
	for _, sub := range []string{"tmp", "new", "cur"} {
		if err := os.MkdirAll(filepath.Join(string(dir), sub), 0o700); err != nil {
			return err
		}
	}
	now := time.Now()
	sum := sha256.Sum256(raw)
	name := fmt.Sprintf("%d.%09d_%x.sortie.eml", now.Unix(), now.Nanosecond(), sum[:6])
	draft := filepath.Join(string(dir), "tmp", name)
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(raw)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return os.Rename(draft, filepath.Join(string(dir), "new", name))
}

// Close implements [Sender].
func (Maildir) Close() {}
