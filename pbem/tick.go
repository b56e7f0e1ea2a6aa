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

// Tick fetches new mail, runs the clock, raises alarms and sends the outbox, once.
// With no mailbox, mail is expected through [Host.Receive].
func (h *Host) Tick(ctx context.Context, mailbox *transport.Mailbox, sender transport.Sender) error {
	if err := h.Ledger.View(ctx, checkNotHandedOver); err != nil {
		return err
	}
	errFetch := h.fetchAndExpire(ctx, mailbox)
	errAlarms := h.reviewTroubles(ctx)
	return errors.Join(errFetch, errAlarms, h.Send(ctx, sender))
}

// catchUp does what an earlier tick or command could not.
func (h *Host) catchUp(ctx context.Context) error {
	if _, err := h.haltRestoredGames(ctx); err != nil {
		return err
	}
	if err := h.announceAddress(ctx); err != nil {
		return err
	}
	return h.retryParked(ctx)
}

// fetchAndExpire runs the clock only after a fetch that succeeded, so that no seat
// is defaulted while its orders lie unread.
func (h *Host) fetchAndExpire(ctx context.Context, mailbox *transport.Mailbox) error {
	began := h.now()
	if err := h.catchUp(ctx); stopsAllGames(err) {
		return err
	} else if err != nil {
		h.Log.Error("earlier work could not be taken up", "cause", err)
	}
	latestArrival, failure := h.fetch(ctx, mailbox)
	if stopsAllGames(failure) || ctx.Err() != nil {
		return cmp.Or(failure, ctx.Err())
	}

	var trusted bool
	err := h.Ledger.Update(ctx, func(tx *ledger.Tx) (err error) {
		trusted, err = h.checkClock(tx, began, latestArrival, mailbox != nil)
		switch {
		case err != nil:
			return err
		case failure != nil:
			return h.noteTrouble(tx, ledger.CannotFetch, "", failure.Error())
		}
		return errors.Join(
			tx.EndTrouble(ledger.CannotFetch, ""),
			tx.ChangeHome(func(home *ledger.Home) { home.Fetched = began }),
		)
	})
	if err == nil {
		_, err = h.signMovedDeadlines(ctx)
	}
	if err != nil || failure != nil || !trusted {
		return errors.Join(failure, err)
	}

	if err := h.Expire(ctx, began); err != nil {
		return err
	}
	if h.Chores == nil {
		return nil
	}
	return h.Chores(ctx, began)
}

// fetch takes all new mail. It returns when the last of that arrived, by the server's clock.
func (h *Host) fetch(ctx context.Context, mailbox *transport.Mailbox) (latestArrival time.Time, err error) {
	if mailbox == nil {
		return latestArrival, nil
	}
	folders, err := mailbox.Folders(ctx)
	if err != nil {
		return latestArrival, err
	}
	places, since, err := h.whereToGoOn(ctx, mailbox, folders)
	if err != nil {
		return latestArrival, fmt.Errorf("finding where to go on in the mailbox: %w", err)
	}
	for m, err := range mailbox.FetchAll(ctx, places, since, MaxMailSize) {
		if err != nil {
			return latestArrival, err
		}
		if _, err := h.Receive(ctx, m); err != nil {
			return latestArrival, err
		}
		latestArrival = m.Arrived
	}
	return latestArrival, nil
}

// whereToGoOn returns how far each folder has been read, and the time before which no mail can be for a game.
func (h *Host) whereToGoOn(
	ctx context.Context, mailbox *transport.Mailbox, folders []string,
) (places []transport.Place, since time.Time, err error) {
	err = h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		if err := noteAccount(tx, mailbox); err != nil {
			return err
		}
		for _, folder := range folders {
			cursor, err := tx.Cursor(folder)
			if err != nil {
				return err
			}
			places = append(places, transport.Place(cursor))
		}
		since, err = tx.FirstCreated()
		return err
	})
	return places, cmp.Or(since, h.now()), err
}
