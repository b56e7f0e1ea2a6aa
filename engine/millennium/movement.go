package millennium

import (
	"container/heap"
	"math"
	"slices"
)

// A going is the map as it lies for one side's units. It holds only what both
// sides can see, so a move is never refused for a hidden reason.
type going struct {
	field
	who                         seat
	foe, zoc, zone, friend, hot []bool // by cell; hot is contaminated
}

func (f field) going(who seat) *going {
	n := len(f.config.atlas.cells)
	g := &going{
		field:  f,
		who:    who,
		foe:    make([]bool, n),
		zoc:    make([]bool, n),
		zone:   make([]bool, n),
		friend: make([]bool, n),
		hot:    make([]bool, n),
	}
	around := func(at *cell, flags []bool) {
		for _, e := range at.edges {
			flags[e.to.index] = true
		}
	}
	for _, p := range f.pieces.where(piece.ashore) {
		at := f.cell(p.hex())
		if p.owner == who {
			g.friend[at.index] = true
		} else if g.foe[at.index] = true; !p.Disrupted {
			around(at, g.zoc)
		}
	}
	for _, h := range f.Sides[f.enemy(who)].Interdiction {
		g.zone[f.cell(h).index] = true
		around(f.cell(h), g.zone)
	}
	for h, marks := range f.Hexes {
		g.hot[f.cell(h).index] = marks.Contaminated
	}
	return g
}

// open reports whether a unit may stand in a cell.
func (g *going) open(at *cell) bool {
	return at.terrain != sea && !g.foe[at.index] && !g.hot[at.index]
}

// onRoad reports whether a hexside can be crossed by road. A bridge is down if
// either of its hexes is marked.
func (b board) onRoad(from *cell, e edge) bool {
	return e.road && (!e.river || !b.Hexes[from.hex].Destroyed && !b.Hexes[e.to.hex].Destroyed)
}

// cost returns the movement points to cross a hexside (Terrain Effects Table), or 0 if barred.
func (b board) cost(mechanized bool, from *cell, e edge) float64 {
	table := b.config.Terrain
	t := e.to.terrain
	if e.to.Kind != "" {
		t = e.to.Kind
	}
	switch cost := table[t].cost(mechanized); {
	case b.onRoad(from, e):
		return table[road].cost(mechanized)
	case cost > 0 && e.river:
		return cost + table[river].cost(mechanized)
	default:
		return cost
	}
}

// suits reports whether a unit could be in a cell without having come by road.
func (b board) suits(p piece, at *cell) bool {
	return at.Kind != "" || b.config.Terrain[at.terrain].cost(p.mechanized) > 0
}

// byLand returns the cost of each step for a unit that starts in a cell. A unit
// stops on entering an enemy Zone of Control, and cannot go from one straight to another.
func (g *going) byLand(p piece, start *cell) func(*cell, edge) float64 {
	return func(from *cell, e edge) float64 {
		if !g.open(e.to) || g.zoc[from.index] && (from != start || g.zoc[e.to.index]) {
			return 0
		}
		cost := g.cost(p.mechanized, from, e)
		if cost > 0 && g.zone[e.to.index] {
			cost++
		}
		return cost
	}
}

// byAir is the cost of each step of an airmobile move.
func (g *going) byAir(_ *cell, e edge) float64 { return float64(boolInt(!g.zone[e.to.index])) }

// A reach is the cheapest way from some cells to every other.
type reach struct {
	cost []float64 // by cell; infinite if there is no way
	from []*cell
}

// explore is Dijkstra's search, as far as limit. A step that costs 0 is barred.
func (a *atlas) explore(starts []*cell, limit float64, step func(*cell, edge) float64) reach {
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
func (b board) allowance(p piece, reacting bool) float64 {
	points := p.Move
	if b.BadWeather && points > 1 {
		points--
	}
	if p.Disrupted || reacting {
		points = (points + 1) / 2
	}
	return float64(points)
}
