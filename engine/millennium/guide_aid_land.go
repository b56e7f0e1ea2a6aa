package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is the player aid's part on the land war.

var combatTables = []tableName{raidTable, assaultTable, airLandTable}

func (a playerAid) landTables() []report.Table {
	tables := []report.Table{a.board.landRules(a), a.terrainEffects(), a.landCombat()}
	cells := map[result]bool{}
	for _, name := range combatTables {
		if name == airLandTable && !a.airLand {
			continue
		}
		odds := func(column int) string { return oddsNames[min(max(column, 0), len(oddsNames)-1)] }
		grid := a.grid(name, prose.Capital(string(name)), "Odds", odds)
		for _, row := range grid.Rows {
			for _, cell := range row[1:] {
				cells[result(cell)] = true
			}
		}
		tables = append(tables, grid)
	}

	results := report.Table{Title: "Results of land combat"}
	for _, cell := range rules.Keys(cells) {
		results.Add(string(cell), combatMeaning(cell))
	}
	results.Add(hitMeaning + " So does a retreat through an enemy zone. A unit that cannot retreat is eliminated.")
	results.Add(a.recoveryRule())
	return append(tables, results)
}

func (a playerAid) terrainEffects() report.Table {
	t := report.Table{
		Title: "Terrain: cost to enter, and combat shift",
		Head:  []string{"Terrain", "Mech", "Other", "Shift"},
	}
	for _, kind := range slices.Concat(terrains, []terrain{river, road}) {
		if !a.board.mayHaveTerrain(kind) {
			continue
		}
		key := fmt.Sprintf("terrain.%s.", kind)
		effect := a.Terrain[kind]
		cost := func(mechanized bool) string {
			switch points := effect.cost(mechanized); {
			case kind == river:
				return fmt.Sprintf("%+g", points)
			case points == 0:
				return "no"
			default:
				return fmt.Sprint(points)
			}
		}
		shift := strings.Replace(fmt.Sprintf("%+d", effect.Shift), "+0", "0", 1)
		t.Add(string(kind),
			a.starred(cost(true), key+"mechanized"),
			a.starred(cost(false), key+"other"),
			a.starred(shift, key+"shift"))
	}
	addIf(&t, a.board.mayHaveTerrain(road), "A road's cost replaces all others, even where the terrain says no.")
	addIf(&t, a.board.mayHaveTerrain(river), "A river shifts a combat only if every attacker crosses it.")
	return withStarNote(t)
}

func (a playerAid) landCombat() report.Table {
	t := report.Table{Title: "Land combat"}
	t.Add("Divide the attack by the defense, and round down to a column of odds. " +
		"Shift it, with + for the attacker, and roll a die on the table that the attacker names.")
	shift := func(applies bool, n int, why, key string) {
		addIf(&t, applies && n != 0, fmt.Sprintf("%+d", n), a.marked(why, "shifts."+key))
	}
	s := a.Shifts
	support := "support: an air unit in close-support."
	if a.nato {
		support += " NATO's can also support NATO defenders."
	}
	shift(true, -s.Supply, "Partly out of supply, and twice that if wholly out.", "supply")
	shift(a.Options.StandardAir, s.AirSuperiority, "Air superiority.", "air-superiority")
	shift(a.fleets, s.Fleet, fmt.Sprintf("fleet: one within %d hexes, once in an impulse.", a.Land.FleetRange), "fleet")
	shift(true, s.Points, "pay: a point for each of your units in the combat.", "points")
	t.Add("Those count the other way for the defender. These are the attacker's alone:")
	shift(a.flies(closeSupport), s.CloseSupport, support, "close-support")
	shift(true, s.Intensive, "intensive: a supplied HQ, with or next to an attacker, is disrupted.", "intensive")
	shift(a.nato, s.Mixed, "NATO and other units attack together.", "mixed")
	t.Add("A raid ignores the defender's cover if half its strength is not mechanized.")
	addIf(&t, a.airLand, "In an air-land-battle, half the strength must be high-tech.")
	return t
}

func (a playerAid) recoveryRule() string {
	r := a.Recovery
	changes := []string{fmt.Sprintf("%+d in no enemy zone", r.Clear)}
	keys := []string{"recovery.least", "recovery.clear"}
	for _, kind := range rules.Where(rules.Keys(r.Terrain), a.board.mayHaveTerrain) {
		changes = append(changes, fmt.Sprintf("%+d in %s", r.Terrain[kind], kind))
		keys = append(keys, "recovery.terrain."+string(kind))
	}
	text := fmt.Sprintf("A disrupted unit recovers on a die of %d or more: %s.", r.Least, prose.Spell(changes))
	return a.marked(text, keys...)
}
