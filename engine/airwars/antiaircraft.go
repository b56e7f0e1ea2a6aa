package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// antiAircraft is the AA segment (19.0). The defender is asked if any face-down
// ground unit is under the enemy, whether or not it is a gun: otherwise the
// question would tell what it is. Guns that are known have nothing to hide, and fire.
type antiAircraft struct{}

func (antiAircraft) Run(c ctx) {
	v := c.State().public()
	defender := enemyOf(v.Phasing)
	if v.underRaiders(defender).has(unit.faceDown) {
		c.Ask(ask{Seat: defender, Question: askFire{}})
		return
	}
	for _, q := range v.overflown() {
		c.Then(fire{At: q})
	}
}

// overflown returns the squares in which the phasing side's aircraft have ended their move.
func (v view) overflown() []square { return v.force(v.Phasing).in(airborne).squares() }

// underRaiders returns the defender's ground units in those squares.
func (v view) underRaiders(defender seat) force {
	overflown := v.overflown()
	return v.force(defender).in(onGround).where(func(u unit) bool { return slices.Contains(overflown, u.At) })
}

type askFire struct{}

func (askFire) Form(v view) rules.Form {
	f := v.form("aa", "Enemy aircraft are over your hidden ground units. Fire, or hold your fire and keep them hidden.")
	below := v.underRaiders(v.seat)
	bombers := 0
	for _, q := range below.squares() {
		raiders := v.others.in(airborne).at(q)
		f.Choices = append(f.Choices, fmt.Sprintf("%s: %s over your %s.", q, raiders.faces(), below.at(q).faces()))
		bombers += len(raiders.where(unit.hasBombs))
	}
	f.Choices = append(f.Choices, "You are asked even if you have no gun there, so that the enemy learns nothing.")
	f.Examples = []string{"HOLD fire"}
	f.Default = []string{"fire"}
	f.Facts["bombers"] = bombers
	f.Narrow = v.narrowFire
	return f
}

func (askFire) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := v.draft()
	d.cards(list, inCombat)
	below := v.underRaiders(v.seat)
	hidden := below.where(unit.faceDown)
	var held, firing force
	var silent []square
	for _, o := range rules.WithVerb(list, "fire", "hold") {
		named := d.units(o)
		at := squares(o, "square")
		if stray := named.except(below.holds); stray != nil {
			d.refuse(o, "%s is not a ground unit under enemy aircraft. Choose from: %s.", stray[0], below)
		}
		if stray := without(at, v.overflown()...); len(stray) > 0 {
			d.refuse(o, "No enemy aircraft is at %s. Choose from: %s.", stray[0], prose.Join(v.overflown()))
		}
		switch {
		case o.Verb == "fire" && (named != nil || at != nil):
			firing = slices.Concat(firing, named, below.where(func(u unit) bool { return slices.Contains(at, u.At) }))
			held = append(held, hidden...)
		case o.Verb == "fire":
		case o.Has("all"):
			silent = v.overflown()
		case named == nil && at == nil:
			held = append(held, hidden...)
		default:
			held = append(held, named...)
			silent = append(silent, at...)
		}
	}
	for _, q := range without(v.overflown(), silent...) {
		d.tasks = append(d.tasks, fire{At: q, Held: held.at(q).except(firing.holds).names()})
	}
	return d.tasks, d.problems
}

// fire is the AA of one square. If nothing fires, nothing is told.
type fire struct {
	At   square     `json:"at"`
	Held []unitName `json:"held,omitempty"`
}

func (t fire) Run(c ctx) {
	s := c.State()
	who := enemyOf(s.Phasing)
	b := s.battery(who, s.force().of(who), t)
	if b.strengths == nil {
		return
	}
	reveal(c, b.guns, t.At)
	v := b.volley(combatBonus(c, b.roll))
	thrown := v.chart.roll(c, who, v.dice, fmt.Sprintf("%s's AA at %s", s.name(who), t.At))
	c.Announce(houseLine(v.house, "AA at %s (%s) rolls %s: %s.", t.At, prose.Join(b.names), thrown, thrown.hits()))
	takeLosses(c, t.At, map[seat]hits{s.Phasing: thrown.hits()})
}

// A battery is the AA units and the printed AA that fire together.
type battery struct {
	roll
	guns  force
	names []string
	chart chart
	house bool
}

func aaValue(u unit) int { return u.AA }

// battery returns what fires in a square, of a side's units and installations.
func (b openState) battery(who seat, units force, order fire) battery {
	holdsFire := func(u unit) bool { return slices.Contains(order.Held, u.name) || b.affects(u, noAAEffect) }
	guns := units.at(order.At).ofType(aaUnit).except(holdsFire)
	chart := b.config.chart(who, aaTable)
	all := battery{
		roll:  roll{by: who, effect: aaEffect, at: order.At, strengths: guns.strengths(aaValue)},
		guns:  guns,
		names: prose.Texts(guns),
		chart: chart,
		house: chart.house || b.config.houseUnits(guns, "aa"),
	}
	for _, p := range b.standingAt(who, order.At) {
		printed := unit{counter: &counter{side: who, Type: aaUnit}, status: status{At: p.At}}
		if p.AA > 0 && !b.affects(printed, noAAEffect) {
			all.strengths = append(all.strengths, strength{of: printed.counter, value: p.AA})
			all.names = append(all.names, p.String())
			all.house = all.house || b.config.source.House(fmt.Sprintf("places.%s.aa", p))
		}
	}
	all.volleys = func(cards bonus) []volley { return []volley{all.volley(cards)} }
	return all
}

func (b battery) volley(cards bonus) volley {
	chart := cards.chart(aaTable, b.chart)
	return volley{table: aaTable, chart: chart, dice: cards.dice(b.strengths), house: b.house || chart.house}
}
