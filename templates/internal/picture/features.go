package picture

import (
	"image/color"
	"math"
	"unicode"

	"github.com/sortie/sortie/engine/report"
)

// hexside returns the ends of the side that two neighbouring hexes share.
func hexside(a, b point) (point, point) {
	half := (b - a) * complex(0, 1/(2*math.Sqrt(3)))
	return (a+b)/2 - half, (a+b)/2 + half
}

func (d *drawing) rivers() {
	for _, banks := range d.Rivers {
		a, b := hexside(d.centre(banks[0]), d.centre(banks[1]))
		d.stroke(water, d.unit*.19, a, b)
	}
}

// border runs between the land hexes that are written in capitals and those that are not.
func (d *drawing) border() {
	var west, east []point
	d.eachHex(func(h report.Hex, letter rune) {
		if letter == 's' || letter == 'S' {
			return
		}
		if unicode.IsUpper(letter) {
			west = append(west, d.centre(h))
		} else {
			east = append(east, d.centre(h))
		}
	})
	for _, w := range west {
		for _, e := range east {
			if math.Abs(real(e-w)) < 2*d.unit && length(e-w) < 2*d.unit {
				a, b := hexside(w, e)
				d.dashes(ink, d.unit*.07, a, b)
			}
		}
	}
}

func (d *drawing) roads() {
	for _, road := range d.Roads {
		var path []point
		for _, h := range road {
			path = append(path, d.centre(h))
		}
		d.road(d.unit, path...)
	}
}

func (d *drawing) road(size float64, path ...point) {
	d.stroke(roadInk, size*.12, path...)
	d.stroke(paper, size*.04, path...)
}

// number is written on a patch of the hex's own colour, so that no line crosses it.
func (d *drawing) number(h report.Hex, letter rune) {
	at := d.centre(h) + d.at(0, -.71)
	d.fill(rgb(terrainFills[terrainName(letter)]), box(at, d.unit*.72, d.unit*.25)...)
	d.write(faint, at, d.unit*.3, string(h))
}

func (d *drawing) places() {
	for _, p := range d.Places {
		if p.Kind == report.City {
			// It must show round a stack of counters.
			d.fill(rgb(0x4a4a4a), ring(d.centre(p.At), d.at(.97, 0), 6)...)
			d.fill(rgb(0xd8d4cc), ring(d.centre(p.At), d.at(.87, 0), 6)...)
		}
		d.placeSymbol(p.Kind, d.centre(p.At), d.unit)
	}
}

func (d *drawing) placeSymbol(kind report.PlaceKind, at point, size float64) {
	switch kind {
	case report.City:
		d.fill(ink, box(at, size*.6, size*.6)...)
	case report.Town:
		d.disc(ink, at, size*.26)
		d.disc(paper, at, size*.14)
	case report.Facility:
		d.fill(ink, ring(at, complex(size*.32, 0), 4)...)
	}
}

// names keeps each within its column, clear of the counters on either side.
func (d *drawing) names() {
	const mostLetters = 16
	size := d.unit * .28
	room := d.unit * 1.5
	for _, p := range d.Places {
		at := d.centre(p.At) + d.at(0, .76)
		name := abridge(p.Name, mostLetters)
		d.fill(paper, box(at, min(d.measure(size, name), room)+4, size)...)
		d.squeeze(ink, at, size, room, name)
	}
}

func (d *drawing) marks() {
	for _, m := range d.Marks {
		if m.Kind != report.Zone {
			d.marker(m.Kind, d.centre(m.At), d.unit)
			continue
		}
		tint := translucent(sideInks[m.Side&1], 0x20)
		d.fill(tint, ring(d.centre(m.At), d.at(1, 0), 6)...)
		for _, out := range ring(0, d.at(0, math.Sqrt(3)), 6) {
			// Three sides of each neighbour face outward.
			at := d.centre(m.At) + out
			for _, turn := range ring(0, out*complex(.5, -math.Sqrt(3)/2), 6)[:3] {
				a, b := hexside(at, at+turn)
				d.zoneEdge(m.Side, d.unit, a, b)
			}
			d.fill(tint, ring(at, d.at(1, 0), 6)...)
		}
	}
}

// zoneEdge is solid for one side, and hollow for the other, as their counters are.
func (d *drawing) zoneEdge(side int, size float64, a, b point) {
	d.stroke(sideInks[side&1], size*.1, a, b)
	if side == 1 {
		d.stroke(paper, size*.04, a, b)
	}
}

func (d *drawing) marker(kind report.MarkKind, at point, size float64) {
	arm := complex(size*.55, size*.55)
	if kind == report.Contaminated {
		d.disc(amber, at, size*.72)
		blades := ring(at, complex(size*.66, 0), 6)
		for i := 0; i < len(blades); i += 2 {
			d.fill(ink, at, blades[i], blades[i+1])
		}
		return
	}
	for i, colour := range []color.NRGBA{paper, ink} {
		d.stroke(colour, size*(.2-.09*float64(i)), at-arm, at+arm)
		d.stroke(colour, size*(.2-.09*float64(i)), at-arm*1i, at+arm*1i)
	}
}
