package supremacy

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

func (a actor) vote(orders.Order) *refusal {
	if !slices.Contains(a.Votes, a.seat) {
		a.Emit(voted{Seat: a.seat})
		a.say(line("%s calls for détente.", name(a.seat)))
	}
	return nil
}

type endTurn struct{}

func (endTurn) Run(c ctx) {
	s := c.State()
	for _, o := range s.Offers {
		if o.Turn < s.Turn || s.Powers[o.Seller].Out || s.Powers[o.Buyer].Out {
			c.Emit(offerClosed{Seller: o.Seller, Buyer: o.Buyer})
		}
	}
	seats := inPlay(c, s.config.Seats)
	unanimous := !slices.ContainsFunc(seats, func(who seat) bool { return !slices.Contains(s.Votes, who) })
	switch {
	case len(seats) == 0: // the conquerors have all resigned
		c.Announce(line("No power is left in the game, and nobody wins."))
		c.End()
	case len(seats) == 1:
		c.Emit(ended{Winners: seats})
		c.Announce(line("%s is the last power in the game, and wins.", name(seats[0])))
		c.End()
	case unanimous || s.Turn >= s.config.Turns:
		detente(c, seats)
	default:
		c.Then(gameTurn{})
	}
}

// detente follows "Winning the Game": the seat that is worth most wins.
func detente(c ctx, seats []seat) {
	s := c.State()
	best := 0
	c.Announce(line("The game ends in détente."))
	for _, who := range seats {
		best = max(best, s.worth(who))
		keys := append(keysOf("units", s.pieces(who), "worth"), "territory-worth", "market")
		l := line("%s is worth $%dM, of which its air units make $%dM.",
			name(who), s.worth(who), s.aircraft(who)*s.config.Units[air].Worth)
		l.House = s.config.anyHouse(keys...)
		c.Announce(l)
	}
	c.Emit(ended{Winners: slices.DeleteFunc(seats, func(who seat) bool { return s.worth(who) < best })})
	c.Announce(line("%s.", s.result()))
	c.End()
}

// worth counts money and air units, and whatever else the scenario values or the seat has declared.
func (w *world) worth(who seat) int {
	c := w.config
	p := w.Powers[who]
	supplies := p.Stock.size() - p.Stock[money]
	total := p.Stock[money] + supplies*c.Market.Sell + p.Assets
	for u, n := range w.pieces(who) {
		total += n * c.Units[u].Worth
	}
	for _, t := range w.Territories {
		if t.Owner != who || t.Sea {
			continue
		}
		total += c.TerritoryWorth
		for i, n := range t.Installations {
			total += n * c.Installations[i].Worth
		}
	}
	return total
}

func (w *world) result() string {
	var names []string
	for _, who := range w.Winners {
		names = append(names, name(who))
	}
	if len(names) == 1 {
		return names[0] + " wins"
	}
	return strings.Join(names, " and ") + " share the victory"
}
