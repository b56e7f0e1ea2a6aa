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
	best := net.shortestLine(net.bases, net.baseRadius, v.cell(h))
	name := func(source *cell) string { return source.Name }
	if relayed := net.shortestLine(net.relays, net.relayRadius, v.cell(h)); relayed.slack > best.slack {
		best = relayed
		name = v.relaysIn
	}
	if best.source == nil {
		t.Add(fmt.Sprintf("No line reaches it from any headquarters, or from a %s of yours.", v.config.baseKinds()))
		return t
	}
	t.Add("Nearest source", name(best.source)+" at "+string(best.source.hex))
	addIf(&t, best.path != nil, "Line", fmt.Sprintf("%s, of length %d. Full supply reaches %d.",
		prose.Spell(best.path), len(best.path), best.radius))
	return t
}

// A supplyLine is the way from a source to a hex.
type supplyLine struct {
	source *cell // nil if there is no way
	path   []hex
	radius int
	slack  float64 // how much longer it could be, and give full supply
}

func (n supplyNet) shortestLine(sources []*cell, radius int, to *cell) supplyLine {
	lines := n.config.hexMap.cheapestPaths(sources, math.Inf(1), func(from *cell, e edge) float64 {
		return float64(boolInt(n.tactical(from, e)))
	})
	found := supplyLine{path: lines.path(to), radius: radius, slack: float64(radius) - lines.cost[to.index]}
	for at := to; at != nil && lines.has(to); at = lines.from[at.index] {
		found.source = at
	}
	return found
}

func (v view) supplyEffect(s supply) string {
	if s == supplied {
		return s.String()
	}
	columns := prose.Count(int(s)*v.config.Shifts.Supply, "column")
	return fmt.Sprintf("%s, so it fights %s worse and cannot react", s, columns)
}

// relaysIn names the seat's units in a cell that pass supply on.
func (v view) relaysIn(at *cell) string {
	return v.stack(v.seat, at.hex).where(func(p piece) bool { return p.logistic && !p.Disrupted }).String()
}
