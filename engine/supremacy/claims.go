package supremacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file finds what must be put to another seat before it counts. Only the players can see their own board,
// so there one seat's word is not enough to take another's pieces or the game.

// A claim is such an order or, with no order, a seat's worth at détente.
type claim struct {
	Ref      string `json:"ref"` // the number of the line that announced it
	Seat     seat   `json:"seat"`
	Order    string `json:"order,omitempty"` // in normal form
	Line     int    `json:"line,omitempty"`  // its place among the seat's orders, from 1
	Against  []seat `json:"against"`         // those that have not accepted it
	Decisive bool   `json:"decisive,omitempty"`
	// TakesFacts says that a challenge may give the true numbers. Instead is the order that they make.
	TakesFacts bool    `json:"takes-facts,omitempty"`
	Instead    string  `json:"instead,omitempty"`
	Verdict    verdict `json:"verdict,omitempty"` // none while it is open
}

// A verdict is what has become of a claim.
type verdict string

const (
	stands  verdict = "stands"
	amended verdict = "amended"
	void    verdict = "void"
)

func (c claim) isOpen() bool { return c.Verdict == "" }

// declaresContents reports whether the claim says what a territory holds.
func (c claim) declaresContents() bool {
	o := grammar.Parse(c.Order)[0]
	return o.Verb == "declare" && givesContents(o)
}

// hearsClaims reports whether the game has any.
func (c *config) hearsClaims() bool { return c.asksConsent && !c.board.isSorties() }

// A docket is all the orders of a round, before any is carried out.
type docket struct {
	*world
	seats  []seat // those that have given orders, as they will act
	orders map[seat][]orders.Order
	// doubtful are the claims found so far. Any may be dropped, so none counts as its seat's consent to another.
	doubtful []claim
}

// claims returns the orders that any of the other parties must be asked about.
// Each claim that is found may uncover another, which only its words had made harmless.
func (d docket) claims(parties []seat) []claim {
	for {
		found := d.findClaims(parties)
		if len(found) == 0 || slices.EqualFunc(found, d.doubtful, claim.isPutLike) {
			return found
		}
		d.doubtful = found
	}
}

func (c claim) isPutLike(other claim) bool {
	return c.Seat == other.Seat && c.Line == other.Line && slices.Equal(c.Against, other.Against)
}

// doubtAbout returns the claim that has been found in an order, or else one that is against nobody.
func (d docket) doubtAbout(who seat, o orders.Order) claim {
	if i := slices.IndexFunc(d.doubtful, func(c claim) bool { return c.Seat == who && c.Line == o.Line }); i >= 0 {
		return d.doubtful[i]
	}
	return claim{}
}

// findClaims returns the doubtful orders again, with any more that it finds.
func (d docket) findClaims(parties []seat) (claims []claim) {
	declared := d.after(func(seat, orders.Order) bool { return true })
	for _, who := range d.seats {
		fields := map[seat][]place{}
		for _, other := range parties {
			fields[other] = d.battlefields(declared, who, other)
		}
		for _, o := range d.orders[who] {
			known := d.doubtAbout(who, o)
			c := claim{Seat: who, Order: o.Text, Line: o.Line}
			for _, other := range rules.Where(parties, func(other seat) bool { return other != who }) {
				isFatal := d.couldConquer(d.world, o, other) || d.couldConquer(declared, o, other)
				isKnown := slices.Contains(known.Against, other)
				if isKnown || isFatal || d.touches(who, o, other) || d.bearsOnBattle(who, o, other, fields[other]) {
					c.Against = append(c.Against, other)
					c.Decisive = c.Decisive || isFatal || o.Has("conquest") || declared.namesHome(o, other)
				}
			}
			switch {
			case c.Against == nil:
				continue
			case c.isPutLike(known):
				c = known
			default:
				c.TakesFacts = len(c.Against) == 1 && c.declaresContents() && !d.dispossesses(who, o, c.Against[0])
			}
			claims = append(claims, c)
		}
	}
	return claims
}

// after returns the world as some of the declarations and events would leave it.
func (d docket) after(counts func(seat, orders.Order) bool) *world {
	a := d.understudy(nobody)
	for _, s := range stagesThrough(declaring) {
		for _, who := range d.seats {
			some := rules.Where(d.orders[who], func(o orders.Order) bool { return counts(who, o) })
			a.as(who).play(s, some, nil, func(orders.Order, *refusal) {})
		}
	}
	return a.world
}

// compare returns the world with and without one declaration. Both have the other seat's word on its territories,
// as far as that is sure to count.
func (d docket) compare(who seat, o orders.Order, other seat) (with, without *world) {
	isRepeat := o.Verb == "event" && d.followsOwnEvent(who, o)
	isTheirs := func(by seat, x orders.Order) bool {
		isSpent := isRepeat && x.Verb == "event" // it consents to one event, not to a second
		return by == other && shareTerritory(o, x) && d.doubtAbout(by, x).Against == nil && !isSpent
	}
	with = d.after(func(by seat, x orders.Order) bool { return isTheirs(by, x) || by == who && x.Line == o.Line })
	return with, d.after(isTheirs)
}

// followsOwnEvent reports whether the seat has declared an event in the order's territory on an earlier line.
func (d docket) followsOwnEvent(who seat, o orders.Order) bool {
	return slices.ContainsFunc(rules.WithVerb(d.orders[who], "event"), func(x orders.Order) bool {
		return x.Line < o.Line && shareTerritory(o, x)
	})
}

