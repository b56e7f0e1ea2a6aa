package millennium

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is how the first release told its results. An audit of its games looks
// for these very words, so nothing here may change or use today's wording.

func toldAs(phrases ...string) rules.Told { return rules.Told{Phrases: phrases} }

func instructedAs(format string, a ...any) rules.Told {
	return rules.Told{Map: []string{fmt.Sprintf(format, a...)}}
}

func instructedInHexAs(h hex, format string, a ...any) rules.Told {
	text := fmt.Sprintf(format, a...)
	switch h {
	case "":
		return instructedAs("%s", prose.Capital(text))
	case remote:
		return instructedAs("An empty hex far from any town: %s", text)
	}
	return instructedAs("%s: %s", h, text)
}

func (m modified) inWording1() string {
	if len(m.Modifiers) == 0 {
		return fmt.Sprint("Die ", m.Natural)
	}
	var steps strings.Builder
	for _, mod := range m.Modifiers {
		fmt.Fprintf(&steps, ", %s %+d", mod.Cause, mod.N)
	}
	return fmt.Sprintf("Die %d%s = %d", m.Natural, &steps, m.value())
}

func (r role) inWording1(side string) string {
	formats := map[role]string{
		occupyingUnits:   "the land units of %s",
		attackingUnits:   "the attackers of %s",
		infowarAttackers: "the land units of %s that attacked",
		infowarDefenders: "the land units of %s that defended",
	}
	return fmt.Sprintf(formats[r], side)
}

var outcomesInWording1 = map[result]string{
	"A1": "attacker ambushed",
	"AD": "attacker disrupted",
	"AE": "attacker eliminated",
	"AR": "attacker retreats",
	"B1": "mutual attrition",
	"BB": "bloodbath",
	"D1": "defender ambushed",
	"DD": "defender disrupted",
	"DE": "defender eliminated",
	"DR": "defender retreats",
	"NE": "no effect",
}

func (r combatRolled) InWording1(*state) rules.Told {
	return toldAs(
		fmt.Sprintf(" at %s: %d v %d is ", r.Hex, r.Attack, r.Defense),
		fmt.Sprintf(" %s. Die %d: %s, %s.", r.Odds, r.Die, r.Cell, outcomesInWording1[r.Cell]),
	)
}

func (r strikeRolled) InWording1(*state) rules.Told {
	heavy := r.Cell == "DD" || r.Cell == "TD"
	effect := ", no effect."
	switch {
	case r.Mission == airToGround && r.Cell != "N":
		effect = map[result]string{
			"D":  ", disruption.",
			"DD": ", heavy disruption.",
			"TD": ", one unit destroyed.",
		}[r.Cell]
	case r.Mission == airToNaval && heavy:
		effect = "."
	case r.Mission == bombardment && heavy:
		effect = ", destroyed."
	}
	return toldAs(
		fmt.Sprintf(" %s with ", r.Hex),
		fmt.Sprintf(", strength %d.", r.Strength),
		fmt.Sprintf("%s: %s%s", r.Die.inWording1(), r.Cell, effect),
	)
}

func (r weaponRolled) InWording1(*state) rules.Told {
	where := string(r.Hex)
	if r.Hex == remote {
		where = "a remote hex"
	}
	effect := "and the hex is contaminated"
	if r.Cell == "N" {
		effect = "no effect"
	}
	return toldAs("strikes "+where+".", fmt.Sprintf("%s: %s, %s.", r.Die.inWording1(), r.Cell, effect))
}

func (r reactionRolled) InWording1(*state) rules.Told {
	return toldAs(fmt.Sprintf("The world reacts. %s: %s.", r.Die.inWording1(), r.Cell))
}

func (r weaponFell) InWording1(*state) rules.Told {
	effect := "it does not go off"
	if r.GoesOff {
		effect = "it goes off"
	}
	return toldAs(fmt.Sprintf("falls on %s. Die %d: %s.", r.Hex, r.Die, effect))
}

func (r infowarRolled) InWording1(*state) rules.Told {
	return toldAs(fmt.Sprintf("column %+d. Die %d: %s,", r.Differential, r.Die, r.Cell))
}

func (r recoveryRolled) InWording1(*state) rules.Told {
	effect := "stays disrupted"
	if r.Recovers {
		effect = "recovers"
	}
	return toldAs(fmt.Sprintf("%s: %s, %s.", r.Hex, r.Die.inWording1(), effect))
}

func (r specialEventRolled) InWording1(*state) rules.Told {
	number := strings.TrimPrefix(string(r.Event), "special-")
	return toldAs(fmt.Sprintf("Event roll %d: special event %s.", r.Roll, number))
}

