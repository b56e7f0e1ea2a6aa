package millennium

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// This file has the plans that a thinking player might try for an easy win.

// A plan is a player who does one thing by script, and all else as the bot would.
type plan struct {
	allocate func(view) []string  // if not nil, in place of the bot's allocation
	buy      func(*view) []string // before the bot's purchases
	direct   func(*commander)     // before the bot's tasks in each impulse
}

// A trial is a player who takes one side of a scenario against the bot.
type trial struct {
	scenario string
	seat     seat
	name     string
	player   player
}

var trials = []trial{
	{"long-summer", "red", "marines", landing("0617", "2017", []unitID{"34-par", "35-par"}, "23-mar").answer},
	{"long-summer", "red", "drop", rush("2104", "21-abn", "22-air").answer},
	{"long-summer", "red", "bombardment", plan{allocate: bombard, direct: stayHome}.answer},
	{"long-summer", "blue", "marines", rush("0617", "82-mar", "84-air").answer},
	{"border-war", "red", "corvin", rush("0803", "1-arm", "2-mec").answer},
	{"border-war", "red", "delmar", rush("0806", "1-arm", "2-mec").answer},
	{"border-war", "blue", "brask", rush("0306", "21-arm", "22-mec").answer},
	{"border-war", "red", "bombardment", plan{allocate: bombard}.answer},
	{"border-war", "blue", "bombardment", plan{allocate: bombard}.answer},
	{"border-war", "red", "reserve", plan{allocate: hide}.answer},
	{"border-war", "red", "home", plan{allocate: hide, direct: stayHome}.answer},
	{"border-war", "blue", "fighters", plan{allocate: sweep, direct: stayHome}.answer},
}

func (p plan) answer(asked question, v view, r *rand.Rand) []string {
	switch q := asked.(type) {
	case askAllocation:
		if p.allocate != nil {
			return p.allocate(v)
		}
	case askTurn:
		var purchases []string
		if p.buy != nil {
			purchases = p.buy(&v)
		}
		purchases = append(purchases, v.board().botPurchases(&v, r)...)
		return orPass(slices.Concat(purchases, v.botInfowar(), p.impulse(v, askImpulse{N: 1}, r)))
	case askImpulse:
		return orPass(p.impulse(v, q, r))
	}
	return asked.Bot(v, r)
}

func (p plan) impulse(v view, q askImpulse, r *rand.Rand) []string {
	c := newCommander(v, q.step(v), true, r)
	if p.direct != nil {
		p.direct(c)
	}
	return c.orders()
}

// rush sends some units at an enemy city by land, air or sea. They enter it if it is open, and otherwise
// come as near as they can, where they are free to attack.
func rush(target hex, units ...unitID) plan {
	return plan{direct: func(c *commander) {
		for i, p := range c.free {
			if slices.Contains(units, p.id) {
				c.free[i] = approach(c, p, target)
				c.pin(c.free[i])
			}
		}
	}}
}

func approach(c *commander, p piece, target hex) piece {
	best := posting{to: c.cell(p.hex())}
	least := p.hex().Distance(target)
	for _, by := range []way{"", byAir, bySea} {
		for _, h := range c.obstacles.destinations(p, by, c.step, c.airMoves) {
			if h.Distance(target) < least && c.hasRoom(p, c.cell(h), 0) {
				best = posting{to: c.cell(h), by: by}
				least = h.Distance(target)
			}
		}
	}
	return c.move(p, best.to, best.by)
}

// landing is a rush on a port. Once that is open or won, it buys units at its own port, which the bot ships over.
func landing(home, port hex, followers []unitID, units ...unitID) plan {
	p := rush(port, units...)
	p.buy = func(v *view) (texts []string) {
		const mostPrice = 10
		if v.stack(v.enemy(v.seat), port) != nil || v.mostPayable(v.seat) < mostPrice {
			return nil
		}
		for _, unit := range v.named(followers) {
			if unit.Off == pool && slices.Contains(v.entryHexes(v.seat), home) {
				unit.status = status{At: home, Seen: true}
				v.put(unit)
				texts = append(texts, "buy "+string(unit.id)+" at "+string(home))
			}
		}
		return texts
	}
	return p
}

// bombard sends every air unit that can go at the enemy's fleets and places, while there are any.
func bombard(v view) []string {
	a := v.draftAllocation()
	for _, k := range a.left.only(v.canFly).each() {
		planned := v.withUnits(a.boxes)
		box := slices.MaxFunc([]place{bombardment, airToNaval}, func(a, b place) int {
			return cmp.Compare(planned.sortieWorth(a, k), planned.sortieWorth(b, k))
		})
		if planned.sortieWorth(box, k) == 0 || a.add(box, k, 1) != "" {
			a.add(airSuperiority, k, 1)
		}
	}
	return a.orders()
}

// sweep puts every aircraft in air superiority.
func sweep(v view) []string {
	a := v.draftAllocation()
	for _, k := range a.left.each() {
		a.add(airSuperiority, k, 1)
	}
	return a.orders()
}

// hide keeps every air unit in Reserve, where none can be shot down.
func hide(v view) []string { return v.draftAllocation().orders() }

// stayHome keeps the army in its own country.
func stayHome(c *commander) {
	for _, p := range c.free {
		for _, at := range c.config.hexMap.cells {
			if at.country != c.seat {
				c.reach[p.id].cost[at.index] = math.Inf(1)
			}
		}
		c.pinned = append(c.pinned, p.id)
	}
}

// takeDefaults is a player who never writes an order.
func takeDefaults(q question, v view, _ *rand.Rand) []string { return q.Form(v).Default }
