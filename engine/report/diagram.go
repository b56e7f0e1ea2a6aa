package report

// A Diagram is a map of boxes, as one reader knows it: the squares of a grid, or
// territories with lines between them. It is measured in pixels from the top left.
// Only the picture shows it, so a page's tables must tell the same in words.
type Diagram struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Sides  []string `json:"sides"` // up to eight names; a Side below counts from 1, and 0 is nobody
	Boxes  []Box    `json:"boxes"`
	Paths  []Path   `json:"paths,omitempty"`
	Key    []string `json:"key,omitempty"` // short lines under the picture
}

// A Point is a place in a [Diagram]: x, then y.
type Point [2]int

// A Box is a square or a territory. Its label takes a row of 14 pixels, and so
// does each token. A letter is 7 pixels wide.
type Box struct {
	At     Point   `json:"at"`
	Size   Point   `json:"size"`
	Label  string  `json:"label,omitempty"`
	Side   int     `json:"side,omitempty"` // tints it
	Sea    bool    `json:"sea,omitempty"`
	Tokens []Token `json:"tokens,omitempty"` // those that do not fit are counted
	// A close-up shows these in place of the tokens. As on a [Board], their sides count from 0.
	Aloft    []Counter `json:"aloft,omitempty"`
	Grounded []Counter `json:"grounded,omitempty"`
}

// A Token is a stack or a marker in a box.
type Token struct {
	Side  int    `json:"side,omitempty"`
	Text  string `json:"text"`
	Faint bool   `json:"faint,omitempty"` // drawn hollow: on the ground, say, or spent
}

// A Path is a line through points.
type Path struct {
	Kind   PathKind `json:"kind"`
	Side   int      `json:"side,omitempty"`
	Points []Point  `json:"points"`
}

// A PathKind picks a path's look.
type PathKind string

// The kinds of path.
const (
	Link     PathKind = "link"     // thin, and under the boxes
	Boundary PathKind = "boundary" // dashed, and over them
	Route    PathKind = "route"    // an arrow
)
