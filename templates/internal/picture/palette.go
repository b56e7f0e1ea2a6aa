package picture

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// indexed returns the picture in its 256 commonest colours, which makes the file
// a third of the size.
func indexed(full *image.RGBA) *image.Paletted {
	type shade struct {
		color.RGBA
		pixels int
		index  uint8
	}
	// Colours that agree in the top five bits of each channel count as one shade.
	key := func(i int) int {
		return int(full.Pix[i]>>3)<<10 | int(full.Pix[i+1]>>3)<<5 | int(full.Pix[i+2]>>3)
	}
	shades := make([]shade, 1<<15)
	var used []*shade
	for i := 0; i < len(full.Pix); i += 4 {
		s := &shades[key(i)]
		s.pixels++
		if s.pixels == 1 {
			s.RGBA = color.RGBA{R: full.Pix[i], G: full.Pix[i+1], B: full.Pix[i+2], A: 0xff}
			used = append(used, s)
		}
	}
	slices.SortStableFunc(used, func(a, b *shade) int { return cmp.Compare(b.pixels, a.pixels) })
	small := image.NewPaletted(full.Rect, nil)
	for _, s := range used {
		if len(small.Palette) < 256 {
			small.Palette = append(small.Palette, s.RGBA)
		}
		s.index = uint8(small.Palette.Index(s.RGBA))
	}
	for i := range small.Pix {
		small.Pix[i] = shades[key(4*i)].index
	}
	return small
}
