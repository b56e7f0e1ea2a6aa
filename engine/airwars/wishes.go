package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file suggests wishes, and narrows each to the part of it that bears on a question.

// suggestedWishes are for all that a day's flights may lead to, up to tomorrow's planning.
func (v view) suggestedWishes() []string {
	wishes := []string{"wish losses then default"}
	if v.own.has(func(u unit) bool { return !u.flies() }) {
		wishes = append(wishes, "wish fire")
	}
	if v.Day < v.config.Days && v.deckMayHoldImmediate() {
		wishes = append(wishes, "wish pick all")
	}
	return wishes
}

// deckMayHoldImmediate reports whether the seat could be asked to pick, once its played cards are reshuffled.
func (v view) deckMayHoldImmediate() bool {
	return v.config.immediates(v.seat, without(v.config.deck(v.seat), v.Sides[v.seat].Spent...)) != nil
}

// narrow keeps only as many of a wish's aircraft as could take the hits. A sealed
// step opens the answer, and the rest of the wish stays private.
func (q askLosses) narrow(v view, o orders.Order) string {
	due := q.Hits.Kills
	switch {
	case o.Verb == "default":
		return o.Text
	case o.Verb == "abort" && q.Hits.Aborts == 0:
		return ""
	case o.Verb == "abort":
		due += q.Hits.Aborts // its first choices may be killed
	}
	chosen := first(preferred(o, q.exposed(v)), due)
	if len(chosen) == 0 {
		return ""
	}
	return normal("%s %s", o.Verb, chosen)
}

// narrowFire leaves out the guns and squares that no enemy is over. It always gives an
// answer, so whether the game stops does not tell which hidden unit is there.
func (v view) narrowFire(o orders.Order) string {
	if o.Verb != "fire" && o.Verb != "hold" || !o.Has("unit") && !o.Has("square") {
		return o.Text
	}
	guns := namedIn(o, v.underRaiders(v.seat)).names()
	overflown := slices.DeleteFunc(squares(o, "square"), func(q square) bool {
		return !slices.Contains(v.overflown(), q)
	})
	switch kept := slices.Concat(prose.Texts(guns), prose.Texts(overflown)); {
	case len(kept) > 0:
		return normal("%s %s", o.Verb, prose.Join(kept))
	case o.Verb == "fire":
		return "hold fire" // the hidden guns that FIRE does not name hold
	}
	return "fire"
}

// narrowAttack leaves out the aircraft that are not among those able to attack now.
func narrowAttack(o orders.Order, able force) string {
	if !o.Has("unit") {
		return o.Text
	}
	attackers := namedIn(o, able)
	switch {
	case attackers == nil:
		return ""
	case o.Has("target"):
		return normal("%s %s with %s", o.Verb, o.Word("target"), attackers)
	}
	return normal("%s with %s", o.Verb, attackers)
}

// namedIn returns those of the units that an order names.
func namedIn(o orders.Order, units force) force {
	return units.where(func(u unit) bool {
		return slices.ContainsFunc(o.Words("unit"), func(word string) bool { return sameName(u.name, word) })
	})
}
