package nthfleet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

func (v view) page() report.Page {
	page := report.Page{Title: fmt.Sprintf("turn %d of %d", max(v.Turn, 1), v.Turns)}
	if v.Over {
		result, _ := v.board().result(v)
		page.Tables = append(page.Tables, report.Table{Title: "The end", Rows: [][]string{{"Result", result}}})
	}
	page.Tables = append(page.Tables, v.sidesTable(), v.airborneTable())
	v.board().addToPage(v, &page)
	for _, side := range v.readingOrder() {
		for _, base := range v.basesOf(side) {
			page.Tables = append(page.Tables, v.displayTable(base))
		}
	}
	page.Tables = prose.Filled(append(page.Tables, v.aircraftTable())...)
	return page
}

// readingOrder puts the reader's own side first.
func (v view) readingOrder() []seat {
	if v.seat == "" {
		return v.seats()
	}
	return []seat{v.seat, v.enemy(v.seat)}
}

func (v view) sidesTable() report.Table {
	t := report.Table{Title: "Sides"}
	for _, side := range v.readingOrder() {
		text := fmt.Sprintf("%s left, %d lost in the air", prose.Count(v.pointsOf(side), "air point"), v.ShotDown[side])
		t.Add(v.name(side), v.board().score(v, side)+text)
	}
	return t
}

// airborneTable lists all but CAP, which is on the displays.
func (v view) airborneTable() report.Table {
	t := report.Table{Title: "In the air"}
	for _, d := range v.Airborne.where(func(f flight) bool { return f.Mission != onCAP }).duties() {
		text := v.Airborne.on(d).String()
		switch {
		case slices.Contains(v.Effective, d):
			text += "; effective"
		case v.Activation > 0 && (d.Mission == recon || d.Mission == coordinate):
			text += "; ineffective"
		}
		t.Add(fmt.Sprint(v.name(d.Side), " ", d), text)
	}
	return t
}

func (v view) sitesTable() report.Table {
	t := report.Table{Title: "Bases and submarines"}
	for _, side := range v.readingOrder() {
		for _, name := range v.sitesOf(side) {
			where := v.stations[name].String()
			switch {
			case where == "":
				where = strings.ReplaceAll(prose.Join(v.site(name).Zones), ", ", " or ")
			case v.Found[name]:
				where += ", found"
			case v.hidden(name):
				where += ", unseen"
			}
			label := fmt.Sprintf("%s (%s)", name, v.name(side))
			t.Add(label, fmt.Sprintf("%s in %s; %d a hit", v.kind(name), where, v.site(name).Worth))
		}
	}
	return t
}

func (v view) mapTable() report.Table {
	t := report.Table{Title: "Zones, west to east"}
	for row := range slices.Chunk(v.Zones, v.Map.Width) {
		t.Add(fmt.Sprint("Row ", len(t.Rows)+1), prose.Join(row))
	}
	return t
}

// displayTable is an Air Base Display (2.1).
func (v view) displayTable(base place) report.Table {
	t := report.Table{
		Title: fmt.Sprintf("%s (%s)", base, v.name(v.Bases[base].Side)),
		Head:  []string{"Type", "Unused", "Used", "CAP", "Away"},
	}
	for _, aircraft := range rules.Keys(v.Displays[base]) {
		tracks := v.Displays[base][aircraft]
		flights := v.Airborne.from(base, aircraft)
		guards := flights.flying(onCAP).points()
		if tracks[unused]+tracks[used]+flights.points() > 0 {
			away := flights.points() - guards
			t.Add(aircraft.String(), cell(tracks[unused]), cell(tracks[used]), cell(guards), cell(away))
		}
	}
	return t
}

// aircraftTable gives the values of the types in play. Strike and ASW are for 4
// air points, so that types compare.
func (v view) aircraftTable() report.Table {
	t := report.Table{
		Title: "Aircraft (strike and ASW for 4 points)",
		Head:  []string{"Type", "Role", "Att/Def", "Strike", "ASW"},
	}
	showsRange := v.board().tracksSites()
	if showsRange {
		t.Head = append(t.Head, "Range")
	}
	var keys []string
	for _, aircraft := range rules.Keys(v.Aircraft) {
		inPlay := func(base place) bool { return v.Displays[base][aircraft] != nil }
		if !slices.ContainsFunc(rules.Keys(v.Displays), inPlay) {
			continue
		}
		unit := v.Aircraft[aircraft]
		attack, attackKey := v.attack(flight{Type: aircraft})
		units := v.twoSidedPoints / v.points(unit)
		row := []string{
			aircraft.String(),
			strings.ToUpper(string(unit.Role)),
			fmt.Sprintf("%d/%d", attack, v.Defense[aircraft]),
			cell(units * unit.Strike),
			cell(units * unit.ASW),
		}
		if showsRange {
			row = append(row, strconv.Itoa(unit.Range))
		}
		t.Add(row...)
		keys = append(keys, attackKey, defenseKey(aircraft))
		keys = append(keys, counterKey(aircraft, "strike"), counterKey(aircraft, "asw"))
	}
	if v.source.House(keys...) {
		t.Title += ", with house values"
	}
	return t
}

func cell(n int) string {
	if n == 0 {
		return "-"
	}
	return strconv.Itoa(n)
}
