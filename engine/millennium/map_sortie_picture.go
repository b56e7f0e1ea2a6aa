package millennium

import (
	"fmt"
	"slices"
	"strings"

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
	for _, p := range v.pieces.where(func(p piece) bool { return p.hex() != "" }) {
		c := report.Counter{At: report.Hex(p.hex()), Side: number(p.owner), Disrupted: p.Disrupted}
		if !p.hidden() {
			c.Name = p.name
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

// values are a land unit's strength and movement, as a counter prints them.
func (p piece) values() string { return fmt.Sprintf("%d-%d", p.Strength, p.Move) }

// details describes a unit that is not hidden, without its name.
func (p piece) details() string {
	text := string(p.Type)
	if p.nato {
		text = "NATO " + text
	}
	if !p.fleet() {
		text += " " + p.values()
	}
	if p.Disrupted {
		text += ", disrupted"
	}
	return text
}

// forces lists a side's units by hex, as the picture shows them.
func (v view) forces(who seat) report.Table {
	t := report.Table{Title: v.name(who) + " on the map"}
	supplyOf := func(piece) supply { return supplied }
	if who == v.seat {
		supplyOf = v.supplyOf(who)
	}
	all := v.pieces.where(func(p piece) bool { return p.owner == who })
	for _, h := range all.where(func(p piece) bool { return p.hex() != "" }).hexes() {
		var parts []string
		here := all.where(func(p piece) bool { return p.hex() == h })
		for _, p := range here.where(func(p piece) bool { return !p.hidden() }) {
			text := p.name + " " + p.details()
			if p.ashore() && supplyOf(p) != supplied {
				text += ", " + supplyOf(p).String()
			}
			if who == v.seat && p.ashore() && p.Seen {
				text += ", seen"
			}
			parts = append(parts, text)
		}
		if hidden := here.where(piece.hidden); hidden != nil {
			parts = append(parts, fmt.Sprint(len(hidden), " hidden"))
			if n := len(hidden) - len(hidden.where(effective)); n > 0 {
				parts[len(parts)-1] += fmt.Sprintf(", %d disrupted", n)
			}
		}
		t.Add(strings.TrimSpace(string(h)+" "+v.cell(h).Name), strings.Join(parts, "; "))
	}
	if gone := all.where(func(p piece) bool { return p.Off == lost }); gone != nil {
		t.Add("Eliminated", gone.String())
	}
	return t
}

// placesTable lists the named places, and the markers.
func (v view) placesTable() report.Table {
	t := report.Table{Title: "Places"}
	for _, at := range v.config.hexMap.cells {
		g := v.Hexes[at.hex]
		if at.Name == "" && !g.Destroyed {
			continue
		}
		facts := slices.DeleteFunc(at.targets(), func(target string) bool { return target == "city" })
		if at.Kind != "" {
			facts = slices.Insert(facts, 0, fmt.Sprintf("%s of %s", at.Kind, v.name(at.country)))
		}
		if at.Fort {
			facts = append(facts, "fortified")
		}
		if at.Worth > 0 {
			facts = append(facts, fmt.Sprint("worth ", at.Worth))
		}
		if g.Contaminated {
			facts = append(facts, "CONTAMINATED")
		} else if g.Destroyed {
			facts = append(facts, "DESTROYED")
		}
		t.Add(strings.TrimSpace(string(at.hex)+" "+at.Name), prose.OrNone(prose.Spell(facts)))
	}
	return t
}
