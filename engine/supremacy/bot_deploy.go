package supremacy

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is what a bot does after its battles.

// These bound a bot's work in one turn.
const (
	mostBotMoves     = 4
	mostBotPurchases = 10
)

// occupyEmptyLand sends an army to each territory beside its own that nobody holds.
func (b *bot) occupyEmptyLand() {
	for _, from := range shuffled(b.random, b.after.land(b.seat)) {
		for _, to := range b.after.neighbours(from) {
			t := b.after.Territories[to]
			if t.Owner == nobody && !t.Sea && b.after.Territories[from].Force[army] > 0 {
				b.try(b.config.March, "move 1 army from %s to %s", from, to)
			}
		}
	}
}

// repair rebuilds the ruins that pay for themselves.
func (b *bot) repair() {
	for _, p := range b.land(b.seat) {
		for _, i := range b.Territories[p].Ruins.kinds() {
			values := b.config.Installations[i]
			// Worth counts only at the end, and until then the money is better spent on units.
			if values.Yield.size() > 0 || b.turnsLeft() == 0 && values.Worth > values.Rebuild {
				b.try(stock{money: values.Rebuild}, "rebuild %s in %s", i, p)
			}
		}
	}
}

// sellAirUnits sells to the warlords beside it, if they pay more than the air units are worth.
func (b *bot) sellAirUnits() {
	profit := float64(b.config.Warlords.Pay - b.config.Units[air].Worth)
	for _, from := range b.after.land(b.seat) {
		for _, to := range b.after.opposedFrom(from, b.seat) {
			if b.after.Territories[to].Owner != warlord {
				continue
			}
			for n := b.after.Territories[from].Force[air]; n > 0; n-- {
				f, _ := b.after.understudy(b.seat).planFlight(trip{from: from, to: to}, n) // they are neighbours
				if float64(n)*profit > b.priceOf(f.fuel) && b.trySelling(f, n) {
					break
				}
			}
		}
	}
}

// keepUp buys a tech level if a rival on its border has a higher one, as that rival rolls another die.
func (b *bot) keepUp() {
	isAhead := func(p place) bool { return b.tech(b.Territories[p].Owner) > b.tech(b.seat) }
	facesOne := func(p place) bool { return slices.ContainsFunc(b.after.opposedFrom(p, b.seat), isAhead) }
	if b.turnsLeft() > 1 && slices.ContainsFunc(b.after.land(b.seat), facesOne) {
		b.try(stock{money: b.config.Research}, "research")
	}
}

// posts returns the seat's land as the draft leaves it.
func (b *bot) posts() []post {
	var posts []post
	for _, p := range shuffled(b.random, b.after.land(b.seat)) {
		posts = append(posts, b.postAt(b.after, p))
	}
	return posts
}

// muster brings the posts' garrisons up to date with the draft.
func (b *bot) muster(posts []post) {
	for i := range posts {
		posts[i].garrison = b.hostIn(b.after, posts[i].at)
		posts[i].merit = b.merit(&posts[i], posts[i].garrison)
	}
}

// An option is a step that a bot could add to its draft.
type option struct {
	score float64
	try   func() (added bool)
}

// takeBest takes the best of the options that is legal, and reports whether there was one.
func takeBest(options []option) bool {
	const mostTried = 4
	slices.SortStableFunc(options, func(x, y option) int { return cmp.Compare(y.score, x.score) })
	return slices.ContainsFunc(options[:min(len(options), mostTried)], func(o option) bool { return o.try() })
}

// redeploy moves units to where they do most good.
func (b *bot) redeploy() {
	posts := b.posts()
	for range mostBotMoves {
		b.muster(posts)
		var options []option
		for i := range posts {
			options = append(options, b.movesFrom(&posts[i], posts)...)
		}
		if !takeBest(options) {
			return
		}
	}
}

func (b *bot) movesFrom(from *post, posts []post) (options []option) {
	a := actor{world: b.after, seat: b.seat}
	present := b.after.Territories[from.at].Force
	for _, units := range append(shares(present.only(unit.isGround)), shares(force{air: present[air]})...) {
		loss := from.merit - b.merit(from, b.with(from.garrison, units, -1))
		for i := range posts {
			to := &posts[i]
			if to == from {
				continue
			}
			gain := b.merit(to, b.with(to.garrison, units, 1)) - to.merit - loss
			if gain <= 0 {
				continue
			}
			cost, isOpen := a.costToMove(trip{from: from.at, to: to.at}, units)
			if net := gain - b.burdenOf(cost); isOpen && net > 0 {
				try := func() bool { return b.try(cost, "move %s from %s to %s", units, from.at, to.at) }
				options = append(options, option{score: net, try: try})
			}
		}
	}
	return options
}

// costToMove is for air units alone, or ground units alone.
func (a actor) costToMove(t trip, units force) (cost stock, isOpen bool) {
	if units[air] > 0 {
		f, refused := a.planFlight(t, units[air])
		return f.fuel, refused == nil
	}
	way, refused := a.route(t, a.unopposed(false))
	return a.config.March.times(len(way)), refused == nil
}

// arm buys what gains most for its price, until nothing pays or the money runs out.
func (b *bot) arm() {
	posts := b.posts()
	for range mostBotPurchases {
		b.muster(posts)
		options := b.researchOptions(posts)
		for i := range posts {
			options = append(options, b.buildingOptions(&posts[i])...)
		}
		if !takeBest(options) {
			return
		}
	}
}

// lasting turns a gain in merit, which is for one turn, into one for the rest of the game.
func (b *bot) lasting(gain float64) float64 { return gain * (1 + lastingGain*float64(b.turnsLeft()-1)) }

// canAfford allows for the supplies that the seat could sell.
func (b *bot) canAfford(cost stock) bool {
	market := b.config.Market
	balance := b.left()[money] - cost[money]
	for _, g := range allSupplies {
		balance += b.spare(g, cost)*market.Sell - max(0, cost[g]-b.left()[g])*market.Buy
	}
	return balance >= 0
}

func (b *bot) buildingOptions(p *post) (options []option) {
	a := actor{world: b.after, seat: b.seat}
	for _, u := range rules.Keys(b.config.Builds) {
		if u.isNavy() || a.checkBuildSite(u, p.at) != nil {
			continue
		}
		lot := b.config.Builds[u]
		values := b.config.Units[u]
		for _, lots := range []int{1, 2, 4} {
			n := lots * lot.Size
			cost := lot.Price.times(lots)
			if !b.canAfford(cost) || u == air && n > a.airRoom(b.seat, p.at) {
				break
			}
			gain := b.lasting(b.merit(p, b.with(p.garrison, force{u: n}, 1)) - p.merit)
			price := b.priceOf(cost)
			if net := gain - price + float64(n*(values.Worth-values.Salary*b.turnsLeft())); net > 0 {
				try := func() bool { return b.tryBuilding(u, lots, p.at) }
				options = append(options, option{score: net / max(1, price), try: try})
			}
		}
	}
	return options
}

func (b *bot) researchOptions(posts []post) []option {
	cost := stock{money: b.config.Research}
	level := b.after.tech(b.seat)
	if b.config.Research == 0 || level > b.tech(b.seat) || level == b.config.highestTech || !b.canAfford(cost) {
		return nil
	}
	gain := 0.0
	for i := range posts {
		better := posts[i].garrison
		better.tech++
		gain += b.merit(&posts[i], better) - posts[i].merit
	}
	net := techWeight*b.lasting(gain) - b.priceOf(cost)
	if net <= 0 {
		return nil
	}
	return []option{{score: net / b.priceOf(cost), try: func() bool { return b.try(cost, "research") }}}
}
