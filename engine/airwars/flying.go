package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// flying asks the phasing player for this hour's flights, unless it is waiting.
type flying struct{}

func (flying) Run(c ctx) {
	s := c.State()
	if s.public().wakes(s.Phasing, s.Secrets[s.Phasing].Wait) {
		c.Ask(ask{Seat: s.Phasing, Question: askFlying{}})
	}
}

// wakes reports whether a player who has left things so is asked in this hour.
func (v view) wakes(who seat, p waitOrder) bool {
	units := v.force(who)
	switch {
	case units.in(airborne, based) == nil && !v.mayHoldFlyingCard(who):
		return false
	case p.Until <= v.Hour, v.config.Options.HourByHour:
		return true
	case v.Hour == v.config.Hours:
		return false // there is nothing left to do but land
	}
	return slices.ContainsFunc(v.Sides[who].Alarms, func(a alarm) bool {
		return slices.Contains(p.Unless, a) && a.leavesChoice(units.in(airborne))
	})
}

// mayHoldFlyingCard reports whether, for all that the enemy knows, a side could play a card in its hour (11.2).
func (v view) mayHoldFlyingCard(who seat) bool {
	forFlying := func(name cardName) bool { return v.config.Cards[who][name].When == inFlying }
	mayHoldOne := v.handSizes[who] > 0 && slices.ContainsFunc(v.cardsLeft(who), forFlying)
	return v.config.rulebook.asksGroundedSide && mayHoldOne
}

// askAgain lets a player give orders on what a card has shown or changed.
type askAgain struct {
	Planner seat `json:"planner,omitempty"` // whose planning it is, if it is not an hour
}

func (t askAgain) Run(c ctx) {
	if t.Planner != "" {
		c.Ask(ask{Seat: t.Planner, Question: askPlanning{Again: true}})
		return
	}
	c.Ask(ask{Seat: c.State().Phasing, Question: askFlying{Again: true}})
}

type askFlying struct {
	Again bool `json:"again,omitempty"`
}

func (q askFlying) Form(v view) rules.Form {
	prompt := []string{fmt.Sprintf("Fly hour %d of %d.", v.Hour, v.config.Hours)}
	for _, a := range v.Sides[v.seat].Alarms {
		prompt = append(prompt, alarmTexts[a])
	}
	prompt = append(prompt, "Aircraft with no new order keep to their plans, and turn for home in time.")
	f := v.form("flying", strings.Join(prompt, " "))
	if doomed := v.willCrash(); doomed != nil {
		f.Choices = []string{fmt.Sprintf("Warning: as things stand, %s will crash.", doomed)}
	}
	if doomed := v.shutOut(); doomed != nil {
		f.Choices = append(f.Choices, fmt.Sprintf(
			"Warning: %s must fight the enemy over the only base in reach, and so cannot land in time.", doomed))
	}
	v.offerFlights(&f, inFlying)
	f.Default = []string{"wait"}
	f.Again = q.Again
	f.Facts["aloft"] = len(v.own.in(airborne))
	f.Facts["raiders"] = len(v.others.in(airborne))
	return f
}

// offerFlights adds the choices that planning and flying have in common.
func (v view) offerFlights(f *rules.Form, now timing) {
	if cards := v.playableNow(now); len(cards) > 0 {
		offer := "You can PLAY: " + prose.Join(cards) + "."
		isForCombat := func(name cardName) bool { return v.config.Cards[v.seat][name].When == inCombat }
		if slices.ContainsFunc(cards, isForCombat) {
			offer += " A combat card stays secret until its combat comes."
		}
		alone := rules.Where(cards, func(name cardName) bool {
			return v.config.Cards[v.seat][name].interrupts() && !isForCombat(name)
		})
		if len(alone) > 0 {
			offer += " Play " + either(alone) + " in a mail of its own, and you are asked again."
		}
		f.Choices = append(f.Choices, offer)
	}
	v.offerEnacting(f, now)
	if able := v.own.where(unit.canFly); able != nil {
		f.Choices = append(f.Choices, fmt.Sprintf(
			"FLY up to %d aircraft together; the first is on top, where the enemy sees it.",
			v.command(v.seat)))
		f.Examples = v.flightExamples(able)
	}
	f.Choices = append(f.Choices,
		"With WAIT you are next asked tomorrow, or when a raid or a loss calls for a choice. "+
			"Without it, you are asked in the next hour.")
	f.Examples = append(f.Examples, "WAIT")
	f.Wishes = v.suggestedWishes()
}

func (v view) flightExamples(able force) []string {
	var examples []string
	bombers := able.where(unit.hasBombs)
	targets := v.targetSheet(v.enemy())
	if bombers != nil && len(targets) > 0 {
		best := targets[0]
		examples = append(examples, fmt.Sprintf("FLY %s to %s bomb %s then home", bombers[0], best.At, best))
	}
	if fighters := able.ofType(fighter); fighters != nil {
		examples = append(examples, fmt.Sprintf("INTERCEPT with %s within %d", fighters[0], fighters[0].Speed))
	}
	if aloft := able.in(airborne); aloft != nil {
		examples = append(examples, fmt.Sprint("LAND ", aloft[0]))
	}
	return examples
}

func (q askFlying) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := q.draft(v, list)
	return d.tasks, d.problems
}

func (askFlying) draft(v view, list []orders.Order) *draft {
	d := v.draft()
	d.cards(list, inFlying)
	if d.pause(list) {
		return d
	}
	d.prioritize(list)
	d.operations(list)
	d.waitOrPass(list, v.Hour)
	if d.looks {
		d.tasks = append(d.tasks, askAgain{})
	}
	return d
}
