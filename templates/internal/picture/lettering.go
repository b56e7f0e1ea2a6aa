package picture

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

// A style is the size of letters, in pixels. Condensed ones are less wide than they are high.
type style struct{ width, height int }

func upright(size float64) style {
	n := max(1, int(math.Round(size)))
	return style{width: n, height: n}
}

// A letter is a character in one style.
type letter struct {
	character rune
	style
}

// A glyph is a letter's shape, around the start of its baseline.
type glyph struct {
	mask    *image.Alpha
	advance int
}

// glyph shapes each letter once, as a large map has thousands of digits.
func (c *canvas) glyph(l letter) glyph {
	if g, known := c.glyphs[l]; known {
		return g
	}
	// The font is compiled in, and has a shape for the characters that it lacks. So none of these fails.
	index, _ := typeface().GlyphIndex(&c.fontBuffer, l.character)
	advance, _ := typeface().GlyphAdvance(&c.fontBuffer, index, fixed.I(l.width), font.HintingNone)
	outline, _ := typeface().LoadGlyph(&c.fontBuffer, index, fixed.I(l.height), nil)

	narrowing := float64(l.width) / float64(l.height)
	inPixels := func(p fixed.Point26_6) point { return complex(float64(p.X)*narrowing, float64(p.Y)) / 64 }
	bounds := around(inPixels(outline.Bounds().Min), inPixels(outline.Bounds().Max))
	c.raster.Reset(bounds.Dx(), bounds.Dy())
	for _, segment := range outline {
		x, y := within(bounds, inPixels(segment.Args[0]))
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			c.raster.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			c.raster.LineTo(x, y)
		default: // TrueType has only quadratic curves
			endX, endY := within(bounds, inPixels(segment.Args[1]))
			c.raster.QuadTo(x, y, endX, endY)
		}
	}
	g := glyph{mask: image.NewAlpha(bounds), advance: advance.Round()}
	c.rasterize(g.mask)
	c.glyphs[l] = g
	return g
}

func (c *canvas) span(s style, text string) float64 {
	pixels := 0
	for _, character := range text {
		pixels += c.glyph(letter{character: character, style: s}).advance
	}
	return float64(pixels)
}

func (c *canvas) measure(size float64, text string) float64 { return c.span(upright(size), text) }

// write centres text on a point.
func (c *canvas) write(ink color.NRGBA, centre point, size float64, text string) {
	c.writeIn(upright(size), ink, centre, text)
}

// squeeze writes text within a width. It narrows the letters before it makes them any lower.
func (c *canvas) squeeze(ink color.NRGBA, centre point, size, room float64, text string) {
	s := upright(size)
	if span := c.span(s, text); span > room {
		s.width = max(1, int(float64(s.width)*room/span))
		s.height = min(s.height, s.width*8/5)
	}
	c.writeIn(s, ink, centre, text)
}

func (c *canvas) writeIn(s style, ink color.NRGBA, centre point, text string) {
	pen := pixel(centre + complex(-c.span(s, text)/2, float64(s.height)*.36))
	for _, character := range text {
		g := c.glyph(letter{character: character, style: s})
		c.paint(ink, g.mask, pen)
		pen.X += g.advance
	}
}
