package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"
)

// A point is x + yi in pixels, so that turning and scaling are multiplications.
type point = complex128

// A canvas draws smooth shapes and text.
type canvas struct {
	*image.Paletted
	*tools
}

// tools are shared by the canvases that make up one picture.
type tools struct {
	palette
	raster     vector.Rasterizer
	mask       image.Alpha
	glyphs     map[letter]glyph
	fontBuffer sfnt.Buffer
}

func newTools() *tools {
	return &tools{
		palette: palette{colours: []color.NRGBA{paper}, coats: map[color.NRGBA]*coat{}},
		glyphs:  map[letter]glyph{},
	}
}

// newCanvas returns blank paper. What is drawn outside its bounds is lost.
func (t *tools) newCanvas(bounds image.Rectangle) *canvas {
	return &canvas{Paletted: image.NewPaletted(bounds, nil), tools: t}
}

func (c *canvas) encode() ([]byte, error) {
	for _, colour := range c.colours {
		c.Palette = append(c.Palette, colour)
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &spareBuffers}
	if err := encoder.Encode(&out, c.Paletted); err != nil {
		return nil, fmt.Errorf("encoding the map: %w", err)
	}
	return out.Bytes(), nil
}

// A bufferPool saves making a compressor, of over a megabyte, for each picture.
type bufferPool struct{ pool sync.Pool }

var spareBuffers bufferPool

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer) // nil has the encoder make one
	return buffer
}

func pixel(p point) image.Point { return image.Pt(int(math.Round(real(p))), int(math.Round(imag(p)))) }

// around returns a rectangle that holds the points, with a little to spare.
func around(points ...point) (bounds image.Rectangle) {
	for _, p := range points {
		at := pixel(p)
		bounds = bounds.Union(image.Rect(at.X-1, at.Y-1, at.X+1, at.Y+1))
	}
	return bounds
}

// within measures a point from a rectangle's corner.
func within(bounds image.Rectangle, p point) (x, y float32) {
	return float32(real(p)) - float32(bounds.Min.X), float32(imag(p)) - float32(bounds.Min.Y)
}

func (c *canvas) fill(ink color.NRGBA, corners ...point) {
	bounds := around(corners...).Intersect(c.Rect)
	if bounds.Empty() {
		return
	}
	c.raster.Reset(bounds.Dx(), bounds.Dy())
	c.raster.MoveTo(within(bounds, corners[0]))
	for _, p := range corners[1:] {
		c.raster.LineTo(within(bounds, p))
	}
	c.raster.ClosePath()

	area := bounds.Dx() * bounds.Dy()
	c.mask = image.Alpha{Pix: slices.Grow(c.mask.Pix[:0], area)[:area], Stride: bounds.Dx(), Rect: bounds}
	c.rasterize(&c.mask)
	c.paint(ink, &c.mask, image.Point{})
}

// rasterize sets a mask to the path that has been traced.
func (c *canvas) rasterize(mask *image.Alpha) {
	// The rasterizer's fast path needs a mask that starts at the origin.
	moved := *mask
	moved.Rect = c.raster.Bounds()
	c.raster.DrawOp = draw.Src
	c.raster.Draw(&moved, moved.Rect, image.Opaque, image.Point{})
}

// paint puts ink through a mask, which is moved by an offset.
func (c *canvas) paint(ink color.NRGBA, mask *image.Alpha, offset image.Point) {
	bounds := mask.Rect.Add(offset).Intersect(c.Rect)
	layer := c.coat(ink)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		alphas := mask.Pix[mask.PixOffset(bounds.Min.X-offset.X, y-offset.Y):][:bounds.Dx()]
		layer.paintRow(c.Pix[c.PixOffset(bounds.Min.X, y):], alphas)
	}
}
