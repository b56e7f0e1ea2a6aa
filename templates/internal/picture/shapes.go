package picture

import (
	"image/color"
	"math"
)

// ring returns the corners of a regular polygon, the first at centre+spoke.
func ring(centre, spoke point, n int) []point {
	corners := make([]point, n)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		corners[i] = centre + spoke*complex(cos, sin)
	}
	return corners
}

func length(p point) float64 { return math.Hypot(real(p), imag(p)) }

// sized returns p with the given length.
func sized(p point, n float64) point { return p * complex(n/length(p), 0) }

func (c *canvas) disc(ink color.NRGBA, centre point, radius float64) {
	c.fill(ink, ring(centre, complex(radius, 0), 16)...)
}

// stroke draws a line with round ends through the points.
func (c *canvas) stroke(ink color.NRGBA, width float64, path ...point) {
	for i := 1; i < len(path); i++ {
		c.line(ink, width, path[i-1], path[i])
	}
}

func (c *canvas) line(ink color.NRGBA, width float64, a, b point) {
	if a == b {
		return
	}
	// A shape costs as much as the rectangle around it, so a long, slanting line is drawn in pieces.
	const largestArea = 4000
	if math.Abs(real(b-a)*imag(b-a)) > largestArea {
		c.stroke(ink, width, a, (a+b)/2, b)
		return
	}
	// Each end is half an octagon.
	const eighth = math.Sqrt2 / 2 * (1 + 1i) // of a turn
	side := sized(b-a, width/2) * 1i
	c.fill(ink,
		a+side, a+side*eighth, a+side*1i, a+side*1i*eighth, a-side,
		b-side, b-side*eighth, b-side*1i, b-side*1i*eighth, b+side)
}

func (c *canvas) dashes(ink color.NRGBA, width float64, from, to point) {
	count := math.Max(1, math.Round(length(to-from)/(4*width)))
	along := func(dashes float64) point { return from + (to-from)*complex(dashes/count, 0) }
	for i := 0.0; i < count; i++ {
		c.stroke(ink, width, along(i+.25), along(i+.7))
	}
}

func box(centre point, width, height float64) []point {
	x := complex(width/2, 0)
	y := complex(0, height/2)
	return []point{centre - x - y, centre + x - y, centre + x + y, centre - x + y}
}
