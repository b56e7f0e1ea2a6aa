package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

func (sortieMap) addToPage(v view, p *report.Page) {
	p.Board = v.picture()
	for _, who := range v.seats() {
		p.Tables = append(p.Tables, v.forces(who))
	}
	p.Tables = append(p.Tables, v.placesTable())
	p.Tables = append(p.Tables, prose.Filled(v.facilitiesTable())...)
}

// picture returns Sortie's map as the seat knows it.
func (v view) picture() *report.Board {
	b := v.config.hexMap.picture
	number := func(s seat) int { return slices.Index(v.seats(), s) }
	for i, s := range v.seats() {
		b.Sides = append(b.Sides, v.name(s))
		for _, h := range v.Sides[s].Interdiction {
			b.Marks = append(b.Marks, report.Mark{At: report.Hex(h), Kind: report.Zone, Side: i})
		}
	}
	for _, h := range rules.Keys(v.Hexes) {
		if g := v.Hexes[h]; g.Contaminated {
			b.Marks = append(b.Marks, report.Mark{At: report.Hex(h), Kind: report.Contaminated})
		} else if g.Destroyed {
			b.Marks = append(b.Marks, report.Mark{At: report.Hex(h), Kind: report.Destroyed})
		}
	}
	b.Places = withFacilities(b.Places, rules.Where(v.facilities, facility.intact))
	for _, p := range v.pieces.where(func(p piece) bool { return p.hex() != "" }) {
		c := report.Counter{At: report.Hex(p.hex()), Side: number(p.owner), Disrupted: p.Disrupted}
		if !p.hidden() {
			c.Name = unquoted(p.name)
			c.Type = string(p.Type)
		}
		if !p.hidden() && !p.fleet() {
			c.Value = p.values()
		}
		b.Counters = append(b.Counters, c)
	}
	for _, t := range v.Arrows {
		b.Arrows = append(b.Arrows, report.Arrow{Side: number(t.Seat), Kind: t.Kind, Path: reportHexes(t.Path)})
	}
	return &b
}

// withFacilities adds facility counters to the places of a picture. A hex has room for one
// symbol and one name, so a printed place shows its counters as a diamond after its name.
func withFacilities(printed []report.Place, counters []facility) []report.Place {
	byHex := map[report.Hex][]facility{}
	for _, f := range counters {
		byHex[report.Hex(f.At)] = append(byHex[report.Hex(f.At)], f)
	}
	places := slices.Clone(printed)
	for _, h := range rules.Keys(byHex) {
		if i := slices.IndexFunc(places, func(p report.Place) bool { return p.At == h }); i >= 0 {
			places[i].Name += " ♦"
			continue
		}
		name := cmp.Or(unquoted(byHex[h][0].Name), "?")
		if n := len(byHex[h]); n > 1 {
			name = fmt.Sprintf("%d facilities", n)
		}
		places = append(places, report.Place{At: h, Name: name, Kind: report.Facility})
	}
	return places
}

// values are a land unit's strength and movement, as a counter prints them.
func (p piece) values() string { return fmt.Sprintf("%d-%d", p.Strength, p.Move) }
