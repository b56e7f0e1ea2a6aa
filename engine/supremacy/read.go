package supremacy

import "github.com/sortie/sortie/orders"

// This file finds the territories and the units that an order names.

// find checks a territory's name.
func (w *world) find(word string) (place, *refusal) {
	if w.config.board.has(w.placeCalled(word)) {
		return w.placeCalled(word), nil
	}
	advice := suggest(word, w.places(), "Your report lists the territories.")
	return "", refuse("The map has no %s.", w.placeCalled(word)).advise("%s", advice)
}

// held finds a territory that is the seat's own.
func (a actor) held(word string) (place, *refusal) {
	p, refused := a.find(word)
	if refused != nil || a.Territories[p].Owner == a.seat {
		return p, refused
	}
	advice := suggest(word, a.holdings(a.seat), a.config.board.adviceIfNotHeld(a))
	return "", refuse("You do not hold %s.", p).advise("%s", advice)
}

// namedUnits returns the units that an order lists or, if it lists none, all in the territory.
func (a actor) namedUnits(o orders.Order, from place) (force, *refusal) {
	if !o.Has("unit") {
		return a.available(a.Territories[from].Force, from)
	}
	wanted := force{}
	for _, item := range o.Each("unit") {
		u := unit(item.Word("unit"))
		wanted[u] += item.Int("n", a.Territories[from].Force[u])
	}
	return a.available(wanted, from)
}

// available returns the wanted units, if the territory has them.
func (a actor) available(wanted force, from place) (force, *refusal) {
	present := a.Territories[from].Force
	units := wanted.within(present)
	if present.size() == 0 {
		return nil, refuse("By then %s has no units left.", from).
			advise("Name another territory, or send fewer away in your other orders.")
	}
	if units.size() == 0 || a.exact && !present.covers(wanted) {
		return nil, refuse("By then %s holds %s.", from, present).advise("Name some of those, and no more.")
	}
	return units, nil
}
