package picture

import (
	"image/color"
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
		// It stands to one side, clear of the hex's number, and low, clear of the values on a counter above.
		dart := func(corners ...point) []point {
			for i, p := range corners {
				corners[i] = (from+to)/2 + along*(p+.58i) + complex(0, .13*size)
			}
			return corners
		}
		d.fill(ink, dart(.3, -.26+.21i, -.16, -.26-.21i)...)
		d.fill(amber, dart(.19, -.18+.135i, -.11, -.18-.135i)...)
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
	for i, paint := range []color.NRGBA{ink, amber} {
		points := ring(at, complex(0, -size*(.3-.07*float64(i))), 12)
		for j := 1; j < len(points); j += 2 {
			points[j] = (points[j] + at) / 2
		}
		d.fill(paint, points...)
	}
}
