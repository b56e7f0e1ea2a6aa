package picture

// A symbol tells a type of unit, in the manner of NATO's map symbols.
type symbol struct {
	lines   [][]point // in a frame from -1-1i to 1+1i
	letters string
}

// The parts that symbols are made of.
var (
	slash     = []point{-1 + 1i, 1 - 1i}
	backslash = []point{-1 - 1i, 1 + 1i}
	track     = []point{
		-.35 - .5i, .35 - .5i, .58 - .35i, .68, .58 + .35i, .35 + .5i,
		-.35 + .5i, -.58 + .35i, -.68, -.58 - .35i, -.35 - .5i,
	}
	wings = []point{-.45 + .85i, -.22 + .55i, .85i, .22 + .55i, .45 + .85i}
	rotor = []point{-.4 - 1i, -.5i, .4 - 1i}
	waves = []point{-1 + .2i, -.66 - .2i, -.33 + .2i, -.2i, .33 + .2i, .66 - .2i, 1 + .2i}
	post  = []point{-1i, 1i}
	dart  = []point{-.15 - .5i, .25, -.15 + .5i}
	hull  = []point{-.75, -.3, -.3 - .55i, .2 - .55i, .2, .8, .5 + .55i, -.6 + .55i, -.75}

	fuselage      = []point{-.75, .75}
	sweptWings    = []point{-.3 - .75i, .25, -.3 + .75i}
	straightWings = []point{.15 - .75i, .15 + .75i}
	tailplane     = []point{-.65 - .35i, -.65 + .35i}
	dome          = []point{-1 + 1i, -.6 + .2i, -.1i, .6 + .2i, 1 + 1i}
)

var symbols = map[string]symbol{
	"infantry":            {lines: [][]point{slash, backslash}},
	"shock":               {lines: [][]point{slash, backslash, post}},
	"airborne":            {lines: [][]point{slash, backslash, wings}},
	"air-assault":         {lines: [][]point{slash, backslash, rotor}},
	"marine":              {lines: [][]point{slash, backslash, waves}},
	"armor":               {lines: [][]point{track}},
	"armored-cavalry":     {lines: [][]point{track, slash}},
	"mechanized-infantry": {lines: [][]point{track, slash, backslash}},
	"mechanized-airborne": {lines: [][]point{track, slash, backslash, wings}},
	"combined-arms":       {lines: [][]point{track, {-.4 + .5i, .4 - .5i}, {-.4 - .5i, .4 + .5i}}},
	"strike-force":        {lines: [][]point{track, dart}},
	"fleet":               {lines: [][]point{hull}},
	"fighter":             {lines: [][]point{fuselage, sweptWings}},
	"bomber":              {lines: [][]point{fuselage, straightWings, tailplane}},
	"fighter-bomber":      {lines: [][]point{fuselage, sweptWings, tailplane}},
	"aa":                  {lines: [][]point{dome}},
	"decoy":               {letters: "D"},
	"headquarters":        {letters: "HQ"},
	"special-operations":  {letters: "SOF"},
	"paramilitary":        {letters: "PM"},
	"cybercadre":          {letters: "CY"},
	"power-nexus":         {letters: "NX"},
}

// symbol draws a type's symbol in its frame. The frame stays empty if the type is
// unknown, as it is on the boards that the first release stored.
func (c *canvas) symbol(unitType string, f field) {
	pen := max(1.1, f.height/13)
	c.fill(ink, box(f.centre, f.width+pen, f.height+pen)...)
	c.fill(paper, box(f.centre, f.width-pen, f.height-pen)...)
	for _, line := range symbols[unitType].lines {
		var path []point
		for _, p := range line {
			path = append(path, f.centre+complex(real(p)*f.width/2, imag(p)*f.height/2))
		}
		c.stroke(ink, pen, path...)
	}
	c.squeeze(ink, f.centre, f.height*.85, f.width*.85, symbols[unitType].letters)
}
