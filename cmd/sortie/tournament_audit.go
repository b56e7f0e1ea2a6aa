package main

import (
	"context"
	"errors"

	"github.com/sortie/sortie/cmd/sortie/internal/tournament"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/audit"
)

// auditTournament audits each game, and then holds the pairings and results to those that the players were mailed.
func (a *app) auditTournament(ctx context.Context, name string, f auditFlags) error {
	var t *tournament.Tournament
	err := a.withTournament(ctx, name, func(_ *ledger.Tx, loaded *tournament.Tournament) error {
		t = loaded
		return nil
	})
	if err != nil {
		return err
	}
	mail, err := readSaved(f.receipts)
	if err != nil {
		return err
	}
	errGames := a.audit(ctx, t.Games(), mail, f)

	announcements, errPairings := a.checkPairings(ctx, t, mail)
	switch {
	case f.asJSON:
	case errPairings != nil:
		a.out.printf("The pairings FAILED.\n")
	case announcements == 0:
		a.out.printf("Not checked: the pairings and results; that needs the tournament's own mail (--receipts).\n")
	default:
		a.out.printf("Checked: the pairings and results in %d signed announcements are this tournament's.\n",
			announcements)
	}
	return errors.Join(errGames, errPairings)
}

// checkPairings returns how many announcements it has checked. They must be signed by the key of the games.
func (a *app) checkPairings(ctx context.Context, t *tournament.Tournament, mail audit.Mail) (int, error) {
	games := t.Games()
	if len(games) == 0 {
		return 0, nil
	}
	s, err := a.source(ctx, games[0])
	if err != nil {
		return 0, err
	}
	h, err := s.history("")
	if err != nil {
		return 0, err
	}
	notices, err := mail.Notices(h.Key)
	if err != nil {
		return 0, err
	}
	return t.CheckNotices(notices)
}
