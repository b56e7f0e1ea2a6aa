package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file words the chances of one mission, for ODDS and CHECK.

// An outlook is one of the seat's missions, and the enemy that it is supposed to meet.
type outlook struct {
	view
	duty duty
	// own is the mission's flights, with any others of the seat that would fight beside them.
	own     force
	enemies force
	// premise says on what grounds those enemies are supposed.
	premise string
}

// outlookFor supposes the worst that the seat can know of: against a base, all the CAP that it could put up.
func (v view) outlookFor(d duty, own force) outlook {
	o := outlook{view: v, duty: d, own: own}
	enemy := v.enemy(v.seat)
	if d.Mission == strike && slices.Contains(v.basesOf(enemy), d.Target) {
		guard := duty{Side: enemy, Mission: onCAP, Target: d.Target}
		o.enemies = v.Airborne.on(guard).plus(v.ready(enemy, d.Target).given(guard).where(v.suits)...)
		o.premise = "If it puts up all its CAP"
	}
	return o
}

func (o outlook) table() report.Table {
	t := report.Table{Title: prose.Capital(o.duty.String()) + o.houseMark()}
	flights := o.own.on(o.duty)
	t.Add("Flies", flights.String())
	if o.duty.Mission.raid() {
		value := o.raidValue(flights)
		t.Add("Value", fmt.Sprintf("%d. %s", value, o.board().describeRoll(o.view, o.duty)))
	}
	if result := o.result(o.forecast(combat{Place: o.duty.Target, Flights: o.own})); result != "" {
		t.Add("Unopposed", result)
	}
	switch {
	case len(o.enemies) > 0:
		o.addOpposition(&t)
	case o.duty.Mission == strike:
		t.Add("In air combat", o.describeFire(o.seat, combat{Flights: o.own}))
	case o.duty.Mission != hunt && slices.ContainsFunc(flights, o.intercepts):
		o.addFirepower(&t)
	}
	return t
}

// result says what the mission would achieve after a combat, if it has any aim but to fight.
func (o outlook) result(f forecast) string {
	switch d := o.duty; {
	case d.Mission.raid():
		return o.board().describeYield(d, f.yield(o.view, d))
	case d.Mission.needsEffect():
		effective := f.chanceEffective(d)
		return fmt.Sprintf("%s to be effective. %s", prose.Percent(effective), o.board().promise(o.view, d, effective))
	}
	return ""
}

// addFirepower says what fighters could do to an enemy that is not known.
func (o outlook) addFirepower(t *report.Table) {
	fight := combat{Place: o.duty.Target, Flights: o.own}
	t.Add("You fire", o.describeFire(o.seat, fight))
	jams := chanceEffective(o.own.where(o.hasRole(ew)).points())
	damage := chances{}
	damage.include(o.chancesOfDamage(o.own, o.modifiers(o.seat, fight, map[seat]bool{o.seat: true})), jams)
	damage.include(o.chancesOfDamage(o.own, o.modifiers(o.seat, fight, nil)), 1-jams)
	t.Add("Damage, if the enemy has no EW", damage.String())
}

func (o outlook) addOpposition(t *report.Table) {
	enemy := o.enemy(o.seat)
	fight := combat{Place: o.duty.Target, Flights: slices.Concat(o.own, o.enemies)}
	f := o.forecast(fight)
	t.Add(o.premise, prose.Join(o.enemies))
	if o.comesToFight(fight) {
		t.Add("You fire", o.describeFire(o.seat, fight))
		t.Add("It fires", o.describeFire(enemy, fight))
		t.Add("Air points that you kill", f.killed(enemy).String())
		t.Add("Air points that you lose", f.killed(o.seat).String())
	} else {
		t.Add("Air combat", "none, as neither side has a fighter")
	}
	if result := o.result(f); result != "" {
		t.Add("Opposed", result)
	}
	for _, raid := range o.enemies.flying(strike, hunt).duties() {
		t.Add(fmt.Sprint("Its ", raid.Mission), o.board().describeYield(raid, f.yield(o.view, raid)))
	}
}

// describeFire gives a side's strength, its columns, and the modifiers that it has or may have.
func (c *config) describeFire(side seat, fight combat) string {
	strength := c.airStrength(fight.Flights.of(side))
	columns := c.AirToAir.split(strength)
	if len(columns) == 0 {
		return fmt.Sprintf("strength %d, which is below the first column", strength)
	}
	parts := []string{fmt.Sprintf("strength %d, on %s", strength, describeColumns(columns))}
	always := c.modifiers(side, fight, nil)
	parts = append(parts, prose.Texts(always)...)
	for _, jammer := range []seat{side, c.enemy(side)} {
		chance := chanceEffective(fight.Flights.of(jammer).where(c.hasRole(ew)).points())
		for _, m := range c.modifiers(side, fight, map[seat]bool{jammer: true}) {
			if chance > 0 && !slices.Contains(always, m) {
				parts = append(parts, fmt.Sprintf("%s (%s)", m, prose.Percent(chance)))
			}
		}
	}
	return strings.Join(parts, "; ")
}

func describeColumns(columns []int) string {
	var parts []string
	for _, column := range slices.Compact(slices.Clone(columns)) {
		text := fmt.Sprint("column ", column)
		if times := len(rules.Where(columns, func(other int) bool { return other == column })); times > 1 {
			text += fmt.Sprintf(" (%d rolls)", times)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " and ")
}

// houseMark marks figures that may rest on a house value.
func (c *config) houseMark() string {
	if c.board().tracksSites() || c.anyHouse("air-to-air.", "defense.", "aircraft.") {
		return houseMark
	}
	return ""
}
