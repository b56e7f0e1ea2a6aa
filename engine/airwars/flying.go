package airwars

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An alarm is a reason to wake a player. Each is plain to both sides, so being
// woken tells nothing of a hand, a hidden unit or a plan.
type alarm string

const (
	raidAlarm alarm = "raid" // enemy aircraft have come over its ground or into its radar cover
	lossAlarm alarm = "loss" // it has lost aircraft
	baseAlarm alarm = "base" // it has lost an airbase
)

var alarmTexts = map[alarm]string{
	raidAlarm: "A raid is coming in.",
	lossAlarm: "You have lost aircraft.",
	baseAlarm: "You have lost an airbase.",
}

// presses reports whether the alarm leaves a choice to a side with these units in the air.
func (a alarm) presses(aloft force) bool {
	switch a {
	case lossAlarm:
		return aloft.where(unit.hasBombs).except(unit.faceDown) != nil // to press on, or turn back
	case baseAlarm:
		return aloft != nil
	}
	return true
}

func raise(c ctx, who seat, a alarm) {
	if old := c.State().Sides[who].Alarms; !slices.Contains(old, a) {
		c.Emit(alarmsChanged{Seat: who, Alarms: append(slices.Clone(old), a)})
	}
}

// A pause is how a player has left things at the end of a mail.
type pause struct {
	Until  int     `json:"until,omitempty"` // the hour in which it is next asked
	Unless []alarm `json:"unless,omitempty"`
	Passed bool    `json:"passed,omitempty"` // it agrees to end the day
}

// awake reports whether the phasing player is following this hour step by step.
func (s *state) awake() bool { return s.Staffs[s.Phasing].Pause.Until <= s.Hour }

// rest stores a player's pause.
type rest rested

func (t rest) Run(c ctx) { c.Emit(rested(t)) }

// rest takes the WAIT or PASS of a mail that is sent in an hour, or in planning as hour 0.
func (d *draft) rest(list []orders.Order, now int) {
	var p pause
	for i, o := range rules.WithVerb(list, "wait", "pass") {
		until := o.Int("end", d.config.Hours+1)
		if o.Has("n") {
			until = d.Hour + o.Int("n", 0)
		}
		switch {
		case i > 0:
			d.refuse(o, "Send one WAIT or PASS. Remove the other.")
		case o.Verb == "pass":
			p.Passed = now > 0 && d.quiet(now)
		case until <= now, o.Has("end") && until > d.config.Hours:
			d.refuse(o, "Name a later hour of this day, which has %d, or send WAIT alone for the rest of it.",
				d.config.Hours)
		default:
			p = pause{Until: until, Unless: alarmsOf(o)}
		}
	}
	d.tasks = append(d.tasks, rest{Seat: d.seat, Pause: p})
}

// quiet reports whether a pass can stand for ending the day (10.1 B5). One sent
// while any aircraft is up only waits to see what that does.
func (v view) quiet(hour int) bool {
	return slices.Concat(v.own, v.others).in(airborne) == nil && !v.own.has(func(u unit) bool { return u.Plan.leg(hour) != idle })
}

func alarmsOf(wait orders.Order) []alarm {
	all := rules.Keys(alarmTexts)
	if !wait.Has("unless") && !wait.Has("regardless") {
		return all
	}
	return slices.DeleteFunc(all, func(a alarm) bool { return !slices.Contains(wait.Words("alarm"), string(a)) })
}

// flying asks the phasing player for this hour's flights, unless it is waiting.
type flying struct{}

func (flying) Run(c ctx) {
	s := c.State()
	if s.public().wakes(s.Phasing, s.Staffs[s.Phasing].Pause) {
		c.Ask(ask{Seat: s.Phasing, Question: askFlying{}})
	}
}

func (v view) wakes(who seat, p pause) bool {
	units := v.force(who)
	switch {
	case units.in(airborne, based) == nil:
		return false
	case p.Until <= v.Hour, v.config.Options.HourByHour:
		return true
	case v.Hour == v.config.Hours:
		return false // there is nothing left to do but land
	}
	return slices.ContainsFunc(v.Sides[who].Alarms, func(a alarm) bool { return slices.Contains(p.Unless, a) && a.presses(units.in(airborne)) })
}

// askAgain lets a player who has played a card to look give orders on what it shows.
type askAgain struct{}

func (askAgain) Run(c ctx) { c.Ask(ask{Seat: c.State().Phasing, Question: askFlying{Again: true}}) }

type askFlying struct {
	Again bool `json:"again,omitempty"`
}

func (q askFlying) Form(v view) rules.Form {
	prompt := []string{fmt.Sprintf("Fly hour %d of %d.", v.Hour, v.config.Hours)}
	for _, a := range v.Sides[v.seat].Alarms {
		prompt = append(prompt, alarmTexts[a])
	}
	f := v.form("flying", strings.Join(prompt, " ")+" Aircraft with no new order keep to their plans, and turn for home in time.")
	if doomed := v.doomed(); doomed != nil {
		f.Choices = []string{fmt.Sprintf("Warning: as things stand, %s will crash.", doomed)}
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
		f.Choices = append(f.Choices, fmt.Sprintf(
			"You can PLAY: %s. A combat card stays secret until its combat comes.",
			prose.Join(cards)))
	}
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
}

func (v view) flightExamples(able force) []string {
	var examples []string
	if bombers, targets := able.where(unit.hasBombs), v.targetSheet(v.enemy()); bombers != nil && len(targets) > 0 {
		examples = append(examples, fmt.Sprintf("FLY %s to %s bomb %s then home", bombers[0], targets[0].At, targets[0]))
	}
	if fighters := able.ofType(fighter); fighters != nil {
		examples = append(examples, fmt.Sprintf("INTERCEPT with %s within %d", fighters[0], fighters[0].Speed))
	}
	if aloft := able.in(airborne); aloft != nil {
		examples = append(examples, fmt.Sprint("LAND ", aloft[0]))
	}
	return examples
}

func (askFlying) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := v.draft()
	d.cards(list, inFlying)
	d.operations(list)
	d.rest(list, v.Hour)
	if d.looks {
		d.tasks = append(d.tasks, askAgain{})
	}
	return d.tasks, d.problems
}

func (q askFlying) Bot(v view, r *rand.Rand) []string {
	b := bot{view: v, question: q, luck: r}
	b.playCards(inFlying)
	b.standGuard()
	b.raid()
	b.wait()
	return b.answer
}
