package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// This file foretells one attack, for ODDS and for CHECK.

// A prospect is a land attack as its side can know it beforehand.
type prospect struct {
	battle          // with the least that the defense could be
	mostDefense int // more than that, if a defender is hidden
	ground      ground
	notes       []string // who fights, and what is unknown
}

// declaredProspect returns the prospect of a battle whose facts are all given.
func (v view) declaredProspect(t battle) prospect {
	return prospect{battle: t, mostDefense: t.Defense, ground: v.groundAt(t.Hex, t.statedGround)}
}

// foretellBattle gives the attack's column and its chances, for each defense that it could meet.
func (f *forecast) foretellBattle(v view, title string, p prospect) report.Table {
	t := report.Table{Title: title}
	for _, note := range p.notes {
		t.Add(note)
	}
	if p.mostDefense == p.Defense {
		column, sum, house := v.column(p.battle, p.ground)
		t.Add("Column", withHouseMark(sum, house || v.hasHouseStrengths(p.battle)))
		t.Add("Chances", f.combatChances(v.config, p.Table, column))
	} else {
		f.addDefenses(v, p, &t)
	}
	if price := v.config.townPrice(p.Table); p.ground.Settlement != "" {
		t.Add(fmt.Sprintf("It costs the attacker %s, as this is a %s.",
			prose.Count(price, "point"), p.ground.Settlement))
	}
	return t
}

// addDefenses adds a row for each run of defenses that give the same column.
func (f *forecast) addDefenses(v view, p prospect, t *report.Table) {
	columnAt := func(defense int) int {
		column, _, _ := v.column(p.against(defense), p.ground)
		return column
	}
	_, sum, house := v.column(p.against(p.mostDefense), p.ground)
	t.Add("At worst", withHouseMark(sum, house || v.hasHouseStrengths(p.battle)))
	for defenses, column := range runs(p.Defense, p.mostDefense, columnAt) {
		t.Add(fmt.Sprintf("Defense %s, at %s", defenses, oddsNames[column]), f.combatChances(v.config, p.Table, column))
	}
}

// against returns the battle with another defense.
func (t battle) against(defense int) battle {
	t.Defense = defense
	return t
}

func (f *forecast) combatChances(c *config, table tableName, column int) string {
	return chances(func(die int) (result, bool) {
		cell, house := c.read(table, die, column)
		f.explain("", cell, combatMeaning(cell))
		return cell, house
	})
}

var missionNames = map[place]string{
	airToGround:    "Strike",
	airToNaval:     "Fleet strike",
	bombardment:    "Bombardment",
	specialWeapons: "Weapon",
}

// foretellAirAttack gives the chances of a strike, a bombardment or a special weapon.
func (f *forecast) foretellAirAttack(v view, title string, a airAttack) report.Table {
	t := report.Table{Title: title}
	g := v.groundAt(a.Hex, a.statedGround)
	mayHideHQ := v.board().foreseeTarget(v, &a)
	read := func(a airAttack, natural int) (modified, result, bool) {
		if a.Mission == specialWeapons {
			return v.config.readWeapon(a, natural)
		}
		return v.config.readStrike(a, g, natural)
	}
	penalised := false
	chancesOf := func(a airAttack) string {
		return chances(func(natural int) (result, bool) {
			_, cell, house := read(a, natural)
			f.explain(missionNames[a.Mission], cell, strikeMeaning(a.Mission, cell))
			penalised = penalised || v.config.strikePenalty(a, g, cell)
			return cell, house
		})
	}

	strength, _, _ := v.config.strength(a.Mission, a.Units)
	addIf(&t, a.Mission != specialWeapons, "Strength", fmt.Sprint(strength))
	die, _, _ := read(a, 1)
	addIf(&t, die.Modifiers != nil, "Die", modifierText(die))
	t.Add("Chances", chancesOf(a))
	if mayHideHQ {
		a.HQ = true
		t.Add("If a hidden unit there or next to it is an HQ", chancesOf(a))
	}
	addIf(&t, penalised, fmt.Sprintf("It is a %s, so %s costs you %s.",
		g.Settlement, v.config.penalisedCells(), prose.Count(v.config.Points.StrikeOnTown, "point")))
	if a.Mission == specialWeapons {
		f.addReactions(v, a.Seat, *g.NearTown, &t)
	}
	return t
}

// penalisedCells lists the results of a strike that cost points in a town or city.
func (c *config) penalisedCells() string {
	if c.strikePenalty(airAttack{Mission: airToGround}, ground{Settlement: town}, "TD") {
		return "D, DD or TD"
	}
	return "D or DD"
}

func (f *forecast) addReactions(v view, user seat, nearTown bool, t *report.Table) {
	chancesOf := func(effect bool) string {
		reaction := politicalReaction{Seat: user, Effect: effect, NearTown: nearTown}
		return chances(func(natural int) (result, bool) {
			_, cell, house := reaction.read(v.openState, natural)
			f.explain("Reaction", cell, reactionMeaning(cell))
			return cell, house
		})
	}
	t.Add("The world's reaction", chancesOf(true))
	t.Add("Its reaction after N", chancesOf(false))
}

func modifierText(die modified) string {
	var parts []string
	for _, m := range die.Modifiers {
		parts = append(parts, fmt.Sprintf("%s %+d", m.Cause, m.N))
	}
	return prose.Spell(parts)
}
