package millennium

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// This file says what each cell of a table means, for the player aid and the previews.

const hitMeaning = "A hit disrupts an effective unit, and eliminates a disrupted one."

var harmMeanings = map[harm]string{
	reduceOne:    "one %s is hit",
	reduceAll:    "every %s is hit",
	eliminateAll: "every %s is eliminated",
}

func combatMeaning(cell result) string {
	o := outcomes[cell]
	var parts []string
	if o.defender != "" {
		parts = append(parts, fmt.Sprintf(harmMeanings[o.defender], "defender"))
	}
	if o.attacker != "" {
		parts = append(parts, fmt.Sprintf(harmMeanings[o.attacker], "attacker"))
	}
	loser, winner := "defenders", "attackers"
	if o.attackerLoses {
		loser, winner = winner, loser
	}
	if o.retreat > 0 {
		parts = append(parts, fmt.Sprintf("the %s retreat %d", loser, o.retreat))
	}
	if o.attackerLoses || o.defenderLoses {
		parts = append(parts, fmt.Sprintf("the %s may advance", winner))
	}
	if parts == nil {
		return noEffect
	}
	return prose.Capital(strings.Join(parts, "; ")) + "."
}

const noEffect = "No effect."

var strikeMeanings = map[place]map[result]string{
	airToGround: {
		"D":  "Every unit is disrupted, except special operations and paramilitary.",
		"DD": "Effective units are disrupted, and disrupted ones eliminated.",
		"TD": "One unit is eliminated.",
	},
	airToNaval: {
		"DD": "The fleet leaves until the next turn.",
		"TD": "The fleet leaves for two turns.",
	},
	bombardment: {
		"DD": "The target is destroyed.",
		"TD": "The target is destroyed.",
	},
	specialWeapons: {
		"D": "Every unit is disrupted, and the hex is contaminated.",
		"C": "Effective units are disrupted, disrupted ones eliminated, and the hex is contaminated.",
		"E": "Every unit is eliminated, and the hex is contaminated. " +
			"An airfield, town or city that the enemy holds there costs it an air unit too.",
	},
}

func strikeMeaning(mission place, cell result) string {
	if meaning, harms := strikeMeanings[mission][cell]; harms {
		return meaning
	}
	return noEffect
}

func reactionMeaning(cell result) string {
	if cell == "N" {
		return noEffect
	}
	verb := "loses"
	if cell[0] == 'R' {
		verb = "gains"
	}
	text := fmt.Sprintf("The user %s %cd6 points.", verb, cell[1])
	switch _, extra, _ := strings.Cut(string(cell), "+"); extra {
	case "CD":
		text += " Both sides lose a level of C4I."
	case "S":
		text += " The enemy gets a special weapon free, if it has one to buy."
	}
	return text
}

func (c *config) infowarMeaning(cell result) string {
	switch cell {
	case "NE":
		return noEffect
	case "CM":
		return "The attacking land units are disrupted."
	case "FB":
		return "The attacker loses 1d6 points."
	case "ID":
		return c.marked(fmt.Sprintf("As IS%d, or the attacker may lower the enemy's C4I.", c.Dominance), "dominance")
	}
	return fmt.Sprintf("The attacker chooses: gain a die x%c in points, see all enemy units, "+
		"disrupt %[1]c of them, or disrupt the defenders.", cell[2])
}
