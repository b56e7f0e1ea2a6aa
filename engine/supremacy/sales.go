package supremacy

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An offer is a seller's half of Buying and Selling Weapons. It stands until the end of the next turn.
type offer struct {
	Seller seat    `json:"seller"`
	Buyer  seat    `json:"buyer"`
	Count  int     `json:"count"`
	Price  stock   `json:"price"`
	From   place   `json:"from"`
	Via    []place `json:"via,omitempty"`
	To     place   `json:"to"`
	Turn   int     `json:"turn"`
}

func (o offer) String() string {
	return fmt.Sprintf("%s, delivered to %s, for %s", air.count(o.Count), o.To, o.Price)
}

// acceptance returns the order with which the buyer agrees.
func (o offer) acceptance() string {
	text := fmt.Sprintf("BUY %d air from %s for $%dM", o.Count, o.Seller, o.Price[money])
	if supplies := o.Price.only(good.isSupply); supplies.size() > 0 {
		text += ", " + supplies.String()
	}
	return text
}

func readPrice(o orders.Order) stock {
	return listed[good](o, "supply").plus(stock{money: millions(o.Args)})
}

// readCount returns the number of air units that an order buys or sells.
func readCount(o orders.Order) (int, *refusal) {
	n := o.Int("n", 0)
	if unit(o.Word("unit")) != air || n == 0 {
		return 0, refuse("Of all the units, only air units are bought and sold.").advise("Name one or more of those.")
	}
	return n, nil
}

// checkDelivery returns the flight of n of the seat's air units to their buyer.
func (a actor) checkDelivery(t trip, n int) (flight, *refusal) {
	a.exact = true
	if _, refused := a.held(t.from.word()); refused != nil {
		return flight{}, refused
	}
	if _, refused := a.available(force{air: n}, t.from); refused != nil {
		return flight{}, refused
	}
	target := a.Territories[t.to]
	if target.Sea || target.Owner == nobody || target.Owner == a.seat {
		return flight{}, refuse("No buyer occupies land in %s.", t.to).
			advise("Name a territory of another player or of a warlord.")
	}
	if refused := a.checkAirRoom(target.Owner, t.to, n); refused != nil {
		return flight{}, refused
	}
	return a.planFlight(t, n)
}

// sell sells to a warlord at the Weapon Price List's rate, or makes a player an offer.
func (a actor) sell(o orders.Order) *refusal {
	n, refused := readCount(o)
	if refused != nil {
		return refused
	}
	t, refused := a.readTrip(o)
	if refused != nil {
		return refused
	}
	delivery, refused := a.checkDelivery(t, n)
	if refused != nil {
		return refused
	}
	buyer := a.Territories[t.to].Owner
	switch {
	case buyer == warlord && o.Has("sum"):
		return refuse("%s is a warlord's, who pays $%dM each and does not bargain.", t.to, a.config.Warlords.Pay).
			advise("Leave out the price.")
	case buyer == warlord:
		return a.sellToWarlord(delivery, n)
	case !o.Has("sum"):
		return refuse("%s is held by %s, and a sale to a player needs a price.", t.to, a.name(buyer)).
			advise("Add one, such as: for $300M")
	}
	made := offer{
		Seller: a.seat,
		Buyer:  buyer,
		Count:  n,
		Price:  readPrice(o),
		From:   t.from,
		Via:    t.via,
		To:     t.to,
		Turn:   a.Turn,
	}
	a.Emit(offerClosed{Seller: a.seat, Buyer: buyer}) // a new offer replaces the last
	a.Emit(offerMade{Offer: made})
	a.say(line("%s offers %s %s. It will need %s for the flight.",
		a.name(a.seat), a.name(buyer), made, delivery.fuel))
	return nil
}

// warlordBuys reports whether any warlord has land, and room for another air unit.
func (w *world) warlordBuys() bool {
	return slices.ContainsFunc(w.holdings(warlord), func(p place) bool {
		return !w.Territories[p].Sea && w.airRoom(warlord, p) > 0
	})
}

