package millennium

import (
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
