package airwars

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// Flight plans are without number, and each costs a forecast to check. The choices have
// one hour's move for each aircraft, from which any stack's can be built, its landings,
// and each flight's raids that leave in this hour or the next.

// mostFlights bounds the flights from one square that are offered raids. The smaller come first.
const mostFlights = 300

// A flightOffer finds the FLY and LAND orders that could follow those of a draft.
type flightOffer struct {
	*draft
	trials *trials
}

func (o flightOffer) choices() []choice.Choice {
	free := o.own.where(func(u unit) bool {
		_, ordered := o.flights[u.name]
		return u.canFly() && !ordered
	})
	var all []choice.Choice
	for _, origin := range free.squares() {
		here := free.at(origin)
		for _, alike := range o.groupAlike(flightsOf(here, 1)) {
			all = append(all, o.moveChoices(alike)...)
		}
		for _, alike := range o.groupAlike(flightsOf(here, o.command(o.seat))) {
			all = append(all, o.raidChoices(alike)...)
		}
	}
	return all
}

// flightsOf returns the flights, up to a size, that some aircraft could form: bombers on top, and decoys last.
func flightsOf(units force, size int) []force {
	rank := func(u unit) int { return boolInt(!u.hasBombs()) + boolInt(u.isDecoy()) }
	units = units.sorted(func(a, b unit) int { return cmp.Compare(rank(a), rank(b)) })
	flights := []force{nil}
	for next := 0; next < len(flights) && len(flights[next]) < size && len(flights) <= mostFlights; next++ {
		shorter := flights[next]
		last := len(units) - 1
		for last >= 0 && !shorter.holds(units[last]) {
			last--
		}
		for _, u := range units[last+1:] {
			flights = append(flights, append(slices.Clip(shorter), u))
		}
	}
	return flights[1:]
}

// groupAlike groups the flights of a square that no forecast could tell apart.
func (b openState) groupAlike(flights []force) [][]force {
	var groups [][]force
	for _, flight := range flights {
		fits := func(group []force) bool { return slices.EqualFunc(group[0], flight, b.fliesAlike) }
		i := slices.IndexFunc(groups, fits)
		if i < 0 {
			groups = append(groups, []force{flight})
		} else {
			groups[i] = append(groups[i], flight)
		}
	}
	return groups
}

func (b openState) fliesAlike(u, w unit) bool {
	sameCounter := u.Speed == w.Speed && u.ShortRange == w.ShortRange
	sameSortie := u.Where == w.Where && u.TookOff == w.TookOff && u.From == w.From
	// A card may tell units apart by their names, in any later hour.
	noCardMatters := !slices.ContainsFunc([]effect{speedEffect, enduranceEffect, noTakeOffEffect}, func(e effect) bool {
		return b.config.effectsUsed[e]
	})
	return u.name == w.name || sameCounter && sameSortie && noCardMatters && reflect.DeepEqual(u.Plan, w.Plan)
}

func flightPart(flights []force) choice.Part {
	var names []string
	for _, flight := range flights {
		names = append(names, flight.String())
	}
	return choice.OneOf("unit", names...)
}

// moveChoices offers FLY for one hour, and LAND, to single aircraft that fly alike.
func (o flightOffer) moveChoices(alike []force) []choice.Choice {
	u := alike[0][0]
	goals := rules.Where(o.config.grid.squares(), func(q square) bool {
		return u.At.distance(q) <= u.Speed && o.canFile("fly %s to %s", u, q)
	})
	bases := rules.Where(o.bases(o.seat), func(q square) bool { return o.canFile("land %s at %s", u, q) })
	units := flightPart(alike)
	all := []choice.Choice{
		{words("fly"), units, words("to"), choice.OneOf("square", goals...)},
		{words("land"), units, words("at"), choice.OneOf("base", bases...)},
	}
	if o.canFile("land %s", u) {
		all = append(all, choice.Choice{words("land"), units})
	}
	return all
}

// raidChoices offers flights that fly alike the enemy's installations.
func (o flightOffer) raidChoices(alike []force) []choice.Choice {
	departures := []string{""}
	if o.Hour < o.config.Hours {
		departures = append(departures, fmt.Sprint(" leave hour ", o.Hour+1))
	}
	inRange := rules.Where(o.installationSquares(), func(q square) bool { return o.canVisit(alike[0][0], q) })
	var all []choice.Choice
	for _, a := range []attack{bomb, strafe} {
		suited := rules.Where(alike, func(flight force) bool { return flight.has(a.suits) })
		if len(suited) == 0 {
			continue
		}
		for _, leave := range departures {
			goals := rules.Where(inRange, func(q square) bool {
				return o.canFile("fly %s to %s %s then home%s", suited[0], q, a, leave)
			})
			all = append(all, choice.Choice{
				words("fly"), flightPart(suited),
				words("to"), choice.OneOf("square", goals...),
				words("%s then home%s", a, leave),
			})
		}
	}
	return all
}

// installationSquares returns the enemy's, bombed or not, as units may still stand there.
func (v view) installationSquares() []square {
	var all []square
	for _, p := range v.config.installations {
		if p.Side == v.enemy() && !slices.Contains(all, p.At) {
			all = append(all, p.At)
		}
	}
	return all
}

// canFile reports whether a FLY or LAND order could follow those of the draft. It tries it on a copy.
func (o flightOffer) canFile(format string, a ...any) bool {
	if !o.trials.allowOneMore() {
		return false
	}
	trial := draft{view: o.view, before: o.before, flights: maps.Clone(o.flights)}
	trial.own = slices.Clone(o.own)
	trial.operations(grammar.Parse(normal(format, a...)))
	return !orders.Refuses(trial.problems)
}