func (a actor) sellToWarlord(t flight, n int) *refusal {
	if refused := a.pay(t.fuel); refused != nil {
		return refused
	}
	price := stock{money: n * a.config.Warlords.Pay}
	a.Emit(stockChanged{Seat: a.seat, By: price})
	a.as(warlord).transfer(force{air: n}, t.from, t.to)
	l := line("%s sells %s to the warlord of %s for %s. The %s.", a.name(a.seat), air.count(n), t.to, price, t)
	l.House = a.config.anyHouse("warlords.pay", "tech")
	a.say(l, t.from, t.to)
	return nil
}

// buyFromWarlord has the buyer fly the air units out, as a warlord cannot move them.
func (a actor) buyFromWarlord(o orders.Order) *refusal {
	n, refused := readCount(o)
	if refused != nil {
		return refused
	}
	t, refused := a.readTrip(o)
	if refused != nil {
		return refused
	}
	if seller := a.Territories[t.from]; seller.Owner != warlord || seller.Force[air] < n {
		return refuse("No warlord has %s in %s.", air.count(n), t.from).
			advise("Buy what a warlord has. To buy from a player, name its seat and the price.")
	}
	if refused := a.checkArrival(movement{trip: t, units: force{air: n}}); refused != nil {
		return refused
	}
	if refused := a.checkAirRoom(a.seat, t.to, n); refused != nil {
		return refused
	}
	delivery, refused := a.planFlight(t, n)
	if refused != nil {
		return refused
	}
	price := stock{money: n * a.config.Warlords.Charge}
	if refused := a.pay(price.plus(delivery.fuel)); refused != nil {
		return refused
	}
	a.transfer(force{air: n}, t.from, t.to)
	l := line("%s buys %s from the warlord of %s for %s. The %s.",
		a.name(a.seat), air.count(n), t.from, price, delivery)
	l.House = a.config.anyHouse("warlords.charge", "tech")
	a.say(l, t.from, t.to)
	return nil
}

// acceptOffer completes a sale, if the buyer's terms are exactly the seller's.
func (a actor) acceptOffer(o orders.Order) *refusal {
	n, refused := readCount(o)
	if refused != nil {
		return refused
	}
	seller, refused := a.opponent(o.Word("power"))
	if refused != nil {
		return refused
	}
	i := slices.IndexFunc(a.Offers, func(open offer) bool {
		return open.Seller == seller && open.Buyer == a.seat && open.Count == n && maps.Equal(open.Price, readPrice(o))
	})
	if i < 0 {
		refused := refuse("%s has made you no offer on those terms.", a.name(seller)).
			advise("The order counts only if it makes one this turn.")
		refused.unsure = true
		return refused
	}
	return a.closeSale(a.Offers[i])
}

func (a actor) closeSale(deal offer) *refusal {
	seller := a.as(deal.Seller)
	delivery, refused := seller.checkDelivery(trip{from: deal.From, to: deal.To, via: deal.Via}, deal.Count)
	if refused != nil || a.Territories[deal.To].Owner != a.seat || !seller.stock().covers(delivery.fuel) {
		refused := refuse("%s cannot deliver them to you in %s.", a.name(deal.Seller), deal.To).
			advise("The order counts only if it then has the air units and the oil, and you have the pieces.")
		refused.unsure = true
		return refused
	}
	if refused := a.pay(deal.Price); refused != nil {
		return refused
	}
	a.Emit(stockChanged{Seat: deal.Seller, By: deal.Price.minus(delivery.fuel)})
	a.Emit(offerClosed{Seller: deal.Seller, Buyer: a.seat})
	a.transfer(force{air: deal.Count}, deal.From, deal.To)
	l := line("%s sells %s %s. The %s.", a.name(deal.Seller), a.name(a.seat), deal, delivery)
	l.House = a.config.anyHouse("tech")
	a.say(l, deal.From, deal.To)
	return nil
}

// opponent finds another seat that has not been conquered.
func (a actor) opponent(word string) (seat, *refusal) {
	others := rules.Where(a.config.Seats, func(who seat) bool { return who != a.seat && !a.Powers[who].Out })
	who := a.seatCalled(word)
	if !slices.Contains(others, who) {
		return nobody, refuse("You have no opponent called %s.", word).advise("Choose from: %s.", prose.Join(others))
	}
	return who, nil
}
