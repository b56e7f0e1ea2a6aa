package supremacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file has the shape of each order of a turn. Its tests of a territory only spare rehearsals that would fail.

func words(text string) choice.Choice { return choice.Choice{choice.Words(text)} }

func inTerritory(p place) choice.Choice {
	return choice.Choice{choice.Words("in"), choice.OneOf("territory", p)}
}

func fromTo(from place, to choice.Part) choice.Choice {
	return choice.Choice{choice.Words("from"), choice.OneOf("origin", from), choice.Words("to"), to}
}

func (m *menu) offerDisbanding(a actor) {
	// Who goes unpaid depends on the size of each stack, so that a count may be illegal between two legal ones.
	runsShort := a.stock()[money] < m.config.highestSalary()
	for _, p := range a.holdings(a.seat) {
		f := frame{before: words("disband"), after: inTerritory(p)}
		for _, part := range amounts("unit", a.Territories[p].Force) {
			if runsShort {
				part.Options = rules.Where(part.Options, func(some string) bool {
					return m.allows(f.around(choice.Words(some)))
				})
			}
			m.offerEach(f, part)
		}
	}
}

func (c *config) highestSalary() (highest int) {
	for _, values := range c.Units {
		highest = max(highest, values.Salary)
	}
	return highest
}

func (m *menu) offerTrade() {
	if m.config.Market.Buy == 0 {
		return
	}
	m.offerMixes(frame{before: words("sell")}, amounts("supply", m.after(trading).stock().only(good.isSupply))...)

	// Supplies share one purse, so a mix has only one of each.
	buy := frame{before: words("buy")}
	m.offerEach(buy, amounts("supply", stock{grain: mostOffered, oil: mostOffered, minerals: mostOffered})...)
	mixes := []stock{
		{grain: 1, oil: 1},
		{grain: 1, minerals: 1},
		{oil: 1, minerals: 1},
		{grain: 1, oil: 1, minerals: 1},
	}
	for _, mix := range mixes {
		m.offer(buy.around(choice.OneOf("supply", mix.String())))
	}
}

func (m *menu) offerAttacks(a actor) {
	if len(ordersIn(fighting, m.draft)) >= m.config.Attacks || !a.stock().covers(m.config.Drill.Supplies) {
		return
	}
	for _, from := range a.holdings(a.seat) {
		m.offerAttacksFrom(a, from)
	}
}

func (m *menu) offerAttacksFrom(a actor, from place) {
	present := a.Territories[from].Force
	inRange := func(to place) bool {
		if a.Territories[to].Owner == a.seat {
			return false
		}
		_, refused := a.approach(attack{trip: trip{from: from, to: to}, force: force{air: 1}})
		return refused == nil
	}
	against := func(verb string, target choice.Part, next string) choice.Choice {
		origin := choice.OneOf("origin", from)
		return choice.Choice{choice.Words(verb), target, choice.Words("from"), origin, choice.Words(next)}
	}

	m.toward(a, inRange, func(to place, target choice.Part) bool {
		able := present.only(func(u unit) bool { return u == air || a.Territories[to].holdableBy(u) })
		return m.offerMixes(frame{before: against("attack", target, "with")}, amounts("unit", able)...)
	})
	if present[air] == 0 {
		return
	}
	hasAir := func(to place) bool { return a.Territories[to].Force[air] > 0 && inRange(to) }
	m.toward(a, hasAir, func(_ place, target choice.Part) bool {
		m.offer(against("attack", target, string(airToAir)))
		withSome := frame{before: against("attack", target, "with"), after: words(string(airToAir))}
		return m.offerEach(withSome, amounts("unit", force{air: present[air]})...)
	})
	for _, i := range factory.all() {
		stands := func(to place) bool { return a.Territories[to].Installations[i] > 0 && inRange(to) }
		m.toward(a, stands, func(_ place, target choice.Part) bool {
			raid := frame{
				before: against("bomb", target, "with"),
				after:  choice.Choice{choice.Words("air on"), choice.OneOf("installation", i)},
			}
			return m.offerEach(raid, choice.Number(1, present[air]))
		})
	}
}

