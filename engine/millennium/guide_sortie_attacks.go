package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file is what a seat can know of an attack beforehand, on the map that Sortie keeps.

func (sortieMap) foreseeTarget(v view, a *airAttack) (mayHideHQ bool) {
	v.findTargetFacts(a)
	return a.Seat == v.seat && !a.HQ && v.mayHideHQ(a.Hex)
}

func (sortieMap) foreseeBattle(v view, t battle) prospect {
	defenders := v.stack(v.enemy(v.seat), t.Hex)
	best, worst := v.enemySupply(t.Hex)
	t.EnemySupply = best
	least, most := v.hiddenDefense(defenders)

	p := v.declaredProspect(t)
	p.Defense += least
	p.mostDefense += most
	attackers := v.named(t.Attackers)
	p.notes = []string{fmt.Sprintf("%s, strength %d, against %s.", attackers, t.Attack, describeSeen(defenders))}
	if least < most {
		p.notes = append(p.notes, fmt.Sprintf(
			"The defense is unknown. From the enemy's unseen counters, it is %d to %d.", p.Defense, p.mostDefense))
	}
	if best != worst {
		p.notes = append(p.notes, fmt.Sprintf(
			"The defenders' supply depends on hidden units. They are counted as %s, but may be %s.", best, worst))
	}
	return p
}

// describeSeen names the units that the seat can see, and counts the rest.
func describeSeen(list pieces) string {
	var parts []string
	if seen := list.where(func(p piece) bool { return !p.hidden() }); seen != nil {
		parts = append(parts, seen.String())
	}
	if hidden := list.where(piece.hidden); hidden != nil {
		parts = append(parts, prose.Count(len(hidden), "hidden unit"))
	}
	return prose.OrNone(prose.Spell(parts))
}

func (m sortieMap) supposeBattle(v view, o orders.Order, table tableName) (p prospect, refusal string) {
	t := v.supposedBattle(o, table)
	declaresFactor := slices.ContainsFunc(declaredFactors, func(factor string) bool { return says(o, factor) })
	switch {
	case t.Hex == "":
		return p, "Name the hex to attack, as in: ODDS 1310. Or give both strengths, as in: ODDS 16 v 4 on town"
	case m.refuseHex(t.Hex) != "":
		return p, m.refuseHex(t.Hex)
	case o.Has("terrain") || declaresFactor:
		return p, "Sortie finds the terrain and supply itself. Leave them out, or give both strengths too."
	}
	attackers, moves, refusal := v.gatherAttackers(t.Hex, o.Words("unit"))
	if refusal != "" {
		return p, refusal
	}
	t.Attackers = attackers.ids()
	t.EvenDisrupted = o.Has("unit")
	found, refusal := v.findFacts(t)
	if refusal != "" {
		return p, refusal
	}

	p = m.foreseeBattle(v, found)
	if moves != nil {
		p.notes = slices.Insert(p.notes, 1, "This supposes that you first move "+prose.Spell(moves)+".")
	}
	if t.Intensive != found.Intensive || t.Aid.Fleet != found.Aid.Fleet {
		p.notes = append(p.notes, "A shift is left out, as you have no headquarters or fleet in place for it.")
	}
	return p, ""
}

// gatherAttackers moves units next to a hex, in the view. With no names it takes the
// fighting units that are there already or, if there are none, all that can get there.
func (v *view) gatherAttackers(h hex, names []string) (attackers pieces, moves []string, refusal string) {
	able := v.army(v.seat).where(v.config.mayAttack)
	beside := func(p piece) bool { return p.hex().Distance(h) == 1 }
	wanted, refusal := pick(able, names, "your land units that may attack")
	if refusal != "" {
		return nil, nil, refusal
	}
	if names == nil {
		wanted = able.where(func(p piece) bool { return !p.Disrupted && !p.logistic && !p.cyber })
	}
	if names == nil && wanted.any(beside) {
		wanted = wanted.where(beside)
	}
	for _, p := range wanted.strongestFirst() {
		if !beside(p) {
			p.At = v.postFor(p, h)
			if p.At == "" && names != nil {
				return nil, nil, fmt.Sprintf("%s cannot get next to %s in one move by land. Leave it out.", p.name, h)
			}
			if p.At == "" {
				continue
			}
			v.put(p)
			moves = append(moves, fmt.Sprintf("%s to %s", p.name, p.At))
		}
		attackers = append(attackers, p)
	}
	if attackers == nil {
		return nil, nil, fmt.Sprintf("None of your units can get next to %s in one move by land. "+
			"To try any strengths, give them, as in: ODDS %[1]s 16 v 4", h)
	}
	return attackers, moves, ""
}

// postFor returns the nearest hex with room from which a unit could attack h, or "". A river is a last resort.
func (v view) postFor(p piece, h hex) hex {
	r := v.obstaclesFor(v.seat).reachOf(p, "", step{Kind: combatStep})
	posts := slices.DeleteFunc(slices.Clone(v.cell(h).edges), func(e edge) bool {
		return !r.has(e.to) || v.room(v.seat, e.to.hex) < 1
	})
	if len(posts) == 0 {
		return ""
	}
	return slices.MinFunc(posts, func(a, b edge) int {
		return cmp.Or(boolInt(a.river)-boolInt(b.river), cmp.Compare(r.cost[a.to.index], r.cost[b.to.index]))
	}).to.hex
}
