package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// This file is the preview of moves on the map that Sortie keeps.

func (sortieMap) foretellMoves(p *preview, t movement) report.Table {
	before := p.view
	markers := p.airMoves
	unmoved := p.movers(t.Step)
	var moved pieces
	var trips []string
	for _, m := range t.Moves {
		unit := before.named([]unitID{m.Unit})[0]
		path, _ := before.route(unit, m, t.Step, &p.airMoves) // the draft is legal
		trips = append(trips, before.trip(unit, m.By, path, t.Step))
		moved = append(moved, p.stand(m.Unit, m.To))
		unmoved = unmoved.without(unit)
	}

	table := report.Table{Title: "Moves"}
	supplyOf := p.supplyOf(p.seat)
	for i, unit := range moved {
		if unit.ashore() {
			trips[i] += p.situation(unit, supplyOf(unit))
		}
		table.Add(unit.name, trips[i])
	}
	addIf(&table, unmoved != nil, "Not moved", unmoved.String())
	addIf(&table, p.airMoves != markers, "Air Move markers left", fmt.Sprint(p.airMoves))
	return table
}

// trip describes a unit's path, and what it costs.
func (v view) trip(unit piece, by way, path []hex, s step) string {
	to := path[len(path)-1]
	if unit.fleet() || by == bySea {
		return fmt.Sprintf("%s to %s by sea.", unit.hex(), to)
	}
	allowance, costOf := v.obstaclesFor(v.seat).pace(unit, by, s)
	cost := 0.0
	at := v.cell(unit.hex())
	for _, h := range path {
		cost += costOf(at, *at.edge(h))
		at = v.cell(h)
	}

	text := fmt.Sprintf("%s to %s", unit.hex(), to)
	switch {
	case by == byAir:
		text += " by air"
	case len(path) > 1:
		text += " via " + prose.Spell(path[:len(path)-1])
	}
	text += fmt.Sprintf(", for %g of its %g.", cost, allowance)
	if slices.ContainsFunc(path, func(h hex) bool { return v.interdicted(v.seat, h) }) {
		text += " Interdiction slows it, and turns it face up."
	}
	return text
}

// situation says what matters about the hex where a land unit ends.
func (v view) situation(unit piece, s supply) (text string) {
	if v.inZOC(v.seat, unit.hex()) {
		text += " In an enemy zone."
	}
	if s != supplied {
		text += " " + capital(s.String()) + "."
	}
	if v.occupies(unit) {
		text += " In an enemy city, which scores."
	}
	return text
}

func (sortieMap) mostInfowarDefenders(v view) int {
	seen := v.army(v.enemy(v.seat)).where(func(p piece) bool { return !p.hidden() && p.cyber && !p.Disrupted })
	unseen := slices.DeleteFunc(v.unseenCounters(), func(c *counter) bool { return !c.cyber })
	return len(seen) + len(unseen)
}
