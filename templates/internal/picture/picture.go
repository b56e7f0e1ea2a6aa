// Package picture draws boards and diagrams. Nothing on a board is told by colour alone: each
// terrain has a symbol, and the sides differ in shape and in lightness.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/sortie/sortie/engine/report"
)

var (
	paper    = rgb(0xffffff)
	ink      = rgb(0x1a1a1a)
	faint    = rgb(0x555345)
	water    = rgb(0x2f7fc4)
	roadInk  = rgb(0x8a7a62)
	amber    = rgb(0xffc93c)
	sideInks = [2]color.NRGBA{rgb(0xa32410), rgb(0x0b4a9e)}
)

// A drawing is a board being drawn. Its unit of length is a hex's radius.
type drawing struct {
	*canvas
	report.Board
	unit float64 // an even number of pixels, so that each hex's centre is on a whole one
}

// Board draws a whole board as a PNG.
func Board(b report.Board) ([]byte, error) {
	if err := checkDrawable(b); err != nil {
		return nil, err
	}
	// Small maps get big hexes, so that a phone shows them without zooming.
	const leastWidth = 900
	whole := wholeOf(b)
	across := 1.5*float64(whole.Dx()) + .5
	d := &drawing{Board: b, unit: min(max(2*math.Ceil(leastWidth/across/2), 36), 60)}
	view := d.frame(whole)
	view.Max.X = max(view.Max.X, leastWidth)

	if !HasCloseUp(b) {
		d.draw(view, slices.Concat(d.sideKey(), d.typeKey(whole), d.mapKey()))
		return d.encode()
	}
	d.draw(view, slices.Concat(d.sideKey(), d.mapKey(), d.closeUpKey()))
	d.closeUpFrame(d.frame(action(b)))
	return d.encode()
}

func checkDrawable(b report.Board) error {
	if len(b.Rows) == 0 || len(b.Rows) > 99 || len(b.Rows[0]) > 99 || len(b.Sides) != len(sideInks) {
		return fmt.Errorf("a board of %d rows and %d sides cannot be drawn", len(b.Rows), len(b.Sides))
	}
	return nil
}

// draw makes a canvas with the part of the board that is in view, and a legend below it.
func (d *drawing) draw(view image.Rectangle, key []keyItem) {
	d.canvas = newTools().newCanvas(image.Rectangle{})
	legend := d.layOut(key, view)
	sheet := view
	sheet.Max.Y += legend.height
	d.canvas = d.newCanvas(sheet)

	d.Rect = view // so that nothing spills into the legend
	d.ground()
	d.rivers()
	d.border()
	d.roads() // last, so that a road over a river shows as a bridge
	d.places()
	d.marks()
	d.arrows(report.Move, report.Retreat)
	d.eachHex(d.number)
	d.counters()
	d.names()
	d.arrows(report.Attack, report.Strike)

	d.Rect = sheet
	d.legend(legend)
}

// at turns a distance in hex radii into pixels.
func (d *drawing) at(x, y float64) point { return complex(x*d.unit, y*d.unit) }

// halfHeight is the distance from a hex's centre to its top.
func (d *drawing) halfHeight() float64 { return math.Round(d.unit * math.Sqrt(3) / 2) }

// cell returns a hex's column and row.
func cell(h report.Hex) image.Point {
	n, _ := strconv.Atoi(string(h)) // a faulty hex is drawn off the map
	return image.Pt(n/100, n%100)
}

// wholeOf returns all the columns and rows of a board.
func wholeOf(b report.Board) image.Rectangle {
	return image.Rect(1, 1, len(b.Rows[0])+1, len(b.Rows)+1)
}

func (d *drawing) centre(h report.Hex) point {
	at := cell(h)
	return complex((1.5*float64(at.X)-.5)*d.unit, float64(2*at.Y-at.X%2)*d.halfHeight())
}

// frame returns the pixels that some columns and rows take.
func (d *drawing) frame(cells image.Rectangle) image.Rectangle {
	halfRadius := int(d.unit) / 2
	halfHeight := int(d.halfHeight())
	return image.Rect(
		(3*cells.Min.X-3)*halfRadius, (2*cells.Min.Y-2)*halfHeight,
		(3*cells.Max.X-2)*halfRadius, (2*cells.Max.Y-1)*halfHeight)
}

// eachHex visits the hexes that are in view.
func (d *drawing) eachHex(do func(report.Hex, rune)) {
	for r, row := range d.Rows {
		for c, letter := range row {
			if d.frame(image.Rect(c+1, r+1, c+2, r+2)).Overlaps(d.Rect) {
				do(report.Hex(fmt.Sprintf("%02d%02d", c+1, r+1)), letter)
			}
		}
	}
}
