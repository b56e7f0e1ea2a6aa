package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A point is x + yi in pixels, so that turning and scaling are multiplications.
type point = complex128

// A canvas draws smooth shapes and text.
type canvas struct {
	*image.RGBA
	raster vector.Rasterizer
	faces  map[int]font.Face
}

func rgb(n uint32) color.NRGBA {
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 0xff}
}

func (c *canvas) fill(ink color.Color, corners ...point) {
	var box image.Rectangle
	for _, p := range corners {
		x := int(real(p))
		y := int(imag(p))
		box = box.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	box = box.Intersect(c.Rect)
	if box.Empty() {
		return
	}
	c.raster.Reset(box.Dx(), box.Dy())
	for i, p := range corners {
		x := float32(real(p)) - float32(box.Min.X)
		y := float32(imag(p)) - float32(box.Min.Y)
		if i == 0 {
			c.raster.MoveTo(x, y)
		}
		c.raster.LineTo(x, y)
	}
	c.raster.ClosePath()
	c.raster.Draw(c.RGBA, box, image.NewUniform(ink), image.Point{})
}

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

func (c *canvas) disc(ink color.Color, centre point, radius float64) {
	c.fill(ink, ring(centre, complex(radius, 0), 16)...)
}

// stroke draws a line with round ends through the points.
func (c *canvas) stroke(ink color.Color, width float64, path ...point) {
	for i := 1; i < len(path); i++ {
		a := path[i-1]
		b := path[i]
		if a != b {
			side := sized(b-a, width/2) * 1i
			// Each end is half an octagon.
			startCap := ring(a, side, 8)[:5]
			endCap := ring(b, -side, 8)[:5]
			c.fill(ink, append(startCap, endCap...)...)
		}
	}
}

func (c *canvas) dashes(ink color.Color, width float64, from, to point) {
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

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

func (c *canvas) face(size float64) font.Face {
	n := max(1, int(math.Round(size)))
	if c.faces[n] == nil {
		c.faces[n], _ = opentype.NewFace(typeface(), &opentype.FaceOptions{
			Size:    float64(n),
			DPI:     72,
			Hinting: font.HintingFull,
		}) // it never fails
	}
	return c.faces[n]
}

func (c *canvas) measure(size float64, text string) float64 {
	return float64(font.MeasureString(c.face(size), text).Ceil())
}

// write centres text on a point.
func (c *canvas) write(ink color.Color, centre point, size float64, text string) {
	left := math.Round(real(centre) - c.measure(size, text)/2)
	baseline := math.Round(imag(centre) + size*.36)
	drawer := font.Drawer{
		Dst:  c.RGBA,
		Src:  image.NewUniform(ink),
		Face: c.face(size),
		Dot:  fixed.P(int(left), int(baseline)),
	}
	drawer.DrawString(text)
}

func newCanvas(width, height float64, paper color.Color) *canvas {
	c := &canvas{RGBA: image.NewRGBA(image.Rect(0, 0, int(width), int(height))), faces: map[int]font.Face{}}
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	return c
}
