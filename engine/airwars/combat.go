package airwars

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
)

// airCombat is the Air Combat segment. Wherever both sides are in the air, they must fight (18.0).
type airCombat struct{}

func (airCombat) Run(c ctx) {
	s := c.State()
	v := s.view(s.Phasing)
	for _, q := range v.combatOrder() {
		if v.enemyAloft(q) {
			c.Then(fight{At: q})
		}
	}
}

// mayFight reports whether two stacks that meet would fight, or could if some of their units are hidden (18.1).
func mayFight(stack, enemy force) bool {
	stack = stack.except(unit.isDecoy)
	enemy = enemy.except(unit.isDecoy)
	couldBeFighter := func(u unit) bool { return u.isFighter() || !u.known() }
	return stack != nil && enemy != nil && (stack.has(couldBeFighter) || enemy.has(couldBeFighter))
}

// fight is one round of air combat (18.1, 18.4).
type fight struct {
	At square `json:"at"`
}

func (t fight) Run(c ctx) {
	s := c.State()
	attacker := s.Phasing
	defender := enemyOf(s.Phasing)
	engaged := s.force().in(airborne).at(t.At)
	reveal(c, engaged.of(attacker), t.At)
	reveal(c, engaged.of(defender), t.At)
	engaged = engaged.except(unit.isDecoy)
	if engaged.of(attacker) == nil || engaged.of(defender) == nil {
		return
	}
	if !engaged.has(unit.isFighter) {
		c.Announce(prose.Line("Only bombers meet at %s, so there is no combat.", t.At))
		return
	}
	c.Announce(prose.Line("Air combat at %s: %s attacks with %s against %s.",
		t.At, s.name(attacker), engaged.of(attacker), engaged.of(defender)))
	onDefender := t.shoot(c, engaged.of(attacker))
	onAttacker := t.shoot(c, engaged.of(defender))
	takeLosses(c, t.At, map[seat]hits{attacker: onAttacker, defender: onDefender})
}

// shoot rolls one side's fire.
func (t fight) shoot(c ctx, units force) (total hits) {
	s := c.State()
	who := units[0].side
	cards := combatBonus(c, s.config.airFire(units, t.At))
	for _, v := range s.config.volleys(units, cards) {
		thrown := v.chart.roll(c, who, v.dice, fmt.Sprintf("%s's %ss at %s", s.name(who), v.table, t.At))
		scored := thrown.hits()
		c.Announce(houseLine(v.house, "%s's %ss roll %s: %s.", s.name(who), v.table, thrown, scored))
		total = total.plus(scored)
	}
	return total
}

func combatValue(u unit) int { return u.Combat }

func (c *config) airFire(units force, at square) roll {
	return roll{
		by:        units[0].side,
		effect:    airCombatEffect,
		at:        at,
		strengths: units.strengths(combatValue),
		volleys:   func(cards bonus) []volley { return c.volleys(units, cards) },
	}
}

// volleys returns one side's fire in air combat. Its fighters and its bombers each have their own table.
func (c *config) volleys(units force, cards bonus) []volley {
	var all []volley
	for _, name := range []tableName{fighterTable, bomberTable} {
		firing := units.where(func(u unit) bool { return c.airTable(u) == name && !cards.silences(u) })
		dice := cards.dice(firing.strengths(combatValue))
		if dice == 0 {
			continue
		}
		cards = c.leftAfter(cards, firing.strengths(combatValue))
		chart := cards.chart(name, c.chart(firing[0].side, name))
		house := chart.house || c.houseUnits(firing, "combat")
		all = append(all, volley{table: name, chart: chart, dice: dice, house: house})
	}
	return all
}

func (c *config) airTable(u unit) tableName {
	if u.Type == bomber || u.Type == fighterBomber && c.Options.FighterBombersAsBombers {
		return bomberTable
	}
	return fighterTable
}
