package supremacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// build is How to Build Air Units. Other units, where a scenario prices them, follow the same rule.
func (a actor) build(o orders.Order) *refusal {
	at, no := a.find(o.Word("territory"))
	if no != nil {
		return no
	}
	units := listed[unit](o, "unit")
	if units.size() == 0 {
		return refuse("That builds nothing.").advise("Give a number from 1 up, or leave it out.")
	}
	var cost stock
	var keys []string
	for _, u := range units.kinds() {
		l, priced := a.config.Builds[u]
		if !priced {
			return refuse("This scenario has no price for %s.", u.plural()).advise(
				"On your own board, build them there and DECLARE them.")
		}
		if units[u]%l.Size != 0 {
			return refuse("%s are built %d at a time.", u.plural(), l.Size).advise("Order a multiple of %d.", l.Size)
		}
		if no := a.checkYard(u, at); no != nil {
			return no
		}
		cost = cost.plus(l.Price.times(units[u] / l.Size))
		keys = append(keys, "builds."+string(u))
	}
	if no := a.checkAirRoom(a.seat, at, units[air]); no != nil {
		return no
	}
	if no := a.pay(cost); no != nil {
		return no
	}
	a.add(at, units)
	a.say(a.resting(line("%s builds %s in %s for %s.", name(a.seat), units, at, cost), keys...), at)
	return nil
}

// checkYard says whether the seat may build that unit there.
func (a actor) checkYard(u unit, at place) *refusal {
	t := a.Territories[at]
	switch {
	case t.Owner != a.seat && t.Owner != nobody:
		return refuse("%s is occupied by %s.", at, name(t.Owner)).advise("Build somewhere else.")
	case u == navy && (!t.Sea || !a.offHomeCoast(at)):
		return refuse("Navies are built in a sea beside a home territory that you hold.").advise("Name such a sea.")
	case u != navy && t.Home != a.seat && t.troops() == 0:
		return refuse("%s is not your home territory, and you have no army there.", at).advise(
			"Build at home, or where you have an army.")
	}
	return nil
}

func (a actor) offHomeCoast(sea place) bool {
	return !a.config.mapped() || slices.ContainsFunc(a.config.atlas.sites[sea].borders, func(p place) bool {
		return a.Territories[p].Home == a.seat && a.Territories[p].Owner == a.seat
	})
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

// rebuild is the last part of High Altitude Bombing.
func (a actor) rebuild(o orders.Order) *refusal {
	at, no := a.held(o.Word("territory"))
	if no != nil {
		return no
	}
	i := installation(o.Word("installation"))
	n := o.Int("n", 1)
	if ruined := a.Territories[at].Ruins[i]; n < 1 || n > ruined {
		return refuse("%s has %s in ruins.", at, i.count(ruined)).advise("Rebuild only what bombs have destroyed.")
	}
	cost := stock{money: n * a.config.Installations[i].Rebuild}
	if no := a.pay(cost); no != nil {
		return no
	}
	a.Emit(installationsChanged{At: at, By: works{i: n}})
	a.say(a.resting(line("%s rebuilds %s in %s for %s.", name(a.seat), i.count(n), at, cost), "installations."+string(i)+".rebuild"), at)
	return nil
}

// research stands in for the High-Tech expansion's way of gaining a level.
func (a actor) research(orders.Order) *refusal {
	level := a.tech(a.seat) + 1
	if a.config.Research == 0 {
		return refuse("This scenario does not sell tech levels.").advise(
			"On your own board, gain one there and send DECLARE tech %d.",
			min(level, a.config.highestTech))
	}
	if level > a.config.highestTech {
		return refuse("You have the highest tech level.").advise("Leave this out.")
	}
	cost := stock{money: a.config.Research}
	if no := a.pay(cost); no != nil {
		return no
	}
	a.Emit(techChanged{Seat: a.seat, Level: level})
	a.say(a.resting(line("%s reaches tech level %d for %s.", name(a.seat), level, cost), "research"))
	return nil
}
