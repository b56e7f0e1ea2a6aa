package nthfleet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// aid returns the player aid.
func (v view) aid() []report.Table {
	return slices.Concat(
		[]report.Table{v.sequenceAid(), v.missionsAid()},
		v.board().aid(v),
		[]report.Table{v.combatAid()},
		v.damageTables(),
		[]report.Table{v.aircraftTable()},
	)
}

func (v view) sequenceAid() report.Table {
	t := report.Table{Title: "Each turn" + houseMark}
	when := "Each turn is a day."
	if v.TurnsPerDay > 1 {
		when = fmt.Sprintf("Only in the first of a day's %d turns.", v.TurnsPerDay)
	}
	t.Add("1 Strategic air phase", when+" Both sides plot INTERCEPT, RECON and COORDINATE in secret. "+
		"Those that share a zone fight. All stay out until the day ends.")
	t.Add("2 Activation", "Both sides plot STRIKE, HUNT and CAP in secret, with what is still unused. "+
		"CAP fights the raids that it meets, and the rest of each raid attacks.")
	t.Add("3 Return", "Raids and CAP are ready to fly again. What was shot down is gone for good.")
	return t
}

func (v view) missionsAid() report.Table {
	roleList := func(m mission) string { return strings.ToUpper(prose.Spell(rolesFor[m])) }
	t := report.Table{Title: "Missions, and the roles that fly them"}
	t.Add("Air points", fmt.Sprintf("The numbers in orders. A full unit is %d of them, and a small one %d.",
		v.twoSidedPoints, v.singleSidedPoints))
	t.Add("INTERCEPT", roleList(intercept)+". Fights whatever the enemy flies in a zone.")
	t.Add("RECON", roleList(recon)+". Searches a zone for ships.")
	t.Add("COORDINATE", roleList(coordinate)+". Helps your raids in a zone.")
	t.Add("STRIKE", "Any type with a strike value attacks a base or a ship. EW and fighters may go along. "+
		fighterModes)
	t.Add("HUNT", "The same against a submarine, with ASW values.")
	t.Add("CAP", roleList(onCAP)+". Fights the raids that it meets, for the rest of the turn.")
	var odds []string
	for points := 1; points <= effectDie; points++ {
		odds = append(odds, fmt.Sprintf("%s with %d", prose.Percent(chanceEffective(points)), points))
	}
	t.Add("Effective", "RECON, COORDINATE, EW and AEW work only by chance: "+strings.Join(odds, ", ")+
		" air points or more.")
	return t
}

func (v view) combatAid() report.Table {
	last := v.AirToAir.Columns[len(v.AirToAir.Columns)-1]
	t := report.Table{Title: "Air combat, where the sides meet and either has a fighter"}
	t.Add("Strength", fmt.Sprintf("Air points times attack value, added up. Use the highest column that it reaches. "+
		"Above %d, each full %d and the rest have a roll of their own.", last, last))
	t.Add("Roll", fmt.Sprintf("2d6-2, so 0 to %d. Your effective EW %+d, the enemy's %+d. "+
		"Fighters on CAP %+d, against them %+d.",
		highestRoll, v.ewModifier, -v.ewModifier, v.capModifier, -v.capModifier))
	t.Add("Kills", "Both sides fire at once. An air point takes its defense value in damage. "+
		"Nothing else is hit until every fighter is down. A fighter that is bombing counts as a bomber, "+
		"and attacks with half its defense.")
	t.Add("Aborts", "Each kill also sends home one air point that was to attack, search or coordinate.")
	choosing := "The shooter picks, with KILL and ABORT. By default the most dangerous go first."
	if v.takesWishes {
		choosing += " To save a mail, send them with the plot, after the word WISH."
	}
	t.Add("Which ones", choosing)
	return t
}

// damageTables gives the air-to-air table, in parts that fit a narrow screen.
func (c *config) damageTables() (tables []report.Table) {
	const mostColumns = 5

	for columns := range slices.Chunk(c.AirToAir.Columns, mostColumns) {
		tables = append(tables, c.damageTable(columns))
	}
	return tables
}

func (c *config) damageTable(columns []int) report.Table {
	var rolls []int
	var keys []string
	for _, column := range columns {
		rows := c.AirToAir.rows(column)
		for roll := rows.lowest; roll <= rows.highest; roll++ {
			rolls = append(rolls, roll)
			keys = append(keys, cellKey(column, roll))
		}
	}
	hasHouse := c.source.House(keys...)
	hasPrinted := slices.ContainsFunc(keys, func(key string) bool { return !c.source.House(key) })

	t := report.Table{Title: "Damage, by strength", Head: append([]string{"Roll"}, prose.Texts(columns)...)}
	switch {
	case hasHouse && hasPrinted:
		t.Title += " [house, but for *]"
	case hasHouse:
		t.Title += houseMark
	}
	for roll := slices.Min(rolls); roll <= slices.Max(rolls); roll++ {
		cells := []string{strconv.Itoa(roll)}
		for _, column := range columns {
			row := c.AirToAir.rows(column).nearest(roll)
			text := strconv.Itoa(c.AirToAir.damage(column, row))
			if hasHouse && !c.source.House(cellKey(column, row)) {
				text += "*"
			}
			cells = append(cells, text)
		}
		t.Add(cells...)
	}
	return t
}
