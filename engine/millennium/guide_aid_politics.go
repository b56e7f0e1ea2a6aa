package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// This file is the player aid's part on the index: points, prices, events and information warfare.

func (a playerAid) scoring() report.Table {
	t := report.Table{Title: "Points of the index, for you or against"}
	add := func(applies bool, n int, what, key string) {
		addIf(&t, applies && n != 0, fmt.Sprintf("%+d", n), a.marked(what, "points."+key))
	}
	p := a.Points
	air := a.airTypes != nil
	towns := a.board.mayHaveTerrain(town) || a.board.mayHaveTerrain(city)
	add(true, p.CityOccupied, "Each of your units in an enemy city, at the end of every turn.", "city-occupied")
	add(true, a.landWorth(false), "An enemy land unit is eliminated.", "land-unit")
	add(a.nato, a.landWorth(true), "The same, if it is NATO's.", "nato-land-unit")
	add(air, a.worth(kind{Type: tac}), "An enemy aircraft is eliminated.", "air-unit")
	add(air && a.nato, a.worth(kind{Type: tac, NATO: true}), "The same, if it is NATO's.", "nato-air-unit")
	add(air && a.fleets, p.Fleet, "You drive an enemy fleet off the map.", "fleet")
	add(towns, -a.townPrice(assaultTable), "You assault a town or city.", "assault-on-town")
	add(towns, -a.townPrice(raidTable), "You make any other land attack on one.", "raid-on-town")
	add(towns && air, -p.StrikeOnTown, a.townStrikes(), "strike-on-town")
	t.Add(a.board.guidance().scoring)
	return t
}

// townStrikes says which air attacks on a town or city cost points.
func (a playerAid) townStrikes() string {
	attack := "strike on"
	if a.strikePenalty(airAttack{Mission: bombardment}, ground{Settlement: town}, "D") {
		attack = "strike or bombardment on"
	}
	return fmt.Sprintf("Your air %s one gives %s.", attack, a.penalisedCells())
}

func (a playerAid) prices() report.Table {
	t := report.Table{Title: "Prices, in points", Head: []string{"Item", "BUY", "REPLACE"}}
	items := slices.Concat(landItems, []priceItem{navalUnit, airMove, airUnit, weaponItem, airDefense})
	for _, nato := range []bool{false, true} {
		for _, item := range items {
			prices := a.priceList(nato)[item]
			if len(prices) == 0 || !a.sells(item, nato) {
				continue
			}
			name := strings.Repeat("NATO ", boolInt(nato)) + strings.Replace(string(item), "mechanized", "mech", 1)
			row := []string{a.starred(name, priceKey(item, nato)), "-", "-"}
			copy(row[1:], prose.Texts(prices))
			t.Add(row...)
		}
	}
	addIf(&t, a.airTypes != nil, "Air units first fly next turn. For air-defense, REPAIR what aborts took.")
	addIf(&t, a.airTypes != nil && a.nato, "With NATO on your side, UPGRADE air-defense at its price.")
	addIf(&t, a.airTypes != nil && slices.ContainsFunc(a.seats, a.isNATO),
		"A side that is itself NATO repairs at that price too.")
	caps := fmt.Sprintf("NATO brings at most %d land and %d air units a turn.", a.NATOCaps.Land, a.NATOCaps.Air)
	addIf(&t, a.nato, a.marked(caps, "nato-caps.land", "nato-caps.air"))
	return withStarNote(t)
}

// sells reports whether a line of the price list is of any use in the scenario.
func (a playerAid) sells(item priceItem, nato bool) bool {
	switch {
	case nato && !a.nato:
		return false
	case item == airUnit || item == airDefense:
		return a.airTypes != nil
	case item == weaponItem:
		return a.weapons
	case item == airMove:
		return a.has(func(u *counter) bool { return !u.mechanized })
	}
	return a.has(func(u *counter) bool { return u.nato == nato && u.priceItem() == item })
}

// eventRolls returns the rolls that give a random event.
func (c *config) eventRolls(r randomResult) (rolls []int) {
	for _, tens := range faces {
		for _, units := range faces {
			if roll := 10*tens + units; c.randomResult(roll) == r {
				rolls = append(rolls, roll)
			}
		}
	}
	return rolls
}

func (a playerAid) events() report.Table {
	t := report.Table{Title: "Random events, by two dice read as tens and units"}
	for _, r := range randomResults {
		rolls := a.eventRolls(r)
		if meaning := a.eventMeaning(r); rolls != nil && meaning != "" {
			t.Add(fromTo(rolls[0], rolls[len(rolls)-1]), a.marked(meaning, "random-events."+string(r)))
		}
	}
	t.Add("Any other roll does nothing.")
	return t
}

// eventMeaning says what a random event does, or returns "" if it does nothing in the scenario.
func (a playerAid) eventMeaning(r randomResult) string {
	high := fmt.Sprintf("%d or more", a.highThird)
	low := fmt.Sprintf("%d or less", a.lowThird)
	who, ahead, behind := a.seats[0], high, low
	if strings.HasPrefix(string(r), "second-") {
		who, ahead, behind = a.seats[1], low, high
	}
	name := a.Sides[who].Name
	switch r {
	case ceasefireDemand:
		return fmt.Sprintf("The UN demands a ceasefire. If both comply the game ends. To refuse alone costs %d.",
			a.Points.CeasefireRefused)
	case firstRally, secondRally:
		return fmt.Sprintf("With the index at %s, %s pays 1 less for each unit this turn.", ahead, name)
	case firstProtests, secondProtests:
		return fmt.Sprintf("With the index at %s, %s pays 1 more for each unit this turn.", behind, name)
	case firstGuerrillas, secondGuerrillas:
		if !a.has(func(u *counter) bool { return u.side == who && u.Type == paramilitary }) {
			return ""
		}
		return fmt.Sprintf("%s places as many guerrillas as a die shows, free.", name)
	case variablePolitics:
		return "Each side rolls a die, and the higher gains the difference."
	case underdog:
		return fmt.Sprintf("With the index at %s, or %s, the side that is behind gains %d.",
			high, low, a.Points.Underdog)
	case badWeather:
		return "Bad weather grounds most air units, slows land units by 1, shortens supply, " +
			"and stops moves by air and sea."
	}
	return a.specialEventMeaning(r)
}

func (a playerAid) specialEventMeaning(r randomResult) string {
	special, described := a.SpecialEvents[r]
	switch {
	case !described:
		return a.board.guidance().specialEvent
	case special.Index == 0:
		return special.Text
	}
	return a.marked(fmt.Sprintf("%s Index %+d.", special.Text, special.Index), "events."+string(r)+".index")
}

func (a playerAid) infowarTables() []report.Table {
	if !a.infowar {
		return nil
	}
	grid := a.grid(infowarTable, "Information warfare", "Lead", func(n int) string { return fmt.Sprintf("%+d", n) })
	grid.Add("The lead is the attacking units less the defending ones.")
	results := report.Table{Title: "Results of information warfare"}
	for _, cell := range []result{"NE", "CM", "FB", "IS1", "IS2", "ID"} {
		results.Add(string(cell), a.infowarMeaning(cell))
	}
	return []report.Table{grid, results}
}
