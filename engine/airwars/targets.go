package airwars

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An attack is a way of striking at the ground.
type attack string

const (
	bomb   attack = "bomb"
	strafe attack = "strafe"
)

// suits reports whether a unit can make the attack (20.0, 21.0).
func (a attack) suits(u unit) bool {
	return a == bomb && u.hasBombs() || a == strafe && u.isFighter()
}

// ban returns the effect that forbids the attack.
func (a attack) ban() effect {
	if a == bomb {
		return noBombingEffect
	}
	return noStrafingEffect
}

// hitsAnything reports whether a side's attack in a square may be on more than based aircraft (21.0).
func (b openState) hitsAnything(a attack, by seat, at square) bool {
	reaches := func(c clause) bool { return c.covers(at) }
	return a == bomb || slices.ContainsFunc(b.inEffect(by, strafeGroundEffect), reaches)
}

func (a attack) needs() string {
	if a == bomb {
		return "Only a bomber or fighter-bomber that has not bombed today can bomb."
	}
	return "Only fighters and fighter-bombers strafe."
}

// An aim is what an order says to attack: the name of an installation or a unit, or
// a kind of target. The empty aim leaves the choice open.
type aim string

const (
	atAircraft aim = "aircraft"
	atBase     aim = "base"
	atAA       aim = aim(aaUnit)
	atHQ       aim = aim(headquarters)
)

var kindsOfTarget = map[string]aim{
	"aircraft": atAircraft, "planes": atAircraft, "base": atBase, "airbase": atBase, "airfield": atBase,
	"aa": atAA, "flak": atAA, "guns": atAA, "hq": atHQ, "headquarters": atHQ,
}

// A target is an installation or, if that is nil, a unit (20.1).
type target struct {
	installation *installation
	unit         unit
}

func (t target) String() string {
	if t.installation != nil {
		return t.installation.String()
	}
	return t.unit.String()
}

func (t target) kind() aim {
	switch {
	case t.installation == nil && t.unit.Where == based:
		return atAircraft
	case t.installation == nil:
		return aim(t.unit.Type)
	case t.installation.Capacity > 0:
		return atBase
	}
	return ""
}

// targetSheet returns a side's installations that can still be bombed, the most valuable first (20.3).
func (b openState) targetSheet(owner seat) []*installation {
	sheet := slices.DeleteFunc(b.standing(owner), func(p *installation) bool { return p.Immune })
	slices.SortStableFunc(sheet, func(p, q *installation) int { return cmp.Compare(q.Worth, p.Worth) })
	return sheet
}

// targets returns what an attack of the phasing side can hit in a square: installations,
// then based aircraft, then ground units. Strafing hits only the aircraft (21.0).
func (v view) targets(a attack, at square) []target {
	enemy := enemyOf(v.Phasing)
	anything := v.hitsAnything(a, v.Phasing, at)
	var all []target
	for _, p := range v.targetSheet(enemy) {
		if p.At == at && anything {
			all = append(all, target{installation: p})
		}
	}
	units := v.force(enemy).at(at).sorted(func(a, b unit) int { return v.config.compareValue(b, a) })
	for _, u := range slices.Concat(units.in(based), units.in(onGround)) {
		if anything || u.Where == based {
			all = append(all, target{unit: u})
		}
	}
	return all
}

// matching returns the targets that the aim names.
func (a aim) matching(targets []target) []target {
	return rules.Where(targets, func(t target) bool {
		return a != "" && (a == t.kind() || a == aim(t.String()))
	})
}

func targetWords(o orders.Order) []string { return without(o.Words("target"), "the") }

// readAim returns an order's aim for an attack on a square. It lets any enemy unit be
// named, as a hidden one may be there.
func (d *draft) readAim(o orders.Order, a attack, at square) aim {
	// Bombed ones count, as units may still stand there.
	sites := rules.Where(d.config.installations, func(p *installation) bool {
		return p.At == at && p.Side == d.enemy()
	})
	anything := d.hitsAnything(a, d.seat, at)
	switch {
	case len(sites) == 0 && d.config.grid.terrain(at).owner() != d.enemy():
		d.refuse(o, "The enemy can have nothing to attack at %s. Choose a square from the target sheet.", at)
	case !anything && !slices.ContainsFunc(sites, func(p *installation) bool { return p.Capacity > 0 }):
		d.refuse(o,
			"Strafing hits only aircraft on a base, and %s has no enemy airbase. Choose one from the target sheet.",
			at)
	}
	if len(targetWords(o)) == 0 {
		return ""
	}
	word := targetWords(o)[0]
	choices := []aim{atAircraft}
	for _, p := range d.targetSheet(d.enemy()) {
		if p.At == at && anything {
			choices = append(choices, aim(p.name), target{installation: p}.kind())
		}
	}
	if anything {
		choices = without(append(choices, atAA, atHQ), "")
	}
	names := slices.Clone(choices)
	for _, c := range d.config.roster {
		if c.side == d.enemy() && (anything || c.flies()) {
			names = append(names, aim(c.name))
		}
	}
	for _, name := range names {
		if sameName(name, word) || name == kindsOfTarget[word] {
			return name
		}
	}
	d.refuse(o, "You cannot %s %q at %s. Name a unit of that kind or one of these, or name nothing: %s.",
		a, word, at, prose.Join(choices))
	return ""
}
