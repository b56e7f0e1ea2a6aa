package supremacy

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/orders"
)

// build follows "How to Build Air Units". Other units, where a scenario prices them, follow the same rule.
func (a actor) build(o orders.Order) *refusal {
	at, refused := a.find(o.Word("territory"))
	if refused != nil {
		return refused
	}
	units := listed[unit](o, "unit")
	if units.size() == 0 {
		return refuse("That builds nothing.").advise("Give a number from 1 up, or leave it out.")
	}
	var cost stock
	var keys []string
	for _, u := range units.kinds() {
		lot, priced := a.config.Builds[u]
		if !priced {
			return refuse("This scenario has no price for %s.", u.plural()).
				advise("%s", a.config.adviceIfUnpriced("BUILD 3 armies in kenya for $300M, 1 oil", "them"))
		}
		if units[u]%lot.Size != 0 {
			return refuse("%s are built %d at a time.", u.plural(), lot.Size).
				advise("Order a multiple of %d.", lot.Size)
		}
		if refused := a.checkBuildSite(u, at); refused != nil {
			return refused
		}
		cost = cost.plus(lot.Price.times(units[u] / lot.Size))
		keys = append(keys, "builds."+string(u))
	}
	if refused := a.checkAirRoom(a.seat, at, units[air]); refused != nil {
		return refused
	}
	if refused := a.pay(cost); refused != nil {
		return refused
	}
	a.add(at, units)
	l := line("%s builds %s in %s for %s.", a.name(a.seat), units, at, cost)
	l.House = a.config.anyHouse(keys...)
	a.say(l, at)
	return nil
}

// checkBuildSite says whether the seat may build that unit there.
func (a actor) checkBuildSite(u unit, at place) *refusal {
	t := a.Territories[at]
	switch {
	case t.Owner != a.seat && t.Owner != nobody:
		return refuse("%s is occupied by %s.", at, a.name(t.Owner)).advise("Build somewhere else.")
	case u == navy && (!t.Sea || !a.config.board.offHomeCoast(a, at)):
		return refuse("Navies are built in a sea beside a home territory that you hold.").advise("Name such a sea.")
	case u != navy && t.Home != a.seat && t.troops() == 0:
		return refuse("%s is not your home territory, and you have no army there after your attacks and moves.", at).
			advise("Build at home, or where you have an army.")
	}
	return nil
}

func (c *config) priceList() string {
	var prices []string
	for _, u := range air.all() {
		if l, priced := c.Builds[u]; priced {
			prices = append(prices, fmt.Sprintf("%s for %s", u.count(l.Size), l.Price))
		}
	}
	return strings.Join(prices, "; ")
}

// rebuild follows the last part of "High Altitude Bombing".
func (a actor) rebuild(o orders.Order) *refusal {
	at, refused := a.held(o.Word("territory"))
	if refused != nil {
		return refused
	}
	i := installation(o.Word("installation"))
	n := o.Int("n", 1)
	if ruined := a.Territories[at].Ruins[i]; n < 1 || n > ruined {
		return refuse("%s has %s in ruins.", at, i.count(ruined)).advise("Rebuild only what bombs have destroyed.")
	}
	cost := stock{money: n * a.config.Installations[i].Rebuild}
	if refused := a.pay(cost); refused != nil {
		return refused
	}
	a.Emit(installationsChanged{At: at, By: buildings{i: n}})
	l := line("%s rebuilds %s in %s for %s.", a.name(a.seat), i.count(n), at, cost)
	l.House = a.config.anyHouse("installations." + string(i) + ".rebuild")
	a.say(l, at)
	return nil
}

// research stands in for the High-Tech expansion's way of gaining a level.
func (a actor) research(orders.Order) *refusal {
	if a.config.Research == 0 {
		declaration := fmt.Sprint("tech ", min(a.tech(a.seat)+1, a.config.highestTech))
		return refuse("This scenario does not sell tech levels.").
			advise("%s", a.config.adviceIfUnpriced("RESEARCH for $500M", declaration))
	}
	return a.gainLevel(stock{money: a.config.Research})
}

func (a actor) gainLevel(cost stock) *refusal {
	level := a.tech(a.seat) + 1
	if level > a.config.highestTech {
		return refuse("You have the highest tech level.").advise("Leave this out.")
	}
	if refused := a.pay(cost); refused != nil {
		return refused
	}
	a.Emit(techChanged{Seat: a.seat, Level: level})
	l := line("%s reaches tech level %d for %s.", a.name(a.seat), level, cost)
	l.House = a.config.anyHouse("research")
	a.say(l)
	return nil
}
