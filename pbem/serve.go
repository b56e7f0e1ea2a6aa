package pbem

import (
	"context"
	"errors"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

// Serve ticks whenever mail arrives, and at least once in each poll interval,
// until the context ends. It outlasts every failure, backing off as they go on.
func (h *Host) Serve(ctx context.Context, mailbox *transport.Mailbox, sender transport.Sender, poll time.Duration) {
	const longestPause = 5 * time.Minute
	var pause time.Duration
	toldOfStore := false
	for ctx.Err() == nil {
		err := h.Tick(ctx, mailbox, sender)
		if errors.Is(err, ledger.ErrStore) && pause == longestPause && !toldOfStore && ctx.Err() == nil {
			h.raiseAlarmWithoutStore(ctx, sender, err)
			toldOfStore = true
		}
		if err == nil {
			err = waitForMail(ctx, mailbox, poll)
		}
		if err == nil || ctx.Err() != nil {
			pause = 0
			toldOfStore = false
			continue
		}
		pause = min(max(2*pause, time.Second), longestPause)
		h.Log.Error("will try again", "in", pause, "cause", err)
		sleep(ctx, pause)
	}
}

// raiseAlarmWithoutStore tells the referee that the ledger cannot be used, and so goes round the outbox.
func (h *Host) raiseAlarmWithoutStore(ctx context.Context, sender transport.Sender, cause error) {
	const subject = "The ledger cannot be used"
	text := cause.Error() + "\nNobody is defaulted meanwhile. The host's guide says what to do."
	h.signal(ctx, subject, text)
	if h.Referee == "" {
		return
	}
	defer sender.Close()
	raw, err := h.plainDraft(h.Referee, subject, text).Bytes()
	if err == nil {
		err = sender.Send(ctx, h.Address, h.Referee, raw)
	}
	if err != nil {
		h.Log.Error("the alarm could not be mailed", "cause", err)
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
