// Package hexgrid is the geometry of a wargame map: upright columns of hexes, with
// the even columns half a hex lower.
package hexgrid

import (
	"fmt"
	"strconv"
)

// A Hex is named by two digits of column and two of row, each counted from 01.
type Hex string

// At returns the hex in a column and row.
func At(column, row int) Hex { return Hex(fmt.Sprintf("%02d%02d", column, row)) }

// Split returns the hex's column and row, or zeros if it is not four digits.
func (h Hex) Split() (column, row int) {
	n, err := strconv.Atoi(string(h))
	if err != nil || len(h) != 4 {
		return 0, 0
	}
	return n / 100, n % 100
}

// Neighbours returns the six hexes around h, clockwise from the north. Some may be
// off the map.
func (h Hex) Neighbours() [6]Hex {
	c, r := h.Split()
	upper := r - c%2 // the row of the north-east and north-west neighbours
	return [6]Hex{At(c, r-1), At(c+1, upper), At(c+1, upper+1), At(c, r+1), At(c-1, upper+1), At(c-1, upper)}
}

// Distance returns the number of steps between two hexes.
func (h Hex) Distance(to Hex) int {
	c1, r1 := h.Split()
	c2, r2 := to.Split()
	across := c2 - c1
	down := r2 - (c2+1)/2 - (r1 - (c1+1)/2)
	return max(across, -across, down, -down, across+down, -across-down)
}

// Line returns the hexes of the straightest way from h, which is left out, to
// another. Of two hexes that are as good, it takes one that is fit.
func (h Hex) Line(to Hex, fit func(Hex) bool) []Hex {
	var line []Hex
	for h != to {
		h = h.stepToward(to, fit)
		line = append(line, h)
	}
	return line
}

func (h Hex) stepToward(to Hex, fit func(Hex) bool) Hex {
	var best Hex
	for _, next := range h.Neighbours() {
		if next.Distance(to) >= h.Distance(to) {
			continue
		}
		switch {
		case best == "":
			best = next
		case !fit(next):
		case !fit(best) || next.straightDistance(to) < best.straightDistance(to):
			best = next
		}
	}
	return best
}

// straightDistance is in proportion to the square of the distance between two hexes' centres.
func (h Hex) straightDistance(to Hex) int {
	c1, r1 := h.Split()
	c2, r2 := to.Split()
	across := c2 - c1
	halves := 2*r2 - c2%2 - (2*r1 - c1%2)
	return 3*across*across + halves*halves
}
