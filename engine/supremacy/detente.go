package supremacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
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
		tellVerdicts(c, seats)
		c.End()
	case unanimous:
		detente(c, seats, "every power has called for it")
	case s.Turn >= s.config.Turns:
		detente(c, seats, "its last turn is over")
	default:
		c.Then(gameTurn{})
	}
}

// detente follows "Winning the Game": the seat that is worth most wins.
func detente(c ctx, seats []seat, why string) {
	s := c.State()
	best := 0
	c.Announce(line("The game ends in détente, as %s. The power that is worth most wins.", why))
	for _, who := range seats {
		best = max(best, s.worth(who))
		keys := append(keysOf("units", s.pieces(who), "worth"), "territory-worth", "market")
		l := line("%s is worth $%dM%s.", name(who), s.worth(who), s.estate(who).summary())
		l.House = s.config.anyHouse(keys...)
		c.Announce(l)
	}
	c.Emit(ended{Winners: rules.Where(seats, func(who seat) bool { return s.worth(who) == best })})
	c.Announce(line("%s.", s.result()))
	tellVerdicts(c, seats)
	c.End()
}

// tellVerdicts tells each seat why it won or lost. The contenders are those that played to the end.
func tellVerdicts(c ctx, contenders []seat) {
	s := c.State()
	for _, who := range s.config.Seats {
		c.Tell(who, line("%s", s.verdict(who, contenders)))
	}
}

func (w *world) verdict(who seat, contenders []seat) string {
	losers := rules.Where(contenders, func(other seat) bool { return !slices.Contains(w.Winners, other) })
	switch {
	case w.Powers[who].Out:
		return "You lose, because you were conquered."
	case !slices.Contains(contenders, who):
		return "You lose, because you left the game."
	case len(contenders) == 1:
		return "You win, because every other power was conquered or has left."
	case len(losers) == 0:
		return "You share the victory, because every power is worth the same."
	case slices.Contains(losers, who):
		winner := w.Winners[0]
		return fmt.Sprintf("You lose, because %s is worth %s", name(winner), w.lead(winner, who, "you"))
	default:
		next := slices.MaxFunc(losers, func(x, y seat) int { return cmp.Compare(w.worth(x), w.worth(y)) })
		return "You win, because you are worth " + w.lead(who, next, name(next))
	}
}

// lead says how far one seat is ahead of another, and where it gained most.
func (w *world) lead(ahead, behind seat, called string) string {
	more := w.estate(ahead)
	less := w.estate(behind)
	gap := func(h heading) int { return more.under(h) - less.under(h) }
	widest := slices.MaxFunc(headings, func(x, y heading) int { return cmp.Compare(gap(x), gap(y)) })
	return fmt.Sprintf("$%dM more than %s. The widest gap is in %s: $%dM to $%dM.",
		w.worth(ahead)-w.worth(behind), called, widest, more.under(widest), less.under(widest))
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
