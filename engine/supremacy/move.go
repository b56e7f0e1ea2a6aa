package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/orders"
)

// A movement is an order to move, once its units and both its ends have been checked.
type movement struct {
	trip
	units force
}

func (a actor) readMovement(o orders.Order) (movement, *refusal) {
	t, refused := a.readOwnTrip(o)
	if refused != nil {
		return movement{}, refused
	}
	units, refused := a.namedUnits(o, t.from)
	if refused != nil {
		return movement{}, refused
	}
	if units[laden] > 0 {
		return movement{}, refuse("Laden air units stay where they are until they unload, next turn.").
			advise("Lift the cargo all the way in one order.")
	}
	m := movement{trip: t, units: units}
	return m, a.checkArrival(m)
}

// checkArrival says whether the units may end the turn there.
func (a actor) checkArrival(m movement) *refusal {
	t, known := a.Territories[m.to]
	switch naval := m.units[navy] > 0; {
	case t.Owner != a.seat && t.Owner != nobody:
		return refuse("%s is held by %s.", m.to, a.name(t.Owner)).
			advise("ATTACK it with units that can occupy it, or go somewhere else.")
	case t.Sea && m.units[air] > 0:
		return refuse("An air unit cannot land on a navy or at sea.").
			advise("Name land of yours. SHIP carries air units from coast to coast.")
	case known && t.Sea != naval:
		return refuse("Navies stay at sea, and other units end their moves on land.").advise("Name another territory.")
	case t.Owner == nobody && m.units.only(unit.isAircraft).size() == m.units.size():
		return refuse("Air units must end the turn in a friendly territory, and %s is not one.", m.to).
			advise("Move an army there first.")
	}
	return nil
}

// move lets air units fly, and other units march or sail at the scenario's rate.
func (a actor) move(o orders.Order) *refusal {
	m, refused := a.readMovement(o)
	if refused != nil {
		return refused
	}
	if o.Verb == "fly" && m.units.size() > m.units[air] {
		return refuse("Only air units fly.").advise("Use AIRLIFT to carry armies or tanks.")
	}
	var cost stock
	var keys []string
	var way []place // that of the units on the surface, if there are any
	if m.units[air] > 0 {
		way, refused = a.route(m.trip, byAir)
		if refused != nil {
			return refused
		}
		cost = a.fuel(len(way)).times(m.units[air])
		keys = append(keys, "tech")
	}
	naval := m.units[navy] > 0
	if m.units.size() > m.units[air] {
		way, refused = a.route(m.trip, a.unopposed(naval))
		if refused != nil {
			return refused
		}
		rate := a.config.March
		key := "march"
		if naval {
			rate = a.config.Sail
			key = "sail"
		}
		cost = cost.plus(rate.times(len(way)))
		keys = append(keys, key)
	}
	if refused := a.pay(cost); refused != nil {
		return refused
	}
	if _, known := a.Territories[m.to]; naval && !known {
		a.Emit(territoryDeclared{At: m.to, Territory: territory{Sea: true}})
	}
	a.transfer(m.units, m.from, m.to)
	l := line("%s moves %s%s%s.", a.name(a.seat), m, byWayOf(way), forCost(cost))
	l.House = a.config.anyHouse(keys...)
	a.say(l, m.from, m.to)
	return nil
}

func (m movement) String() string { return fmt.Sprintf("%s from %s to %s", m.units, m.from, m.to) }

func forCost(cost stock) string {
	if cost.size() == 0 {
		return ""
	}
	return " for " + cost.String()
}

