package millennium

import (
	"container/heap"
	"math"
	"slices"
)

// obstacles are what stands in the way of one side's units. They hold only what both
// sides can see, so a move is never refused for a hidden reason.
type obstacles struct {
	field
	who seat

	// Each of these is indexed by cell.
	enemyHeld        []bool
	enemyZOC         []bool
	interdictionZone []bool
	friendly         []bool
	contaminated     []bool
}

func (f field) obstaclesFor(who seat) *obstacles {
	n := len(f.config.hexMap.cells)
	g := &obstacles{
		field:            f,
		who:              who,
		enemyHeld:        make([]bool, n),
		enemyZOC:         make([]bool, n),
		interdictionZone: make([]bool, n),
		friendly:         make([]bool, n),
		contaminated:     make([]bool, n),
	}
	around := func(at *cell, flags []bool) {
		for _, e := range at.edges {
			flags[e.to.index] = true
		}
	}
	for _, p := range f.pieces.where(piece.ashore) {
		at := f.cell(p.hex())
		if p.owner == who {
			g.friendly[at.index] = true
			continue
		}
		g.enemyHeld[at.index] = true
		if !p.Disrupted {
			around(at, g.enemyZOC)
		}
	}
	for _, h := range f.Sides[f.enemy(who)].Interdiction {
		g.interdictionZone[f.cell(h).index] = true
		around(f.cell(h), g.interdictionZone)
	}
	for h, marks := range f.Hexes {
		g.contaminated[f.cell(h).index] = marks.Contaminated
	}
	return g
}

// open reports whether a unit may stand in a cell.
func (g *obstacles) open(at *cell) bool {
	return at.terrain != sea && !g.enemyHeld[at.index] && !g.contaminated[at.index]
}

// onRoad reports whether a hexside can be crossed by road. A bridge is down if
// either of its hexes is marked.
func (o openState) onRoad(from *cell, e edge) bool {
	return e.road && (!e.river || !o.Hexes[from.hex].Destroyed && !o.Hexes[e.to.hex].Destroyed)
}

// cost returns the movement points to cross a hexside (Terrain Effects Table), or 0 if barred.
func (o openState) cost(mechanized bool, from *cell, e edge) float64 {
	table := o.config.Terrain
	t := e.to.terrain
	if e.to.Kind != "" {
		t = e.to.Kind
	}
	switch cost := table[t].cost(mechanized); {
	case o.onRoad(from, e):
		return table[road].cost(mechanized)
	case cost > 0 && e.river:
		return cost + table[river].cost(mechanized)
	default:
		return cost
	}
}

// suits reports whether a unit could be in a cell without having come by road.
func (o openState) suits(p piece, at *cell) bool {
	return at.Kind != "" || o.config.Terrain[at.terrain].cost(p.mechanized) > 0
}

// A stepCost returns the cost to cross a hexside from a cell, or 0 if the way is barred.
type stepCost func(from *cell, e edge) float64

// byLand returns the cost of each step for a unit that starts in a cell. A unit
// stops on entering an enemy Zone of Control, and cannot go from one straight to another.
func (g *obstacles) byLand(p piece, start *cell) stepCost {
	return func(from *cell, e edge) float64 {
		if !g.open(e.to) || g.enemyZOC[from.index] && (from != start || g.enemyZOC[e.to.index]) {
			return 0
		}
		cost := g.cost(p.mechanized, from, e)
		if cost > 0 && g.interdictionZone[e.to.index] {
			cost++
		}
		return cost
	}
}

// byAir is the cost of each step of an airmobile move.
func (g *obstacles) byAir(_ *cell, e edge) float64 {
	return float64(boolInt(!g.interdictionZone[e.to.index]))
}

// A reach is the cheapest way from some cells to every other.
type reach struct {
	cost []float64 // by cell; infinite if there is no way
	from []*cell
}

// cheapestPaths is Dijkstra's search, as far as limit. A step that costs 0 is barred.
func (a *hexMap) cheapestPaths(starts []*cell, limit float64, step stepCost) reach {
	r := reach{cost: slices.Repeat([]float64{math.Inf(1)}, len(a.cells)), from: make([]*cell, len(a.cells))}
	var open frontier
	for _, at := range starts {
		r.cost[at.index] = 0
		open = append(open, visit{at: at, cost: 0})
	}
	for len(open) > 0 {
		v, _ := heap.Pop(&open).(visit)
		if v.cost > r.cost[v.at.index] {
			continue
		}
		for _, e := range v.at.edges {
			if cost := v.cost + step(v.at, e); cost > v.cost && cost <= limit && cost < r.cost[e.to.index] {
				r.cost[e.to.index] = cost
				r.from[e.to.index] = v.at
				heap.Push(&open, visit{at: e.to, cost: cost})
			}
		}
	}
	return r
}

func (r reach) has(at *cell) bool { return !math.IsInf(r.cost[at.index], 1) }

// path returns the way to a cell, without its start.
func (r reach) path(to *cell) (path []hex) {
	for ; r.from[to.index] != nil; to = r.from[to.index] {
		path = append(path, to.hex)
	}
	slices.Reverse(path)
	return path
}

type visit struct {
	at   *cell
	cost float64
}

// A frontier is a heap of visits, the cheapest first.
type frontier []visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }

func (f *frontier) Push(v any) {
	added, _ := v.(visit)
	*f = append(*f, added)
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// allowance returns a unit's movement points. Halving them for a disrupted or
// reacting unit is a house rule.
func (o openState) allowance(p piece, reacting bool) float64 {
	points := p.Move
	if o.BadWeather && points > 1 {
		points--
	}
	if p.Disrupted || reacting {
		points = (points + 1) / 2
	}
	return float64(points)
}
