package pbem

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sortie/sortie/ledger"
)

// This file keeps track of what holds up the host, and tells the referee of each trouble once.

// patience is how long a server may fail before that is worth an alarm.
const patience = time.Hour

// errFaultInLog stands for a game's fault. The true error could quote orders, and the referee may be a player.
var errFaultInLog = errors.New("it met a fault in Sortie, which the log names")

// An alarm is what the referee is told of one kind of trouble.
type alarm struct {
	subject string
	remedy  string
	after   time.Duration // many troubles pass by themselves
}

var alarms = map[ledger.TroubleKind]alarm{
	ledger.CannotFetch: {
		subject: "Mail cannot be fetched",
		remedy:  `No deadline passes until it can. "sortie doctor" says what to mend.`,
		after:   patience,
	},
	ledger.CannotSend: {
		subject: "Mail cannot be sent",
		remedy:  `It stays queued, and a seat's time runs only once it is asked. "sortie doctor" says what to mend.`,
		after:   patience,
	},
	ledger.ClockJumped: {
		subject: "The host's clock may be wrong",
		remedy:  `No deadline passes meanwhile. Put the clock right or, if it is right, run "sortie clock --confirm".`,
		after:   10 * time.Minute, // the mail server's clock may settle it first
	},
	ledger.BrokenTemplate: {
		subject: "A template is broken",
		remedy:  `The built-in one is used in its place. Mend yours, and run "sortie doctor".`,
	},
	ledger.SeatUnreached: {
		subject: "A seat cannot be reached",
		remedy:  `The clock is stopped, and the mail is tried again. "sortie referee substitute" changes the address.`,
	},
	ledger.MailParked: {
		subject: "A mail is parked",
		remedy:  "It is taken once the fault is mended. Until then, its sender is not defaulted.",
	},
	ledger.GameBroken: {
		subject: "A deadline cannot be applied",
		remedy:  `Other games go on. "sortie doctor" checks the ledger.`,
	},
	ledger.StillToHalt: {
		subject: "A restored game cannot be rebuilt",
		remedy:  "It takes no orders until it can. Other games go on. An older backup may have it whole.",
	},
}

// noteTrouble records that a trouble has begun, or goes on.
func (h *Host) noteTrouble(tx *ledger.Tx, kind ledger.TroubleKind, game, cause string) error {
	cause, _, _ = strings.Cut(cause, "\n") // the rest of a panic is for the log
	trouble, err := tx.Trouble(kind, game)
	if errors.Is(err, ledger.ErrNotFound) {
		trouble = ledger.Trouble{Kind: kind, Game: game, Since: h.now()}
	} else if err != nil {
		return err
	}
	trouble.Cause = cause
	if err := h.mailAlarm(tx, &trouble); err != nil {
		return err
	}
	return tx.PutTrouble(trouble)
}

// noteOutcome records how some work went, in a transaction of its own. A nil failure ends the trouble.
func (h *Host) noteOutcome(ctx context.Context, kind ledger.TroubleKind, game string, failure error) error {
	return h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		if failure == nil {
			return tx.EndTrouble(kind, game)
		}
		return h.noteTrouble(tx, kind, game, failure.Error())
	})
}

func (h *Host) isWorthAlarm(trouble ledger.Trouble) bool {
	return h.now().Sub(trouble.Since) >= alarms[trouble.Kind].after
}

func alarmText(trouble ledger.Trouble) (subject, text string) {
	words := alarms[trouble.Kind]
	subject = words.subject
	if trouble.Game != "" {
		subject = "[" + trouble.Game + "] " + subject
	}
	since := trouble.Since.Format("2006-01-02 15:04 MST")
	return subject, fmt.Sprintf("%s, since %s.\nThe cause: %s\n%s", words.subject, since, trouble.Cause, words.remedy)
}

// mailAlarm queues a mail to the referee, unless that has been done or it is too soon.
func (h *Host) mailAlarm(tx *ledger.Tx, trouble *ledger.Trouble) error {
	if trouble.Mailed || h.Referee == "" || !h.isWorthAlarm(*trouble) {
		return nil
	}
	trouble.Mailed = true
	subject, text := alarmText(*trouble)
	return h.outbox(tx).queuePlain(ledger.Outgoing{Game: trouble.Game, Purpose: ledger.Alarm}, h.Referee, subject, text)
}

func (h *Host) troubles(ctx context.Context) (list []ledger.Trouble, err error) {
	err = h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
		list, err = tx.Troubles()
		return err
	})
	return list, err
}

// reviewTroubles ends the troubles that are over, and tells of the others by each way that has not been used.
func (h *Host) reviewTroubles(ctx context.Context) error {
	list, err := h.troubles(ctx)
	if err != nil {
		return err
	}
	for _, trouble := range list {
		if err := h.reviewTrouble(ctx, trouble.Kind, trouble.Game); err != nil {
			return fmt.Errorf("raising an alarm: %w", err)
		}
	}
	return nil
}

func (h *Host) reviewTrouble(ctx context.Context, kind ledger.TroubleKind, game string) error {
	var trouble ledger.Trouble
	var toSignal bool
	err := h.Ledger.Update(ctx, func(tx *ledger.Tx) (err error) {
		trouble, err = tx.Trouble(kind, game)
		if err != nil {
			return ignoreNotFound(err)
		}
		if ended, err := endIfOver(tx, trouble); ended || err != nil {
			return err
		}
		toSignal = !trouble.Signalled && h.isWorthAlarm(trouble)
		trouble.Signalled = trouble.Signalled || toSignal
		return errors.Join(h.mailAlarm(tx, &trouble), tx.PutTrouble(trouble))
	})
	if err == nil && toSignal {
		subject, text := alarmText(trouble)
		h.signal(ctx, subject, text)
	}
	return err
}

// endIfOver ends a game's trouble if the work that failed is no longer needed, as after a substitution.
func endIfOver(tx *ledger.Tx, trouble ledger.Trouble) (ended bool, err error) {
	if trouble.Kind != ledger.SeatUnreached && trouble.Kind != ledger.GameBroken {
		return false, nil
	}
	game, err := tx.Game(trouble.Game)
	if err != nil {
		return false, err
	}
	lasts := !game.Over && !game.Since.After(trouble.Since)
	if trouble.Kind == ledger.SeatUnreached {
		lasts, err = tx.ClockStopped(game)
	}
	if lasts || err != nil {
		return false, err
	}
	return true, tx.EndTrouble(trouble.Kind, trouble.Game)
}

// signal raises an alarm by the ways that need neither mail nor the ledger.
func (h *Host) signal(ctx context.Context, subject, text string) {
	h.Log.Error("alarm: "+subject, "text", text)
	if h.Alarm == nil {
		return
	}
	if err := h.Alarm(ctx, subject, text); err != nil {
		h.Log.Error("the alarm could not be raised", "cause", err)
	}
}

func ignoreNotFound(err error) error {
	if errors.Is(err, ledger.ErrNotFound) {
		return nil
	}
	return err
}
