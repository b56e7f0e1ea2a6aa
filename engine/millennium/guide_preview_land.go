package millennium

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is the preview of an impulse, and of what follows from a land combat.

func (t operations) foretell(p *preview) {
	movement{Step: t.Attacks.Step, Moves: t.Moves}.foretell(p)
	if len(t.Attacks.List) > 0 {
		p.say("Before your attacks", "The enemy may react, which could change what follows.")
	}
	t.Attacks.foretell(p)
}

func (t movement) foretell(p *preview) {
	if len(t.Moves) > 0 {
		p.add(p.board().foretellMoves(p, t))
	}
}

func (t attackList) foretell(p *preview) {
	left := p.available(t.Step)
	struck := map[hex]bool{}
	for _, next := range t.List {
		var table report.Table
		var target hex
		if a := next.Air; a != nil {
			table = p.foretellAirAttack(p.view, next.Order, *a)
			target = a.Hex
		} else {
			table = p.foretellOwnBattle(next.Order, *next.Land)
			target = next.Land.Hex
		}
		addIf(&table, struck[target], "An earlier attack on this hex may change it first.")
		struck[target] = true
		p.add(table)
		p.useUp(next, left)
	}

	unused := report.Table{Title: "Air units left for this turn"}
	for _, box := range missions {
		addIf(&unused, len(left[box]) > 0, string(box), left[box].String())
	}
	p.add(unused)
}

func (p *preview) foretellOwnBattle(title string, t battle) report.Table {
	known := p.board().foreseeBattle(p.view, t)
	table := p.foretellBattle(p.view, title, known)
	for _, hit := range rules.Keys(t.Instead) {
		label := "After " + strings.ToUpper(string(hit))
		if hit == "" {
			label = "After a hit"
		}
		table.Add(label, p.chancesAgainst(known, t.Instead[hit]))
	}
	if t.Least > 0 {
		table.Add(fmt.Sprintf("It is made only at %s or better, and only if you have seen every defender by then.",
			oddsNames[t.Least]))
	}
	table.Add(defenderMayShift)

	if known.ground.Settlement != "" {
		p.gain(-p.config.townPrice(t.Table))
	}
	return table
}

// chancesAgainst gives the column and chances of an attack, were its defense another.
func (p *preview) chancesAgainst(known prospect, defense int) string {
	if defense == 0 {
		return "No defense is left, so there is no attack."
	}
	column, sum, _ := p.column(known.against(defense), known.ground)
	return sum + ". " + p.combatChances(p.config, known.Table, column)
}

func (t fight) foretell(p *preview) {
	b := t.Battle
	p.gain(-b.Resistance.Pay)
	title := fmt.Sprintf("The enemy's %s at %s", b.Table, b.Hex)
	p.add(p.foretellBattle(p.view, title, p.declaredProspect(b)))
}

func (t casualty) foretell(p *preview) {
	unit := p.named([]unitID{t.Unit})[0]
	p.say("The result", fmt.Sprintf("%s is %s.", unit.name, p.hit(unit, t.Eliminate)))
}

// hit says what a hit does to a unit, and scores its loss.
func (p *preview) hit(unit piece, eliminates bool) string {
	if !eliminates && !unit.Disrupted {
		return "disrupted"
	}
	points := p.config.landWorth(unit.nato)
	p.Index = p.config.onTrack(p.shifted(unit.owner, -points))
	return "eliminated, for " + prose.Count(points, "point")
}

func (t withdraw) foretell(p *preview) {
	g := p.obstaclesFor(p.seat)
	table := report.Table{Title: "The retreat"}
	for _, unit := range t.Retreat.units(p.field) {
		to, hasWay := t.To[unit.id]
		switch {
		case !hasWay:
			table.Add(unit.name, "has no way out, and is "+p.hit(unit, true))
			continue
		case t.Retreat.ends(g, unit)[to]:
			table.Add(unit.name, fmt.Sprintf("to %s through an enemy zone, and is %s", to, p.hit(unit, false)))
			if unit.Disrupted {
				continue
			}
		default:
			table.Add(unit.name, "to "+string(to))
		}
		p.stand(unit.id, to)
	}
	for _, h := range slices.Compact(slices.Sorted(maps.Values(t.To))) {
		overstacked := p.room(p.seat, h) < 0
		addIf(&table, overstacked, fmt.Sprintf("%s is then overstacked, which disrupts all its units.", h))
	}
	p.add(table)
}

func (t occupy) foretell(p *preview) {
	var moves []moveOrder
	for _, id := range t.Units {
		moves = append(moves, moveOrder{Unit: id, To: t.Hex})
	}
	p.foretellArrivals("The advance", moves)
}

func (t guerrillasRise) foretell(p *preview) { p.foretellArrivals("Guerrillas", t.Placed) }

func (p *preview) foretellArrivals(title string, moves []moveOrder) {
	var arrived pieces
	for _, m := range moves {
		arrived = append(arrived, p.stand(m.Unit, m.To))
	}
	table := report.Table{Title: title}
	supplyOf := p.supplyOf(p.seat)
	for _, unit := range arrived {
		table.Add(unit.name, fmt.Sprintf("to %s.%s", unit.hex(), p.situation(unit, supplyOf(unit))))
	}
	p.add(table)
}

func (t recoveryRolls) foretell(p *preview) {
	table := report.Table{Title: "The chance to recover"}
	for _, try := range t.Tries {
		recovers := rules.Where(faces, func(die int) bool {
			_, recovers := p.config.Recovery.read(try, die)
			return recovers
		})
		table.Add(cmp.Or(try.Name, "A unit")+" at "+string(try.Hex), percent(len(recovers)))
	}
	p.add(table)
}
