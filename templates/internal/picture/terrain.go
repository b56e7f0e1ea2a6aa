package picture

import (
	"image"
	"unicode"

	"github.com/sortie/sortie/engine/report"
)

var terrainFills = map[string]uint32{
	"plain":    0xf4f1d8,
	"desert":   0xf3dc9c,
	"rough":    0xdcc9a3,
	"mountain": 0xbda582,
	"forest":   0xb4d69c,
	"jungle":   0x8cc48c,
	"swamp":    0xb8d4c4,
	"glacier":  0xf0f8ff,
	"lake":     0xa8d0f0,
	"sea":      0xbcdcf5,
}

var gridInk = rgb(0xa8a48e)

func terrainName(letter rune) string { return report.Terrains[unicode.ToLower(letter)] }

// ground draws each terrain once, and copies that to its hexes. It is most of a map's area.
func (d *drawing) ground() {
	radius := int(d.unit)
	halfHeight := int(d.halfHeight())
	tiles := map[string]*canvas{}
	d.eachHex(func(h report.Hex, letter rune) {
		name := terrainName(letter)
		if tiles[name] == nil {
			tiles[name] = d.newCanvas(image.Rect(-radius, -halfHeight, radius, halfHeight))
			tiles[name].fill(gridInk, box(0, 4*d.unit, 4*d.unit)...)
			tiles[name].terrain(name, 0, d.unit)
		}
		d.copyHex(tiles[name], pixel(d.centre(h)))
	})
}

// copyHex copies the hex that fills a tile.
func (c *canvas) copyHex(tile *canvas, centre image.Point) {
	radius := tile.Rect.Max.X
	halfHeight := tile.Rect.Max.Y
	for y := -halfHeight; y < halfHeight; y++ {
		reach := radius - max(y, -1-y)*radius/(2*halfHeight)
		line := image.Rect(-reach, y, reach, y+1).Add(centre).Intersect(c.Rect)
		if !line.Empty() {
			from := tile.Pix[tile.PixOffset(line.Min.X-centre.X, y):]
			copy(c.Pix[c.PixOffset(line.Min.X, line.Min.Y):], from[:line.Dx()])
		}
	}
}

func (c *canvas) terrain(name string, centre point, size float64) {
	c.fill(gridInk, ring(centre, complex(size+.6, 0), 6)...)
	c.fill(rgb(terrainFills[name]), ring(centre, complex(size-.7, 0), 6)...)
	for _, offset := range []point{-.45 - .1i, .45 - .1i, .45i} {
		// Each symbol is drawn in a square from -1 to 1.
		at := func(corners ...point) []point {
			for i, p := range corners {
				corners[i] = centre + (offset+p*.22)*complex(size, 0)
			}
			return corners
		}
		pen := size * .045
		switch name {
		case "forest", "jungle":
			c.stroke(rgb(0x3f6b34), pen, at(0, 1i)...)
			c.disc(rgb(0x4f8a42), at(-.2i)[0], size*.15)
			if name == "jungle" {
				c.disc(rgb(0x2c5c28), at(.8 + .4i)[0], size*.1)
			}
		case "mountain":
			c.fill(rgb(0x6b5536), at(-1.1+.8i, -1i, 1.1+.8i)...)
		case "glacier":
			c.stroke(rgb(0x6f9cc4), pen, at(-1+.8i, -1i, 1+.8i, -1+.8i)...)
		case "rough":
			c.stroke(rgb(0x8a7048), pen, at(-1+.4i, -.4-.4i, .4-.4i, 1+.4i)...)
		case "swamp":
			c.stroke(rgb(0x3f7a6a), pen, at(-1+.5i, 1+.5i)...)
			c.stroke(rgb(0x3f7a6a), pen, at(-.6-.4i, .5i, -.7i, .5i, .6-.4i)...)
		case "desert":
			for _, p := range at(-.7, .7-.3i, .7i) {
				c.disc(rgb(0xb08a30), p, pen)
			}
		case "lake":
			c.stroke(water, pen, at(-1, 1)...)
		case "sea":
			c.stroke(rgb(0x86b8e0), pen, at(-1, -.5-.3i, 0, .5-.3i, 1)...)
		}
	}
}
