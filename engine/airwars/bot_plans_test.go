package airwars

import (
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

// This file has the scripted plans: simple ways to win that a thinking player would try.

type player = ruletest.Player[state, view]

// A scriptedPlan is one side's way to play a scenario.
type scriptedPlan struct {
	name string
	side seat
	play player
}

var scriptedPlans = map[string][]scriptedPlan{
	"dawn-raid": {
		{"stack on the Docks", intruder, stackOn("E4", "F2")},
		{"stack on the Refinery", intruder, stackOn("F2", "E4")},
		{"stack on Corvin", intruder, stackOn("G3", "E4")},
		{"a flight to each", intruder, always(
			"FLY Heron-1, Heron-2, Kite-1 to F2 bomb",
			"FLY Heron-3, Heron-4, Ghost-1 to E4 bomb",
		)},
		{"a late raid", intruder, always(
			"FLY Heron-1, Heron-2, Kite-1 to F2 leave hour 3 bomb",
			"FLY Heron-3, Heron-4, Ghost-1 to E4 leave hour 3 bomb",
		)},
		{"a fighter over Corvin", intruder, always(
			"FLY Heron-1, Heron-2 to F2 bomb",
			"FLY Heron-3, Heron-4, Ghost-1 to E4 bomb",
			"FLY Kite-1 to G3 via D3 strafe until hour 3",
		)},
		{"wait out the patrols", intruder, waitOutPatrols},
		{"standing patrols", interceptor, always(
			"FLY Hawk-1, Hawk-2 to F2",
			"INTERCEPT with all",
		)},
	},
	"channel-front": {
		{"sit on a lead", intruder, sitOnLead(2)},
		{"one big raid, first day", intruder, raidOnlyIf(func(v view) bool { return v.Day == 1 })},
		{"one big raid, last day", intruder, raidOnlyIf(func(v view) bool { return v.Day == v.config.Days })},
		{"airbases first", intruder, raidDaily(1, "Corvin", "Delmar", "Railyard", "Northeye", "Southeye", "Docks")},
		{"late raids", intruder, raidDaily(3, "Corvin", "Delmar", "Railyard", "Refinery", "Foundry", "Docks")},
		{"the coast first", intruder, raidDaily(1, "Docks", "Northeye", "Southeye", "Railyard", "Refinery", "Foundry")},
		{"never raid", interceptor, neverRaid},
		{"strike back at the airbases", interceptor, raidDaily(1, "Hollin", "Brask", "Barges", "Depot")},
	},
}

// A script gives a day's orders in planning.
type script func(b *bot)

// play follows the script. It leaves the cards, the guns and all later questions to the bot.
func (s script) play(q question, v view, r *rand.Rand) []string {
	planning, isPlanning := q.(askPlanning)
	if !isPlanning {
		return q.Bot(v, r)
	}
	b := newBot(planning, v, r)
	b.playCards(inPlanning)
	b.placeGuns()
	s(b)
	if b.isDefending() {
		b.wait()
	} else {
		b.try("wait regardless")
	}
	return b.answer
}

// always gives the same orders every day, but for any that is refused.
func always(orders ...string) player {
	return script(func(b *bot) {
		for _, order := range orders {
			b.try("%s", order)
		}
	}).play
}

// stackOn sends a full stack of bombers to one square, and what is left to another.
func stackOn(main, other string) player {
	return always(
		"PLACE Heron-3 at A1", "PLACE Kite-1 at A4",
		"FLY Heron-1, Heron-2, Heron-3 to "+main+" bomb",
		"FLY Heron-4, Kite-1, Ghost-1 to "+other+" bomb",
	)
}

// waitOutPatrols flies hour by hour. Each flight waits beyond the fighters' reach until its way is
// clear, but only for an hour, as the first patrol is then ready to go up again.
func waitOutPatrols(q question, v view, r *rand.Rand) []string {
	const lastHour = 3
	flying, isFlying := q.(askFlying)
	if !isFlying {
		return always(
			"FLY Heron-1, Heron-2, Kite-1 to D1",
			"FLY Heron-3, Heron-4, Ghost-1 to D4",
			"WAIT until hour 2 regardless",
		)(q, v, r)
	}
	b := newBot(flying, v, r)
	for _, way := range []struct{ from, to square }{{"d1", "f2"}, {"d4", "e4"}} {
		flight := v.own.in(airborne).at(way.from)
		if !flight.has(unit.hasBombs) {
			continue
		}
		if v.Hour == lastHour || !v.enemyAloft(v.endOfMove(way.from, way.to, flight.speed())) {
			b.try("fly %s to %s bomb", flight, way.to)
		}
	}
	if v.Hour < lastHour {
		b.try("wait until hour %d regardless", v.Hour+1)
	} else {
		b.try("wait regardless")
	}
	return b.answer
}

func stayHome(b *bot) { b.try("intercept with all") }

// neverRaid defends as the bot does, and risks no bomber.
func neverRaid(q question, v view, r *rand.Rand) []string {
	flying, isFlying := q.(askFlying)
	if !isFlying {
		return script(stayHome).play(q, v, r)
	}
	b := newBot(flying, v, r)
	b.playCards(inFlying)
	b.patrol()
	b.wait()
	return b.answer
}

// raidOnlyIf plays as the bot on some days, and stays at home on the others.
func raidOnlyIf(isRaidDay func(view) bool) player {
	return func(q question, v view, r *rand.Rand) []string {
		if !isRaidDay(v) {
			return script(stayHome).play(q, v, r)
		}
		return q.Bot(v, r)
	}
}

// sitOnLead raids until the Intruder has its margin and some points to spare, and again only if it loses them.
func sitOnLead(spare int) player {
	return raidOnlyIf(func(v view) bool { return v.lead() < v.config.Victory.Margin+spare })
}

// raidDaily sends every bomber of long range out at that hour each day, in escorted pairs,
// to the first of the targets that still stand.
func raidDaily(hour int, targets ...installationName) player {
	return script(func(b *bot) {
		own := b.own.in(based)
		b.orderIntercepts()
		var goals []square
		for _, name := range targets {
			if !slices.Contains(b.Bombed, name) {
				goals = append(goals, b.config.Places[name].At)
			}
		}
		sent := 0
		for _, base := range own.squares() {
			here := own.at(base).except(func(u unit) bool { return u.ShortRange })
			escorts := here.ofType(fighter)
			for pair := range slices.Chunk(here.where(unit.hasBombs), 2) {
				flight := slices.Concat(pair, first(escorts, 1))
				if len(goals) > 0 && b.try("fly %s to %s leave hour %d bomb", flight, goals[sent%len(goals)], hour) {
					escorts = escorts.except(flight.holds)
					sent++
				}
			}
		}
	}).play
}
