package supremacy

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A bot drafts a turn one step at a time, and keeps the steps that pass a rehearsal. It prices every choice
// in money: bot_estimate.go has its odds, and bot_appraisal.go what it takes land and units to be worth.
type bot struct {
	view
	estimator
	appraisal
	random *rand.Rand
	draft  draft
	after  *world // as the draft would leave it
}

func newBot(v view, r *rand.Rand) *bot {
	b := &bot{view: v, estimator: newEstimator(v.config), appraisal: v.appraise(), random: r}
	b.after, _ = v.rehearse(nil)
	return b
}

func (askTurn) Bot(v view, r *rand.Rand) []string {
	b := newBot(v, r)
	v.config.board.prepareBot(b)
	b.expand()
	b.consolidate()
	return b.answer()
}

// expand drafts the battles, and takes what is free.
func (b *bot) expand() {
	b.attack()
	b.raid()
	b.occupyEmptyLand()
	b.repair()
}

// consolidate readies the seat for the next turn or, in the last, for the count.
func (b *bot) consolidate() {
	if b.turnsLeft() == 0 {
		b.sellAirUnits()
	} else {
		b.keepUp()
		b.redeploy()
		b.arm()
	}
}

func (b *bot) answer() []string {
	if list := b.draft.orders(); len(list) > 0 {
		return list
	}
	return []string{"pass"}
}

// A draft is a turn's orders, kept so that like purchases make one line.
type draft struct {
	trade  stock // what it buys or, if negative, sells
	steps  []string
	builds map[place]force
	sales  []string // of air units, which may be new ones
}

func (d draft) orders() (list []string) {
	for _, g := range d.trade.kinds() {
		if n := d.trade[g]; n < 0 {
			list = append(list, "sell "+g.count(-n))
		}
	}
	for _, g := range d.trade.kinds() {
		if n := d.trade[g]; n > 0 {
			list = append(list, "buy "+g.count(n))
		}
	}
	list = append(list, d.steps...)
	for _, at := range slices.Sorted(maps.Keys(d.builds)) {
		for _, units := range d.builds[at].counts() {
			list = append(list, normal("build %s in %s", units, at))
		}
	}
	return append(list, d.sales...)
}

func normal(format string, a ...any) string { return strings.ToLower(fmt.Sprintf(format, a...)) }

// adopt takes a new draft, if it is legal.
func (b *bot) adopt(d draft) (adopted bool) {
	after, problems := b.rehearse(grammar.Parse(d.orders()...))
	if len(problems) > 0 {
		return false
	}
	b.draft = d
	b.after = after
	return true
}

// try adds an order, and trades for what it costs.
func (b *bot) try(cost stock, format string, a ...any) (added bool) {
	d := b.funded(cost)
	d.steps = append(slices.Clip(d.steps), normal(format, a...))
	return b.adopt(d)
}

// tryBuilding adds units to those that the draft builds in a territory.
func (b *bot) tryBuilding(u unit, lots int, at place) (added bool) {
	lot := b.config.Builds[u]
	d := b.funded(lot.Price.times(lots))
	d.builds = map[place]force{}
	maps.Copy(d.builds, b.draft.builds)
	d.builds[at] = d.builds[at].plus(force{u: lots * lot.Size})
	return lots > 0 && d.builds[at][u] <= mostOffered && b.adopt(d)
}

// trySelling sells air units to a warlord.
func (b *bot) trySelling(f flight, n int) (added bool) {
	d := b.funded(f.fuel)
	d.sales = append(slices.Clip(d.sales), normal("sell %s from %s to %s", air.count(n), f.from, f.to))
	return b.adopt(d)
}

// left returns what the draft leaves the seat.
func (b *bot) left() stock { return b.after.Powers[b.seat].Stock }

// funded returns the draft with the supplies bought that a cost lacks, and spare ones sold if money is short.
func (b *bot) funded(cost stock) draft {
	d := b.draft
	market := b.config.Market
	if market.Buy == 0 {
		return d
	}
	lacking := cost.minus(cost.within(b.left())).only(good.isSupply)
	d.trade = d.trade.plus(lacking)
	short := cost[money] + lacking.size()*market.Buy - b.left()[money]
	for _, g := range slices.Backward(allSupplies) {
		if spare := b.spare(g, cost); spare > 0 && short > 0 && market.Sell > 0 {
			sold := min(spare, divideUp(short, market.Sell))
			d.trade = d.trade.minus(stock{g: sold})
			short -= sold * market.Sell
		}
	}
	return d
}

// spare returns how much of a supply the seat could sell, and still pay a cost and a defense or two.
func (b *bot) spare(g good, cost stock) int {
	const reserve = 2
	return max(0, b.left()[g]-cost[g]-reserve)
}

// shuffled keeps the order of the map's names from favouring any seat.
func shuffled[T any](r *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
