package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

var territories = noun{one: "territory", many: "territories"}

// A trip is where an order sends units.
type trip struct {
	from, to place
	via      []place
}

func (t trip) waypointsAndEnd() []place { return append(slices.Clone(t.via), t.to) }

// readTrip reads an order's territories, whoever holds them.
func (w *world) readTrip(o orders.Order) (trip, *refusal) {
	var places []place
	for _, word := range slices.Concat(o.Words("origin"), o.Words("waypoint"), o.Words("territory")) {
		p, refused := w.find(word)
		if refused != nil {
			return trip{}, refused
		}
		if slices.Contains(places, p) {
			return trip{}, refuse("The order names %s twice.", p).advise("Name each territory once.")
		}
		places = append(places, p)
	}
	last := len(places) - 1
	return trip{from: places[0], via: places[1:last], to: places[last]}, nil
}

// readOwnTrip reads a trip that starts in a territory of the seat's.
func (a actor) readOwnTrip(o orders.Order) (trip, *refusal) {
	if _, refused := a.held(o.Word("origin")); refused != nil {
		return trip{}, refused
	}
	return a.readTrip(o)
}

// A passage is what a kind of movement may cross.
type passage struct {
	about  string // completes "There is no way from A to B ..."
	remedy string
	open   func(place) bool
}

var byAir = passage{about: "by air", remedy: "Name another territory.", open: func(place) bool { return true }}

// unopposed allows the land, or the seas, that no opponent holds.
func (a actor) unopposed(sea bool) passage {
	p := passage{
		about:  "over land that no opponent holds",
		remedy: "Use AIRLIFT or SHIP, or ATTACK what is in the way.",
	}
	if sea {
		p = passage{about: "over seas that no opponent holds", remedy: "ATTACK what is in the way."}
	}
	p.open = func(at place) bool {
		t, known := a.Territories[at]
		return !known || t.Sea == sea && (t.Owner == a.seat || t.Owner == nobody)
	}
	return p
}

// convoy allows the seas in which the seat has that many navies.
func (a actor) convoy(navies int) passage {
	return passage{
		about:  fmt.Sprintf("across a border, or over seas that each hold %s of yours", navy.count(navies)),
		remedy: "Bring more navies, send fewer units, or start nearer.",
		open: func(at place) bool {
			t := a.Territories[at]
			return t.Owner == a.seat && t.Force[navy] >= navies
		},
	}
}

// route returns the territories that a trip enters, if it can get through.
func (w *world) route(t trip, through passage) ([]place, *refusal) {
	entered, refused := w.config.board.entered(t, through)
	if refused != nil {
		return nil, refused
	}
	if entered == nil || slices.ContainsFunc(t.via, func(p place) bool { return !through.open(p) }) {
		return nil, refuse("There is no such way from %s to %s %s.", t.from, t.to, through.about).
			advise("%s", through.remedy)
	}
	return entered, nil
}

// A flight takes air units that have been sold to their buyer.
type flight struct {
	trip
	entered []place
	fuel    stock
}

func (f flight) String() string {
	return fmt.Sprintf("flight from %s to %s%s takes %s", f.from, f.to, byWayOf(f.entered), f.fuel)
}

// planFlight follows "How to Move Air Units", with the "Movement Benefits" of the seat's tech
// level. Each air unit pays for itself, and rounds up.
func (a actor) planFlight(t trip, n int) (flight, *refusal) {
	entered, refused := a.route(t, byAir)
	return flight{trip: t, entered: entered, fuel: a.fuel(len(entered)).times(n)}, refused
}

// fuel returns what one of the seat's air units burns to enter so many territories.
func (a actor) fuel(distance int) stock {
	rate := a.config.benefits(a.tech(a.seat))
	return stock{oil: divideUp(distance, rate.Territories) * rate.Oil}
}

// byWayOf names the territories that a trip passes through, if there are any.
func byWayOf(entered []place) string {
	if len(entered) < 2 {
		return ""
	}
	return " via " + prose.Join(entered[:len(entered)-1])
}

func divideUp(n, by int) int { return (n + by - 1) / by }
