package nthfleet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// askKills lets the shooter decide which aircraft to destroy (2.15) and abort. The
// answer is an order of preference, so that one standing order fits every combat.
type askKills struct {
	Volleys []volley `json:"volleys"`
}

func (q askKills) targets() force {
	var all force
	for _, v := range q.Volleys {
		all = append(all, v.Targets...)
	}
	return all
}

func (q askKills) Form(v view) rules.Form {
	damage := 0
	targets := v.byThreat(q.targets())
	var byDefault []preference
	for _, t := range targets.types() {
		byDefault = append(byDefault, preference{aircraft: t, most: mostPoints})
	}
	var choices []string
	for _, fired := range q.Volleys {
		damage += fired.Damage
		usual := v.resolve(fired, byDefault, nil)
		fighters := fired.Targets.where(v.intercepts)
		others := fired.Targets.where(func(f flight) bool { return !v.intercepts(f) })
		text := fmt.Sprintf("At %s, %d damage.", fired.Place, fired.Damage)
		text += v.listWithDefense("Fighters", fighters)
		text += v.listWithDefense("Others", others)
		text += " By default you kill " + prose.Join(usual.Killed)
		if len(usual.Aborted) > 0 {
			text += " and abort " + prose.Join(usual.Aborted)
		}
		choices = append(choices, text+".")
	}
	examples := []string{"KILL " + prose.Join(targets.types())}
	if abortable := targets.where(v.abortable); len(abortable) > 0 {
		examples = append(examples, "ABORT "+prose.Join(abortable.types()))
	}
	return rules.Form{
		Facts:  map[string]int{"turn": v.Turn, "damage": damage},
		Narrow: func(wish orders.Order) string { return q.narrow(v, wish) },
		Form: report.Form{
			Topic: "kills",
			Prompt: "Name the enemy aircraft to shoot down and to abort, first choice first. " +
				"Whatever you name, damage goes to the fighters first. Each kill aborts one air point too.",
			Choices:  choices,
			Examples: examples,
			Default:  q.Bot(v, nil),
		},
	}
}

// listWithDefense lists one category of targets, with the damage that each air point takes.
func (c *config) listWithDefense(category string, flights force) string {
	if len(flights) == 0 {
		return ""
	}
	var parts []string
	for _, f := range flights {
		text := f.String()
		if len(flights.where(func(like flight) bool { return like.Type == f.Type })) > 1 {
			text += fmt.Sprint(" from ", f.Base, " on ", f.Mission)
		}
		parts = append(parts, fmt.Sprintf("%s (defense %d)", text, c.Defense[f.Type]))
	}
	return fmt.Sprintf(" %s: %s.", category, strings.Join(parts, ", "))
}

func (q askKills) Plan(v view, answer []orders.Order) (tasks []task, problems []orders.Problem) {
	preferences := map[string][]preference{}
	for _, o := range answer {
		for _, item := range o.Each("aircraft") {
			p, refusal := q.read(v, item)
			if refusal != "" {
				problems = append(problems, o.Refuse("%s", refusal))
				break
			}
			if !q.offers(p) {
				problems = append(problems, o.Query("No such %s is in these combats, so your next choice is taken.",
					p.aircraft))
			}
			preferences[o.Verb] = append(preferences[o.Verb], p)
		}
	}
	for _, fired := range q.Volleys {
		tasks = append(tasks, v.resolve(fired, preferences["kill"], preferences["abort"]))
	}
	return tasks, problems
}

func (q askKills) read(v view, item orders.Args) (p preference, refusal string) {
	p = preference{mission: mission(item.Word("mission")), most: item.Int("n", mostPoints)}
	p.aircraft, refusal = lookUp(item.Word("aircraft"), "a type of aircraft", rules.Keys(v.Aircraft))
	if refusal != "" {
		return p, refusal
	}
	if item.Has("base") {
		p.base, refusal = lookUp(item.Word("base"), "an enemy base", v.basesOf(v.enemy(v.seat)))
		if refusal != "" {
			return p, refusal
		}
	}
	if item.Has("target") {
		var places []place
		for _, fired := range q.Volleys {
			places = append(places, fired.Place)
		}
		p.place, refusal = lookUp(item.Word("target"), "a combat where you have a choice", places)
		// A standing order may well name a place that is at peace this time.
		known := slices.Concat(v.Zones, rules.Keys(v.Bases), rules.Keys(v.Submarines))
		if quiet, unknown := lookUp(item.Word("target"), "a place", known); refusal != "" && unknown == "" {
			p.place = quiet
			refusal = ""
		}
	}
	return p, refusal
}

func (q askKills) offers(p preference) bool {
	return slices.ContainsFunc(q.Volleys, func(v volley) bool {
		return slices.ContainsFunc(v.Targets, func(f flight) bool { return p.matches(f, v.Place) })
	})
}

// killWishes suggests the enemy's most dangerous types for a mission, and the default where none of them is met.
func (v view) killWishes(m mission) []string {
	const mostNamed = 2

	enemy := v.enemy(v.seat)
	flyers := v.readyOf(enemy).given(duty{Side: enemy, Mission: m}).where(v.suits)
	worst := v.byThreat(flyers.where(v.abortable)).types()
	otherwise := "wish kills then default"
	if len(worst) == 0 {
		return []string{otherwise}
	}
	return []string{"wish kill " + inOrders(prose.Spell(worst[:min(len(worst), mostNamed)])), otherwise}
}

// narrow keeps the items of a wish that name aircraft in these combats.
func (q askKills) narrow(v view, wish orders.Order) string {
	if wish.Verb == "default" {
		return wish.Text
	}
	var items []string
	for _, item := range wish.Each("aircraft") {
		p, refusal := q.read(v, item)
		if refusal == "" && q.offers(p) {
			items = append(items, p.asOrdered())
		}
	}
	if len(items) == 0 {
		return ""
	}
	return wish.Verb + " " + strings.Join(items, ", ")
}

// Bot takes the most dangerous aircraft first.
func (q askKills) Bot(v view, _ *rand.Rand) []string {
	return []string{"kill " + inOrders(prose.Spell(v.byThreat(q.targets()).types()))}
}
