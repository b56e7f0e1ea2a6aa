package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// faces are those of a die.
var faces = []int{1, 2, 3, 4, 5, 6}

// percent writes the chance of so many faces.
func percent(n int) string { return prose.Percent(float64(n) / float64(len(faces))) }

// A forecast is tables of chances, with what each result in them means.
type forecast struct {
	tables   []report.Table
	meanings map[string]string // by the result's name
}

func newForecast() *forecast { return &forecast{meanings: map[string]string{}} }

func (f *forecast) add(t report.Table) { f.tables = append(f.tables, t) }

// chances reads a table with each face of the die, and gives the chance of each result.
func chances[T ~string](read func(die int) (cell T, house bool)) string {
	var cells []T
	counts := map[T]int{}
	anyHouse := false
	for _, die := range faces {
		cell, house := read(die)
		if !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
		counts[cell]++
		anyHouse = anyHouse || house
	}
	var parts []string
	for _, cell := range cells {
		parts = append(parts, fmt.Sprintf("%s %s", cell, percent(counts[cell])))
	}
	return withHouseMark(prose.Spell(parts), anyHouse)
}

// explain notes what a result means. The kind of attack tells a DD from the air from one by land.
func (f *forecast) explain(kind string, cell result, meaning string) {
	f.meanings[strings.TrimSpace(kind+" "+string(cell))] = meaning
}

// finish returns the tables, and last of all the meanings.
func (f *forecast) finish() []report.Table {
	legend := report.Table{Title: "What the results mean"}
	hits := false
	for _, name := range rules.Keys(f.meanings) {
		legend.Add(name, f.meanings[name])
		hits = hits || strings.Contains(f.meanings[name], " is hit")
	}
	addIf(&legend, hits, hitMeaning)
	return prose.Filled(append(f.tables, legend)...)
}
