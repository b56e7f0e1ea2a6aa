package supremacy

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/orders"
)

func (a actor) disband(o orders.Order) *refusal {
	at, refused := a.held(o.Word("territory"))
	if refused != nil {
		return refused
	}
	units, refused := a.namedUnits(o, at)
	if refused != nil {
		return refused
	}
	a.remove(at, units)
	a.say(line("%s disbands %s in %s.", a.name(a.seat), units, at), at)
	return nil
}

// paySalaries plays "Stage 1 - Pay Salaries". Air units are paid first, and only the
// units that the money does not reach are removed.
func (a actor) paySalaries() {
	paid := 0
	pieces := a.pieces(a.seat).only(func(u unit) bool { return a.config.Units[u].Salary > 0 })
	for _, u := range pieces.kinds() {
		salary := a.config.Units[u].Salary
		kept := min(pieces[u], (a.stock()[money]-paid)/salary)
		paid += kept * salary
		a.removeUnpaid(u, pieces[u]-kept)
	}
	if paid > 0 {
		a.Emit(stockChanged{Seat: a.seat, By: stock{money: -paid}})
		l := line("%s pays $%dM in salaries.", a.name(a.seat), paid)
		l.House = a.config.anyHouse(keysOf("units", pieces, "salary")...)
		a.say(l)
	}
}

// removeUnpaid removes n unpaid units, from the largest stacks first.
func (a actor) removeUnpaid(u unit, n int) {
	if n == 0 {
		return
	}
	a.unload() // so that each piece can go by itself
	places := a.holdings(a.seat)
	slices.SortStableFunc(places, func(p, q place) int {
		return cmp.Compare(a.Territories[q].Force[u], a.Territories[p].Force[u])
	})
	for _, p := range places {
		if gone := min(n, a.Territories[p].Force[u]); gone > 0 {
			n -= gone
			a.remove(p, force{u: gone})
			l := line("%s loses %s in %s for want of pay.", a.name(a.seat), u.count(gone), p)
			l.House = a.config.anyHouse("units." + string(u) + ".salary")
			a.say(l, p)
		}
	}
}

// collectIncome stands in for the base game's production. It comes before salaries,
// so that a seat may spend all it has in a turn.
func (a actor) collectIncome() {
	var income stock
	for _, p := range a.holdings(a.seat) {
		income = income.plus(a.yield(p))
	}
	if income.size() > 0 {
		a.Emit(stockChanged{Seat: a.seat, By: income})
		l := line("%s collects %s.", a.name(a.seat), income)
		l.House = a.config.anyHouse("map", "installations")
		a.say(l)
	}
}

// yield returns what a territory and its installations give their holder each turn.
func (w *world) yield(p place) stock {
	total := w.config.board.yield(p)
	for i, n := range w.Territories[p].Installations {
		total = total.plus(w.config.Installations[i].Yield.times(n))
	}
	return total
}

// trade stands in for the base game's market, at fixed prices.
func (a actor) trade(o orders.Order) *refusal {
	market := a.config.Market
	if market.Buy == 0 {
		return refuse("This scenario has no market.").
			advise("%s", a.config.adviceIfUnpriced("BUY 2 oil for $400M", "what you then have"))
	}
	each := market.Buy
	if o.Verb == "sell" {
		each = market.Sell
	}
	return a.exchange(o, each*listed[good](o, "supply").size())
}

// exchange buys or sells an order's supplies, at that price for them all.
func (a actor) exchange(o orders.Order, price int) *refusal {
	supplies := listed[good](o, "supply")
	if supplies.size() == 0 {
		return refuse("That trades nothing.").advise("Give a number from 1 up, or leave it out.")
	}
	sum := stock{money: price}
	given := sum
	taken := supplies
	if o.Verb == "sell" {
		given = supplies
		taken = sum
	}
	if refused := a.pay(given); refused != nil {
		return refused
	}
	a.Emit(stockChanged{Seat: a.seat, By: taken})
	l := line("%s %ss %s for %s.", a.name(a.seat), o.Verb, supplies, sum)
	l.House = a.config.anyHouse("market")
	a.say(l)
	return nil
}

// sets returns how many battles the stock would pay for.
func (c *config) sets(s stock) int { return s.paysFor(c.Drill.Supplies, mostValue) }
