package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A combat is an actor that fights, and so needs the game's dice. A rehearsal has none.
type combat struct {
	actor
	game ctx
}

const dieSides = 6

func (c combat) roll(who seat, purpose string) int {
	if who == warlord {
		who = nobody
	}
	return c.game.Roll(who, dieSides, purpose)
}

func (c combat) fight(o orders.Order) *refusal {
	at, refused := c.launch(o)
	if refused != nil {
		return refused
	}
	c.say(c.announcement(at))
	if at.mode == bombing {
		c.bomb(at)
	} else {
		c.battle(at)
	}
	return nil
}

// launch pays for an attack, if it can still be made.
func (a actor) launch(o orders.Order) (attack, *refusal) {
	at, refused := a.readAttack(o)
	if refused != nil {
		return at, refused
	}
	if refused := a.checkNoEnemyAir(at); refused != nil {
		return at, refused
	}
	if refused := a.pay(a.config.Drill.Supplies); refused != nil {
		return at, refused
	}
	a.Emit(attacked{Seat: a.seat, Path: append([]place{at.from}, at.entered...)})
	return at, nil
}

// announcement says who attacks what, and at what cost.
func (a actor) announcement(at attack) report.Line {
	verb := "attacks"
	if at.mode == bombing {
		verb = "bombs"
	}
	l := line("%s %s %s, spending a set.", a.name(a.seat), verb, at)
	l.House = a.config.anyHouse("drill.supplies")
	return l
}

// battle follows the "Conventional Battle Drill", for a ground attack or air-to-air combat.
func (c combat) battle(at attack) {
	e := c.engage(at, at.defenders(c.Territories[at.to]), c.game.State().Tactics)
	survivors := at.force
	if e.opposed {
		c.say(c.config.lineUp(e))
		c.fire(e.attacker, e.defender)
		survivors = survivors.minus(c.fire(e.defender, e.attacker))
	}
	c.takeUndefended(at, survivors, e.defender)
}

// defenders returns the units that the attack is fought against.
func (at attack) defenders(target territory) force {
	return target.Force.only(func(u unit) bool { return u == air || at.mode != airToAir })
}

// An engagement is a battle as it stands before the dice.
type engagement struct {
	attacker, defender side
	opposed            bool // without that, no die is rolled
	stance             stance
}

// isPaidFor reports whether a player spends supplies on the defense, and so could have resisted.
func (e engagement) isPaidFor() bool { return e.stance == defend && e.defender.seat != warlord }

// engage draws up both sides. The defender pays for its defense.
func (a actor) engage(at attack, defenders force, chosen map[seat]tactics) engagement {
	drill := a.config.Drill
	holder := a.Territories[at.to].Owner
	e := engagement{
		attacker: side{
			seat:    a.seat,
			at:      at.from,
			force:   at.force,
			tech:    a.tech(a.seat),
			dice:    drill.AttackDice,
			targets: chosen[a.seat].in(at.to).Targets,
		},
		defender: side{
			seat:     holder,
			at:       at.to,
			force:    defenders,
			tech:     a.tech(holder),
			grounded: holder != warlord && a.Powers[holder].Stock[oil] == 0,
			dice:     drill.ResistDice,
			targets:  chosen[holder].in(at.to).Targets,
		},
	}
	e.opposed = defenders.size() > 0 && !a.outOfOil(e.defender)
	if e.opposed {
		e.stance = a.defendOrResist(e.defender, chosen[holder].in(at.to).Stance)
	}
	if e.stance == defend {
		e.defender.dice = drill.DefenseDice
	}
	return e
}

// defendOrResist follows "Resist": the defender spends supplies if it can and will.
func (a actor) defendOrResist(defender side, wanted stance) stance {
	if defender.seat == warlord {
		return defend
	}
	if wanted == resist || defender.hasIdleAircraft() {
		return resist
	}
	if refused := a.as(defender.seat).pay(a.config.Drill.Supplies); refused != nil {
		return resist
	}
	return defend
}

// lineUp tells how the defender fights, and the fire power of both sides.
func (c *config) lineUp(e engagement) report.Line {
	text := fmt.Sprintf("%s %ss with %s", c.name(e.defender.seat), e.stance, e.defender.force)
	if e.isPaidFor() {
		text += ", spending a set"
	}
	text += "."
	if e.defender.hasIdleAircraft() {
		text += " It has no oil, so its air units do not fight."
	}
	l := line("%s Fire power: %s %s, %s %s.", text,
		c.name(e.attacker.seat), c.describeRating(e.attacker, e.defender),
		c.name(e.defender.seat), c.describeRating(e.defender, e.attacker))
	l.House = c.anyHouse(keysOf("units", e.attacker.force.plus(e.defender.force), "fire-power")...)
	return l
}

func (c *config) describeRating(own, enemy side) string {
	if own.halved(enemy) {
		return fmt.Sprint(c.rating(own, enemy), " (halved: no air cover)")
	}
	return fmt.Sprint(c.rating(own, enemy))
}

// fire plays Step D for one side. Both sides fire as they stood before either did.
func (c combat) fire(own, enemy side) force {
	v := c.config.volley(own, enemy)
	if v.dice == 0 {
		return nil
	}
	points := v.bonus()
	faces := make([]int, v.dice)
	for i := range faces {
		faces[i] = c.roll(own.seat, "kill points of "+c.name(own.seat))
		points += faces[i]
	}
	priorities := c.config.priorities(own, enemy.force)
	killed := c.config.kills(points, enemy.force, priorities)
	cargo := c.Territories[enemy.at].Cargo
	c.remove(enemy.at, killed)

	text := fmt.Sprintf("%s rolls %s", c.name(own.seat), prose.Join(faces))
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
	if len(faces) > 1 || v.bonus() > 0 {
		text += fmt.Sprintf(" = %d", points)
	}
	if len(priorities) > 1 {
		text += fmt.Sprintf(", aiming at %s,", priorities[0].plural())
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
