package picture

import (
	"image/color"
	"math"
	"math/cmplx"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// burstOffset puts an air attack in a corner of its hex, clear of the counters. It is in hex radii.
const burstOffset = -.62 - .8i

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
		d.burst(to+burstOffset*wide(size), size)
		return
	}
	along := sized(to-from, size)
	head := func(paint color.NRGBA, tip, scale point) {
		d.fill(paint, tip, tip-along*scale*(1+.6i), tip-along*scale*(1-.6i))
	}
	tip := to - along*.7
	switch kind {
	case report.Attack:
		d.dart((from+to)/2, along)
	case report.Retreat:
		d.dashes(colour, size*.07, from, tip-along*.2)
		head(colour, tip, .3)
	default:
		d.disc(colour, from, size*.11)
		d.stroke(colour, size*.065, from, tip-along*.2)
		head(colour, tip, .3)
	}
}

// dart draws an attack across a hexside. It stands to one side, clear of the counters' middles.
func (d *drawing) dart(hexside, along point) {
	at := hexside + along*.35i
	if isUpright := math.Abs(real(along)) < 1; isUpright {
		// A hex's number is in the way too, and the values of a counter above.
		at = hexside + along*.58i + complex(0, .13*length(along))
	}
	shape := func(tip, barb, notch point) []point {
		return []point{at + along*tip, at + along*barb, at + along*notch, at + along*cmplx.Conj(barb)}
	}
	d.fill(ink, shape(.3, -.26+.21i, -.16)...)
	d.fill(amber, shape(.19, -.18+.135i, -.11)...)
}

// burst draws a star with six points, amber with a dark edge.
func (d *drawing) burst(at point, size float64) {
	for i, paint := range []color.NRGBA{ink, amber} {
		points := ring(at, complex(0, -size*(.3-.07*float64(i))), 12)
		for j := 1; j < len(points); j += 2 {
			points[j] = (points[j] + at) / 2
		}
		d.fill(paint, points...)
	}
}
