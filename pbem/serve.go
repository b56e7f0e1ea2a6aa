package pbem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

// Tick fetches new mail, runs the clock and sends the outbox, once. With no
// mailbox, mail is expected through [Host.Receive].
func (h *Host) Tick(ctx context.Context, mailbox *transport.Mailbox, sender transport.Sender) error {
	err := h.fetchAndExpire(ctx, mailbox)
	return errors.Join(err, h.Send(ctx, sender))
}

// fetchAndExpire runs the clock only after a fetch that succeeded, so that no seat
// is defaulted while its orders lie unread.
func (h *Host) fetchAndExpire(ctx context.Context, mailbox *transport.Mailbox) error {
	began := h.now()
	if err := h.fetch(ctx, mailbox); err != nil {
		return err
	}
	if err := h.Expire(ctx, began); err != nil {
		return err
	}
	if h.Chores == nil {
		return nil
	}
	return h.Chores(ctx, began)
}

func (h *Host) fetch(ctx context.Context, mailbox *transport.Mailbox) error {
	if mailbox == nil {
		return nil
	}
	folders, err := mailbox.Folders(ctx)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if err := h.fetchFolder(ctx, mailbox, folder); err != nil {
			return err
		}
	}
	return nil
}

func (h *Host) fetchFolder(ctx context.Context, mailbox *transport.Mailbox, folder string) error {
	var cursor ledger.Cursor
	var firstGame time.Time
	err := h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
		cursor, err = tx.Cursor(folder)
		if err != nil {
			return err
		}
		firstGame, err = tx.FirstCreated()
		return err
	})
	if err != nil {
		return fmt.Errorf("finding where to go on in %s: %w", folder, err)
	}
	since := cmp.Or(firstGame, h.now()) // no older mail can be for a game
	for m, err := range mailbox.Fetch(ctx, transport.Place(cursor), since, MaxMailSize) {
		if err != nil {
			return err
		}
		if _, err := h.Receive(ctx, m); err != nil {
			return err
		}
	}
	return nil
}

// Serve ticks whenever mail arrives, and at least once in each poll interval,
// until the context ends. It outlasts every failure, backing off as they go on.
func (h *Host) Serve(ctx context.Context, mailbox *transport.Mailbox, sender transport.Sender, poll time.Duration) {
	const longestPause = 5 * time.Minute
	var pause time.Duration
	for ctx.Err() == nil {
		err := h.Tick(ctx, mailbox, sender)
		if err == nil {
			err = waitForMail(ctx, mailbox, poll)
		}
		if err == nil || ctx.Err() != nil {
			pause = 0
			continue
		}
		pause = min(max(2*pause, time.Second), longestPause)
		h.Log.Error("will try again", "in", pause, "cause", err)
		sleep(ctx, pause)
	}
}

func waitForMail(ctx context.Context, mailbox *transport.Mailbox, poll time.Duration) error {
	if mailbox == nil {
		sleep(ctx, poll)
		return nil
	}
	return mailbox.Wait(ctx, poll)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
