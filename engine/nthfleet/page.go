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
		page.Tables = append(page.Tables, v.endTable())
	}
	// A raid is in the air only between the narration that launches it and a question that lists it.
	raiders := v.Airborne.flying(strike, hunt)
	underWay := v.airborneTable("Raids under way", raiders)
	underWay.Reference = true
	aloft := v.airborneTable("In the air", v.Airborne.minus(raiders...))
	page.Tables = append(page.Tables, v.sidesTable(), aloft, underWay, v.enemyTable())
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

func (v view) endTable() report.Table {
	t := report.Table{Title: "The end"}
	result, _ := v.board().result(v)
	t.Add("Result", result)
	for _, side := range v.readingOrder() {
		if why := v.board().verdict(v, side); why != "" {
			t.Add(v.name(side), why)
		}
	}
	return t
}

// enemyTable stands in for the displays in a short report. The seat's own air points are in its order form.
func (v view) enemyTable() report.Table {
	t := report.Table{Title: "What the enemy has unused"}
	if v.seat == "" || v.Over {
		return t
	}
	ready := v.readyOf(v.enemy(v.seat))
	for _, base := range ready.bases() {
		t.Add(base.String(), prose.Join(ready.basedAt(base)))
	}
	return t
}

func (v view) sidesTable() report.Table {
	t := report.Table{Title: "Sides"}
	for _, side := range v.readingOrder() {
		text := fmt.Sprintf("%s left, %d lost in the air", prose.Count(v.pointsOf(side), "air point"), v.ShotDown[side])
		t.Add(v.name(side), v.board().score(v, side)+text)
	}
	return t
}

func (v view) airborneTable(title string, flights force) report.Table {
	t := report.Table{Title: title}
	for _, d := range flights.duties() {
		text := v.Airborne.on(d).String()
		switch {
		case d.Mission == onCAP:
			text = prose.Join(v.Airborne.on(d))
		case slices.Contains(v.Effective, d):
			text += "; effective"
		case v.Activation > 0 && d.Mission.needsEffect():
			text += "; ineffective"
		}
		t.Add(fmt.Sprint(v.name(d.Side), " ", d), text)
	}
	return t
}

// sitesTables lists the ships, which move each day, and then the bases that do not.
func (v view) sitesTables() []report.Table {
	ships := report.Table{Title: "Ships"}
	fixed := report.Table{Title: "Land bases", Reference: true}
	for _, side := range v.readingOrder() {
		for _, name := range v.sitesOf(side) {
			where := eitherOf(v.whereabouts(name))
			switch {
			case v.Found[name]:
				where += ", found"
			case v.hidden(name) && v.stations[name] != "":
				where += ", unseen"
			}
			t := &fixed
			if v.hidden(name) {
				t = &ships
			}
			label := fmt.Sprintf("%s (%s)", name, v.name(side))
			t.Add(label, fmt.Sprintf("%s in %s; %s", v.kind(name), where, v.site(name).prize()))
		}
	}
	return []report.Table{ships, fixed}
}

func (v view) mapTable() report.Table {
	t := report.Table{Title: "Zones, west to east", Reference: true}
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

		Reference: true,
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

		Reference: true,
	}
	showsRange := v.board().tracksSites()
	if showsRange {
		t.Head = append(t.Head, "Range")
	}
	var keys []string
	for _, aircraft := range v.typesInPlay() {
		unit := v.Aircraft[aircraft]
		f := flight{Type: aircraft}
		units := v.twoSidedPoints / v.points(unit)
		row := []string{
			aircraft.String(),
			strings.ToUpper(string(unit.Role)),
			fmt.Sprintf("%d/%d", v.attack(f), v.Defense[aircraft]),
			cell(units * unit.Strike),
			cell(units * unit.ASW),
		}
		if showsRange {
			row = append(row, strconv.Itoa(unit.Range))
		}
		t.Add(row...)
		keys = append(keys, v.attackKey(f), defenseKey(aircraft))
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
