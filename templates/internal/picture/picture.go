// Package picture draws boards and diagrams. Nothing on a board is told by colour alone: each
// terrain has a symbol, and the sides differ in shape and in lightness.
package picture

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"unicode"

	"github.com/sortie/sortie/engine/report"
)

var (
	paper    = rgb(0xffffff)
	ink      = rgb(0x1a1a1a)
	faint    = rgb(0x555345)
	water    = rgb(0x2f7fc4)
	roadInk  = rgb(0x8a7a62)
	amber    = rgb(0xffc93c)
	sideInks = [2]color.NRGBA{rgb(0xa32410), rgb(0x0b4a9e)}
)

// A drawing is a board being drawn. Its unit of length is a hex's radius.
type drawing struct {
	*canvas
	report.Board
	unit float64
}

// Board draws a board as a PNG.
func Board(b report.Board) ([]byte, error) {
	if len(b.Rows) == 0 || len(b.Rows) > 99 || len(b.Rows[0]) > 99 || len(b.Sides) != len(sideInks) {
		return nil, fmt.Errorf("a board of %d rows and %d sides cannot be drawn", len(b.Rows), len(b.Sides))
	}
	// Small maps get big hexes, so that a phone shows them without zooming.
	across := 1.5*float64(len(b.Rows[0])) + .5
	down := math.Sqrt(3) * (float64(len(b.Rows)) + .5)
	d := &drawing{Board: b, unit: min(max(900/across, 40), 60)}
	width := max(across*d.unit, 900)
	height := down * d.unit
	d.canvas = newCanvas(width, height+legendHeight, paper)
	d.eachHex(d.ground)
	d.rivers()
	d.border()
	d.roads() // last, so that a road over a river shows as a bridge
	d.places()
	d.marks()
	d.arrows(report.Move, report.Retreat)
	d.eachHex(d.number)
	d.counters()
	d.names()
	d.arrows(report.Attack, report.Strike)
	d.legend(complex(0, height), width)
	return encode(d.canvas)
}

func encode(c *canvas) ([]byte, error) {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, indexed(c.RGBA)); err != nil {
		return nil, fmt.Errorf("encoding the map: %w", err)
	}
	return out.Bytes(), nil
}

// at turns a distance in hex radii into pixels.
func (d *drawing) at(x, y float64) point { return complex(x*d.unit, y*d.unit) }

func split(h report.Hex) (column, row int) {
	n, _ := strconv.Atoi(string(h)) // a faulty hex is drawn off the map
	return n / 100, n % 100
}

func (d *drawing) centre(h report.Hex) point {
	column, row := split(h)
	return d.at(1.5*float64(column)-.5, math.Sqrt(3)*(float64(row)-.5*float64(column%2)))
}

func (d *drawing) eachHex(do func(report.Hex, rune)) {
	for r, row := range d.Rows {
		for c, letter := range row {
			do(report.Hex(fmt.Sprintf("%02d%02d", c+1, r+1)), letter)
		}
	}
}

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
			if length(e-w) < 2*d.unit {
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
		d.stroke(roadInk, d.unit*.12, path...)
		d.stroke(paper, d.unit*.04, path...)
	}
}

// number is written on a patch of the hex's own colour, so that no line crosses it.
func (d *drawing) number(h report.Hex, letter rune) {
	at := d.centre(h) + d.at(0, -.69)
	terrain := report.Terrains[unicode.ToLower(letter)]
	d.fill(rgb(terrainFills[terrain]), box(at, d.unit*.66, d.unit*.25)...)
	d.write(faint, at, d.unit*.27, string(h))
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

func (d *drawing) names() {
	for _, p := range d.Places {
		at := d.centre(p.At) + d.at(0, .72)
		size := d.unit * .26
		d.fill(color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xe0}, box(at, d.measure(size, p.Name)+4, size*1.1)...)
		d.write(ink, at, size, p.Name)
	}
}

func (d *drawing) marks() {
	for _, m := range d.Marks {
		if m.Kind != report.Zone {
			d.marker(m.Kind, d.centre(m.At), d.unit)
			continue
		}
		tint := sideInks[m.Side&1]
		for _, out := range ring(0, d.at(0, math.Sqrt(3)), 6) {
			// Three sides of each neighbour face outward.
			at := d.centre(m.At) + out
			for _, turn := range ring(0, out*complex(.5, -math.Sqrt(3)/2), 6)[:3] {
				a, b := hexside(at, at+turn)
				d.zoneEdge(m.Side, a, b)
			}
			d.fill(color.NRGBA{R: tint.R, G: tint.G, B: tint.B, A: 0x20}, ring(at, d.at(1, 0), 6)...)
		}
	}
}

// zoneEdge is solid for one side, and hollow for the other, as their counters are.
func (d *drawing) zoneEdge(side int, a, b point) {
	d.stroke(sideInks[side&1], d.unit*.1, a, b)
	if side == 1 {
		d.stroke(paper, d.unit*.04, a, b)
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
	for i, colour := range []color.Color{paper, ink} {
		d.stroke(colour, size*(.2-.09*float64(i)), at-arm, at+arm)
		d.stroke(colour, size*(.2-.09*float64(i)), at-arm*1i, at+arm*1i)
	}
}
