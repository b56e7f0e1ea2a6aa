package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
)

// stuckAfter is how long a mail may wait in the outbox before that is a fault.
const stuckAfter = time.Hour

// CheckHome tries all but the mail account. It returns an error for each thing to mend.
func CheckHome(ctx context.Context, host *pbem.Host, say func(format string, a ...any)) error {
	if host.Referee == "" {
		say("Note: no referee is set, so nobody is mailed about trouble. Set it in sortie.toml.\n")
	}
	var faults []error
	try := func(passed string, check func(context.Context, *pbem.Host) error) {
		err := check(ctx, host)
		if err == nil {
			say("OK: %s.\n", passed)
		}
		faults = append(faults, err)
	}
	try("the ledger is whole, and every running game can be rebuilt with these keys", checkGames)
	try("the templates write every mail of a trial game", checkTemplates)
	try("no mail is stuck or parked, and nothing else is in trouble", checkTroubles)
	return errors.Join(faults...)
}

func checkGames(ctx context.Context, host *pbem.Host) error {
	var faults []error
	if err := host.Ledger.Check(ctx); err != nil {
		faults = append(faults, fmt.Errorf(`%w. "sortie backup" saves all that can still be read`, err))
	}
	err := host.Ledger.View(ctx, func(tx *ledger.Tx) error {
		games, err := tx.Games()
		for _, game := range games {
			if !game.Over {
				faults = append(faults, host.CheckGame(tx, game.Name))
			}
		}
		return err
	})
	return errors.Join(append(faults, err)...)
}

func checkTroubles(ctx context.Context, host *pbem.Host) error {
	return host.Ledger.View(ctx, func(tx *ledger.Tx) error {
		troubles, errTroubles := tx.Troubles()
		unsent, errUnsent := tx.Unsent()
		parked, errParked := tx.Parked()
		faults := []error{errTroubles, errUnsent, errParked}
		for _, t := range troubles {
			where := cmp.Or(t.Game, "all games")
			faults = append(faults, fmt.Errorf("trouble (%s) in %s: %s", t.Kind, where, t.Cause))
		}
		stuck := 0
		for _, m := range unsent {
			if m.State == ledger.Queued && host.Now().Sub(m.Queued) > stuckAfter {
				stuck++
			}
		}
		if stuck+len(parked) > 0 {
			faults = append(faults, fmt.Errorf(
				`mails stuck in the outbox: %d; parked: %d. "sortie games" says why, and "sortie serve" tries again`,
				stuck, len(parked)))
		}
		return errors.Join(faults...)
	})
}
