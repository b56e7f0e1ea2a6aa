package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is the choices of attacks on the map that Sortie keeps.

func (m sortieMap) targetChoices(v view, who seat, mission place) (choices []targetChoice) {
	add := func(hexes []hex, target string, words ...choice.Part) {
		allowed := rules.Where(hexes, func(h hex) bool {
			return m.refuseTarget(v.field, airAttack{Seat: who, Mission: mission, Hex: h, Target: target}) == ""
		})
		where := append(choice.Choice{choice.OneOf("hex", allowed...)}, words...)
		choices = append(choices, targetChoice{target: where})
	}
	switch enemy := v.enemy(who); mission {
	case airToGround:
		add(v.army(enemy).hexes(), "")
		choices[0].facts = choice.Choice{choice.Maybe("if-effective")}
	case airToNaval:
		add(v.fleetsAtSea(enemy).hexes(), "", choice.Words("fleet"))
	case bombardment:
		hexes := map[string][]hex{}
		for _, at := range m.cells {
			for _, target := range at.targets() {
				hexes[target] = append(hexes[target], at.hex)
			}
		}
		for _, target := range rules.Keys(hexes) {
			add(hexes[target], target, choice.OneOf("target", target))
		}
		choices = append(choices, v.facilityChoices(who)...)
	default:
		add(rules.Keys(m.byHex), "")
	}
	return choices
}

func (sortieMap) landAttackChoices(d *draftStep) (choices []choice.Choice) {
	for _, h := range d.army(d.enemy(d.seat)).hexes() {
		if slices.Contains(d.Impulse.Attacked, h) {
			continue
		}
		// Close support depends on the attackers' class, so each class has choices of its own.
		all := d.attackersOf(h)
		nato := all.where(piece.isNATO)
		others := all.where(func(p piece) bool { return !p.nato })
		choices = slices.Concat(choices, d.attacksBy(others, h), d.attacksBy(nato, h))
		if nato != nil && others != nil {
			choices = append(choices, d.attacksBy(all, h)...)
		}
	}
	return choices
}

// attacksBy returns the attacks on a hex by any group of some units, with the shifts that every such group could have.
func (d *draftStep) attacksBy(units pieces, h hex) []choice.Choice {
	if units == nil {
		return nil
	}
	lacksSupport := func(p piece) bool { return len(d.airLeft[closeSupport].ofClass(p.nato)) == 0 }
	lacksHQ := func(p piece) bool { return d.intensiveHQ(pieces{p}) == nil }
	available := map[string]bool{
		"support":   !units.any(lacksSupport),
		"fleet":     len(d.freeFleet(d.seat, h)) > 0,
		"intensive": !units.any(lacksHQ),
		"pay":       len(units) <= d.mostPayable(d.seat),
	}
	shifts := rules.Where(rules.Keys(available), func(shift string) bool { return available[shift] })
	var conditions []string
	for _, odds := range oddsNames[1:] {
		conditions = append(conditions, "if "+odds)
	}

	attack := func(tables, group choice.Part) choice.Choice {
		return order("attack", choice.OneOf("hex", h), tables, choice.Words("with"), group,
			choice.Maybe(conditions...), choice.Maybe("advance", "hold"), optional(choice.SomeOf("factor", shifts...)))
	}
	choices := []choice.Choice{
		attack(choice.OneOf("combat", raidTable, assaultTable), choice.SomeOf("unit", units.ids()...)),
	}
	if units.any(piece.isHighTech) {
		groups := groupsOf(units, func(group pieces) bool { return group.halfAre(piece.isHighTech) })
		choices = append(choices, attack(choice.OneOf("combat", airLandTable), groups))
	}
	return choices
}