func (i harmLandUnits) InWording1(s *state) rules.Told {
	formats := map[harm]string{
		disruptRegulars: "disrupt %s, except special operations and paramilitary",
		disruptAll:      "disrupt %s",
		reduceOne:       "of %s, disrupt one that is effective or eliminate one that is disrupted",
		reduceAll:       "of %s, eliminate the disrupted, then disrupt the rest",
		eliminateOne:    "eliminate one of %s",
		eliminateAll:    "eliminate %s",
	}
	text := fmt.Sprintf(formats[i.Harm], i.Role.inWording1(s.name(i.Seat)))
	if i.Picker != "" {
		text += ", picked by " + s.name(i.Picker)
	}
	if i.Harm != disruptAll && i.Harm != disruptRegulars {
		text += "; DECLARE any loss"
	}
	return instructedInHexAs(i.Hex, "%s", text)
}

func (i disruptPicked) InWording1(s *state) rules.Told {
	units := prose.Count(i.N, "effective unit")
	picker := s.name(s.enemy(i.Seat))
	return instructedInHexAs(hex(prose.Spell(i.Hexes)), "disrupt %s of %s, picked by %s", units, s.name(i.Seat), picker)
}

func (i disruptHeadquarters) InWording1(s *state) rules.Told {
	return instructedAs("%s: disrupt the headquarters of %s that made the assault intensive", i.Hex, s.name(i.Seat))
}

func (i retreatUnits) InWording1(s *state) rules.Told {
	distance := map[int]string{1: "one hex", 2: "two hexes"}[i.Distance]
	return instructedInHexAs(i.Hex, "retreat %s %s", i.Role.inWording1(s.name(i.Seat)), distance)
}

func (i allowAdvance) InWording1(s *state) rules.Told {
	return instructedInHexAs(i.Hex, "%s may advance into a vacated hex", i.Role.inWording1(s.name(i.Seat)))
}

func (i recoverUnit) InWording1(s *state) rules.Told {
	return instructedInHexAs(i.Hex, "one disrupted unit of %s recovers", s.name(i.Seat))
}

func (i markDestroyed) InWording1(*state) rules.Told {
	if i.Facility {
		return instructedInHexAs(i.Hex, "put that facility under a Target Destroyed marker")
	}
	return instructedInHexAs(i.Hex, "place a Target Destroyed marker on all that is printed there")
}

func (i markContaminated) InWording1(*state) rules.Told {
	const text = "place a Contamination marker; units still there after their next movement step are eliminated"
	return instructedInHexAs(i.Hex, text)
}

func (i removeFleet) InWording1(s *state) rules.Told {
	return instructedInHexAs(i.Hex, "remove the fleet of %s until turn %d", s.name(i.Seat), i.Returns)
}

func (i placeFleet) InWording1(s *state) rules.Told {
	return instructedAs("%s places its fleet", s.name(i.Seat))
}

func (i placeInterdiction) InWording1(s *state) rules.Told {
	return instructedAs("%s: place the interdiction of %s", prose.Spell(i.Hexes), s.name(i.Seat))
}

func (i removeInterdiction) InWording1(s *state) rules.Told {
	return instructedAs("%s: remove the interdiction of %s", prose.Spell(i.Hexes), s.name(i.Seat))
}

func (i showUnits) InWording1(s *state) rules.Told {
	enemy := s.name(s.enemy(i.Seat))
	return instructedAs("%s may examine all units of %s for the rest of this turn", enemy, s.name(i.Seat))
}

func (i sufferDominance) InWording1(s *state) rules.Told {
	return instructedAs("This turn %s has support radii of 1, and no airmobile movement or air supply", s.name(i.Seat))
}

func (i placeGuerrillas) InWording1(s *state) rules.Told {
	const format = "%s, if it has the counters, places %s at home, in hexes free of the enemy"
	return instructedAs(format, s.name(i.Seat), prose.Count(i.N, "paramilitary unit"))
}

func (i placeReinforcements) InWording1(s *state) rules.Told {
	return instructedAs("%s places %s", s.name(i.Seat), strings.Join(i.Units, ", "))
}

func (i placeAlly) InWording1(s *state) rules.Told {
	return instructedAs("%s enters the war, as your mission book says", s.config.Powers[i.Power].Name)
}

func (applySpecialEvent) InWording1(*state) rules.Told {
	return instructedAs("Apply that special event if your mission book has one")
}

func (i moveUnits) InWording1(s *state) rules.Told {
	m := i.Move
	text := fmt.Sprintf("%s moves %s to %s", s.name(i.Seat), strings.ToUpper(string(m.Unit)), m.To)
	if len(m.Via) > 0 {
		text += " via " + prose.Spell(m.Via)
	}
	if m.By != "" {
		text += " by " + string(m.By)
	}
	return instructedAs("%s", text)
}

func (i takeBack) InWording1(*state) rules.Told {
	return instructedInHexAs(i.Hex, "take back the changes of %s", i.Ref)
}

// The first release had none of these results.

func (attackDeclared) InWording1(*state) rules.Told { return rules.Told{} }
func (shiftUnits) InWording1(*state) rules.Told     { return rules.Told{} }
