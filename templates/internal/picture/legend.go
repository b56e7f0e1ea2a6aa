package picture

import (
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// Sizes in pixels.
const (
	legendRow    = 44
	legendHeight = 5*legendRow + 12
)

// legend explains the symbols, in rows below the map.
func (d *drawing) legend(corner point, width float64) {
	const text, icon = 19, 19
	pen := corner + complex(8, legendRow*.6)
	item := func(label string, room float64, draw func(at point)) {
		span := room + 6 + d.measure(text, label)
		if real(pen)+span > width {
			pen = complex(8, imag(pen)+legendRow)
		}
		draw(pen + complex(room/2, 0))
		d.write(ink, pen+complex(span-d.measure(text, label)/2, 0), text, label)
		pen += complex(span+20, 0)
	}
	for side, name := range d.Sides {
		item(name, 76, func(at point) { d.counter(report.Counter{Side: side, Name: "unit", Value: "8"}, at, 68, 26) })
	}
	item("hidden, disrupted", 76, func(at point) { d.counter(report.Counter{Disrupted: true}, at-10, 48, 26) })
	for _, kind := range []report.ArrowKind{report.Move, report.Retreat, report.Attack} {
		item(string(kind), 44, func(at point) {
			if kind == report.Attack {
				d.arrow(kind, 0, at-18-15i, at+18-15i, 36)
			} else {
				d.arrow(kind, 0, at-18, at+46, 36)
			}
		})
	}
	item("air attack", 30, func(at point) { d.arrow(report.Strike, 0, 0, at+23+30i, 40) })
	item("interdiction", 30, func(at point) {
		d.zoneEdge(0, at-12-6i, at+12-6i)
		d.zoneEdge(1, at-12+6i, at+12+6i)
	})
	for _, kind := range []report.MarkKind{report.Destroyed, report.Contaminated} {
		item(string(kind), 30, func(at point) { d.marker(kind, at, icon) })
	}
	for _, kind := range []report.PlaceKind{report.City, report.Town, report.Facility} {
		item(string(kind), 24, func(at point) { d.placeSymbol(kind, at, 36) })
	}
	item("river", 30, func(at point) { d.stroke(water, 8, at-11, at+11) })
	item("road", 30, func(at point) {
		d.stroke(roadInk, 6, at-12, at+12)
		d.stroke(paper, 2, at-12, at+12)
	})
	item("border", 30, func(at point) { d.dashes(ink, 3.5, at-15, at+15) })
	letters := strings.ToLower(strings.Join(d.Rows, ""))
	for _, letter := range slices.Sorted(maps.Keys(report.Terrains)) {
		if name := report.Terrains[letter]; strings.ContainsRune(letters, letter) {
			item(name, 2*icon, func(at point) { d.terrain(name, at, icon) })
		}
	}
}
