package millennium

// A supply is how far out of supply a unit is, which is also its shift in combat.
type supply int

const (
	supplied supply = iota
	partlyOut
	totallyOut
)

func (s supply) String() string {
	return [...]string{"in supply", "partly out of supply", "out of supply"}[s]
}

// whyNoAirlift says why a side can make no airmobile move and get no air supply, or returns "".
func (o openState) whyNoAirlift(who seat) (why string) {
	switch {
	case o.BadWeather:
		return "bad weather"
	case o.AirControl.Dominance && o.AirControl.Holder != who:
		return "the enemy's air dominance"
	}
	return ""
}

// supplyOf returns a test for the supply of a side's units, which the field must
// name. The rule is ours, built on the printed mentions of lines and radii.
func (f field) supplyOf(who seat) func(piece) supply {
	g := f.obstaclesFor(who)
	a := f.config.hexMap
	var sources []*cell
	for _, at := range a.cells {
		if at.country == who && (at.Kind == city || at.Port) && f.operational(who, at) {
			sources = append(sources, at)
		}
	}
	// A tactical line avoids the enemy and its zones. A strategic one also crosses rivers only by bridges.
	tactical := func(_ *cell, e edge) bool {
		return g.open(e.to) && (!g.enemyZOC[e.to.index] || g.friendly[e.to.index])
	}
	distant := a.flood(sources, len(a.cells), tactical)
	strategic := a.flood(sources, len(a.cells), func(from *cell, e edge) bool {
		return tactical(from, e) && (!e.river || f.onRoad(from, e))
	})
	for _, p := range f.army(who) {
		if p.logistic && !p.Disrupted && strategic[f.cell(p.hex()).index] {
			sources = append(sources, f.cell(p.hex()))
		}
	}
	radius := f.config.Land.SupportRadius
	if f.whyNoAirlift(who) != "" {
		radius = 1
	}
	near := a.flood(sources, radius, tactical)
	return func(p piece) supply {
		switch at := f.cell(p.hex()); {
		case near[at.index]:
			return supplied
		case distant[at.index], p.airmobile && f.whyNoAirlift(who) == "" && !g.interdictionZone[at.index]:
			return partlyOut
		}
		return totallyOut
	}
}

// worstSupply returns the state of the worst supplied of the units.
func (f field) worstSupply(list pieces) (worst supply) {
	of := f.supplyOf(list[0].owner)
	for _, p := range list {
		worst = max(worst, of(p))
	}
	return worst
}

// flood returns, by cell, whether it is within so many passable steps of a start.
func (a *hexMap) flood(starts []*cell, steps int, passable func(*cell, edge) bool) []bool {
	reached := make([]bool, len(a.cells))
	queue := append(make([]*cell, 0, len(a.cells)), starts...)
	for _, at := range starts {
		reached[at.index] = true
	}
	for ; steps > 0 && len(queue) > 0; steps-- {
		ring := len(queue)
		for _, at := range queue[:ring] {
			for _, e := range at.edges {
				if !reached[e.to.index] && passable(at, e) {
					reached[e.to.index] = true
					queue = append(queue, e.to)
				}
			}
		}
		queue = queue[ring:]
	}
	return reached
}
