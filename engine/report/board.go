package report

// A Board is a hex map as one reader knows it. Its columns are upright, and the
// even ones stand half a hex lower.
type Board struct {
	Sides []string `json:"sides"` // their names; a Side below is an index into these
	// Rows has a letter of [Terrains] for each hex. Capitals are side 0's country.
	Rows     []string  `json:"rows"`
	Rivers   [][2]Hex  `json:"rivers,omitempty"` // the hexes on either bank
	Roads    [][]Hex   `json:"roads,omitempty"`
	Places   []Place   `json:"places,omitempty"`
	Marks    []Mark    `json:"marks,omitempty"`
	Counters []Counter `json:"counters,omitempty"`
	Arrows   []Arrow   `json:"arrows,omitempty"`
}

// A Hex is two digits of column and two of row, each counted from 01.
type Hex string

// Terrains names the letters of a board's rows.
var Terrains = map[rune]string{
	'p': "plain", 'd': "desert", 'r': "rough", 'm': "mountain", 'f': "forest", 'j': "jungle",
	'w': "swamp", 'g': "glacier", 'l': "lake", 's': "sea",
}

// A Place is a named hex.
type Place struct {
	At   Hex       `json:"at"`
	Name string    `json:"name"`
	Kind PlaceKind `json:"kind"`
}

// A PlaceKind picks a place's symbol.
type PlaceKind string

// The kinds of place.
const (
	City     PlaceKind = "city"
	Town     PlaceKind = "town"
	Facility PlaceKind = "facility"
)

// A Mark is a marker in a hex.
type Mark struct {
	At   Hex      `json:"at"`
	Kind MarkKind `json:"kind"`
	Side int      `json:"side,omitempty"` // of a zone
}

// A MarkKind picks a mark's symbol.
type MarkKind string

// The kinds of mark.
const (
	Zone         MarkKind = "zone" // it covers the hex and the six around it
	Destroyed    MarkKind = "destroyed"
	Contaminated MarkKind = "contaminated"
)

// A Counter is one unit. A hidden one has no name, no type and no value.
type Counter struct {
	At        Hex    `json:"at"`
	Side      int    `json:"side"`
	Name      string `json:"name,omitempty"`
	Type      string `json:"type,omitempty"`  // such as "armor"; it picks the symbol
	Value     string `json:"value,omitempty"` // strength and movement, as in "8-4"
	Disrupted bool   `json:"disrupted,omitempty"`
}

// An Arrow is something that has just happened.
type Arrow struct {
	Side int       `json:"side"`
	Kind ArrowKind `json:"kind"`
	Path []Hex     `json:"path"`
}

// An ArrowKind picks an arrow's look.
type ArrowKind string

// The kinds of arrow.
const (
	Move    ArrowKind = "move"
	Retreat ArrowKind = "retreat"
	Attack  ArrowKind = "attack"
	Strike  ArrowKind = "strike" // its path is one hex
)
