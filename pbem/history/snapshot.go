package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger/chain"
)

// A Snapshot is one moment as one reader knew it.
type Snapshot struct {
	Game    string        `json:"game"`
	Step    int           `json:"step"`
	Turn    int           `json:"turn"`
	Over    bool          `json:"over"`
	Waiting []engine.Seat `json:"waiting"`
	Page    report.Page   `json:"page"`
}

// SnapshotOf returns a game as the seat, or the public, knows it.
func SnapshotOf(g *engine.Game, seat engine.Seat) Snapshot {
	return Snapshot{
		Game:    g.Setup().Game,
		Step:    g.Step(),
		Turn:    g.Turn(),
		Over:    g.Over(),
		Waiting: append([]engine.Seat{}, g.Waiting()...),
		Page:    g.Page(seat),
	}
}

// CheckReader reports whether the history can be read as that seat.
func (h *History) CheckReader(seat engine.Seat) error {
	switch {
	case seat == "":
		return nil
	case !slices.Contains(h.Seats, seat):
		return fmt.Errorf("the game has no seat %q; its seats are %v", seat, h.Seats)
	case !h.Shows(chain.Seat(string(seat))):
		return fmt.Errorf("this export does not hold what %s knows; ask the host for one made with --as %[1]s", seat)
	}
	return nil
}

// Snapshot returns a moment as the seat, or the public, knew it. Without the
// referee's entries it gives the page that was stored at the time.
func (h *History) Snapshot(all engine.Rulesets, moment int, seat engine.Seat) (_ Snapshot, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the ledger leads to a position that the rules cannot reach; an audit names the entry")
		}
	}()
	if err := h.CheckReader(seat); err != nil {
		return Snapshot{}, err
	}
	if h.Shows(chain.Referee) {
		game, err := h.Rebuild(all, moment+1)
		if err != nil {
			return Snapshot{}, err
		}
		return SnapshotOf(game, seat), nil
	}
	p := h.Moments[moment].Public
	s := Snapshot{
		Game:    h.Setup.Game,
		Step:    p.Step,
		Turn:    p.Turn,
		Over:    p.Phase == engine.Ended,
		Waiting: append([]engine.Seat{}, p.Waiting...),
	}
	for _, m := range h.Moments[:moment+1] {
		page := m.Public.Page
		if seat != "" {
			page = m.Private[seat].Page
		}
		if page != nil {
			s.Page = *page
		}
	}
	return s, nil
}
