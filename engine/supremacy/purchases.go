package supremacy

import (
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file records what a seat buys in the base game, at the price that it states. With its moves,
// that makes the ledger a whole record of a game on the players' own board.

// takesStatedPrices reports whether the game records such purchases.
func (c *config) takesStatedPrices() bool { return c.recordsPurchases && !c.board.isSorties() }

// checkStatedPrice allows a seat to state a price only where Sortie has none.
func (c *config) checkStatedPrice(hasOwn bool) *refusal {
	if hasOwn || !c.takesStatedPrices() {
		return refuse("This game takes no price for that from you.").advise("Leave out the price.")
	}
	return nil
}

// adviceIfUnpriced says what to do about an order for which the scenario has no price. The example
// states one, and the declaration is the way without.
func (c *config) adviceIfUnpriced(example, declaration string) string {
	if c.takesStatedPrices() {
		return "Add the price on your board, as in: " + example
	}
	return "On your own board, do it there and DECLARE " + declaration + "."
}

func (a actor) recordBuilding(o orders.Order) *refusal {
	at := a.placeCalled(o.Word("territory"))
	units := listed[unit](o, "unit")
	installations := listed[installation](o, "installation")
	priced := units.only(func(u unit) bool { return a.config.Builds[u.piece()].Size > 0 })
	if refused := a.config.checkStatedPrice(priced.size() > 0); refused != nil {
		return refused
	}
	if refused := a.checkRecordedSite(at, units, installations); refused != nil {
		return refused
	}
	price := readPrice(o)
	if refused := a.pay(price); refused != nil {
		return refused
	}
	t := a.Territories[at]
	t.Owner = a.seat
	t.Sea = units[navy] > 0
	t.Force = t.Force.plus(units)
	t.Installations = t.Installations.plus(installations)
	a.Emit(territoryDeclared{At: at, Territory: t})

	built := append(units.counts(), installations.counts()...)
	a.say(line("%s builds %s in %s for %s.", a.name(a.seat), prose.Join(built), at, price), at)
	return nil
}

// checkRecordedSite holds a purchase to what Sortie knows. The base game's own limits are for the players to keep.
func (a actor) checkRecordedSite(at place, units force, installations buildings) *refusal {
	t, known := a.Territories[at]
	all := units.size() + installations.size()
	switch naval := units[navy] > 0; {
	case all == 0:
		return refuse("That builds nothing.").advise("Give a number from 1 up, or leave it out.")
	case naval && units[navy] < all, known && t.Sea != naval:
		return refuse("Navies are built in a sea, and all else on land.").advise("Name such a territory for each.")
	case !naval || t.Owner != nobody:
		_, refused := a.held(at.word())
		return refused
	}
	return a.checkRoomFor([]string{at.word()})
}

func (a actor) recordTrade(o orders.Order) *refusal {
	if refused := a.config.checkStatedPrice(a.config.Market.Buy > 0); refused != nil {
		return refused
	}
	return a.exchange(o, millions(o.Args))
}

func (a actor) recordResearch(o orders.Order) *refusal {
	if refused := a.config.checkStatedPrice(a.config.Research > 0); refused != nil {
		return refused
	}
	return a.gainLevel(readPrice(o))
}
