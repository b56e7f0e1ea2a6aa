package picture

import (
	"image/color"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// counters draws each stack as bars, so that every unit's name can be read.
func (d *drawing) counters() {
	stacks := map[report.Hex][]report.Counter{}
	var hexes []report.Hex
	for _, c := range d.Counters {
		stacks[c.At] = append(stacks[c.At], c)
		if len(stacks[c.At]) == 1 {
			hexes = append(hexes, c.At)
		}
	}
	for _, h := range hexes {
		n := float64(len(stacks[h]))
		height := min(.56, 1.14/n)
		for i, c := range stacks[h] {
			belowCentre := .02 + height*(float64(i)-(n-1)/2)
			d.counter(c, d.centre(h)+d.at(0, belowCentre), d.unit*1.56, d.unit*height-1)
		}
	}
}

// counter is dark and square for side 0, and light and pointed for side 1.
func (d *drawing) counter(c report.Counter, at point, width, height float64) {
	edge := ink
	face := sideInks[0]
	letters := paper
	shape := box
	if c.Side == 1 {
		edge = sideInks[1]
		face = rgb(0xeaf3ff)
		letters = sideInks[1]
		shape = pointedBox
	}
	d.fill(edge, shape(at, width, height)...)
	d.fill(face, shape(at, width-4, height-3.5)...)
	text := strings.TrimSpace(c.Name + " " + c.Value)
	if text == "" {
		text = "?"
	}
	size := min(height*.8, d.unit*.36)
	for size > 6 && d.measure(size, text) > width-5 {
		size--
	}
	d.write(letters, at, size, text)
	if c.Disrupted {
		radius := min(height*.5, d.unit*.2)
		badge := at + complex(width/2+radius*.7, 0)
		d.disc(ink, badge, radius+1.5)
		d.disc(amber, badge, radius)
		d.write(ink, badge, radius*1.7, "D")
	}
}

// pointedBox returns the corners of a box whose left and right ends come to a point.
func pointedBox(at point, w, h float64) []point {
	b := box(at, w-h*.3, h)
	tip := complex(w/2+h*.1, 0)
	return []point{b[0], b[1], at + tip, b[2], b[3], at - tip}
}

func (d *drawing) arrows(kinds ...report.ArrowKind) {
	for _, a := range d.Arrows {
		if slices.Contains(kinds, a.Kind) && len(a.Path) > 0 {
			d.arrow(a.Kind, a.Side, d.centre(a.Path[0]), d.centre(a.Path[len(a.Path)-1]), d.unit)
		}
	}
}

func (d *drawing) arrow(kind report.ArrowKind, side int, from, to point, size float64) {
	colour := sideInks[side&1]
	if kind == report.Strike || from == to {
		d.burst(to+complex(-size*.58, -size*.76), size)
		return
	}
	along := sized(to-from, size)
	head := func(paint color.Color, tip, scale point) {
		d.fill(paint, tip, tip-along*scale*(1+.6i), tip-along*scale*(1-.6i))
	}
	tip := to - along*.7
	switch kind {
	case report.Attack:
		// It stands to one side, clear of the hex's number.
		head(ink, (from+to)/2+along*(.3+.42i), .5)
		head(amber, (from+to)/2+along*(.21+.42i), .36)
	case report.Retreat:
		d.dashes(colour, size*.07, from, tip-along*.2)
		head(colour, tip, .3)
	default:
		d.disc(colour, from, size*.11)
		d.stroke(colour, size*.065, from, tip-along*.2)
		head(colour, tip, .3)
	}
}

// burst draws a star with six points, amber with a dark edge.
func (d *drawing) burst(at point, size float64) {
	for i, paint := range []color.Color{ink, amber} {
		points := ring(at, complex(0, -size*(.3-.07*float64(i))), 12)
		for j := 1; j < len(points); j += 2 {
			points[j] = (points[j] + at) / 2
		}
		d.fill(paint, points...)
	}
}
