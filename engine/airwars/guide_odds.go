package airwars

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// odds answers ODDS: what a flight would meet if it ended a move in a square.
func (v view) odds(o orders.Order, flight force) (answer []report.Table, refusal string) {
	at, target := v.locate(o)
	if at == "" {
		return nil, fmt.Sprintf("You see no such target. Name a square, an enemy unit in sight, or one of: %s.",
			prose.OrNone(prose.Join(v.targetSheet(v.enemy()))))
	}
	if flight == nil {
		flight = v.strongestFor(at)
	}
	switch unfit := flight.except(func(u unit) bool { return u.flies() }); {
	case flight == nil:
		return nil, "You have no aircraft left for that today. To see the odds all the same, name some after with."
	case unfit != nil:
		return nil, fmt.Sprintf("Only aircraft attack. Leave out %s.", unfit)
	}

	l := v.outlook()
	var runs []run
	for _, u := range flight {
		if a, able := l.bestAttack(u, at); able {
			runs = append(runs, run{Unit: u.name, Attack: a, Target: target})
		}
	}
	t := l.encounter(at, flight, runs)
	t.Title = fmt.Sprintf("Odds at %s for %s", at, flight)
	if t.Rows == nil {
		t.Add("You know of nothing there that these aircraft would fight, or could attack.")
	}
	return prose.Filled(t, l.caveats()), ""
}

// locate returns the square that ODDS asks about, and any target in it that it names.
func (v view) locate(o orders.Order) (square, aim) {
	word := o.Word("target")
	for _, p := range v.targetSheet(v.enemy()) {
		if sameName(p.name, word) {
			return p.At, aim(p.name)
		}
	}
	for _, u := range v.others.where(unit.known) {
		if sameName(u.name, word) {
			return u.At, aim(u.name)
		}
	}
	return square(o.Word("square")), ""
}

// strongestFor returns a full stack of the seat's best aircraft: fighters against aircraft, and otherwise bombers.
func (v view) strongestFor(at square) force {
	able := v.own.where(unit.canFly)
	suits, value := unit.hasBombs, bombValue
	if v.enemyAloft(at) {
		suits, value = unit.isFighter, combatValue
	}
	strongestFirst := able.where(suits).sorted(func(a, b unit) int { return cmp.Compare(value(b), value(a)) })
	return first(strongestFirst, v.command(v.seat))
}

// bestAttack returns the attack that an aircraft could make in a square, if any. Bombing comes first.
func (v view) bestAttack(u unit, at square) (best attack, able bool) {
	u.At = at
	attacks := []attack{bomb, strafe}
	i := slices.IndexFunc(attacks, func(a attack) bool { return v.canAttack(u, a) })
	if i < 0 {
		return "", false
	}
	return attacks[i], true
}
