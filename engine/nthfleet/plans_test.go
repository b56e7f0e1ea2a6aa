package nthfleet

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A plan is a simple way to play North Cape, such as a player finds in a game or two.
// Any plan hunts the submarines that it finds, and keeps on CAP all that it does not send.
type plan struct {
	hitsCarrier bool // it searches for the carrier, and strikes it with all that can reach
	hitsLand    bool // what does not strike the carrier strikes the land base that has the fewest fighters
	spreads     bool // bombers that one target does not need go on to the next
	firstRaid   int  // the turn before which it makes no strike

	escorts     escorting
	screens     bool // some fighters intercept over its carrier, and others over its land bases
	coordinates bool // its AEW aircraft coordinate where it means to strike
}

// strongestPlans holds, for each idea and side, the variant that did best against the bot.
var strongestPlans = map[string]map[seat]plan{
	"carrier": {
		"nato":   {hitsCarrier: true, escorts: allBomb, screens: true},
		"soviet": {hitsCarrier: true, escorts: allEscort, screens: true, coordinates: true},
	},
	"carrier-and-land": {
		"nato":   {hitsCarrier: true, hitsLand: true, spreads: true, escorts: allBomb, screens: true},
		"soviet": {hitsCarrier: true, hitsLand: true, spreads: true, escorts: allEscort, screens: true},
	},
	"land": {
		"nato":   {hitsLand: true, spreads: true, escorts: allBomb, screens: true, coordinates: true},
		"soviet": {hitsLand: true, spreads: true, escorts: allGuard, screens: true, coordinates: true},
	},
	"late": {
		"nato": {
			hitsCarrier: true, hitsLand: true, spreads: true, firstRaid: 3,
			escorts: allBomb, screens: true, coordinates: true,
		},
		"soviet": {
			hitsCarrier: true, hitsLand: true, spreads: true, firstRaid: 3,
			escorts: allBomb, screens: true, coordinates: true,
		},
	},
}

// escorting is what a plan's fighters do on a day when it strikes.
type escorting int

const (
	allEscort     escorting = iota
	carrierGuards           // those of its carrier stay on CAP, and the others escort
	allGuard
	allBomb // those that can; the others escort
)

func (p plan) play(q question, v view, r *rand.Rand) []string {
	switch q.(type) {
	case askStrategic:
		return p.strategic(v, r).orders()
	case askTactical:
		return p.tactical(v).orders()
	default:
		return q.Form(v).Default
	}
}

func (p plan) strategic(v view, r *rand.Rand) force {
	own := &plot{view: v}
	enemy := v.enemy(v.seat)
	anyZoneOf := func(sites []place) place {
		zones := v.board().likelyZones(sites)
		return zones[r.IntN(len(zones))]
	}
	aim := v.stations[softestLandBase(v)]
	search := anyZoneOf(v.submarinesOf(enemy))
	if p.hitsCarrier && v.Turn >= p.firstRaid {
		search = anyZoneOf(v.hiddenOf(v.basesOf(enemy)))
		aim = search
	}
	for _, f := range own.idle() {
		switch unit := v.Aircraft[f.Type]; {
		case unit.Role == scout && unit.ASW == 0:
			own.send(f, recon, search)
		case unit.Role == scout && p.hitsCarrier:
			own.send(f, recon, carrierZonesBut(v, enemy, search)...)
		case unit.Role == aew && p.coordinates && v.Turn >= p.firstRaid:
			own.send(f, coordinate, aim)
		}
	}
	if !p.screens {
		return own.flights
	}
	b := bot{plot: *own, random: r}
	b.intercept(5, v.stations[v.hiddenOf(v.basesOf(v.seat))[0]])
	b.sweep()
	return b.flights
}

// carrierZonesBut returns the other zones in which a side's carrier may be.
func carrierZonesBut(v view, side seat, searched place) []place {
	zones := v.board().likelyZones(v.hiddenOf(v.basesOf(side)))
	return slices.DeleteFunc(zones, func(zone place) bool { return zone == searched })
}

func softestLandBase(v view) place {
	enemy := v.enemy(v.seat)
	guards := func(base place) int { return v.airStrength(v.ready(enemy, base).where(v.intercepts)) }
	land := slices.DeleteFunc(v.basesOf(enemy), v.hidden)
	return slices.MinFunc(land, func(a, b place) int { return cmp.Compare(guards(a), guards(b)) })
}

func (p plan) tactical(v view) force {
	own := &plot{view: v}
	enemy := v.enemy(v.seat)
	for _, f := range own.idle().where(v.hasRole(scout)) {
		own.send(f, hunt, v.submarinesOf(enemy)...)
	}
	var targets []place
	if p.hitsCarrier {
		targets = v.located(v.hiddenOf(v.basesOf(enemy)))
	}
	if p.hitsLand {
		targets = append(targets, softestLandBase(v))
	}
	if p.spreads {
		targets = append(targets, v.basesOf(enemy)...)
	}
	if v.Turn >= p.firstRaid {
		p.strike(own, targets)
	}
	for _, f := range own.idle() {
		own.send(f, onCAP, f.Base)
	}
	return own.flights
}

func (p plan) strike(own *plot, targets []place) {
	for _, f := range own.idle() {
		role := own.Aircraft[f.Type].Role
		f.Bombing = role == fighter && p.escorts == allBomb
		if role == attacker || role == scout || f.Bombing {
			own.send(f, strike, p.stillWorthIt(own, targets)...)
		}
	}
	struck := own.flights.flying(strike).targets()
	for _, f := range own.idle() {
		guards := p.escorts == allGuard || p.escorts == carrierGuards && own.hidden(f.Base)
		if !guards || !own.intercepts(f) {
			own.send(f, strike, struck...)
		}
	}
}

// stillWorthIt returns the targets that could take more hits, and then the others.
func (p plan) stillWorthIt(own *plot, targets []place) []place {
	if !p.spreads {
		return targets
	}
	isFull := func(target place) bool {
		return own.isSaturated(target, own.flights.on(duty{Side: own.seat, Mission: strike, Target: target}))
	}
	return append(slices.DeleteFunc(slices.Clone(targets), isFull), targets...)
}
