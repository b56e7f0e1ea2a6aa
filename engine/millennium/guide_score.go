package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// causeNames lists the causes in the order that SCORE shows them.
var causeNames = []struct {
	cause cause
	name  string
}{
	{forCities, "Cities held"},
	{forLandUnits, "Land losses"},
	{forAirUnits, "Air losses"},
	{forFleets, "Fleets driven off"},
	{forPlaces, "Places destroyed"},
	{forTowns, "Attacks on towns"},
	{forPurchases, "Purchases"},
	{forColumns, "Columns paid for"},
	{forInfowar, "Information war"},
	{forWeapons, "Special weapons"},
	{forEvents, "Random events"},
	{forCeasefire, "Ceasefire refused"},
	{forExtension, "Game extended"},
	{forOtherRules, "Other rules"},
	{forChallenges, "Results undone"},
	{"", "Cause not kept"},
}

// score says where the index stands, and where its points came from.
func (v view) score() []report.Table {
	byCause := v.pointsTable("Points by cause", "Cause")
	for _, c := range causeNames {
		v.addPoints(&byCause, c.name, func(m indexMove) bool { return m.Cause == c.cause })
	}
	byTurn := v.pointsTable("Points by turn", "Turn")
	for turn := range v.Turn + 1 {
		v.addPoints(&byTurn, fmt.Sprint(turn), func(m indexMove) bool { return m.Turn == turn })
	}
	if len(byTurn.Rows) > 1 {
		v.addPoints(&byTurn, "All", func(indexMove) bool { return true })
	}
	return prose.Filled(v.standing(), byCause, byTurn)
}

func (v view) standing() report.Table {
	t := report.Table{Title: "The score"}
	t.Add("Political Index", fmt.Sprintf("%d, from a start of %d. %s", v.Index, v.config.Index, v.leadText()))
	for _, who := range v.seats() {
		if units := v.occupiers(who); units > 0 && !v.Over {
			t.Add(v.name(who), fmt.Sprintf("Gains %d at the end of each turn, while it has %s in enemy cities.",
				units*v.config.Points.CityOccupied, prose.Count(units, "unit")))
		}
	}
	return t
}

// leadText says how the seat stands against par.
func (v view) leadText() string {
	switch lead := v.lead(v.seat); {
	case lead > 0:
		return fmt.Sprintf("You are %d ahead of the par of %d.", lead, v.config.Par)
	case lead < 0:
		return fmt.Sprintf("You are %d behind the par of %d.", -lead, v.config.Par)
	}
	return "That is par, a draw."
}

func (view) pointsTable(title, corner string) report.Table {
	return report.Table{Title: title, Head: []string{corner, "To you", "To enemy"}}
}

// addPoints adds a row for some of the index's moves, if there were any.
func (v view) addPoints(t *report.Table, label string, counts func(indexMove) bool) {
	points := map[seat]int{}
	for _, m := range v.IndexMoves {
		if counts(m) {
			points[v.seats()[0]] += max(m.By, 0)
			points[v.seats()[1]] += max(-m.By, 0)
		}
	}
	own := points[v.seat]
	enemy := points[v.enemy(v.seat)]
	addIf(t, own+enemy > 0, label, fmt.Sprint(own), fmt.Sprint(enemy))
}
