package airwars

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A square is one grid of the map (3.0): a column's letter and a row's number, as in "c4".
type square string

var squareShape = regexp.MustCompile(`^[a-z][1-9][0-9]?$`)

// squareAt counts columns and rows from 0.
func squareAt(column, row int) square {
	return square(string(rune('a'+column)) + strconv.Itoa(row+1))
}

func (q square) column() int { return int(q[0] - 'a') }

func (q square) row() int {
	n, _ := strconv.Atoi(string(q[1:])) // every square has squareShape
	return n - 1
}

func (q square) String() string { return strings.ToUpper(string(q)) }

// UnmarshalText takes either case.
func (q *square) UnmarshalText(text []byte) error {
	name := strings.ToLower(strings.TrimSpace(string(text)))
	if name != "" && !squareShape.MatchString(name) {
		return fmt.Errorf("%q is not a square; write a letter and a number, such as C4", text)
	}
	*q = square(name)
	return nil
}

// distance counts steps across the sides of squares, as no unit moves diagonally (17.0).
func (q square) distance(to square) int {
	return abs(q.column()-to.column()) + abs(q.row()-to.row())
}

// distanceVia returns the length of a flight through the waypoints.
func (q square) distanceVia(waypoints []square) (total int) {
	for _, next := range waypoints {
		total += q.distance(next)
		q = next
	}
	return total
}

// stepsToward returns the neighbours that are nearer to another square, the one
// along the longer way first.
func (q square) stepsToward(to square) []square {
	across := to.column() - q.column()
	down := to.row() - q.row()
	var steps []square
	if across != 0 {
		steps = append(steps, squareAt(q.column()+across/abs(across), q.row()))
	}
	if down != 0 {
		steps = append(steps, squareAt(q.column(), q.row()+down/abs(down)))
	}
	if abs(down) > abs(across) {
		slices.Reverse(steps)
	}
	return steps
}

// end returns where a path from q stops.
func (q square) end(path []square) square {
	if len(path) == 0 {
		return q
	}
	return path[len(path)-1]
}

func abs(n int) int { return max(n, -n) }

// An area is rectangles of squares, each given by two corners.
type area [][2]square

// UnmarshalText reads squares and rectangles, as in "E1-H7 D4".
func (a *area) UnmarshalText(text []byte) error {
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(string(text), ",", " "))) {
		first, last, isRectangle := strings.Cut(word, "-")
		if !isRectangle {
			last = first
		}
		if !squareShape.MatchString(first) || !squareShape.MatchString(last) {
			return fmt.Errorf("%q is not a square or a rectangle; write them as D4 or E1-H7", word)
		}
		*a = append(*a, [2]square{square(first), square(last)})
	}
	return nil
}

func (a area) holds(q square) bool {
	// Only a square between two corners lies on a shortest way from one to the other.
	return slices.ContainsFunc(a, func(corners [2]square) bool {
		return corners[0].distance(q)+q.distance(corners[1]) == corners[0].distance(corners[1])
	})
}

func (a area) String() string {
	var parts []string
	for _, r := range a {
		parts = append(parts, strings.Join(slices.Compact(prose.Texts(r[:])), "-"))
	}
	return strings.Join(parts, ", ")
}

// A terrain is a letter of a scenario's map.
type terrain string

const (
	water             terrain = "~"
	neutralGround     terrain = "."
	intruderGround    terrain = "1"
	interceptorGround terrain = "2"
)

var terrains = []terrain{water, neutralGround, intruderGround, interceptorGround}

// owner returns the side to which the ground is friendly, if any.
func (t terrain) owner() seat {
	switch t {
	case intruderGround:
		return intruder
	case interceptorGround:
		return interceptor
	}
	return ""
}

// A grid is the map, by row and then column.
type grid [][]terrain

func (g grid) holds(q square) bool {
	return q != "" && q.row() < len(g) && q.column() < len(g[q.row()])
}

func (g grid) terrain(q square) terrain { return g[q.row()][q.column()] }

// squares returns every square, row by row.
func (g grid) squares() []square {
	var all []square
	for row := range g {
		for column := range g[row] {
			all = append(all, squareAt(column, row))
		}
	}
	return all
}

// areaOf returns the squares that pass a test, as runs along the rows.
func (g grid) areaOf(test func(square) bool) (all area) {
	for _, q := range rules.Where(g.squares(), test) {
		if last := len(all) - 1; last >= 0 && all[last][1].row() == q.row() && all[last][1].distance(q) == 1 {
			all[last][1] = q
		} else {
			all = append(all, [2]square{q, q})
		}
	}
	return all
}

// String gives the map's extent.
func (g grid) String() string { return fmt.Sprint("A1 to ", squareAt(len(g[0])-1, len(g)-1)) }
