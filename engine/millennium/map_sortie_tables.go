package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// This file tells in words what the picture of Sortie's map shows.

// details describes a unit that is not hidden, without its name.
func (p piece) details() string {
	text := string(p.Type)
	if p.highTech && !branches[p.Type].highTech {
		text = "high-tech " + text
	}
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
			parts = append(parts, countHidden(hidden))
		}
		t.Add(strings.TrimSpace(string(h)+" "+v.cell(h).Name), strings.Join(parts, "; "))
	}
	if gone := all.where(func(p piece) bool { return p.Off == lost }); gone != nil {
		t.Add("Eliminated", gone.String())
	}
	t.Digest = v.forcesDigest(who, supplyOf)
	return t
}

func countHidden(hidden pieces) string {
	if disrupted := len(hidden) - len(hidden.where(effective)); disrupted > 0 {
		return fmt.Sprintf("%d hidden, %d disrupted", len(hidden), disrupted)
	}
	return fmt.Sprint(len(hidden), " hidden")
}

// forcesDigest runs a side's hexes together.
func (v view) forcesDigest(who seat, supplyOf func(piece) supply) (rows [][]string) {
	onMap := v.pieces.where(func(p piece) bool { return p.owner == who && p.hex() != "" })
	known := onMap.where(func(p piece) bool { return !p.hidden() })
	enemies := v.army(v.enemy(who))
	inContact := func(p piece) bool {
		return enemies.any(func(e piece) bool { return e.hex().Distance(p.hex()) == 1 })
	}
	add := func(label string, units pieces, describe func(pieces) string) {
		if units != nil {
			rows = append(rows, []string{label, describe(units)})
		}
	}
	add("In contact", known.where(inContact), strengthsByHex)
	add("Not in contact", known.where(func(p piece) bool { return !inContact(p) }), strengthsByHex)
	add("Hidden", onMap.where(piece.hidden), countsByHex)
	add("Disrupted", known.where(func(p piece) bool { return p.Disrupted }), pieces.String)
	add("Hidden and disrupted", onMap.where(func(p piece) bool { return p.hidden() && p.Disrupted }), countsByHex)
	for _, lack := range []supply{partlyOut, totallyOut} {
		short := known.where(func(p piece) bool { return p.ashore() && supplyOf(p) == lack })
		add(prose.Capital(lack.String()), short, pieces.String)
	}
	return rows
}

// strengthsByHex writes units as "1404 2-Mec (6), 3-Inf (4); 1409 10-Shk (9)".
func strengthsByHex(units pieces) string {
	var stacks []string
	for _, h := range units.hexes() {
		var names []string
		for _, p := range units.where(func(p piece) bool { return p.hex() == h }) {
			if p.fleet() {
				names = append(names, p.name)
			} else {
				names = append(names, fmt.Sprintf("%s (%d)", p.name, p.Strength))
			}
		}
		stacks = append(stacks, string(h)+" "+prose.Spell(names))
	}
	return strings.Join(stacks, "; ")
}

// countsByHex writes units as "1505 x2, 1506".
func countsByHex(units pieces) string {
	var stacks []string
	for _, h := range units.hexes() {
		if n := len(units.where(func(p piece) bool { return p.hex() == h })); n > 1 {
			stacks = append(stacks, fmt.Sprintf("%s x%d", h, n))
		} else {
			stacks = append(stacks, string(h))
		}
	}
	return prose.Spell(stacks)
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
		if g.Destroyed || g.Contaminated {
			t.Digest = append(t.Digest, t.Rows[len(t.Rows)-1])
		}
	}
	t.Reference = t.Digest == nil
	return t
}
