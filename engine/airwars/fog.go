package airwars

import "github.com/sortie/sortie/engine/internal/prose"

// occupied reports whether the phasing side's enemy has one of its units, or an installation, in a square.
func (b openState) occupied(enemy force, q square) bool {
	return enemy.at(q) != nil || len(b.standingAt(enemyOf(b.Phasing), q)) > 0
}

// meet is a stack entering a square. Anything of the enemy's there reveals it (22.0).
// It sees the aircraft in the air and, if it has a decoy, all the rest (22.2).
func meet(c ctx, stack force, q square) {
	s := c.State()
	seen := s.force().of(enemyOf(s.Phasing)).at(q)
	if stack == nil || !s.occupied(seen, q) {
		return
	}
	if !stack.has(unit.isDecoy) {
		seen = seen.in(airborne)
	}
	reveal(c, stack, q)
	reveal(c, seen, q)
}

// revealOverEnemy reveals the phasing side's stacks over anything of the enemy's (22.0). ENACT can
// put one there unseen, and being asked whether to bomb would tell what it holds.
func revealOverEnemy(c ctx) {
	s := c.State()
	enemy := s.force().of(enemyOf(s.Phasing))
	aloft := s.force().of(s.Phasing).in(airborne)
	revealAll(c, aloft.where(func(u unit) bool { return s.occupied(enemy, u.At) }))
}

// reveal turns one side's units face up for the day, which removes its decoys (22.1).
func reveal(c ctx, units force, at square) {
	units = units.where(unit.faceDown)
	if units == nil {
		return
	}
	c.Emit(revealed{Units: units.names()})
	l := prose.Line("Revealed at %s: %s's %s.", at, c.State().name(units[0].side), units.faces())
	if decoys := units.ofType(decoy); decoys != nil {
		c.Emit(boxed{Units: decoys.names(), Box: aborted})
		l.Text += decoys.agree(" The decoy goes", " The decoys go") + " to the Abort Box."
	}
	c.Announce(l)
}
