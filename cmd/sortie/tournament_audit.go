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

	announcements, errRecord := a.checkRecord(ctx, t, mail)
	failure := errors.Join(errGames, errRecord)
	if !f.asJSON {
		a.printTournamentVerdict(t, announcements, errRecord == nil, failure == nil)
	}
	return failure
}

func (a *app) printTournamentVerdict(t *tournament.Tournament, announcements int, recordHolds, passed bool) {
	a.out.printf("\nTOURNAMENT %s\n", t.Name)
	if recordHolds {
		a.out.printf("Checked: each game is scored as its ledger ends.\n")
	}
	if recordHolds && announcements > 0 {
		a.out.printf("Checked: its format, pairings and results are those of %d signed announcements.\n", announcements)
	} else if recordHolds {
		a.out.printf("Not checked: the pairings; that needs the tournament's own mail (--receipts).\n")
	}
	a.out.printf("Not checked: that each round was paired by the format's rules, and that withdrawals were due.\n")
	switch {
	case !passed:
		a.out.printf("FAILED\n")
	case !t.Over:
		a.out.printf("PASSED SO FAR\n")
	default:
		a.out.printf("PASSED\n")
	}
}

// checkRecord holds the tournament to its games, and to the announcements that their key has signed.
// It returns how many of those there are.
func (a *app) checkRecord(ctx context.Context, t *tournament.Tournament, mail audit.Mail) (int, error) {
	key := ""
	for _, game := range t.Games() {
		h, err := a.history(ctx, game, "")
		if err != nil {
			return 0, err
		}
		if err := t.CheckResult(game, h.Moments[h.Last()].Public.Outcome); err != nil {
			return 0, err
		}
		key = h.Key
	}
	notices, err := mail.Notices(key)
	if err != nil {
		return 0, err
	}
	return t.CheckNotices(notices)
}
