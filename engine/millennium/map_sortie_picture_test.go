package millennium

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/templates"
)

func TestEveryTypeOfUnitHasASymbol(t *testing.T) {
	// The map is wide, so that its legend leaves the naming of types to the close-up.
	draw := func(unitType branch) string {
		png, err := templates.Picture(report.Page{Board: &report.Board{
			Sides:    []string{"West", "East"},
			Rows:     []string{"ppppppppppp"},
			Counters: []report.Counter{{At: "0101", Name: "1", Type: string(unitType)}},
		}})
		if err != nil {
			t.Fatal(err)
		}
		return string(png)
	}
	blank := draw("unknown")
	for unitType := range branches {
		if draw(unitType) == blank {
			t.Errorf("%s has no symbol", unitType)
		}
	}
}

func TestEveryHexWithAFacilityCounterShowsIt(t *testing.T) {
	printed := []report.Place{{At: "0101", Name: "Arden", Kind: report.City}}
	got := withFacilities(printed, []facility{
		{At: "0101"},
		{At: "0102"},
		{At: "0103", Name: `"Reactor"`},
		{At: "0104", Name: "Depot-1"},
		{At: "0104", Name: "Depot-2"},
	})
	want := []report.Place{
		{At: "0101", Name: "Arden ♦", Kind: report.City},
		{At: "0102", Name: "?", Kind: report.Facility},
		{At: "0103", Name: "Reactor", Kind: report.Facility},
		{At: "0104", Name: "2 facilities", Kind: report.Facility},
	}
	if !slices.Equal(got, want) || printed[0].Name != "Arden" {
		t.Errorf("%v becomes %v, want %v", printed, got, want)
	}
}
