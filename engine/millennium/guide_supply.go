package millennium

import (
	"fmt"
	"math"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// supply answers SUPPLY, for a unit of the seat's that is in a hex or were to go there.
func (m sortieMap) supply(v view, o orders.Order) (answer []report.Table, refusal string) {
	h := hex(o.Word("hex"))
	if o.Has("unit") {
		var p piece
		p, refusal = v.unitOnMap(o.Word("unit"))
		h = p.hex()
	} else {
		refusal = m.refuseHex(h)
	}
	switch {
	case refusal != "":
		return nil, refusal
	case v.cell(h).terrain == sea:
		return nil, fmt.Sprintf("%s is sea, and fleets need no supply. Ask about a land hex.", h)
	case v.stack(v.enemy(v.seat), h) != nil:
		return []report.Table{v.enemySupplyTable(h)}, ""
	}
	return []report.Table{v.ownSupplyTable(h)}, ""
}

func (v view) enemySupplyTable(h hex) report.Table {
	best, worst := v.enemySupply(h)
	text := fmt.Sprintf("The enemy's units there are %s.", best)
	if best != worst {
		text = fmt.Sprintf("It depends on hidden units. The enemy's units there are at best %s, and at worst %s.",
			best, worst)
	}
	return sentences("Supply at "+string(h), text)
}

func (v view) ownSupplyTable(h hex) report.Table {
	t := report.Table{Title: "Supply at " + string(h) + houseMark}
	units := v.stack(v.seat, h)
	if units == nil {
		// A unit holds a line open in an enemy zone, so one must be put there.
		units = pieces{{counter: &counter{name: "A unit there"}, status: status{At: h}, owner: v.seat}}
		v.pieces = slices.Concat(v.pieces, units)
	}
	supplyOf := v.supplyOf(v.seat)
	for _, p := range units {
		t.Add(p.name, v.supplyEffect(supplyOf(p)))
	}

	net := v.supplyNetOf(v.seat)
	lines := v.config.hexMap.cheapestPaths(net.sources(), math.Inf(1), func(from *cell, e edge) float64 {
		return float64(boolInt(net.tactical(from, e)))
	})
	if !lines.has(v.cell(h)) {
		t.Add("No line reaches it from any of your cities, ports or headquarters.")
		return t
	}
	source := v.cell(h)
	for lines.from[source.index] != nil {
		source = lines.from[source.index]
	}
	t.Add("Nearest source", v.sourceName(net, source))
	if path := lines.path(v.cell(h)); path != nil {
		t.Add("Line", fmt.Sprintf("%s, of length %d. Full supply reaches %d.",
			prose.Spell(path), len(path), net.radius))
	}
	return t
}

func (v view) supplyEffect(s supply) string {
	if s == supplied {
		return s.String()
	}
	columns := prose.Count(int(s)*v.config.Shifts.Supply, "column")
	return fmt.Sprintf("%s, so it fights %s worse and cannot react", s, columns)
}

func (v view) sourceName(net supplyNet, at *cell) string {
	name := at.Name
	if !slices.Contains(net.bases, at) {
		name = v.stack(v.seat, at.hex).where(func(p piece) bool { return p.logistic && !p.Disrupted }).String()
	}
	return name + " at " + string(at.hex)
}
