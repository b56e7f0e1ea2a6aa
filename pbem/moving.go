package pbem

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

// This file moves a host to another machine, mailbox or address.

// HandOver retires this home, and then has write make the copy that another goes on from.
// As only one of them can ever roll again, the games keep their dice. If write fails, this home goes on.
func (h *Host) HandOver(ctx context.Context, write func() error) error {
	set := func(ctx context.Context, at time.Time) error {
		return h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
			if !at.IsZero() {
				if err := checkNotHandedOver(tx); err != nil {
					return err
				}
			}
			return tx.ChangeHome(func(home *ledger.Home) { home.HandedOver = at })
		})
	}
	if err := set(ctx, h.now()); err != nil {
		return err
	}
	if err := write(); err != nil {
		return errors.Join(err, set(context.WithoutCancel(ctx), time.Time{}))
	}
	return nil
}

// TakeOver lets a ledger that has come from [Host.HandOver] go on. The caller must make sure that no
// other copy of it ever does.
func (h *Host) TakeOver(ctx context.Context) error {
	return h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		return tx.ChangeHome(func(home *ledger.Home) { home.HandedOver = time.Time{} })
	})
}

func checkNotHandedOver(tx *ledger.Tx) error {
	home, err := tx.Home()
	if err == nil && !home.HandedOver.IsZero() {
		err = fmt.Errorf("%w: its games were handed over to another home on %s. Host them there",
			ledger.ErrStore, home.HandedOver.Format(time.DateOnly))
	}
	return err
}

// noteAccount has a new mailbox read from its start. Its UIDVALIDITY may happen to be the old one's.
func noteAccount(tx *ledger.Tx, mailbox *transport.Mailbox) error {
	account := strings.ToLower(mailbox.User + " " + mailbox.URL)
	home, err := tx.Home()
	if err != nil || home.Account == account {
		return err
	}
	if home.Account != "" {
		if err := tx.DropCursors(); err != nil {
			return err
		}
	}
	return tx.ChangeHome(func(home *ledger.Home) { home.Account = account })
}

// announceAddress tells the players of running games when the host's address has changed.
func (h *Host) announceAddress(ctx context.Context) error {
	var home ledger.Home
	var games []ledger.Game
	err := h.Ledger.View(ctx, func(tx *ledger.Tx) (err error) {
		home, err = tx.Home()
		if err == nil && home.Address != "" && !strings.EqualFold(home.Address, h.Address) {
			games, err = tx.Games()
		}
		return err
	})
	if err != nil || home.Address == h.Address {
		return err
	}
	for _, game := range games {
		if game.Over {
			continue
		}
		err := h.withGame(ctx, game.Name, tellNewAddress)
		if stopsAllGames(err) {
			return err
		}
		if err != nil {
			h.Log.Error("the new address could not be told", "game", game.Name, "cause", err)
		}
	}
	return h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		return tx.ChangeHome(func(home *ledger.Home) { home.Address = h.Address })
	})
}

// tellNewAddress asks the awaited seats anew, as their answers may have gone to the old address.
func tellNewAddress(g *hostedGame) error {
	if err := g.restartOnRecord("The host has a new address"); err != nil {
		return err
	}
	mailer := newMailer(g)
	for _, seat := range g.seats.players() {
		msg := &message{seat: seat.Name, subjectPrefix: "New address. "}
		msg.note("This game has moved to " + g.host.Address + ". Reply to this mail or a later one. " +
			"If you have had no receipt for orders that you sent, send them again.")
		purpose := ledger.News
		if g.waitsFor(seat.Name) {
			purpose = ledger.Question
		}
		if err := mailer.send(msg, mailer.reportKind(), purpose); err != nil {
			return err
		}
	}
	return nil
}
