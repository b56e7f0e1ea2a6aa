package millennium

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A playerAid makes the tables that RULES sends. It leaves out what the scenario does not use.
type playerAid struct {
	*config
	board board
	seats []seat

	airTypes []unitType // none under the standard air rules
	weapons  bool
	nato     bool
	fleets   bool
	infowar  bool
	airLand  bool
}

func (v view) playerAid() []report.Table {
	a := v.newPlayerAid()
	return prose.Filled(slices.Concat(
		[]report.Table{a.sequence(), a.scoring()},
		a.landTables(),
		a.airTables(),
		a.weaponTables(),
		a.infowarTables(),
		[]report.Table{a.prices(), a.events()},
	)...)
}

func (v view) newPlayerAid() playerAid {
	c := v.config
	a := playerAid{config: c, board: v.board(), seats: v.seats()}
	var units force
	for _, p := range c.Powers {
		units = units.plus(p.force(p.Initial)).plus(p.force(p.Reinforcements))
		a.nato = a.nato || p.NATO
		a.weapons = a.weapons || p.Weapons != amount{} || p.Reinforcements[weapon] > 0
	}
	a.airTypes = rules.Where(unitTypes, func(t unitType) bool {
		return t != weapon && units[kind{Type: t}]+units[kind{Type: t, NATO: true}] > 0
	})
	if c.Options.StandardAir {
		a.airTypes = nil
	}
	a.weapons = a.weapons && a.flies(specialWeapons)
	a.fleets = a.has(func(u *counter) bool { return u.Type == fleetBranch })
	a.infowar = a.flies(c4i) || a.has(func(u *counter) bool { return u.cyber })
	a.airLand = a.has(isHighTech)
	return a
}

// has reports whether the game may have such a land or naval unit.
func (a playerAid) has(test func(*counter) bool) bool { return a.board.mayHaveUnit(a.config, test) }

// flies reports whether any of the game's air units can fly a mission.
func (a playerAid) flies(box place) bool {
	return slices.ContainsFunc(a.airTypes, func(t unitType) bool { return a.Matrix[box][t] > 0 })
}

func (a playerAid) sequence() report.Table {
	t := report.Table{Title: "Each turn"}
	add := func(applies bool, name, text string) {
		if applies {
			t.Add(fmt.Sprintf("%d. %s", len(t.Rows)+1, name), text)
		}
	}
	air := a.airTypes != nil
	add(true, "Event", "Two dice give a random event.")
	add(a.Options.StandardAir, "Air", "One die says who has air superiority for the turn.")
	add(air, "Allocation", "Both sides ALLOCATE their air units to missions, unseen by each other.")
	add(air, "Air combat", "Each side fires once, the higher C4I first, and losses are taken.")
	add(a.flies(interdiction), "Interdiction", "Both sides INTERDICT hexes, if they have units on that mission.")
	add(true, "Player turns", fmt.Sprintf("%s plays the next steps through to recovery, and then the other side does.",
		a.Sides[a.First].Name))
	add(true, "Purchases", "BUY new units and REPLACE lost ones, for points of the index.")
	add(a.infowar, "Information warfare", "INFOWAR attacks the index, or the enemy's command.")
	add(true, "Impulses", "You have one for each level of your C4I, and at least one. "+
		"In each you MOVE, the enemy may react, and then your attacks are made in the order written.")
	add(true, "Recovery", "Each of your disrupted units rolls to recover.")
	add(true, "End", "Units in enemy cities score. A C4I that has been lowered regains a level.")
	return t
}

// houseMark follows a sentence that rests on a house value, as in reports.
const houseMark = " [house]"

// marked returns a text, with the mark if any of the keys holds a house value.
func (c *config) marked(text string, keys ...string) string {
	return withHouseMark(text, c.source.House(keys...))
}

func withHouseMark(text string, house bool) string {
	if house {
		return text + houseMark
	}
	return text
}

// starred does the same for a cell, where there is room only for a star.
func (c *config) starred(cell string, keys ...string) string {
	if c.source.House(keys...) {
		return cell + "*"
	}
	return cell
}

// withStarNote explains the stars of a table, if it has any.
func withStarNote(t report.Table) report.Table {
	if strings.Contains(fmt.Sprint(t.Head, t.Rows), "*") {
		t.Add("* A house value.")
	}
	return t
}

// grid shows a table with a row for each of its columns, which is the way that fits a phone.
func (c *config) grid(name tableName, title, corner string, label func(least int) string) report.Table {
	shape := c.shapes[name]
	t := report.Table{Title: title + ", by die", Head: []string{c.starred(corner, string(name)+".columns")}}
	for die := shape.lowest; die <= shape.highest; die++ {
		t.Head = append(t.Head, c.starred(strconv.Itoa(die), fmt.Sprintf("%s.rows.%d", name, die)))
	}
	for _, least := range shape.Columns {
		row := []string{label(least)}
		for die := shape.lowest; die <= shape.highest; die++ {
			cell, _ := c.read(name, die, least)
			row = append(row, string(cell))
		}
		t.Add(row...)
	}
	return withStarNote(t)
}

// dieList shows a table that has no columns, with a row for each run of dice that give the same result.
func (c *config) dieList(name tableName, title string, meaning func(result) string) report.Table {
	shape := c.shapes[name]
	t := report.Table{Title: title}
	textAt := func(die int) string {
		cell, house := c.read(name, die, 0)
		return withHouseMark(meaning(cell), house)
	}
	for dice, text := range runs(shape.lowest, shape.highest, textAt) {
		t.Add("Die "+dice, text)
	}
	return t
}

// runs yields each range of numbers that give the same value, with that value.
func runs[T comparable](least, most int, valueAt func(int) T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		first := least
		for n := least; n <= most; n++ {
			if n < most && valueAt(n+1) == valueAt(n) {
				continue
			}
			if !yield(fromTo(first, n), valueAt(n)) {
				return
			}
			first = n + 1
		}
	}
}

// fromTo writes a range of numbers.
func fromTo(least, most int) string {
	if least == most {
		return strconv.Itoa(least)
	}
	return fmt.Sprintf("%d-%d", least, most)
}

// addIf adds a row that only some scenarios need.
func addIf(t *report.Table, applies bool, cells ...string) {
	if applies {
		t.Add(cells...)
	}
}
