package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// A combat is an actor that fights, and so needs the game's dice. A rehearsal has none.
type combat struct {
	actor
	game ctx
}

func (c combat) roll(who seat, purpose string) int {
	if who == warlord {
		who = nobody
	}
	return c.game.Roll(who, 6, purpose)
}

func (c combat) fight(o orders.Order) *refusal {
	at, refused := c.readAttack(o)
	if refused != nil {
		return refused
	}
	if refused := c.checkNoEnemyAir(at); refused != nil {
		return refused
	}
	if refused := c.pay(c.config.Drill.Supplies); refused != nil {
		return refused
	}
	c.Emit(attacked{Seat: c.seat, Path: append([]place{at.from}, at.entered...)})
	if at.mode == bombing {
		c.bomb(at)
	} else {
		c.battle(at)
	}
	return nil
}

// battle follows the "Conventional Battle Drill", for a ground attack or air-to-air combat.
func (c combat) battle(at attack) {
	target := c.Territories[at.to]
	attacker := c.side(c.seat, at.from, at.force, at.to)
	defender := c.side(target.Owner, at.to, at.defenders(target), at.to)
	attacker.dice = c.config.Drill.AttackDice
	defender.grounded = defender.seat != warlord && c.Powers[defender.seat].Stock[oil] == 0
	l := line("%s attacks %s, spending %s.", name(c.seat), at, c.config.Drill.Supplies)
	l.House = c.config.anyHouse("drill.supplies")
	c.say(l)
	survivors := at.force
	if defender.force.size() > 0 && !c.outOfOil(defender) {
		defender.dice = c.defendOrResist(defender)
		survivors = survivors.minus(c.exchange(attacker, defender))
	}
	c.takeUndefended(at, survivors, defender)
}

// defenders returns the units that the attack is fought against.
func (at attack) defenders(target territory) force {
	return target.Force.only(func(u unit) bool { return u == air || at.mode != airToAir })
}

func (c combat) side(who seat, at place, units force, field place) side {
	return side{
		seat:    who,
		at:      at,
		force:   units,
		tech:    c.tech(who),
		targets: c.game.State().Tactics[who].in(field).Targets,
	}
}

// defendOrResist follows "Resist": the defender spends supplies if it can and will.
// It returns the dice that this earns.
func (c combat) defendOrResist(defender side) (dice int) {
	drill := c.config.Drill
	who := defender.seat
	dice = drill.ResistDice
	text := fmt.Sprintf("%s resists with %s.", name(who), defender.force)
	switch {
	case who == warlord:
		dice = drill.DefenseDice
		text = fmt.Sprintf("%s defends with %s.", name(who), defender.force)
	case defender.grounded && defender.force.only(unit.isAircraft).size() > 0:
		text += " It has no oil, so its air units do not fight."
	case c.game.State().Tactics[who].in(defender.at).Stance == resist:
	case c.as(who).pay(drill.Supplies) == nil:
		dice = drill.DefenseDice
		text = fmt.Sprintf("%s defends with %s, spending %s.", name(who), defender.force, drill.Supplies)
	}
	l := line("%s", text)
	l.House = c.config.anyHouse("drill.supplies")
	c.say(l)
	return dice
}

// exchange has both sides fire at once, and returns the attacker's losses.
func (c combat) exchange(attacker, defender side) force {
	rating := func(own, enemy side) string {
		text := fmt.Sprintf("%s %d", name(own.seat), c.config.rating(own, enemy))
		if own.halved(enemy) {
			text += " (halved, with no air unit flying)"
		}
		return text
	}
	keys := keysOf("units", attacker.force.plus(defender.force), "fire-power")
	l := line("Fire power: %s, %s.", rating(attacker, defender), rating(defender, attacker))
	l.House = c.config.anyHouse(keys...)
	c.say(l)
	c.fire(attacker, defender)
	return c.fire(defender, attacker)
}

// fire plays Step D for one side. Both sides fire as they stood before either did.
func (c combat) fire(own, enemy side) force {
	v := c.config.volley(own, enemy)
	if v.dice == 0 {
		return nil
	}
	points := v.edge + v.techEdge
	dice := make([]int, v.dice)
	for i := range dice {
		dice[i] = c.roll(own.seat, "kill points of "+name(own.seat))
		points += dice[i]
	}
	priorities := c.config.priorities(own, enemy.force)
	killed := c.config.kills(points, enemy.force, priorities)
	cargo := c.Territories[enemy.at].Cargo
	c.remove(enemy.at, killed)

	text := fmt.Sprintf("%s rolls %s", name(own.seat), prose.Join(dice))
	keys := slices.Concat([]string{"drill", "edge-step"}, keysOf("units", enemy.force, "kill-points"))
	if v.edge > 0 {
		text += fmt.Sprintf(", edge +%d", v.edge)
	}
	if v.highTech {
		text += fmt.Sprintf(", High-Tech +%d", v.techEdge)
		keys = append(keys, "high-tech")
	}
	if c.config.Options.ExampleKillPoints && enemy.force[air] > 0 {
		keys = append(keys, "readings.example-kill-points")
	}
	text += fmt.Sprintf(" = %d", points)
	if len(priorities) > 1 {
		text += fmt.Sprintf(", with %s as primary target,", priorities[0].plural())
	}
	text += fmt.Sprintf(" and destroys %s", killed)
	if lost := cargo.minus(c.Territories[enemy.at].Cargo); lost.size() > 0 {
		text += fmt.Sprintf(" with %s aboard", lost)
	}
	var changed []place
	if killed.size() > 0 {
		changed = append(changed, enemy.at)
	}
	l := line("%s.", text)
	l.House = c.config.anyHouse(keys...)
	c.say(l, changed...)
	return killed
}
