package pbem

import (
	"context"
	"fmt"

	"github.com/sortie/sortie/ledger"
)

// stepsMaybeLost is more steps than any game has, so that no step's number comes twice.
const stepsMaybeLost = 999

// Restored halts every running game for a new dice chain. Call it on a ledger that
// has come from a backup, before anything else.
func (h *Host) Restored(ctx context.Context) (games int, err error) {
	err = h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		rows, err := tx.Games()
		if err != nil {
			return err
		}
		// What was queued when the backup was made has been sent long ago, or is stale.
		if err := tx.DropQueued(); err != nil {
			return err
		}
		for _, row := range rows {
			if row.Over {
				continue
			}
			if err := h.haltRestored(tx, row.Name); err != nil {
				return fmt.Errorf("halting the game %s: %w", row.Name, err)
			}
			games++
		}
		return nil
	})
	return games, err
}

func (h *Host) haltRestored(tx *ledger.Tx, name string) error {
	g, err := h.load(tx, name)
	if err != nil {
		return err
	}
	in := g.newDiceChain(g.row.Step + stepsMaybeLost)
	in.Restored = true
	g.row.Created = g.now // so that older mail without a known ticket is not answered again
	return play(g, in)
}
