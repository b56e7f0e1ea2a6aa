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
		a.say(line("%s calls for détente.", a.name(a.seat)))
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
		c.Announce(line("%s is the last power in the game, and wins.", s.name(seats[0])))
		tellVerdicts(c, seats)
		c.End()
	case unanimous:
		callDetente(c, seats, "every power has called for it")
	case s.Turn >= s.config.Turns:
		callDetente(c, seats, "its last turn is over")
	case s.isDecided(seats):
		callDetente(c, seats, fmt.Sprintf("one power is worth at least %d%% of any other", s.config.DecisiveLead))
	default:
		c.Then(gameTurn{})
	}
}

// isDecided reports whether one of the seats has the scenario's decisive lead over all the rest.
func (w *world) isDecided(seats []seat) bool {
	if w.config.DecisiveLead == 0 {
		return false
	}
	var worths []int
	for _, who := range seats {
		worths = append(worths, w.worth(who))
	}
	slices.Sort(worths)
	first, second := worths[len(worths)-1], worths[len(worths)-2]
	return first > second && 100*first >= w.config.DecisiveLead*second
}

// callDetente ends the game. Where worth rests on declarations, the others may first challenge the winner's.
func callDetente(c ctx, seats []seat, why string) {
	s := c.State()
	leaders := s.leaders(seats)
	if !s.config.hearsClaims() || s.worth(leaders[0]) == 0 {
		detente(c, seats, why)
		return
	}
	for _, who := range leaders {
		others := rules.Where(seats, func(other seat) bool { return other != who })
		makeClaim(c, claim{Seat: who, Against: others, Decisive: true})
	}
	c.Then(hearClaims{}, closeCount{Why: why})
}

// closeCount ends the game if the winners' worth stands. If not, they must declare it again in one more turn.
type closeCount struct {
	Why string `json:"why"`
}

func (t closeCount) Run(c ctx) {
	s := c.State()
	heard := s.Claims
	c.Emit(claimsClosed{})
	fallen := rules.Where(heard, func(count claim) bool { return count.Verdict == void })
	for _, count := range fallen {
		c.Emit(stockChanged{Seat: count.Seat, By: stock{money: -s.Powers[count.Seat].Stock[money]}})
		c.Emit(assetsDeclared{Seat: count.Seat})
		c.Announce(line("%s has no money or assets until it declares them again, and play goes on.",
			s.name(count.Seat)))
	}
	seats := inPlay(c, s.config.Seats)
	hasResigned := func(count claim) bool { return !slices.Contains(seats, count.Seat) }
	switch {
	case len(fallen) > 0:
		c.Then(gameTurn{})
	case slices.ContainsFunc(heard, hasResigned):
		c.Then(endTurn{})
	default:
		detente(c, seats, t.Why)
	}
}

// leaders returns those of the seats that are worth most.
func (w *world) leaders(seats []seat) []seat {
	best := 0
	for _, who := range seats {
		best = max(best, w.worth(who))
	}
	return rules.Where(seats, func(who seat) bool { return w.worth(who) == best })
}

// detente follows "Winning the Game": the seat that is worth most wins.
func detente(c ctx, seats []seat, why string) {
	s := c.State()
	c.Announce(line("The game ends in détente, as %s. The power that is worth most wins.", why))
	for _, who := range seats {
		keys := append(keysOf("units", s.pieces(who), "worth"), "territory-worth", "market")
		l := line("%s is worth $%dM%s.", s.name(who), s.worth(who), s.estate(who).summary())
		l.House = s.config.anyHouse(keys...)
		c.Announce(l)
	}
	c.Emit(ended{Winners: s.leaders(seats)})
	c.Announce(line("%s.", s.result()))
	tellVerdicts(c, seats)
	c.End()
}

// tellVerdicts tells each seat why it won or lost. The contenders are those that played to the end.
func tellVerdicts(c ctx, contenders []seat) {
	s := c.State()
	for _, who := range s.config.Seats {
		c.Tell(who, line("%s", s.whyWonOrLost(who, contenders)))
	}
}

func (w *world) whyWonOrLost(who seat, contenders []seat) string {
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
		return fmt.Sprintf("You lose, because %s is worth %s", w.name(winner), w.lead(winner, who, "you"))
	default:
		next := slices.MaxFunc(losers, func(x, y seat) int { return cmp.Compare(w.worth(x), w.worth(y)) })
		return "You win, because you are worth " + w.lead(who, next, w.name(next))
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
		names = append(names, w.name(who))
	}
	if len(names) == 1 {
		return names[0] + " wins"
	}
	return strings.Join(names, " and ") + " share the victory"
}
