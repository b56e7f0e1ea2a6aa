package picture

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// Sizes in hex radii.
const (
	stackTop     = -.57 // below the hex's number
	stackBottom  = .8
	aboveName    = .62 // the bottom of a stack in a hex that has a name
	squareWidth  = 1.36
	stackedWidth = 1.46
)

// A livery is a side's colours. The first side's counters are dark, and the second's light.
type livery struct{ edge, face, letters color.NRGBA }

var liveries = [2]livery{
	{edge: ink, face: sideInks[0], letters: paper},
	{edge: sideInks[1], face: rgb(0xdcebff), letters: rgb(0x06306b)},
}

func isHidden(c report.Counter) bool { return c.Name == "" }

func (d *drawing) counters() {
	stacks := map[report.Hex][]report.Counter{}
	for _, c := range d.Counters {
		stacks[c.At] = append(stacks[c.At], c)
	}
	for _, h := range slices.Sorted(maps.Keys(stacks)) {
		d.stack(h, stacks[h])
	}
}

// stack fans out a hex's counters, so that each one's name and values can be read.
func (d *drawing) stack(h report.Hex, stack []report.Counter) {
	room := stackBottom - stackTop
	if slices.ContainsFunc(d.Places, func(p report.Place) bool { return p.At == h }) {
		room = aboveName - stackTop
	}
	width := stackedWidth
	if len(stack) == 1 {
		width = squareWidth
	}
	// The hidden ones go behind, as they have nothing to show.
	slices.SortStableFunc(stack, func(a, b report.Counter) int {
		return cmp.Compare(min(len(a.Name), 1), min(len(b.Name), 1))
	})
	lines := linesFor(stack)
	total := 0
	for _, n := range lines {
		total += n
	}
	top := stackTop
	for i, c := range stack {
		height := room * float64(lines[i]) / float64(total)
		d.counter(c, d.centre(h)+d.at(0, top+height/2), d.unit*width, d.unit*height, lines[i])
		top += height
	}
}

// linesFor shares out the lines of print that a hex has room for. The counters in front get what is to spare.
func linesFor(stack []report.Counter) []int {
	const inAHex = 4
	if len(stack) == 1 {
		return []int{3}
	}
	lines := slices.Repeat([]int{1}, len(stack))
	spare := inAHex - len(stack)
	for i, c := range slices.Backward(stack) {
		if spare > 0 && !isHidden(c) {
			lines[i]++
			spare--
		}
	}
	return lines
}

// counter draws a unit in three lines, two or one. With only one it has no symbol.
func (c *canvas) counter(unit report.Counter, centre point, width, height float64, lines int) {
	colours := liveries[unit.Side&1]
	c.plate(unit.Side, centre, width, height)
	const mostLetters = 11
	unit.Name = abridge(unit.Name, mostLetters)

	// A part is placed by its centre and size, as fractions of the counter's.
	part := func(x, y, across, down float64) field {
		return field{centre: centre + complex(x*width, y*height), width: across * width, height: down * height}
	}
	switch {
	case isHidden(unit):
		unit.Value = "?"
		c.values(unit, part(0, 0, .6, min(.8, .45*width/height)))
	case lines == 1:
		c.print(colours.letters, part(-.18, 0, .57, .88), unit.Name)
		c.values(unit, part(.3, 0, .33, .88))
	case lines == 2:
		c.print(colours.letters, part(0, -.23, .9, .46), unit.Name)
		c.symbol(unit.Type, part(-.25, .215, .36, .38))
		c.values(unit, part(.21, .215, .5, .46))
	default:
		c.print(colours.letters, part(0, -.3, .86, .28), unit.Name)
		c.symbol(unit.Type, part(0, .015, .52, .3))
		c.values(unit, part(0, .33, .7, .27))
	}
}

// A field is a rectangle on a counter.
type field struct {
	centre        point
	width, height float64
}

func (f field) corners() []point { return box(f.centre, f.width, f.height) }

func (c *canvas) print(ink color.NRGBA, f field, text string) {
	c.squeeze(ink, f.centre, f.height*1.1, f.width, text)
}

// values are on amber, with a D, if the unit is disrupted.
func (c *canvas) values(unit report.Counter, f field) {
	if !unit.Disrupted {
		c.print(liveries[unit.Side&1].letters, f, unit.Value)
		return
	}
	c.fill(amber, f.corners()...)
	c.print(ink, f, unit.Value+"D")
}

// plate draws a blank counter.
func (c *canvas) plate(side int, centre point, width, height float64) {
	c.fill(liveries[side&1].edge, counterShape(side, centre, width, height, 0)...)
	c.fill(liveries[side&1].face, counterShape(side, centre, width, height, max(1, width/50))...)
}

// counterShape is square for the first side. The second side's corners are clipped.
func counterShape(side int, centre point, width, height, inset float64) []point {
	square := box(centre, width-2*inset, height-2*inset)
	if side&1 == 0 {
		return square
	}
	clip := min(width, height) * .14
	var clipped []point
	for i, corner := range square {
		before := square[(i+3)%4]
		after := square[(i+1)%4]
		clipped = append(clipped, corner+sized(before-corner, clip), corner+sized(after-corner, clip))
	}
	return clipped
}
