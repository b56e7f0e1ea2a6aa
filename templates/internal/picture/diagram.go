package picture

import (
	"fmt"
	"image"
	"image/color"

	"github.com/sortie/sortie/engine/report"
)

// tints are the colours of a diagram's sides, after that of nobody.
var tints = [...]color.NRGBA{
	faint,
	sideInks[0],
	sideInks[1],
	rgb(0x1d6b2f),
	rgb(0x7a3b9c),
	rgb(0x8a5a00),
	rgb(0x00707a),
	rgb(0xb0246e),
	rgb(0x30303c),
}

// A sketch is a diagram being drawn.
type sketch struct {
	*canvas
	place func(report.Point) point // turns the diagram's pixels into the picture's
}

// Sizes in pixels.
const (
	zoom      = 2
	row       = 14 * zoom
	lettering = 11 * zoom
)

const sidesInARow = 4

// Diagram draws a diagram as a PNG.
func Diagram(d report.Diagram) ([]byte, error) {
	if err := checkDiagram(d); err != nil {
		return nil, err
	}
	width := float64(d.Width * zoom)
	legendTop := float64(d.Height*zoom + row)
	legendRows := (len(d.Sides)+sidesInARow-1)/sidesInARow + len(d.Key)
	height := legendTop + 1.2*row*float64(legendRows)
	s := sketch{canvas: newTools().newCanvas(image.Rect(0, 0, int(width), int(height))), place: zoomed}

	s.paths(d.Paths, report.Link)
	for _, b := range d.Boxes {
		s.boxGround(b)
	}
	s.paths(d.Paths, report.Boundary)
	s.paths(d.Paths, report.Route)
	for _, b := range d.Boxes {
		s.boxContents(b)
	}
	if window := busiestWindow(d); !window.Empty() {
		s.closeUpFrame(image.Rectangle{Min: window.Min.Mul(zoom), Max: window.Max.Mul(zoom)})
	}
	s.legend(d, legendTop, width)
	return s.encode()
}

func checkDiagram(d report.Diagram) error {
	if d.Width < 1 || d.Height < 1 || d.Width > 2000 || d.Height > 2000 || len(d.Sides) >= len(tints) {
		return fmt.Errorf("a diagram of %d by %d pixels and %d sides cannot be drawn", d.Width, d.Height, len(d.Sides))
	}
	return nil
}

// legend names the sides, and then gives the diagram's key.
func (s sketch) legend(d report.Diagram, y, width float64) {
	columnWidth := width / sidesInARow
	for i, name := range d.Sides {
		column := i % sidesInARow
		if i > 0 && column == 0 {
			y += 1.2 * row
		}
		x := columnWidth * (float64(column) + .5)
		s.token(report.Token{Side: i + 1, Text: name}, complex(x, y), columnWidth-row)
	}
	for i, line := range d.Key {
		s.fit(ink, complex(width/2, y+1.2*row*float64(i+1)), width, line)
	}
}

// zoomed is for the whole diagram, which is drawn at twice its size so that a phone can zoom in.
func zoomed(p report.Point) point { return complex(float64(p[0]*zoom), float64(p[1]*zoom)) }

func tint(side int) color.NRGBA { return tints[min(max(side, 0), len(tints)-1)] }

func (s sketch) boxGround(b report.Box) {
	size := s.place(b.Size) - s.place(report.Point{})
	centre := s.place(b.At) + size/2
	width := real(size)
	ground := rgb(0xf6f3e8)
	if b.Sea {
		ground = rgb(0xd7e8f5)
	}
	s.fill(rgb(0x9a9684), box(centre, width+2, imag(size)+2)...)
	s.fill(ground, box(centre, width-2, imag(size)-2)...)
	if b.Side > 0 {
		s.fill(translucent(tint(b.Side), 0x28), box(centre, width-2, imag(size)-2)...)
	}
}

// boxContents draws a box's label, and as many of its tokens as fit.
func (s sketch) boxContents(b report.Box) {
	size := s.place(b.Size) - s.place(report.Point{})
	centre := s.place(b.At) + size/2
	width := real(size)
	top := centre + complex(0, (row-imag(size))/2)
	s.fit(tint(b.Side), top, width-4, b.Label)
	room := int(imag(size))/row - 1
	for i, t := range b.Tokens[:max(0, min(room, len(b.Tokens)))] {
		if i == room-1 && len(b.Tokens) > room {
			t = report.Token{Text: fmt.Sprintf("+%d", len(b.Tokens)-i), Faint: true}
		}
		s.token(t, top+complex(0, float64(row*(i+1))), width-8)
	}
}

// token draws a stack. Even sides have round ends, so that two sides differ without colour.
func (s sketch) token(t report.Token, at point, room float64) {
	width := min(room, s.measure(lettering, t.Text)+16)
	plate := func(colour color.NRGBA, inset float64) {
		height := row - 3 - 2*inset
		if half := complex(max(1, width-row+3)/2, 0); t.Side > 0 && t.Side%2 == 0 {
			s.stroke(colour, height, at-half, at+half)
		} else {
			s.fill(colour, box(at, width-2*inset, height)...)
		}
	}
	letters := paper
	plate(tint(t.Side), 0)
	if t.Faint {
		plate(paper, 2)
		letters = tint(t.Side)
	}
	s.fit(letters, at, width-8, t.Text)
}

// fit writes text, smaller if it must.
func (s sketch) fit(colour color.NRGBA, at point, room float64, text string) {
	size := float64(lettering)
	for size > lettering/2 && s.measure(size, text) > room {
		size--
	}
	s.write(colour, at, size, text)
}

func (s sketch) paths(all []report.Path, kind report.PathKind) {
	for _, p := range all {
		if p.Kind != kind {
			continue
		}
		for i := 1; i < len(p.Points); i++ {
			from := s.place(p.Points[i-1])
			to := s.place(p.Points[i])
			if kind == report.Boundary {
				s.dashes(tint(p.Side), 5, from, to)
				continue
			}
			s.stroke(tint(p.Side), 3, from, to)
			if kind == report.Route && i == len(p.Points)-1 && from != to {
				back := sized(from-to, 18)
				s.fill(tint(p.Side), to, to+back*(1+.45i), to+back*(1-.45i))
			}
		}
	}
}
