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

// dominated reports whether a side's enemy has air dominance.
func (o openState) dominated(who seat) bool {
	return o.AirControl.Dominance && o.AirControl.Holder != who
}

// whyNoAirlift says why a side can make no airmobile move and get no air supply, or returns "".
func (o openState) whyNoAirlift(who seat) (why string) {
	switch {
	case o.BadWeather:
		return "bad weather"
	case o.dominated(who):
		return "the enemy's air dominance"
	}
	return ""
}

// A supplyNet is where one side's supply comes from. The rule is ours, built on the
// printed mentions of lines and radii.
type supplyNet struct {
	*obstacles
	bases  []*cell // its cities, ports and airfields
	relays []*cell // its headquarters that have a line from a base

	// How far each of those gives full supply.
	baseRadius  int
	relayRadius int
}

// supplyNetOf returns the net of a side, whose units the field must name.
func (f field) supplyNetOf(who seat) supplyNet {
	radius := f.config.Land.SupportRadius
	net := supplyNet{obstacles: f.obstaclesFor(who), baseRadius: radius, relayRadius: radius}
	a := f.config.hexMap
	for _, at := range a.cells {
		if f.isBase(who, at) {
			net.bases = append(net.bases, at)
		}
	}
	strategic := a.flood(net.bases, len(a.cells), net.strategic)
	for _, p := range f.army(who) {
		if p.logistic && !p.Disrupted && strategic[f.cell(p.hex()).index] {
			net.relays = append(net.relays, f.cell(p.hex()))
		}
	}
	switch {
	case f.BadWeather, f.dominated(who) && f.config.dominanceShortensBases:
		net.baseRadius = 1
		net.relayRadius = 1
	case f.dominated(who):
		net.relayRadius = 1
	}
	return net
}

// tactical reports whether a line may cross a hexside. It avoids the enemy and its zones.
func (n supplyNet) tactical(_ *cell, e edge) bool {
	return n.open(e.to) && (!n.enemyZOC[e.to.index] || n.friendly[e.to.index])
}

// strategic does the same for a headquarters' line, which crosses rivers only by bridges.
func (n supplyNet) strategic(from *cell, e edge) bool {
	return n.tactical(from, e) && (!e.river || n.onRoad(from, e))
}

// supplyOf returns a test for the supply of a side's units, which the field must name.
func (f field) supplyOf(who seat) func(piece) supply {
	net := f.supplyNetOf(who)
	a := f.config.hexMap
	nearBase := a.flood(net.bases, net.baseRadius, net.tactical)
	nearRelay := a.flood(net.relays, net.relayRadius, net.tactical)
	distant := a.flood(net.bases, len(a.cells), net.tactical)
	return func(p piece) supply {
		switch at := f.cell(p.hex()); {
		case nearBase[at.index], nearRelay[at.index]:
			return supplied
		case distant[at.index], p.airmobile && f.whyNoAirlift(who) == "" && !net.interdictionZone[at.index]:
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
