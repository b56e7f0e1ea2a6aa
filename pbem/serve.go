package pbem

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

// Tick fetches new mail, runs the clock and sends the outbox, once. With no
// mailbox, mail is expected through [Host.Receive].
func (h *Host) Tick(ctx context.Context, mailbox *transport.Mailbox, sender transport.Sender) error {
	began := h.now()
	err := h.fetch(ctx, mailbox)
	if err == nil {
		err = h.Expire(ctx, began)
	}
	if err == nil && h.Chores != nil {
		err = h.Chores(ctx, began)
	}
	return errors.Join(err, h.Send(ctx, sender))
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
		var cursor ledger.Cursor
		var since time.Time
		err := h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
			cursor, err = tx.Cursor(folder)
			if err == nil {
				since, err = tx.FirstCreated()
			}
			return err
		})
		if err != nil {
			return err
		}
		for m, err := range mailbox.Fetch(ctx, transport.Place(cursor), cmp.Or(since, h.now()), MaxMailSize) {
			if err == nil {
				_, err = h.Receive(ctx, m)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Serve ticks whenever mail arrives, and at least once in each poll interval,
// until the context ends. It outlasts every failure, backing off as they go on.
func (h *Host) Serve(ctx context.Context, mailbox *transport.Mailbox, sender transport.Sender, poll time.Duration) {
	const longestPause = 5 * time.Minute
	for pause := time.Duration(0); ctx.Err() == nil; {
		err := h.Tick(ctx, mailbox, sender)
		if err == nil && mailbox != nil {
			err = mailbox.Wait(ctx, poll)
		}
		switch {
		case ctx.Err() != nil:
		case err != nil:
			pause = min(max(2*pause, time.Second), longestPause)
			h.Log.Error("will try again", "in", pause, "cause", err)
			sleep(ctx, pause)
		case mailbox == nil:
			sleep(ctx, poll)
			fallthrough
		default:
			pause = 0
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
