package millennium

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/engine/internal/hexgrid"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A mapConfig is a map as a scenario writes it.
type mapConfig struct {
	Rows   map[string]string `json:"rows"`   // by number; a letter for each hex
	Rivers map[string]string `json:"rivers"` // by name; hexsides such as 0304/0404
	Roads  map[string]string `json:"roads"`  // by name; the hexes where it bends
	Places map[hex]site      `json:"places"`
}

// A site is what is printed in a hex besides its terrain.
type site struct {
	Name     string  `json:"name"`
	Kind     terrain `json:"kind"` // town, city or none
	Port     bool    `json:"port"`
	Airfield bool    `json:"airfield"`
	Fort     bool    `json:"fort"`
	Facility string  `json:"facility"` // oilfield or nuclear-plant
	Worth    int     `json:"worth"`    // to the enemy who destroys it
}

// A hexMap is a map that Sortie keeps.
type hexMap struct {
	cells   []*cell
	byHex   map[hex]*cell
	picture report.Board // all of it that never changes
}

// A cell is one hex of a hexMap.
type cell struct {
	site
	hex     hex
	index   int
	terrain terrain
	country seat
	edges   []edge
}

// An edge is a hexside, as seen from one of its two cells.
type edge struct {
	to    *cell
	river bool
	road  bool
}

func (e edge) bridge() bool { return e.river && e.road }

// edge returns the hexside toward a neighbour, or nil.
func (c *cell) edge(to hex) *edge {
	if c != nil {
		for i := range c.edges {
			if c.edges[i].to.hex == to {
				return &c.edges[i]
			}
		}
	}
	return nil
}

func (c *cell) touches(test func(edge) bool) bool { return slices.ContainsFunc(c.edges, test) }

func (c *cell) coastal() bool {
	return c.terrain != sea && c.touches(func(e edge) bool { return e.to.terrain == sea })
}

// targets returns what a bombardment can aim at there.
func (c *cell) targets() (targets []string) {
	for target, there := range map[string]bool{
		"bridge":   c.touches(edge.bridge),
		"city":     c.Kind == city,
		"port":     c.Port,
		"airfield": c.Airfield,
		c.Facility: c.Facility != "",
	} {
		if there {
			targets = append(targets, target)
		}
	}
	slices.Sort(targets)
	return targets
}

func (c *cell) ground() ground {
	settled := func(e edge) bool { return e.to.Kind != "" }
	return ground{Terrain: c.terrain, Settlement: c.Kind, NearTown: new(c.Kind != "" || c.touches(settled))}
}

// buildMap checks the scenario's map and builds it. With no map it returns nil.
func (c *config) buildMap(fault addFault) *hexMap {
	m := c.Map
	if len(m.Rows) == 0 {
		if len(m.Rivers)+len(m.Roads)+len(m.Places)+len(c.Units) > 0 {
			fault("map.rows", "places and land units need a map; give its rows")
		}
		return nil
	}
	a := &hexMap{byHex: map[hex]*cell{}}
	a.layRows(c, fault)
	if len(a.cells) == 0 {
		return nil
	}
	for _, from := range a.cells {
		for _, h := range from.hex.Neighbours() {
			if to := a.byHex[h]; to != nil {
				from.edges = append(from.edges, edge{to: to})
			}
		}
	}
	a.layRivers(m.Rivers, fault)
	a.layRoads(m.Roads, fault)
	a.layPlaces(m.Places, fault)
	return a
}

func (a *hexMap) layRows(c *config, fault addFault) {
	const most = 60 // each way, so that the picture fits in a mail
	second := c.First
	for s := range c.Sides {
		if s != c.First {
			second = s
		}
	}
	for row := 1; row <= len(c.Map.Rows); row++ {
		number := fmt.Sprintf("%02d", row)
		key := "map.rows." + number
		letters := []rune(strings.Join(strings.Fields(c.Map.Rows[number]), ""))
		switch {
		case len(letters) == 0:
			fault(key, "it is missing; number the rows 01, 02 and so on")
		case len(letters) > most || row > most:
			fault(key, "a map may be %d hexes each way", most)
			return
		case row > 1 && len(letters) != len(a.picture.Rows[0]):
			fault(key, "it has %d hexes, but the first row has %d", len(letters), len(a.picture.Rows[0]))
		}
		a.picture.Rows = append(a.picture.Rows, string(letters))
		for i, letter := range letters {
			at := &cell{
				hex:     hexgrid.At(i+1, row),
				index:   len(a.cells),
				terrain: terrain(report.Terrains[unicode.ToLower(letter)]),
				country: second,
			}
			if unicode.IsUpper(letter) {
				at.country = c.First
			}
			if at.terrain == "" {
				fault(key, "%q is not a terrain; use p, d, r, m, f, j, w, g, l or s", letter)
			}
			a.cells = append(a.cells, at)
			a.byHex[at.hex] = at
		}
	}
}

