package millennium

import (
	"math"

	"github.com/sortie/sortie/orders"
)

// The files named bot are Sortie's own player. It sees only its seat's view. It reckons all that it
// could do in points of the Political Index, with the chances that the tables give, and takes the best.
// This file has what they share.

// overDie returns the mean of a worth over the faces of a die.
func overDie(worth func(die int) float64) float64 {
	total := 0.0
	for _, die := range faces {
		total += worth(die)
	}
	return total / float64(len(faces))
}

// turnsAhead returns how many turns follow this one, as far as the bot cares to look.
func (o openState) turnsAhead(horizon float64) float64 {
	return min(float64(o.LastTurn-o.Turn), horizon)
}

// each lists the counters of a force one by one.
func (f force) each() (units []kind) {
	for _, k := range f.kinds() {
		for range f[k] {
			units = append(units, k)
		}
	}
	return units
}

// normalOrders puts orders that have no quotes in normal form.
func normalOrders(text string) []string {
	normal, _ := orders.Normalize(text) // only a quote can be at fault
	return normal
}

// clearLead is a lead that the bot would rather keep than add to.
const clearLead = 3

// prudence returns how much a loss weighs against a gain. It is more than 1 with a lead to keep, less
// when behind, and furthest from 1 in the last turn.
func (v view) prudence() float64 {
	const swing = 0.45
	lead := min(max(float64(v.lead(v.seat))-0.5, -clearLead), clearLead) // a draw is not yet a win
	return math.Exp(swing * lead / clearLead / float64(1+v.LastTurn-v.Turn))
}
