package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

func (v view) page() report.Page {
	p := report.Page{Title: fmt.Sprintf("turn %d of %d", v.Turn, v.LastTurn)}
	if v.Turn == 0 {
		p.Title = "before turn 1"
	}
	first := v.display(v.seats()[0])
	second := v.display(v.seats()[1])
	tracks := v.tracks()
	tracks.Digest = append(slices.Clone(tracks.Rows), displayDigest(first), displayDigest(second))
	p.Tables = []report.Table{tracks}
	if v.Over && v.seat != "" {
		p.Tables = append(p.Tables, v.score()...)
	}
	p.Tables = append(p.Tables, first, second)
	v.board().addToPage(v, &p)
	return p
}

func (v view) tracks() report.Table {
	t := report.Table{Title: "The war so far"}
	if v.Over {
		t.Add("Result", v.outcome())
	}
	index := fmt.Sprintf("%d (par is %d; high favours %s)", v.Index, v.config.Par, v.name(v.config.First))
	t.Add("Political Index", index)
	if v.BadWeather {
		t.Add("Weather", "bad")
	}
	if v.AirControl.Holder != "" {
		t.Add("Air", v.AirControl.describe(v.openState))
	}
	return t
}

// display lists a side's tracks and counters.
func (v view) display(s seat) report.Table {
	side := v.Sides[s]
	t := report.Table{Title: v.name(s), Reference: true}
	if len(side.Powers) > 1 {
		t.Add("Powers", prose.Spell(side.Powers))
	}
	t.Add("C4I", fmt.Sprint(side.C4I))
	if !v.config.Options.StandardAir {
		v.airDisplay(s, &t)
	}
	if side.AirMoves > 0 && s == v.seat {
		t.Add("Air Move markers", fmt.Sprintf("%d of %d unused", side.AirMoves-v.airMovesUsed, side.AirMoves))
	} else if side.AirMoves > 0 {
		t.Add("Air Move markers", fmt.Sprint(side.AirMoves))
	}
	if len(side.Interdiction) > 0 {
		t.Add("Interdicting", prose.Spell(side.Interdiction))
	}
	if side.Surcharge != 0 {
		t.Add("Unit prices", fmt.Sprintf("%+d this turn", side.Surcharge))
	}
	if side.Cities > 0 {
		t.Add("In enemy cities", prose.Count(side.Cities, "unit"))
	}
	for _, away := range side.Fleets {
		if away.Returns > v.Turn {
			t.Add("Fleet", fmt.Sprint("returns in turn ", away.Returns))
		}
	}
	return t
}

// displayDigest runs a display's rows together, but for those that only a buyer needs.
func displayDigest(display report.Table) []string {
	var parts []string
	for _, row := range display.Rows {
		if !slices.Contains([]string{"Powers", "To buy", "Eliminated", "Expended"}, row[0]) {
			parts = append(parts, strings.Join(row, " "))
		}
	}
	return []string{display.Title, strings.Join(parts, "; ")}
}

// airDisplay adds a side's Air Operations Display.
func (v view) airDisplay(s seat, t *report.Table) {
	side := v.Sides[s]
	switch {
	case v.Turn == 0 && v.config.Sides[s].AirDefense.die:
		t.Add("Air Defense", "to be rolled")
	case side.Repairable > 0:
		t.Add("Air Defense", fmt.Sprintf("%d, and %d repairable", v.defense(s), side.Repairable))
	default:
		t.Add("Air Defense", fmt.Sprint(v.defense(s)))
	}
	labels := map[place]string{pool: "To buy", lost: "Eliminated", spent: "Expended"}
	for _, p := range places {
		if label, ok := labels[p]; ok && len(side.Units[p]) > 0 {
			t.Add(label, side.Units[p].String())
		} else if len(side.Units[p]) > 0 {
			t.Add(capital(string(p)), side.Units[p].String())
		}
	}
	switch weapons, known := v.weapons[s]; {
	case v.Turn == 0 && v.secretStock(s):
		t.Add("Stock", "to be rolled in secret")
	case !known:
		t.Add("Stock", "secret")
	case len(weapons) > 0:
		t.Add("Stock", weapons.String())
	}
}
