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
		{"stack on the Docks", intruder, stackOn("E4")},
		{"stack on the Refinery", intruder, stackOn("F2")},
		{"stack on Corvin", intruder, stackOn("G3")},
		{"a stack on each", intruder, always(
			"FLY Heron-1, Heron-2, Kite-1 to F2 bomb",
			"FLY Heron-3, Heron-4, Ghost-1 to E4 bomb",
		)},
		{"standing patrols", interceptor, always(
			"FLY Hawk-1, Hawk-2 to F2",
			"INTERCEPT with all",
		)},
	},
	"channel-front": {
		{"sit on a lead", intruder, sitOnLead(4)},
		{"one big raid, first day", intruder, raidOnlyIf(func(v view) bool { return v.Day == 1 })},
		{"one big raid, last day", intruder, raidOnlyIf(func(v view) bool { return v.Day == v.config.Days })},
		{"airbases first", intruder, raidDaily("Corvin", "Delmar", "Docks", "Northeye", "Southeye", "Railyard")},
		{"the coast first", intruder, raidDaily("Docks", "Northeye", "Southeye", "Railyard", "Refinery", "Foundry")},
		{"the richest first", intruder, raidDaily("Railyard", "Refinery", "Foundry", "Capital", "Docks")},
		{"never raid", interceptor, script(stayHome).play},
		{"strike back at the airbases", interceptor, raidDaily("Hollin", "Brask", "Barges", "Depot")},
	},
}

func playAsBot(q question, v view, r *rand.Rand) []string { return q.Bot(v, r) }

// A script gives a day's orders in planning.
type script func(b *bot)

// play follows the script. It leaves the cards, the guns and all small questions to the bot.
func (s script) play(q question, v view, r *rand.Rand) []string {
	b := &bot{view: v, question: q, random: r}
	switch q.(type) {
	case askPlanning:
		b.playCards(inPlanning)
		b.hideGroundUnits()
		s(b)
	case askFlying:
		b.playCards(inFlying)
	default:
		return q.Bot(v, r)
	}
	b.try("wait regardless")
	return b.answer
}

// always gives the same orders every day, but for any that is refused.
func always(orders ...string) player {
	return script(func(b *bot) {
		for _, order := range orders {
			b.try(normal("%s", order))
		}
	}).play
}

// stackOn sends a full stack of bombers to a square, and keeps the other aircraft safe at home.
func stackOn(q string) player {
	return always("PLACE Heron-3 at A2", "FLY Heron-1, Heron-2, Heron-3 to "+q+" bomb")
}

func stayHome(b *bot) { b.try("intercept with all") }

// raidOnlyIf plays as the bot on some days, and stays at home on the others.
func raidOnlyIf(isRaidDay func(view) bool) player {
	return func(q question, v view, r *rand.Rand) []string {
		if !isRaidDay(v) {
			return script(stayHome).play(q, v, r)
		}
		if _, isPlanning := q.(askPlanning); isPlanning {
			// The bot is to find its escorts free.
			v.own = slices.Clone(v.own)
			for i := range v.own {
				v.own[i].Intercept = nil
			}
			return append([]string{"cancel all"}, q.Bot(v, r)...)
		}
		return q.Bot(v, r)
	}
}

// sitOnLead raids until the Intruder has its margin and some points to spare, and again only if it loses them.
func sitOnLead(spare int) player {
	return raidOnlyIf(func(v view) bool { return v.lead() < v.config.Victory.Margin+spare })
}

// raidDaily sends every bomber out each day, in escorted pairs, to the first of the targets that still stand.
func raidDaily(targets ...installationName) player {
	return script(func(b *bot) {
		own := askPlanning{}.draft(b.view, grammar.Parse(b.answer...)).own.in(based)
		b.try(normal("intercept with %s", own.where(func(u unit) bool { return u.isFighter() && u.ShortRange })))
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
				if len(goals) > 0 && b.try(normal("fly %s to %s bomb", flight, goals[sent%len(goals)])) {
					escorts = escorts.except(flight.holds)
					sent++
				}
			}
		}
	}).play
}
