package picture

import (
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// A diagram's close-up is a square of boxes, each with a square of places for counters.
const (
	boxesAcross  = 3
	placesAcross = 3
)

// Sizes in pixels, which leave a counter's name legible on a phone.
const (
	largeBox    = 300
	largeLabel  = 26
	placeWidth  = largeBox / placesAcross
	placeHeight = (largeBox - 1.4*largeLabel) / placesAcross
)

// An aircraft in the air counts for more than one at its base, and a meeting for most.
const (
	groundedWeight = 1
	aloftWeight    = 10
	meetingWeight  = 40
)

var apron = rgb(0x8d8a7c)

// HasDiagramCloseUp reports whether a diagram has counters, which only a close-up has room for.
func HasDiagramCloseUp(d report.Diagram) bool {
	return slices.ContainsFunc(d.Boxes, func(b report.Box) bool { return weightOf(b) > 0 })
}

// DiagramCloseUp draws the boxes where the action is, with their counters, as a PNG.
func DiagramCloseUp(d report.Diagram) ([]byte, error) {
	if err := checkDiagram(d); err != nil {
		return nil, err
	}
	window := busiestWindow(d)
	if window.Empty() {
		return nil, fmt.Errorf("a diagram of %d boxes has none to show in a close-up", len(d.Boxes))
	}
	const side = boxesAcross * largeBox
	enlarge := func(p report.Point) point {
		x := float64(p[0]-window.Min.X) / float64(window.Dx())
		y := float64(p[1]-window.Min.Y) / float64(window.Dy())
		return complex(x*side, y*side)
	}
	sheet := image.Rect(0, 0, side, side+2*largeLabel)
	s := sketch{canvas: newTools().newCanvas(sheet), place: enlarge}
	s.write(ink, complex(side/2, side+largeLabel), largeLabel, "On grey: on the ground. Values: combat-bombs-speed.")

	s.Rect.Max.Y = side // so that no arrow spills into the key
	shown := slices.DeleteFunc(slices.Clone(d.Boxes), func(b report.Box) bool { return !areaOf(b).In(window) })
	for _, b := range shown {
		s.boxGround(b)
	}
	s.paths(d.Paths, report.Boundary)
	s.paths(d.Paths, report.Route)
	for _, b := range shown {
		s.boxCounters(b)
	}
	s.Rect = sheet
	return s.encode()
}

// boxCounters draws a box's label and its counters, those in the air first. Any that do not fit are counted.
func (s sketch) boxCounters(b report.Box) {
	const (
		places = placesAcross * placesAcross
		margin = 12
		lines  = 3
	)
	corner := s.place(b.At)
	s.squeeze(tint(b.Side), corner+complex(largeBox/2, .7*largeLabel), largeLabel, largeBox-margin, b.Label)
	all := slices.Concat(b.Aloft, b.Grounded)
	for i, c := range all[:min(len(all), places)] {
		x := placeWidth * (float64(i%placesAcross) + .5)
		y := largeBox - placeHeight*(placesAcross-float64(i/placesAcross)-.5)
		centre := corner + complex(x, y)
		if i == places-1 && len(all) > places {
			s.write(ink, centre, largeLabel, fmt.Sprintf("+%d", len(all)-i))
			return
		}
		if i >= len(b.Aloft) {
			s.fill(apron, box(centre, placeWidth, placeHeight)...)
		}
		s.counter(c, centre, placeWidth-margin, placeHeight-margin, lines)
	}
}

func areaOf(b report.Box) image.Rectangle {
	return image.Rect(0, 0, b.Size[0], b.Size[1]).Add(image.Pt(b.At[0], b.At[1]))
}

// busiestWindow returns the boxes that hold the most of interest, with the busiest in the middle if it can be.
func busiestWindow(d report.Diagram) (best image.Rectangle) {
	most := 0
	for _, first := range d.Boxes {
		area := areaOf(first)
		window := image.Rectangle{Min: area.Min, Max: area.Min.Add(area.Size().Mul(boxesAcross))}
		middle := area.Add(area.Size())
		fitsAcross := window.Max.X <= d.Width || window.Min.X == 0
		fitsDown := window.Max.Y <= d.Height || window.Min.Y == 0
		sum := 0
		for _, b := range d.Boxes {
			if areaOf(b).In(window) {
				sum += 2 * weightOf(b)
			}
			if areaOf(b) == middle {
				sum += weightOf(b)
			}
		}
		if fitsAcross && fitsDown && sum > most {
			best = window
			most = sum
		}
	}
	return best
}

func weightOf(b report.Box) int {
	named := slices.DeleteFunc(slices.Clone(b.Grounded), isHidden)
	weight := aloftWeight*len(b.Aloft) + groundedWeight*len(named)
	isEnemy := func(c report.Counter) bool { return c.Side != b.Aloft[0].Side }
	if len(b.Aloft) > 0 && slices.ContainsFunc(slices.Concat(b.Aloft, b.Grounded), isEnemy) {
		weight += meetingWeight
	}
	return weight
}
