package supremacy

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

// This file has the easy ways to win four-powers that a thinking player might try. Each does one thing to
// excess, and borrows the bot's judgement for the rest.

type player = ruletest.Player[state, view]

var plans = map[string]func(*bot){
	"arms dealer":  armsDealer,
	"air rush":     airRush,
	"grab and sit": grabAndSit,
	"pounce":       pounce,
	"tech race":    techRace,
}

// following returns a player that writes its turns by the plan.
func following(plan func(*bot)) player {
	return func(q question, v view, r *rand.Rand) []string {
		if _, isTurn := q.(askTurn); !isTurn {
			return q.Bot(v, r)
		}
		b := newBot(v, r)
		plan(b)
		return b.answer()
	}
}

// spearhead returns the territory from which there is most to win, the strongest first.
func (b *bot) spearhead() place {
	weight := func(p post) float64 {
		prizes := 0.0
		for _, t := range p.targets {
			prizes = max(prizes, t.prize)
		}
		return prizes * (10 + b.strength(&p.garrison).fire)
	}
	return slices.MaxFunc(b.posts(), func(x, y post) int { return cmp.Compare(weight(x), weight(y)) }).at
}

// armsDealer learns to fly cheaply, and then builds air units to sell to a warlord whom it spares.
func armsDealer(b *bot) {
	b.expand()
	if b.tech(b.seat) == 1 && b.turnsLeft() > 0 {
		b.try(stock{money: b.config.Research}, "research")
	}
	pair := b.config.Builds[air]
	for _, from := range b.after.land(b.seat) {
		for _, to := range b.after.holdings(warlord) {
			f, _ := b.after.understudy(b.seat).planFlight(trip{from: from, to: to}, pair.Size)
			pays := func() bool { return b.priceOf(pair.Price.plus(f.fuel)) < float64(pair.Size*b.config.Warlords.Pay) }
			for sold := true; sold && pays(); {
				sold = b.tryBuilding(air, 1, from) && b.trySelling(f, pair.Size)
			}
		}
	}
	b.consolidate()
}

// airRush puts every penny into one stack of air units, with just enough armies to occupy what it clears.
func airRush(b *bot) {
	b.expand()
	if b.turnsLeft() > 0 {
		b.redeploy()
		at := b.spearhead()
		b.tryBuilding(army, 5-b.after.Territories[at].troops(), at)
		for built := true; built; {
			built = b.tryBuilding(air, 1, at)
		}
	}
	b.consolidate()
}

// grabAndSit takes the warlords' land, and then only guards it and saves until the last turn.
func grabAndSit(b *bot) {
	if b.Turn <= 2 || b.turnsLeft() == 0 {
		b.expand()
	}
	if b.turnsLeft() == 0 {
		b.sellAirUnits()
		return
	}
	for _, p := range b.posts() {
		for built := true; built && b.danger(&p, b.hostIn(b.after, p.at)) > p.stake/10; {
			built = b.tryBuilding(army, 2, p.at)
		}
	}
}

// pounce lets its neighbours spend themselves on the warlords, and attacks only players until the last turn.
func pounce(b *bot) {
	b.attack()
	if b.turnsLeft() > 0 {
		d := b.draft
		d.steps = rules.Where(d.steps, func(order string) bool {
			return b.Territories[place(grammar.Parse(order)[0].Word("territory"))].Owner != warlord
		})
		d.trade = nil
		if !b.adopt(d) {
			d.trade = b.draft.trade
			b.adopt(d)
		}
	}
	b.occupyEmptyLand()
	b.consolidate()
}

// techRace buys a level every turn, for the High-Tech die.
func techRace(b *bot) {
	b.expand()
	if b.turnsLeft() > 1 {
		b.try(stock{money: b.config.Research}, "research")
	}
	b.consolidate()
}
