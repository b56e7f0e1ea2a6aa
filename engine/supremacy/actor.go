package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/engine/report"
)

// A recorder takes what a rule does: the game's own context, or a rehearsal.
type recorder interface {
	Emit(event)
	AnnounceResults(report.Line, ...result) (ref string)
}

// An actor is a seat carrying out its orders.
type actor struct {
	*world
	recorder
	seat seat
	// exact refuses an order for more units than there are. Without it, those that
	// have survived the turn so far go instead.
	exact bool
}

func acting(c ctx, who seat) actor { return actor{world: &c.State().world, recorder: c, seat: who} }

// as returns the actor for another seat in the same game.
func (a actor) as(who seat) actor {
	a.seat = who
	return a
}

// say announces a line. Players with a board of their own are also told what the
// changed territories now hold.
func (a actor) say(l report.Line, changed ...place) {
	var results []result
	for _, now := range a.config.board.instructions(a.world, changed) {
		l.Map = append(l.Map, fmt.Sprintf("%s: %s", now.At, a.describe(now.Territory)))
		results = append(results, now)
	}
	l.Restates = len(results) > 0
	a.AnnounceResults(l, results...)
}

func (a actor) stock() stock { return a.Powers[a.seat].Stock }

// pay takes the cost from the seat, if it has all of it.
func (a actor) pay(cost stock) *refusal {
	if a.stock().covers(cost) {
		a.Emit(stockChanged{Seat: a.seat, By: cost.times(-1)})
		return nil
	}
	short := refuse("That costs %s, and by then you are short of %s.", cost, cost.minus(cost.within(a.stock())))
	return short.advise("%s", a.config.board.adviceIfShort(a.config))
}

// remove takes units off the board. Cargo is lost with the air units that carried
// it, and nobody keeps an empty sea or an empty warlord's land.
func (a actor) remove(at place, lost force) {
	if lost.size() == 0 {
		return
	}
	a.Emit(forceChanged{At: at, By: lost.times(-1)})
	t := a.Territories[at]
	if lost[laden] > 0 {
		a.Emit(cargoChanged{At: at, By: a.config.cargoThatFits(t.Cargo, t.Force[laden]).minus(t.Cargo)})
	}
	if t.Force.size() == 0 && (t.Sea || t.Owner == warlord) {
		a.Emit(ownerChanged{At: at, Owner: nobody})
	}
}

// add puts units in a territory, which becomes the seat's.
func (a actor) add(at place, units force) {
	if a.Territories[at].Owner != a.seat {
		a.Emit(ownerChanged{At: at, Owner: a.seat})
	}
	a.Emit(forceChanged{At: at, By: units})
}

func (a actor) transfer(units force, from, to place) {
	a.remove(from, units)
	a.add(to, units)
}

// checkAirRoom holds a seat or a warlord to its twenty pieces.
func (w *world) checkAirRoom(who seat, at place, n int) *refusal {
	if room := w.airRoom(who, at); n > room {
		return refuse("%s has pieces left for only %s.", w.name(who), air.count(room)).
			advise("Order no more than that.")
	}
	return nil
}
