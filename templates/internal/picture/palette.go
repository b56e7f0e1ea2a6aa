package picture

import (
	"encoding/binary"
	"image/color"
	"math"
)

// A palette holds a picture's colours, and grows as they are mixed. Painting in a palette
// from the start takes a fraction of the time and memory that full colour does.
type palette struct {
	colours []color.NRGBA
	coats   map[color.NRGBA]*coat
}

// A coat is one ink, and remembers what comes of painting it over each colour.
type coat struct {
	palette *palette
	ink     color.NRGBA
	// mixtures go by the level of cover and the colour below. Each is an index plus one, or zero until it is needed.
	mixtures [fullCover + 1][mostColours]uint16
}

const (
	fullCover   = 4 // an edge is smoothed in this many levels
	mostColours = 256
	// mostMixtures leaves the last places in the palette to pure inks.
	mostMixtures = 216
	// These are the squared distances within which a colour can stand in for a mixture.
	closeEnoughForAnEdge = 3 * 12 * 12
	closeEnoughForAWash  = 3 * 3 * 3
)

func rgb(n uint32) color.NRGBA {
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 0xff}
}

func translucent(ink color.NRGBA, alpha uint8) color.NRGBA {
	ink.A = alpha
	return ink
}

func (p *palette) coat(ink color.NRGBA) *coat {
	if p.coats[ink] == nil {
		p.coats[ink] = &coat{palette: p, ink: ink}
	}
	return p.coats[ink]
}

// paintRow paints each pixel as thickly as its alpha says.
func (c *coat) paintRow(pixels, alphas []uint8) {
	// Most of a mask is empty or full, so it is taken eight pixels at a time.
	const run = 8
	for ; len(alphas) >= run; pixels, alphas = pixels[run:], alphas[run:] {
		switch all := binary.NativeEndian.Uint64(alphas); {
		case all == 0:
		case all == math.MaxUint64 && c.ink.A == 0xff:
			binary.NativeEndian.PutUint64(pixels, 0x0101010101010101*uint64(c.over(0, fullCover)))
		default:
			c.paintEach(pixels, alphas[:run])
		}
	}
	c.paintEach(pixels, alphas)
}

func (c *coat) paintEach(pixels, alphas []uint8) {
	for x, alpha := range alphas {
		if cover := (int(alpha)*fullCover + 0x80) >> 8; cover > 0 {
			pixels[x] = c.over(pixels[x], cover)
		}
	}
}

// over returns the index of the colour that comes of painting over another.
func (c *coat) over(below uint8, cover int) uint8 {
	mixture := &c.mixtures[cover][below]
	if *mixture == 0 {
		*mixture = 1 + uint16(c.palette.mix(c.ink, cover, below))
	}
	return uint8(*mixture - 1)
}

func (p *palette) mix(ink color.NRGBA, cover int, below uint8) uint8 {
	alpha := int(ink.A) * cover / fullCover
	if alpha == 0xff {
		return p.pure(ink)
	}
	blend := func(top, bottom uint8) uint8 { return uint8((int(top)*alpha + int(bottom)*(0xff-alpha)) / 0xff) }
	ground := p.colours[below]
	mixture := color.NRGBA{R: blend(ink.R, ground.R), G: blend(ink.G, ground.G), B: blend(ink.B, ground.B), A: 0xff}
	if cover == fullCover {
		return p.index(mixture, closeEnoughForAWash, mostMixtures)
	}
	return p.index(mixture, closeEnoughForAnEdge, mostMixtures)
}

func (p *palette) pure(ink color.NRGBA) uint8 { return p.index(ink, 0, mostColours) }

// index finds the nearest colour. If that is beyond the tolerance and there is room, it adds the one wanted.
func (p *palette) index(wanted color.NRGBA, tolerance, room int) uint8 {
	nearest := 0
	least := distance(wanted, p.colours[0])
	for i, colour := range p.colours {
		if d := distance(wanted, colour); d < least {
			nearest = i
			least = d
		}
	}
	if least <= tolerance || len(p.colours) >= room {
		return uint8(nearest)
	}
	p.colours = append(p.colours, wanted)
	return uint8(len(p.colours) - 1)
}

func distance(a, b color.NRGBA) int {
	red := int(a.R) - int(b.R)
	green := int(a.G) - int(b.G)
	blue := int(a.B) - int(b.B)
	return red*red + green*green + blue*blue
}
