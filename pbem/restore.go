package pbem

import (
	"context"

	"github.com/sortie/sortie/ledger"
)

// stepsMaybeLost is more steps than any game has, so that no step's number comes twice.
const stepsMaybeLost = 999

// Restored halts every running game for a new dice chain. Call it on a ledger that
// has come from a backup, before anything else.
func (h *Host) Restored(ctx context.Context) (games int, err error) {
	err = h.Ledger.Update(ctx, func(tx *ledger.Tx) error {
		rows, err := tx.Games()
		if err == nil {
			err = tx.DropQueued() // it was sent long ago, or is stale
		}
		for _, row := range rows {
			var s *sitting
			if err != nil || row.Over {
				continue
			}
			s, err = h.sit(tx, row.Name)
			if err == nil {
				in := s.newAnchor(row.Step + stepsMaybeLost)
				in.Restored = true
				s.row.Created = s.at
				games = games + 1
				err = s.play(in, nil)
			}
		}
		return err
	})
	return games, err
}
