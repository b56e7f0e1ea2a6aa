package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is WAIT and PASS, by which a player is spared the mail of hours with nothing to decide.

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

// leavesChoice reports whether the alarm leaves a choice to a side with these units in the air.
func (a alarm) leavesChoice(aloft force) bool {
	switch a {
	case lossAlarm:
		return aloft.where(unit.hasBombs).except(unit.faceDown) != nil // to press on, or turn back
	case baseAlarm:
		return aloft != nil
	}
	return true
}

func raiseAlarm(c ctx, who seat, a alarm) {
	if old := c.State().Sides[who].Alarms; !slices.Contains(old, a) {
		c.Emit(alarmsChanged{Seat: who, Alarms: append(slices.Clone(old), a)})
	}
}

// A waitOrder is how a player has left things at the end of a mail.
type waitOrder struct {
	Until  int     `json:"until,omitempty"` // the hour in which it is next asked
	Unless []alarm `json:"unless,omitempty"`
	Passed bool    `json:"passed,omitempty"` // it agrees to end the day
}

// awake reports whether the phasing player is following this hour step by step.
func (s *state) awake() bool { return s.Secrets[s.Phasing].Wait.Until <= s.Hour }

// setWait stores a player's pause.
type setWait waitSet

func (t setWait) Run(c ctx) { c.Emit(waitSet(t)) }

// waitOrPass takes the WAIT or PASS of a mail that is sent in an hour, or in planning as hour 0.
func (d *draft) waitOrPass(list []orders.Order, now int) {
	var p waitOrder
	for i, o := range rules.WithVerb(list, "wait", "pass") {
		until := o.Int("end", d.config.Hours+1)
		if o.Has("n") {
			until = d.Hour + o.Int("n", 0)
		}
		switch {
		case i > 0:
			d.refuse(o, "Send one WAIT or PASS. Remove the other.")
		case o.Verb == "pass":
			p.Passed = now > 0 && d.canEndDay(now)
		case until <= now, o.Has("end") && until > d.config.Hours:
			d.refuse(o, "Name a later hour of this day, which has %d, or send WAIT alone for the rest of it.",
				d.config.Hours)
		default:
			p = waitOrder{Until: until, Unless: alarmsOf(o)}
		}
	}
	d.tasks = append(d.tasks, setWait{Seat: d.seat, Wait: p})
}

// canEndDay reports whether a pass can stand for ending the day (10.1 B5). One sent
// while any aircraft is up only waits to see what that does.
func (v view) canEndDay(hour int) bool {
	anyAloft := slices.Concat(v.own, v.others).in(airborne) != nil
	anyPlan := v.own.has(func(u unit) bool { return u.Plan.leg(hour) != idle })
	return !anyAloft && !anyPlan
}

func alarmsOf(wait orders.Order) []alarm {
	all := rules.Keys(alarmTexts)
	if !wait.Has("unless") && !wait.Has("regardless") {
		return all
	}
	return slices.DeleteFunc(all, func(a alarm) bool { return !slices.Contains(wait.Words("alarm"), string(a)) })
}
