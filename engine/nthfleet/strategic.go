package nthfleet

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// strategicPhase begins a day.
type strategicPhase struct{}

func (strategicPhase) Run(c ctx) {
	s := c.State()
	c.Emit(dayBegan{})
	for _, side := range s.seats() {
		for _, name := range s.hiddenOf(s.sitesOf(side)) {
			zone := chooseInSecret(c, s.site(name).Zones)
			c.Emit(stationed{Site: name, Zone: zone})
			c.Tell(side, prose.HouseLine("%s is in %s today.", name, zone))
		}
	}
	askToPlot(c, askStrategic{})
	c.Then(interception{}, effectiveness{})
}

type askStrategic struct{}

func (askStrategic) Form(v view) rules.Form {
	flyers := func(m mission) string {
		return prose.OrNone(prose.Join(v.readyForce().given(duty{Mission: m}).where(v.suits).types()))
	}
	choices := []string{
		"The zones: " + prose.Join(v.Zones) + ".",
		"RECON looks for ships. It can be flown by: " + flyers(recon) + ".",
		"INTERCEPT fights what the enemy sends there: " + flyers(intercept) + ".",
		"COORDINATE helps your raids there: " + flyers(coordinate) + ".",
		"RECON or COORDINATE with under 4 air points must roll that number or less on a d4.",
	}
	choices = append(choices, v.board().strategicChoices()...)
	return rules.Form{
		Facts: map[string]int{"turn": v.Turn},
		Form: report.Form{
			Topic:    "strategic",
			Prompt:   "Plot your strategic missions. What flies now cannot strike or fly CAP today.",
			Choices:  append(choices, v.readyChoices()...),
			Examples: v.examples(recon, intercept, coordinate),
			Default:  []string{"pass"},
			Wishes:   v.killWishes(recon),
		},
	}
}

func (askStrategic) Plan(v view, answer []orders.Order) ([]task, []orders.Problem) {
	return v.planFlights(answer)
}

func (askStrategic) Bot(v view, r *rand.Rand) []string { return newBot(v, r).strategic().orders() }

// interception brings on a combat in each zone where both sides fly.
type interception struct{}

func (interception) Run(c ctx) {
	s := c.State()
	var combats []combat
	for _, zone := range s.Zones {
		flights := s.Airborne.where(func(f flight) bool { return f.Mission.strategic() && f.Target == zone })
		combats = append(combats, combat{Place: zone, Flights: flights})
	}
	c.Then(airCombat{Combats: combats})
}

// effectiveness rolls for what is left of each non-intercept mission (2.3). One
// that fails stays in the air.
type effectiveness struct{}

func (effectiveness) Run(c ctx) {
	s := c.State()
	for _, d := range s.Airborne.flying(recon, coordinate).duties() {
		if !effective(c, d.Side, d.String(), s.Airborne.on(d).points()) {
			continue
		}
		c.Emit(provedEffective{Duty: d})
		if d.Mission == recon {
			search(c, d)
		}
	}
}

// search rolls a d10 for submarine detection (1.2). It is rolled even if no
// submarine is there, or the roll itself would tell.
func search(c ctx, d duty) {
	s := c.State()
	die := c.Roll(d.Side, choiceDie, fmt.Sprint(s.name(d.Side), " submarine detection in ", d.Target))
	s.board().search(c, d, die)
}
