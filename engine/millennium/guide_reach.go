package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/hexgrid"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file answers REACH, on the map that Sortie keeps.

// reachOf returns the cheapest way to each cell that a unit can get to in a step, by land or by air.
func (g *obstacles) reachOf(p piece, by way, s step) reach {
	allowance, cost := g.pace(p, by, s)
	return g.config.hexMap.cheapestPaths([]*cell{g.cell(p.hex())}, allowance, cost)
}

// destinations returns the hexes to which a unit may move in a step, whatever room they have.
func (g *obstacles) destinations(p piece, by way, s step, airMoves int) (hexes []hex) {
	var inRange func(*cell) bool
	switch {
	case p.fleet():
		inRange = func(at *cell) bool { return by == "" && at.terrain == sea }
	case by == bySea:
		inRange = func(at *cell) bool { return at.Port || p.marine && at.coastal() }
	case by == byAir && !g.hasLift(p, airMoves):
		return nil
	default:
		inRange = g.reachOf(p, by, s).has
	}
	for _, at := range g.config.hexMap.cells {
		if inRange(at) && g.refuseTrip(p, moveOrder{To: at.hex, By: by}, s, airMoves) == "" {
			hexes = append(hexes, at.hex)
		}
	}
	slices.Sort(hexes)
	return hexes
}

func (v view) airMovesLeft() int { return v.own().AirMoves - v.airMovesUsed }

// unitOnMap returns the seat's unit of that name, or says that it has none.
func (v view) unitOnMap(name string) (p piece, refusal string) {
	picked, refusal := pick(v.movers(step{Kind: combatStep}), []string{name}, "your units on the map")
	if refusal != "" {
		return p, refusal
	}
	return picked[0], ""
}

func (sortieMap) reach(v view, name string) (answer []report.Table, refusal string) {
	p, refusal := v.unitOnMap(name)
	if refusal != "" {
		return nil, refusal
	}
	impulse := step{Seat: v.seat, Kind: combatStep}
	g := v.obstaclesFor(v.seat)
	t := report.Table{Title: fmt.Sprintf("Where %s can go from %s", p.name, p.hex())}
	if p.fleet() {
		t.Add("By sea", hexRuns(g.destinations(p, "", impulse, 0)))
		return []report.Table{t}, ""
	}

	v.addLandReach(g, p, &t)
	for _, by := range []way{byAir, bySea} {
		hexes := g.destinations(p, by, impulse, v.airMovesLeft())
		addIf(&t, hexes != nil, "By "+string(by), hexRuns(hexes))
	}
	if slices.Contains(v.movers(step{Kind: reactionStep}).ids(), p.id) {
		t.Add(fmt.Sprintf("In reaction it has %g, by land only.", v.allowance(p, true)))
	} else {
		t.Add("As it stands, it cannot react.")
	}
	return []report.Table{t}, ""
}

// addLandReach lists the hexes by their cost, and the enemy stacks that the unit could then attack.
func (v view) addLandReach(g *obstacles, p piece, t *report.Table) {
	impulse := step{Seat: v.seat, Kind: combatStep}
	r := g.reachOf(p, "", impulse)
	hexes := g.destinations(p, "", impulse, 0)
	byCost := map[float64][]hex{}
	for _, h := range hexes {
		cost := r.cost[v.cell(h).index]
		byCost[cost] = append(byCost[cost], h)
	}
	t.Add(fmt.Sprintf("%s, with %g to spend.", capital(p.details()), v.allowance(p, false)))
	addIf(t, hexes == nil, "It can enter no hex by land.")
	for _, cost := range rules.Keys(byCost) {
		t.Add(fmt.Sprintf("For %g", cost), prose.Spell(byCost[cost]))
	}

	zones := rules.Where(hexes, func(h hex) bool { return v.inZOC(v.seat, h) })
	addIf(t, len(zones) > 0, "In enemy zones", prose.Spell(zones))
	full := rules.Where(hexes, func(h hex) bool { return v.room(v.seat, h) < 1 })
	addIf(t, len(full) > 0, "Full, unless a unit leaves", prose.Spell(full))
	targets := rules.Where(v.army(v.enemy(v.seat)).hexes(), func(h hex) bool {
		return v.cell(h).touches(func(e edge) bool { return r.has(e.to) })
	})
	addIf(t, len(targets) > 0 && v.config.mayAttack(p), "Could attack", prose.Spell(targets))
}

// hexRuns lists sorted hexes, with each run down a column as its ends.
func hexRuns(hexes []hex) string {
	var runs []string
	first := 0
	for i, h := range hexes {
		column, row := h.Split()
		if i+1 < len(hexes) && hexes[i+1] == hexgrid.At(column, row+1) {
			continue
		}
		runs = append(runs, strings.Join(slices.Compact([]string{string(hexes[first]), string(h)}), "-"))
		first = i + 1
	}
	return prose.OrNone(prose.Spell(runs))
}