// airlift follows "Transporting with Air Units".
func (a actor) airlift(o orders.Order) *refusal {
	m, refused := a.readMovement(o)
	if refused != nil {
		return refused
	}
	if m.units[army]+m.units[tank] < m.units.size() {
		return refuse("Air units carry only armies and tanks.").
			advise("Name just the cargo; the air units that it needs go with it.")
	}
	carriers := force{air: a.config.carriers(m.units, a.config.Transport.AirLoad)}
	if present := a.Territories[m.from].Force[air]; present < carriers[air] {
		return refuse("That takes %s, and by then %s has %d.", carriers, m.from, present).advise("Lift less.")
	}
	if refused := a.checkArrival(movement{trip: m.trip, units: carriers}); refused != nil {
		return refused
	}
	entered, refused := a.route(m.trip, byAir)
	if refused != nil {
		return refused
	}
	cost := a.config.transportCost(carriers[air], len(entered))
	if refused := a.pay(cost); refused != nil {
		return refused
	}
	a.remove(m.from, m.units.plus(carriers))
	if a.config.Options.LateUnloading {
		a.add(m.to, force{laden: carriers[air]})
		a.Emit(cargoChanged{At: m.to, By: m.units})
	} else {
		a.add(m.to, m.units.plus(carriers))
	}
	l := line("%s lifts %s%s on %s%s.", a.name(a.seat), m, byWayOf(entered), carriers, forCost(cost))
	l.House = a.config.anyHouse("transport.oil", "transport.air-load")
	a.say(l, m.from, m.to)
	return nil
}

// unload sets down the cargo that was flown in last turn.
func (a actor) unload() {
	for _, p := range a.holdings(a.seat) {
		if t := a.Territories[p]; t.Force[laden] > 0 {
			a.Emit(cargoChanged{At: p, By: t.Cargo.times(-1)})
			a.Emit(forceChanged{At: p, By: t.Cargo.plus(force{air: t.Force[laden], laden: -t.Force[laden]})})
			l := line("%s unloads %s in %s.", a.name(a.seat), t.Cargo, p)
			l.House = a.config.anyHouse("options.late-unloading")
			a.say(l, p)
		}
	}
}

// ship carries units from coast to coast, as no air unit may land on a navy or take off from one.
func (a actor) ship(o orders.Order) *refusal {
	m, refused := a.readMovement(o)
	if refused != nil {
		return refused
	}
	if m.units[navy] > 0 {
		return refuse("Navies are not cargo.").advise("Use MOVE.")
	}
	navies := a.config.naviesFor(m.units)
	entered, refused := a.route(m.trip, a.convoy(navies))
	if refused != nil {
		return refused
	}
	if len(entered) == 1 {
		return refuse("That crosses no sea.").advise("Name the seas after the word via, or use MOVE.")
	}
	cost := a.config.transportCost(navies, len(entered))
	if refused := a.pay(cost); refused != nil {
		return refused
	}
	a.transfer(m.units, m.from, m.to)
	l := line("%s ships %s%s on %s%s.", a.name(a.seat), m, byWayOf(entered), navy.count(navies), forCost(cost))
	l.House = a.config.anyHouse("transport")
	a.say(l, m.from, m.to)
	return nil
}

// carriers returns how many carriers of that capacity the ground units fill.
func (c *config) carriers(cargo force, capacity int) int {
	bulk := 0
	for u, n := range cargo.only(unit.isGround) {
		bulk += n * c.Units[u].Bulk
	}
	return divideUp(bulk, capacity)
}

// naviesFor gives each air unit a navy to itself.
func (c *config) naviesFor(cargo force) int {
	return cargo[air] + c.carriers(cargo, c.Transport.NavyLoad)
}

// transportCost returns the cost of transport, which is the same by air as by sea.
func (c *config) transportCost(carriers, distance int) stock {
	return stock{oil: carriers * distance * c.Transport.Oil}
}

// cargoThatFits returns the part of a cargo that so many air units can hold, tanks first.
func (c *config) cargoThatFits(cargo force, aircraft int) force {
	kept := force{}
	room := aircraft * c.Transport.AirLoad
	for _, u := range []unit{tank, army} {
		kept[u] = min(cargo[u], room/c.Units[u].Bulk)
		room -= kept[u] * c.Units[u].Bulk
	}
	return kept
}
