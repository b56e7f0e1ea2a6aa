package picture

import (
	"image"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// A close-up has as many columns as leave a counter legible on a phone.
const (
	closeUpColumns = 7
	closeUpRows    = 7
	closeUpUnit    = 60 // in pixels, which makes it about twice as wide as a phone
	// mostColumnsWithout is the width of the largest board that needs no close-up.
	mostColumnsWithout = 10
)

// HasCloseUp reports whether a board is too wide to be read on a phone, and has counters to show.
func HasCloseUp(b report.Board) bool {
	return len(b.Rows) > 0 && len(b.Rows[0]) > mostColumnsWithout && len(b.Counters) > 0
}

// CloseUp draws the part of a board where the action is, as a PNG.
func CloseUp(b report.Board) ([]byte, error) {
	if err := checkDrawable(b); err != nil {
		return nil, err
	}
	d := &drawing{Board: b, unit: closeUpUnit}
	cells := action(b)
	d.draw(d.frame(cells), d.typeKey(cells))
	return d.encode()
}

// action returns the columns and rows that hold the most of interest.
func action(b report.Board) (best image.Rectangle) {
	whole := wholeOf(b)
	size := image.Pt(min(closeUpColumns, whole.Dx()), min(closeUpRows, whole.Dy()))
	interests := interestsOf(b)
	most := -1
	for top := whole.Min.Y; top+size.Y <= whole.Max.Y; top++ {
		for left := whole.Min.X; left+size.X <= whole.Max.X; left++ {
			window := image.Rectangle{Max: size}.Add(image.Pt(left, top))
			if sum := interestIn(window, interests); sum > most {
				best = window
				most = sum
			}
		}
	}
	return best
}

// An interest is something worth seeing in a hex.
type interest struct {
	cell   image.Point
	weight int
}

// Fighting counts for far more than marching, and that for more than standing still.
var arrowWeights = map[report.ArrowKind]int{report.Attack: 40, report.Retreat: 20, report.Strike: 12, report.Move: 4}

const (
	counterWeight = 1
	facingWeight  = 4 // of a counter near an enemy
	facingRange   = 3 // in columns and rows
)

func interestsOf(b report.Board) (all []interest) {
	for _, a := range b.Arrows {
		if len(a.Path) > 0 {
			all = append(all, interest{cell: cell(a.Path[len(a.Path)-1]), weight: arrowWeights[a.Kind]})
		}
	}
	for _, c := range b.Counters {
		at := cell(c.At)
		near := image.Rect(at.X, at.Y, at.X+1, at.Y+1).Inset(-facingRange)
		isFaced := func(other report.Counter) bool { return other.Side != c.Side && cell(other.At).In(near) }
		weight := counterWeight
		if slices.ContainsFunc(b.Counters, isFaced) {
			weight = facingWeight
		}
		all = append(all, interest{cell: at, weight: weight})
	}
	return all
}

// interestIn counts less for what is near the window's edge, as what surrounds it would be cut off.
func interestIn(window image.Rectangle, interests []interest) (sum int) {
	for _, i := range interests {
		for inset, share := range []int{3, 2, 1} {
			if i.cell.In(window.Inset(inset)) {
				sum += share * i.weight
			}
		}
	}
	return sum
}

// closeUpFrame marks the corners of what the close-up shows. Whole sides would hide counters.
func (c *canvas) closeUpFrame(frame image.Rectangle) {
	middle := frame.Min.Add(frame.Max)
	width := float64(frame.Dx())
	pen := max(3, width/70)
	corners := box(complex(float64(middle.X), float64(middle.Y))/2, width-pen, float64(frame.Dy())-pen)
	for i, corner := range corners {
		before := corners[(i+3)%4]
		after := corners[(i+1)%4]
		arm := max(8, width/9)
		c.stroke(closeUpInk, pen, corner+sized(before-corner, arm), corner, corner+sized(after-corner, arm))
	}
}

var closeUpInk = rgb(0x7a1fa8)
