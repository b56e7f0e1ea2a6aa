package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// This file is the preview of the Air Warfare Segment.

func (t allocate) foretell(p *preview) {
	table := report.Table{Title: "Missions"}
	left := p.own().Units[ready]
	for _, box := range missions {
		units := t.Boxes[box]
		left = left.minus(units)
		text := units.String()
		if slices.Contains([]place{airSuperiority, airToGround, airToNaval, bombardment}, box) {
			strength, _, house := p.config.strength(box, units)
			text = withHouseMark(fmt.Sprintf("%s, strength %d", units, strength), house)
		}
		addIf(&table, len(units) > 0, string(box), text)
	}
	addIf(&table, len(left) > 0, "On the ground", left.String())
	p.add(table)
	p.add(p.airCombat(t.Boxes[airSuperiority]))
}

// airCombat gives the chances of the seat's fire, for each modifier that the enemy's allocation could bring.
func (p *preview) airCombat(fighters force) report.Table {
	enemy := p.enemy(p.seat)
	strength, _, _ := p.config.strength(airSuperiority, fighters)
	strength += p.defense(p.seat)
	t := report.Table{Title: "Your fire in air combat"}
	t.Add("Strength", fmt.Sprintf("%d, with your Air Defense of %d", strength, p.defense(p.seat)))

	enemyEW := p.Sides[enemy].Units[ready].only(isEW)
	var modifiers []int
	for n := range enemyEW.size() + 1 {
		modifier := ewModifier(fighters, enemyEW.first(n))
		if slices.Contains(modifiers, modifier) {
			continue
		}
		modifiers = append(modifiers, modifier)
		label := "Chances"
		if n > 0 {
			label = fmt.Sprintf("If %d enemy EW fly air-superiority", n)
		}
		t.Add(label, chances(func(die int) (string, bool) {
			r, house := p.config.readSuperiority(die+modifier, strength)
			return r.String(), house
		}))
	}
	addIf(&t, p.Sides[enemy].C4I > p.own().C4I, "The enemy's C4I is higher, so it fires first and may weaken this.")
	return t
}

func (t suppress) foretell(p *preview) {
	enemy := p.enemy(t.Seat)
	rest := p.own().AirResult
	rest.Aborts -= t.Aborts
	rest.Kills -= t.Kills
	kills, aborts := p.exposure(enemy, rest).due()
	level := p.defense(enemy)

	table := report.Table{Title: "Your result"}
	table.Add("Enemy Air Defense", fmt.Sprintf("from %d to %d, with %d of that repairable",
		level, level-t.Aborts-t.Kills, t.Aborts))
	table.Add("On its air units", airResult{Aborts: aborts, Kills: kills}.String())
	wasted := airResult{Aborts: rest.Aborts - aborts, Kills: rest.Kills - kills}
	addIf(&table, wasted.size() > 0, "Wasted", wasted.String())
	p.add(table)
}

func (t assignBoxes) foretell(p *preview) {
	p.say("The enemy's losses", "They come from: "+quotaText(t.Quota)+". It picks the units.")
}

func (t lose) foretell(p *preview) {
	for _, l := range t.Losses {
		fate := "aborted"
		switch {
		case l.Killed:
			points := l.N * p.config.worth(l.Kind)
			fate = "eliminated, for " + prose.Count(points, "point")
			p.gain(-points)
		case l.Kind.Type.missile():
			fate = "aborted, which destroys a missile"
		case l.Box == specialWeapons:
			fate = "aborted, and its weapon falls"
		}
		p.say("Your losses", fmt.Sprintf("%d %s in %s: %s.", l.N, l.Kind, l.Box, fate))
		if zones := p.own().Interdiction; l.Box == interdiction && len(zones) > 0 && !p.config.zonesOutliveUnits {
			p.say("Your losses", fmt.Sprintf("Your zone at %s is lifted.", cmp.Or(t.Zone, zones[len(zones)-1])))
		}
	}
}

func (t dropWeapon) foretell(p *preview) {
	table := p.foretellAirAttack(p.view, "The weapon at "+string(t.Attack.Hex), t.Attack)
	chance := fmt.Sprintf("It goes off %s of the time, and then:", percent(highestDetonation))
	table.Rows = slices.Insert(table.Rows, 0, []string{chance})
	p.add(table)
}

func (t interdict) foretell(p *preview) {
	table := report.Table{Title: "Interdiction"}
	for _, h := range t.Hexes {
		around := h.Neighbours()
		zone := slices.DeleteFunc(around[:], func(h hex) bool { return p.board().refuseHex(h) != "" })
		slices.Sort(zone)
		text := "Also covers " + prose.Spell(zone) + "."
		inside := p.army(p.enemy(t.Seat)).where(func(unit piece) bool { return unit.hex().Distance(h) <= 1 })
		if inside != nil {
			text += " In the zone now: " + describeSeen(inside) + "."
		}
		table.Add(string(h), text)
	}
	idle := p.own().Units[interdiction].size() - len(t.Hexes)
	addIf(&table, idle > 0, "Not used", prose.Count(idle, "unit"))
	p.add(table)
}
