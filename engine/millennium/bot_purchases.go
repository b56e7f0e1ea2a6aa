package millennium

import (
	"cmp"
	"fmt"
	"slices"
)

// This file is what the bot buys. Every point spent counts against victory, so a unit must earn its price.

// bargain is the most that the bot pays for each of a land unit's strength, in each turn to come.
const bargain = 0.04

// purchaseHorizon is how many of those turns it counts.
const purchaseHorizon = 6

// buyAir adds the air units that should earn more than they cost, the best first.
func (d *draftPurchase) buyAir() (texts []string) {
	for _, replacement := range []bool{false, true} {
		profit := func(k kind) float64 {
			price, _ := d.price(airUnit, k.NATO, replacement) // every air unit has both prices
			return d.earnings(k) - price
		}
		kinds := d.airSource(replacement).only(func(k kind) bool { return d.canFly(k) && profit(k) > 0 }).kinds()
		slices.SortStableFunc(kinds, func(a, b kind) int { return cmp.Compare(profit(b), profit(a)) })
		for _, k := range kinds {
			buyOne := func(trial *draftPurchase) string { return trial.addAirUnits(k, 1, replacement) }
			n := 0
			for ; d.canAdd(buyOne); n++ {
				buyOne(d)
			}
			if n > 0 {
				texts = append(texts, purchaseVerb(replacement)+" "+k.words(n))
			}
		}
	}
	return texts
}

// earnings returns what an air unit that is bought now should bring in the rest of the game.
func (v view) earnings(k kind) float64 {
	const survival = 0.7 // the share of its turns in which it should get to fly
	_, worth := v.withUnits(nil).bestMission(k)
	if k.Type.missile() {
		return survival * worth * v.turnsAhead(1)
	}
	return survival * worth * v.turnsAhead(airHorizon)
}

// buyLand adds the cheapest unit to each city that no other can guard, and any that is worth its price.
func (d *draftPurchase) buyLand() (texts []string) {
	price := func(p piece) float64 {
		price, _ := d.price(p.priceItem(), p.nato, false) // one with no price is not allowed below
		return price
	}
	forSale := d.offMap(d.seat, pool).where(func(p piece) bool { return !p.fleet() })
	slices.SortStableFunc(forSale, func(a, b piece) int { return cmp.Compare(price(a), price(b)) })
	for _, p := range forSale {
		entries := d.entryHexes(d.seat)
		if entries == nil {
			break
		}
		h := slices.MinFunc(entries, func(a, b hex) int { return cmp.Compare(d.quiet(a), d.quiet(b)) })
		isNeeded := d.cell(h).Kind == city && !d.canGarrison(d.cell(h)) && price(p) < d.cityWorth()/3
		isBargain := price(p) < bargain*float64(p.Strength)*d.turnsAhead(purchaseHorizon)
		buy := func(trial *draftPurchase) string { return trial.charge(p.priceItem(), p.nato, false, 1) }
		if (isNeeded || isBargain) && d.canAdd(buy) {
			buy(d)
			p.status = status{At: h, Seen: true}
			d.put(p)
			texts = append(texts, fmt.Sprintf("buy %s at %s", p.id, h))
		}
	}
	return texts
}

// quiet is lowest for the entry hex that most needs a unit: an empty one, and then the nearest to the enemy.
func (v view) quiet(h hex) int {
	const far = 1000
	nearest := far
	for _, p := range v.army(v.enemy(v.seat)) {
		nearest = min(nearest, p.hex().Distance(h))
	}
	return nearest + far*boolInt(v.stack(v.seat, h) != nil)
}

// canAdd reports whether the purchase would still be legal with something more.
func (d *draftPurchase) canAdd(add func(*draftPurchase) (refusal string)) bool {
	trial := *d
	return add(&trial) == "" && trial.overLimit() == ""
}

// canGarrison reports whether the seat has a unit in a cell, or one that can get there in an impulse.
func (v view) canGarrison(at *cell) bool {
	if v.stack(v.seat, at.hex) != nil {
		return true
	}
	g := v.obstaclesFor(v.seat)
	return v.army(v.seat).any(func(p piece) bool { return g.reachOf(p, "", step{Kind: combatStep}).has(at) })
}