func (m *menu) offerMoves(a actor) {
	for _, from := range a.holdings(a.seat) {
		here := a.Territories[from]
		movable := here.Force.only(func(u unit) bool { return u != laden })
		if movable.size() == 0 {
			continue
		}
		isOpen := func(to place) bool {
			there := a.Territories[to]
			return to != from && there.Sea == here.Sea && (there.Owner == a.seat || there.Owner == nobody)
		}
		m.toward(a, isOpen, func(_ place, to choice.Part) bool {
			return m.offerMove(frame{before: words("move"), after: fromTo(from, to)}, movable)
		})
		if here.Sea {
			continue
		}
		m.toward(a, isOpen, func(_ place, to choice.Part) bool {
			cargo := force{army: movable[army], tank: movable[tank]}
			lift := frame{before: words("airlift"), after: fromTo(from, to)}
			return movable[air] > 0 && m.offerMixes(lift, amounts("unit", cargo)...)
		})
		isOverseas := func(to place) bool {
			entered, _ := a.route(trip{from: from, to: to}, a.convoy(1))
			return len(entered) > 1 && isOpen(to)
		}
		m.toward(a, isOverseas, func(_ place, to choice.Part) bool {
			return m.offerMixes(frame{before: words("ship"), after: fromTo(from, to)}, amounts("unit", movable)...)
		})
	}
}

// offerMove keeps air units apart, as they have their own cost and their own way.
func (m *menu) offerMove(f frame, movable force) (offered bool) {
	var surface []choice.Part
	for _, u := range movable.kinds() {
		part := multiples("unit", movable[u], 1, u.count)
		part.Options = append(part.Options, "all "+string(u))
		if u == air {
			offered = m.offerEach(f, part)
		} else {
			surface = append(surface, part)
		}
	}
	return m.offerMixes(f, surface...) || offered
}

func (m *menu) offerBuilding(a actor) {
	for _, p := range a.places() {
		for _, u := range rules.Keys(m.config.Builds) {
			if a.checkBuildSite(u, p) != nil {
				continue
			}
			lot := m.config.Builds[u]
			most := a.stock().paysFor(lot.Price, mostOffered) * lot.Size
			build := frame{before: words("build"), after: inTerritory(p)}
			m.offerEach(build, multiples("unit", most, lot.Size, u.count))
		}
	}
	for _, p := range a.holdings(a.seat) {
		for _, i := range a.Territories[p].Ruins.kinds() {
			ruin := choice.Choice{choice.OneOf("installation", i)}
			f := frame{before: words("rebuild"), after: slices.Concat(ruin, inTerritory(p))}
			if count := m.trimmed(f, choice.Number(1, a.Territories[p].Ruins[i])); len(count.Options) > 0 {
				count.Optional = true // without it, one is rebuilt
				m.choices = append(m.choices, f.around(count))
			}
		}
	}
}

func (m *menu) offerSales(a actor) {
	for _, from := range a.holdings(a.seat) {
		m.offerSalesFrom(a, from)
	}
	for _, from := range a.holdings(warlord) {
		affordable := a.stock().paysFor(stock{money: m.config.Warlords.Charge}, a.Territories[from].Force[air])
		isBase := func(to place) bool { return a.Territories[to].Owner == a.seat && !a.Territories[to].Sea }
		forSale := amounts("unit", force{air: affordable})
		m.toward(a, isBase, func(_ place, to choice.Part) bool {
			return m.offerEach(frame{before: words("buy"), after: fromTo(from, to)}, forSale...)
		})
	}
	for _, o := range a.Offers {
		if o.Buyer == a.seat {
			m.offer(words(strings.ToLower(o.acceptance())))
		}
	}
}

func (m *menu) offerSalesFrom(a actor, from place) {
	forSale := amounts("unit", force{air: a.Territories[from].Force[air]})
	if len(forSale) == 0 {
		return
	}
	isWarlords := func(to place) bool {
		if a.Territories[to].Owner != warlord {
			return false
		}
		delivery, _ := a.planFlight(trip{from: from, to: to}, 1)
		return a.stock().covers(delivery.fuel)
	}
	m.toward(a, isWarlords, func(_ place, to choice.Part) bool {
		return m.offerEach(frame{before: words("sell"), after: fromTo(from, to)}, forSale...)
	})

	// An offer costs nothing yet, so one family serves for all of a buyer's land.
	price := choice.Choice{choice.Words("for"), choice.Any("sum", fmt.Sprint(m.config.Warlords.Pay))}
	for _, buyer := range rules.Where(m.config.Seats, func(who seat) bool { return who != a.seat }) {
		land := rules.Where(a.holdings(buyer), func(to place) bool {
			_, refused := a.checkDelivery(trip{from: from, to: to}, 1)
			return refused == nil
		})
		to := choice.OneOf("territory", land...)
		m.offerEach(frame{before: words("sell"), after: slices.Concat(fromTo(from, to), price)}, forSale...)
	}
}