func isDeclaration(o orders.Order) bool { return o.Verb == "declare" || o.Verb == "event" }

func shareTerritory(x, y orders.Order) bool {
	named := y.Words("territory")
	return slices.ContainsFunc(x.Words("territory"), func(word string) bool { return slices.Contains(named, word) })
}

// touches reports whether a declaration would change what the other seat holds. One that says no more than
// that seat's own declarations has its consent already.
func (d docket) touches(who seat, o orders.Order, other seat) bool {
	if !isDeclaration(o) {
		return false
	}
	with, without := d.compare(who, o, other)
	return with.possessions(other) != without.possessions(other) || d.isAlsoDeclaredFor(other, who, o)
}

// dispossesses reports whether a declaration gives the other seat's territory a new owner.
func (d docket) dispossesses(who seat, o orders.Order, other seat) bool {
	at := d.placeCalled(o.Word("territory"))
	with, without := d.compare(who, o, other)
	return without.Territories[at].Owner == other && with.Territories[at].Owner != other
}

// isAlsoDeclaredFor reports whether another order gives the holder what this one might then take.
func (d docket) isAlsoDeclaredFor(holder, who seat, o orders.Order) bool {
	for _, by := range d.seats {
		for _, x := range ordersIn(reporting, d.orders[by]) {
			isAnother := by != who || x.Line != o.Line
			if isAnother && d.seatCalled(x.Word("power")) == holder && shareTerritory(o, x) {
				return true
			}
		}
	}
	return false
}

// possessions describes all of a seat's that another's declaration could change.
func (w *world) possessions(who seat) string {
	facts := []string{fmt.Sprint(w.Powers[who].Out)}
	for _, p := range w.holdings(who) {
		facts = append(facts, w.label(p), w.Territories[p].contents())
	}
	return strings.Join(facts, "/")
}

// battlefields returns the territories of the attacks in which two seats could meet.
func (d docket) battlefields(declared *world, x, y seat) (fields []place) {
	for attacker, enemy := range map[seat]seat{x: y, y: x} {
		for _, o := range ordersIn(fighting, d.orders[attacker]) {
			t, refused := d.readTrip(o)
			if refused == nil && (d.mayHold(declared, enemy, t.to) || d.attacks(enemy, t.to)) {
				fields = append(append(fields, t.from), t.waypointsAndEnd()...)
			}
		}
	}
	return fields
}

// mayHold reports whether the territory could be the seat's when the battles come, whichever claims stand.
func (d docket) mayHold(declared *world, who seat, at place) bool {
	if d.Territories[at].Owner == who || declared.Territories[at].Owner == who {
		return true
	}
	return slices.ContainsFunc(d.seats, func(by seat) bool {
		return slices.ContainsFunc(rules.WithVerb(d.orders[by], "declare"), func(o orders.Order) bool {
			holder := cmp.Or(d.seatCalled(o.Word("power")), by)
			return holder == who && slices.Contains(o.Words("territory"), at.word())
		})
	})
}

func (d docket) attacks(who seat, target place) bool {
	return slices.ContainsFunc(rules.WithVerb(d.orders[who], "attack"), func(o orders.Order) bool {
		return o.Word("territory") == target.word()
	})
}

// bearsOnBattle reports whether a declaration changes how the seat stands in a battle with the other:
// its units there, its tech level or its homes. So does one that changes the defenders of whatever the other attacks.
func (d docket) bearsOnBattle(who seat, o orders.Order, other seat, fields []place) bool {
	if o.Verb != "declare" {
		return false
	}
	with, without := d.compare(who, o, other)
	differs := func(p place) bool { return d.describe(with.Territories[p]) != d.describe(without.Territories[p]) }
	at := d.placeCalled(o.Word("territory"))
	if slices.ContainsFunc(fields, differs) || d.attacks(other, at) && differs(at) {
		return true
	}
	standsOtherwise := with.tech(who) != without.tech(who) || !slices.Equal(with.homes(who), without.homes(who))
	return len(fields) > 0 && standsOtherwise
}

// couldConquer reports whether the order is an attack that, with other attacks and claims, could put the seat out.
// Sortie cannot see whether the attacker can reach them.
func (d docket) couldConquer(w *world, o orders.Order, loser seat) bool {
	if o.Verb != "attack" || mode(o.Word("mode")) == airToAir {
		return false
	}
	homes := w.homes(loser)
	isSafe := func(home place) bool {
		isAttacked := slices.ContainsFunc(d.seats, func(who seat) bool { return d.attacks(who, home) })
		return !isAttacked && !d.isClaimedFrom(loser, home)
	}
	return slices.Contains(homes, w.placeCalled(o.Word("territory"))) && !slices.ContainsFunc(homes, isSafe)
}

// isClaimedFrom reports whether a declaration about the territory is to be put to that seat.
func (d docket) isClaimedFrom(who seat, at place) bool {
	return slices.ContainsFunc(d.doubtful, func(c claim) bool {
		o := grammar.Parse(c.Order)[0]
		return isDeclaration(o) && slices.Contains(c.Against, who) && slices.Contains(o.Words("territory"), at.word())
	})
}

func (w *world) namesHome(o orders.Order, who seat) bool {
	return slices.ContainsFunc(o.Words("territory"), func(word string) bool {
		return w.Territories[w.placeCalled(word)].Home == who
	})
}
