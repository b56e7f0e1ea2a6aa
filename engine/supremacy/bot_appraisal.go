package supremacy

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is what a bot takes things to be worth, in millions.

const (
	// These stand in where the base game is on the players' own board.
	usualLandWorth   = 1000
	usualSupplyPrice = 100

	farthestSight = 6   // in turns
	slightChance  = 0.1 // too small to plan for
)

// These weights were found by play.
const (
	pointWorth  = 45.0 // of the units that one kill point destroys, while there is time to use them
	fear        = 0.5  // the chance that a rival makes an attack that it could
	farFear     = 0.5  // the same, for land that would bring it to the border
	hope        = 0.5  // the share of next turn's conquests that is counted now
	lossWeight  = 1.3  // a territory that is lost is also a rival's gain
	borderShare = 0.5  // the share of its money that a seat may spend on any one border
	lastingGain = 0.5  // how much more a unit's use is worth for each further turn
	moneyWeight = 2.0  // what money is worth beside its face value, while it can still buy units
	techWeight  = 4.0  // a tech level serves every unit, even those yet to be built
)

// turnsLeft counts those after this one.
func (b *bot) turnsLeft() int { return min(farthestSight, max(0, b.config.Turns-b.Turn)) }

// priceOf returns what a cost takes from the seat. Supplies in hand are cheaper than those that it must buy.
func (b *bot) priceOf(cost stock) float64 {
	market := b.config.Market
	left := b.left()
	price := cost[money]
	for _, g := range allSupplies {
		inHand := min(cost[g], left[g])
		price += inHand*market.Sell + (cost[g]-inHand)*cmp.Or(market.Buy, usualSupplyPrice)
	}
	return float64(price)
}

// burdenOf is the price of a cost, and what the seat then cannot build.
func (b *bot) burdenOf(cost stock) float64 {
	if b.turnsLeft() == 0 {
		return b.priceOf(cost)
	}
	return moneyWeight * b.priceOf(cost)
}

// An appraisal is what a bot makes of the position as the turn begins.
type appraisal struct {
	worths map[seat]float64
	funds  map[seat]float64 // the money that each has to spend this turn
	// rivalry is how much of another's loss is the seat's gain. It is most against the leading rival.
	rivalry map[seat]float64
}

func (v view) appraise() appraisal {
	const againstLeader, againstOthers = 0.7, 0.3
	a := appraisal{worths: map[seat]float64{}, funds: map[seat]float64{}, rivalry: map[seat]float64{}}
	paid := v.beforeBattles()
	for _, who := range v.config.Seats {
		a.worths[who] = float64(v.worth(who))
		a.funds[who] = float64(paid.Powers[who].Stock[money])
	}
	rivals := rules.Where(v.unconquered(v.config.Seats), func(who seat) bool { return who != v.seat })
	for _, who := range rivals {
		a.rivalry[who] = againstOthers
	}
	for _, who := range v.leaders(rivals) {
		a.rivalry[who] = max(againstLeader, 1/float64(len(rivals)))
	}
	return a
}

// landWorth returns what a territory adds to its holder's worth by the end.
func (b *bot) landWorth(p place) float64 {
	c := b.config
	worth := cmp.Or(c.TerritoryWorth, usualLandWorth) + b.harvest(c.board.yield(p))
	for i, n := range b.Territories[p].Installations {
		worth += n * (c.Installations[i].Worth + b.harvest(c.Installations[i].Yield))
	}
	return float64(worth)
}

// harvest returns what a yield will bring in the turns that are left.
func (b *bot) harvest(yield stock) int {
	market := b.config.Market
	supplies := yield.size() - yield[money]
	return b.turnsLeft() * (yield[money] + supplies*(market.Buy+market.Sell)/2)
}

// prize returns what the seat gains by taking a territory.
func (b *bot) prize(w *world, p place) float64 {
	holder := w.Territories[p].Owner
	prize := b.landWorth(p) * (1 + b.rivalry[holder])
	if w.isLastHome(p) {
		prize += b.worths[holder] * b.rivalry[holder]
	}
	return prize
}

func (b *bot) hostIn(w *world, p place) host {
	t := w.Territories[p]
	return b.with(host{tech: w.tech(t.Owner)}, t.Force, 1)
}

// reinforced returns a host with what its seat may well build there this turn.
func (b *bot) reinforced(h host, who seat) host {
	const usualPrice = 600
	usual := force{air: 2, army: 2}
	return b.with(h, usual, borderShare*b.funds[who]/usualPrice)
}

// A post is one of the seat's territories, with what its garrison could win or lose next turn.
type post struct {
	at       place
	garrison host
	merit    float64 // of that garrison, once it is mustered
	stake    float64
	threats  []threat
	targets  []target
}

// A threat is a force that could attack next turn, and the chance that it is there to do so.
type threat struct {
	attackers host
	chance    float64
}

type target struct {
	defenders host
	prize     float64
}

func (b *bot) postAt(w *world, p place) post {
	here := post{at: p, garrison: b.hostIn(w, p), stake: lossWeight * b.landWorth(p)}
	if w.Territories[p].Home == b.seat {
		homes := max(1, len(w.homes(b.seat)))
		here.stake += b.worths[b.seat] / float64(homes*homes)
	}
	for _, beside := range w.opposedFrom(p, b.seat) {
		there := b.hostIn(w, beside)
		if w.Territories[beside].Owner != warlord {
			there = b.reinforced(there, w.Territories[beside].Owner)
			here.threats = append(here.threats, threat{attackers: there, chance: 1})
		}
		here.targets = append(here.targets, target{defenders: there, prize: b.prize(w, beside)})
	}
	for _, between := range w.neighbours(p) {
		if t := w.Territories[between]; !t.Sea && (t.Owner == b.seat || !slices.Contains(b.config.Seats, t.Owner)) {
			here.threats = append(here.threats, b.threatsThrough(w, between)...)
		}
	}
	return here
}

// threatsThrough returns the rivals' forces that could take a territory this turn, and so be beside the next.
func (b *bot) threatsThrough(w *world, between place) (threats []threat) {
	for _, from := range w.opposedFrom(between, b.seat) {
		t := w.Territories[from]
		if t.Owner == warlord {
			continue
		}
		attackers := b.hostIn(w, from)
		o := b.assault(attackers, b.hostIn(w, between))[1]
		if o.taken > slightChance {
			occupiers := b.wounded(b.with(attackers, t.Force.only(unit.isAircraft), -1), o.borne)
			occupiers = b.reinforced(occupiers, t.Owner)
			threats = append(threats, threat{attackers: occupiers, chance: farFear * o.taken})
		}
	}
	return threats
}

// danger returns what the seat should expect to lose at the post, with that garrison.
func (b *bot) danger(p *post, garrison host) float64 {
	safe := 1.0
	for _, t := range p.threats {
		safe *= 1 - fear*t.chance*b.chanceToTake(t.attackers, garrison)
	}
	return p.stake * (1 - safe)
}

// merit returns what a garrison at the post should win next turn, less what it should lose.
func (b *bot) merit(p *post, garrison host) float64 {
	var best, second float64
	for _, t := range p.targets {
		gain := t.prize * b.chanceToTake(garrison, t.defenders)
		best, second = max(best, gain), max(second, min(best, gain))
	}
	return hope*(best+second/2) - b.danger(p, garrison)
}
