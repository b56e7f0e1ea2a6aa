package millennium

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is the player aid's part on the air war.

func (a playerAid) airTables() []report.Table {
	switch {
	case a.Options.StandardAir:
		return []report.Table{a.standardAir()}
	case a.airTypes == nil:
		return nil
	}
	return []report.Table{
		a.missions(),
		a.grid(superiorityTable, "Air combat: aborts/kills", "Str.", strconv.Itoa),
		a.airCombat(),
		a.grid(groundTable, "Air attacks", "Str.", strconv.Itoa),
		a.airAttacks(),
	}
}

var missionMeanings = map[place]string{
	airSuperiority: "Fires at the enemy's air units.",
	airToGround:    "STRIKE land units, in your impulse or in reaction.",
	airToNaval:     "STRIKE a fleet, in your impulse or in reaction.",
	bombardment:    "BOMBARD a bridge, city, port, airfield or facility.",
	closeSupport:   "Shifts a land attack, if the ATTACK says support.",
	interdiction:   "Enemy units pay 1 more to enter a hex and the six around it.",
	c4i:            "Wages information warfare.",
	specialWeapons: "LAUNCH a special weapon.",
	reserve:        "Does nothing, and is safe from air combat.",
}

func (a playerAid) missions() report.Table {
	t := report.Table{Title: "Missions, and each type's strength in them"}
	for _, box := range missions {
		var flyers []string
		for _, flyer := range a.airTypes {
			if strength := a.Matrix[box][flyer]; strength > 0 {
				key := fmt.Sprintf("matrix.%s.%s", box, flyer)
				flyers = append(flyers, a.starred(fmt.Sprint(kind{Type: flyer}, " ", strength), key))
			}
		}
		hasTarget := (box != airToNaval || a.fleets) && (box != specialWeapons || a.weapons)
		addIf(&t, flyers != nil && hasTarget, string(box), missionMeanings[box]+" "+prose.Spell(flyers))
	}
	t.Add("Each unit flies once a turn.")
	missiles := a.typesThat(unitType.missile)
	addIf(&t, missiles != "", "A missile is used up when it flies: "+missiles+".")
	return withStarNote(t)
}

// typesThat lists the game's air unit types that pass a test.
func (a playerAid) typesThat(test func(unitType) bool) string {
	return strings.ToUpper(prose.Spell(rules.Where(a.airTypes, test)))
}

func (a playerAid) airCombat() report.Table {
	t := report.Table{Title: "Reading air combat"}
	t.Add("Strength", "Your units in air-superiority, plus your Air Defense. Use the highest row that it reaches.")
	addIf(&t, slices.Contains(a.airTypes, ew), "Die",
		"+1 with more EW in air-superiority than the enemy, -1 with fewer.")
	t.Add("Abort", "An enemy air unit goes home, and loses its mission.")
	t.Add("Kill", "An enemy air unit is eliminated.")
	t.Add("SEAD", "You may spend results on the enemy's Air Defense instead, a level each. It can REPAIR only aborts.")
	elusive := a.typesThat(unitType.elusive)
	addIf(&t, elusive != "", elusive, "Hit only on a modified die of 6 or more.")
	return t
}

func (a playerAid) airAttacks() report.Table {
	t := report.Table{Title: "Reading air attacks"}
	var changes []string
	change := func(applies bool, why string, n int, key string) {
		if applies && n != 0 {
			changes = append(changes, a.starred(fmt.Sprintf("%s %+d", why, n), "modifiers."+key))
		}
	}
	m := a.Modifiers
	precise := a.typesThat(unitType.precise)
	change(precise != "", "only "+strings.ReplaceAll(precise, ", ", " or "), m.Precision, "precision")
	for _, cover := range terrains {
		change(a.board.mayHaveTerrain(cover), string(cover), m.Terrain[cover], "terrain."+string(cover))
	}
	change(a.board.mayHaveSite(func(s site) bool { return s.Fort }), "fort", m.Fortification, "fortification")
	change(true, "an effective enemy HQ in or next to the hex", m.Headquarters, "headquarters")
	t.Add("Die", prose.Capital(prose.OrNone(prose.Spell(changes)))+".")

	t.Add("N", noEffect)
	for _, cell := range []result{"D", "DD", "TD"} {
		text := strikeMeaning(airToGround, cell)
		if _, harms := strikeMeanings[bombardment][cell]; harms {
			text += " A bombarded target is destroyed."
		}
		if a.fleets && strikeMeanings[airToNaval][cell] != "" {
			text += " " + strings.Replace(strikeMeaning(airToNaval, cell), "The", "A", 1)
		}
		t.Add(string(cell), text)
	}
	return withStarNote(t)
}

func (a playerAid) weaponTables() []report.Table {
	if !a.weapons {
		return nil
	}
	attack := a.dieList(weaponsTable, "Special weapons", func(cell result) string {
		return fmt.Sprintf("%s. %s", cell, strikeMeaning(specialWeapons, cell))
	})
	m := a.Modifiers
	addIf(&attack, a.nato, a.marked(fmt.Sprintf("A NATO weapon is %+d.", m.NATOWeapon), "modifiers.nato-weapon"))
	attack.Add(a.marked(fmt.Sprintf("An effective enemy HQ in or next to the hex is %+d.", m.WeaponHeadquarters),
		"modifiers.weapon-headquarters"))
	fleetCells := "D or E"
	if a.Options.CRemovesFleet {
		fleetCells = "D, C or E"
	}
	addIf(&attack, a.fleets, fmt.Sprintf("On %s, a fleet leaves for two turns.", fleetCells))
	attack.Add("No unit may enter a contaminated hex, and one that stays there through its next move is eliminated.")

	reaction := a.dieList(reactionTable, "The world's reaction to each special weapon", func(cell result) string {
		return fmt.Sprintf("%s. %s", cell, reactionMeaning(cell))
	})
	reaction.Add("Add 1 if it had any effect, 1 in or next to a town or city, and 1 if it is the game's first.")
	return []report.Table{attack, reaction}
}

func (a playerAid) standardAir() report.Table {
	t := a.dieList(standardAirTable, "Air superiority", func(cell result) string {
		if cell == "P" {
			return "Parity."
		}
		level := map[byte]string{'S': "superiority", 'D': "dominance"}[cell[0]]
		return fmt.Sprintf("%s has %s.", a.Sides[a.seats[cell[1]-'1']].Name, level)
	})
	t.Add(fmt.Sprintf("Add the C4I of %s to the die, and take off the other's.", a.Sides[a.First].Name) + houseMark)
	t.Add("Superiority shifts every land combat your way, and shows you the enemy's units.")
	t.Add("Dominance also lowers the enemy's C4I, shortens its headquarters' supply, and stops its moves by air.")
	return t
}