func (a *hexMap) layRivers(rivers map[string]string, fault addFault) {
	for _, name := range rules.Keys(rivers) {
		for side := range strings.FieldsSeq(strings.ReplaceAll(rivers[name], ",", " ")) {
			left, right, _ := strings.Cut(side, "/")
			e := a.byHex[hex(left)].edge(hex(right))
			if e == nil {
				fault("map.rivers."+name, "%s is not two neighbouring hexes of the map, such as 0304/0404", side)
				continue
			}
			e.river = true
			e.to.edge(hex(left)).river = true
			a.picture.Rivers = append(a.picture.Rivers, [2]report.Hex{report.Hex(left), report.Hex(right)})
		}
	}
}

// land reports whether a hex is on the map and is not sea.
func (a *hexMap) land(h hex) bool {
	at := a.byHex[h]
	return at != nil && at.terrain != sea
}

func (a *hexMap) layRoads(roads map[string]string, fault addFault) {
	for _, name := range rules.Keys(roads) {
		var path []hex
		for word := range strings.FieldsSeq(strings.ReplaceAll(roads[name], ",", " ")) {
			switch bend := hex(word); {
			case a.byHex[bend] == nil:
				fault("map.roads."+name, "%s is not on the map", bend)
			case path == nil:
				path = []hex{bend}
			default:
				path = append(path, path[len(path)-1].Line(bend, a.land)...)
			}
		}
		for i := 1; i < len(path); i++ {
			from := path[i-1]
			to := path[i]
			e := a.byHex[from].edge(to)
			if e == nil || !a.land(from) || !a.land(to) {
				fault("map.roads."+name, "it leaves the land between %s and %s; name more of its hexes", from, to)
				continue
			}
			e.road = true
			e.to.edge(from).road = true
		}
		a.picture.Roads = append(a.picture.Roads, reportHexes(path))
	}
}

// drawable matches the names that the picture's font has letters for.
var drawable = regexp.MustCompile(`^[ -~\x{a0}-\x{17f}\x{384}-\x{45f}’]{1,24}$`)

func (a *hexMap) layPlaces(places map[hex]site, fault addFault) {
	for _, h := range rules.Keys(places) {
		key := fmt.Sprint("map.places.", h)
		s := places[h]
		at := a.byHex[h]
		switch {
		case at == nil || at.terrain == sea:
			fault(key, "%s is not a land hex of the map", h)
			continue
		case !drawable.MatchString(s.Name):
			fault(key,
				"every place needs a name of up to 24 Latin, Greek or Cyrillic letters, "+
					"which is what the map can show")
		case s.Kind != "" && s.Kind != town && s.Kind != city:
			fault(key+".kind", "it must be town or city, or be left out")
		case s.Facility != "" && s.Facility != "oilfield" && s.Facility != "nuclear-plant":
			fault(key+".facility", "it must be oilfield or nuclear-plant")
		case s.Port && !at.coastal():
			fault(key+".port", "a port must be next to the sea")
		}
		at.site = s
		kind := map[terrain]report.PlaceKind{city: report.City, town: report.Town, "": report.Facility}[s.Kind]
		a.picture.Places = append(a.picture.Places, report.Place{At: report.Hex(h), Name: s.Name, Kind: kind})
	}
}

func reportHexes(path []hex) []report.Hex {
	hexes := make([]report.Hex, len(path))
	for i, h := range path {
		hexes[i] = report.Hex(h)
	}
	return hexes
}

func (o openState) cell(h hex) *cell { return o.config.hexMap.byHex[h] }
