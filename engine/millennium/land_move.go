package millennium

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A way is how a unit travels, if not by land.
type way string

const (
	byAir way = "air"
	bySea way = "sea"
)

// A moveOrder moves one unit or, on the players' map, whatever they name.
type moveOrder struct {
	Unit unitID `json:"unit"`
	To   hex    `json:"to"`
	Via  []hex  `json:"via,omitempty"`
	By   way    `json:"by,omitempty"`

	// On the players' map.
	Names []string `json:"names,omitempty"`
	From  hex      `json:"from,omitempty"`
	All   bool     `json:"all,omitempty"` // in the origin, whether or not the record has their names
}

// movers returns the seat's units that may move in the step.
func (v view) movers(s step) pieces {
	if s.Kind != reactionStep {
		return v.pieces.where(func(p piece) bool { return p.owner == v.seat && p.hex() != "" })
	}
	supplyOf := v.supplyOf(v.seat)
	return v.army(v.seat).where(func(p piece) bool {
		return !p.Disrupted && !p.Reacted && supplyOf(p) == supplied && !v.inZOC(v.seat, p.hex())
	})
}

// planMoves checks the MOVE orders, and moves the view's units to match.
func (v *view) planMoves(s step, list []orders.Order) ([]moveOrder, []orders.Problem) {
	list = rules.WithVerb(list, "move")
	if len(list) == 0 {
		return nil, nil
	}
	return v.board().planMoves(v, s, list)
}

// readMove returns where and how a MOVE goes, without its unit.
func readMove(o orders.Order) moveOrder {
	m := moveOrder{To: hex(o.Word("hex")), By: way(o.Word("way"))}
	for _, h := range o.Words("waypoint") {
		m.Via = append(m.Via, hex(h))
	}
	return m
}

// route returns the hexes that a unit would enter, or says why it cannot go. A
// flight that needs an Air Move marker takes one from airMoves.
func (f field) route(p piece, m moveOrder, s step, airMoves *int) (path []hex, refusal string) {
	for _, h := range append([]hex{m.To}, m.Via...) {
		if refusal := f.config.hexMap.refuseHex(h); refusal != "" {
			return nil, refusal
		}
	}
	g := f.obstaclesFor(p.owner)
	if refusal := g.refuseTrip(p, m, s, *airMoves); refusal != "" {
		return nil, refusal
	}
	if p.fleet() || m.By == bySea {
		return []hex{m.To}, ""
	}
	allowance, step := g.pace(p, m.By, s)
	path, refusal = g.follow(p, m, allowance, step)
	if refusal == "" && m.By == byAir && !p.airmobile {
		*airMoves--
	}
	return path, refusal
}

// refuseTrip says why a unit could not make a move by any path, or returns "".
func (g *obstacles) refuseTrip(p piece, m moveOrder, s step, airMoves int) string {
	start := g.cell(p.hex())
	to := g.cell(m.To)
	switch {
	case start == to:
		return fmt.Sprintf("%s is in %s already. Leave it out.", p.name, m.To)
	case p.fleet() && g.fleets(g.enemy(p.owner), m.To, 0) != nil:
		return fmt.Sprintf("An enemy fleet is in %s. Choose another hex.", m.To)
	case p.fleet() && to.terrain == sea:
		return ""
	case p.fleet():
		return fmt.Sprintf("%s is land. A fleet moves to any sea hex.", m.To)
	case !g.open(to):
		return fmt.Sprintf("%s is sea, contaminated or held by the enemy. Choose another hex.", m.To)
	case m.By == "":
		return ""
	case p.Disrupted || s.Kind == reactionStep:
		return "A disrupted or reacting unit moves only by land."
	case !g.suits(p, to):
		return fmt.Sprintf("%s cannot land in %s. Choose another hex.", p.name, to.terrain)
	case m.By == bySea:
		return g.refuseSeaMove(p, start, to)
	case g.whyNoAirlift(p.owner) != "":
		return fmt.Sprintf("There is no airmobile movement in %s. Go by land.", g.whyNoAirlift(p.owner))
	case !g.hasLift(p, airMoves):
		return fmt.Sprintf(
			"Only air assault units fly by themselves. "+
				"Others need an Air Move marker (you have %d) and an operational airfield, "+
				"and must not be mechanized.",
			airMoves)
	}
	return ""
}

// pace returns what a unit may spend on a move by land or by air, and the cost of each step.
func (g *obstacles) pace(p piece, by way, s step) (allowance float64, cost stepCost) {
	if by == byAir {
		return float64(g.config.Land.AirRange), g.byAir
	}
	return g.allowance(p, s.Kind == reactionStep), g.byLand(p, g.cell(p.hex()))
}

// hasLift reports whether a unit flies by itself, or could be carried with one of the Air Move markers.
func (f field) hasLift(p piece, airMoves int) bool {
	return p.airmobile || airMoves != 0 && f.canAirlift(p, f.cell(p.hex()))
}

// canAirlift reports whether an Air Move marker could carry a unit from a cell.
func (f field) canAirlift(p piece, from *cell) bool {
	light := !p.mechanized || p.Type == "mechanized-airborne"
	return light && from.Airfield && f.operational(p.owner, from)
}

// follow finds the cheapest path through the waypoints.
func (g *obstacles) follow(p piece, m moveOrder, allowance float64, step stepCost) (path []hex, refusal string) {
	at := g.cell(p.hex())
	cost := 0.0
	for _, h := range append(slices.Clone(m.Via), m.To) {
		to := g.cell(h)
		r := g.config.hexMap.cheapestPaths([]*cell{at}, allowance, step)
		if !r.has(to) { // look further, to say by how much
			r = g.config.hexMap.cheapestPaths([]*cell{at}, math.Inf(1), step)
		}
		if !r.has(to) {
			return nil, fmt.Sprintf(
				"%s has no way from %s to %s. Terrain, the enemy or one of its zones bars every path.",
				p.name, at.hex, h)
		}
		at = to
		cost += r.cost[to.index]
		path = append(path, r.path(to)...)
	}
	if cost > allowance {
		return nil, fmt.Sprintf("The cheapest way for %s costs %g (%s), and it has %g. Choose a nearer hex.",
			p.name, cost, prose.Spell(path), allowance)
	}
	return path, ""
}

// refuseSeaMove says why a unit cannot go by sea, or returns "".
func (f field) refuseSeaMove(p piece, start, to *cell) string {
	port := func(at *cell) bool { return at.Port && f.operational(p.owner, at) }
	switch {
	case f.BadWeather:
		return "There is no amphibious movement in bad weather. Go by land."
	case p.marine && (!start.coastal() || !to.coastal()):
		return "Marines go by sea from one hex on the coast to another."
	case !p.marine && (!port(start) || !port(to)):
		return "Only marines land on a coast. Others go by sea from one of your operational ports to another."
	case len(f.fleets(f.enemy(p.owner), to.hex, f.config.Land.FleetGuard)) > 0:
		return fmt.Sprintf("An enemy fleet within %d hexes bars a landing at %s. Choose another hex.",
			f.config.Land.FleetGuard, to.hex)
	}
	return ""
}

// movement carries out a side's moves in a step.
type movement struct {
	Step  step        `json:"step"`
	Moves []moveOrder `json:"marches"`
}

func (t movement) Run(c ctx) {
	if t.Step.Kind == reactionStep && len(t.Moves) > 0 {
		noteNews(c)
	}
	c.State().board().move(c, t)
}

// movePieces carries the moves out on Sortie's map. Each is checked again, as the
// position may have changed since it was ordered.
func (t movement) movePieces(c ctx) {
	s := c.State()
	who := t.Step.Seat
	before := s.field()
	airMoves := s.Sides[who].AirMoves - s.AirMovesUsed[who]
	trips := map[string]pieces{}
	paths := map[string][]hex{}
	for _, m := range t.Moves {
		p := before.named([]unitID{m.Unit})[0]
		path, refusal := before.route(p, m, t.Step, &airMoves)
		if refusal != "" {
			c.Tell(who, line("%s stays where it is. %s", p.name, refusal))
			continue
		}
		spotted := slices.ContainsFunc(path, func(h hex) bool { return s.interdicted(who, h) })
		p.Seen = p.fleet() || s.Sides[who].Exposed || spotted
		changeUnits(c, pieces{p}, func(now *status) {
			now.At = m.To
			now.Seen = p.Seen
			now.Reacted = now.Reacted || t.Step.Kind == reactionStep
		})
		trip := fmt.Sprintf("%s to %s", p.hex(), m.To)
		if m.By != "" {
			trip += " by " + string(m.By)
		}
		// Only the ends are shown: a path would tell what kind of unit took it.
		trips[trip] = append(trips[trip], p)
		paths[trip] = []hex{p.hex(), m.To}
	}
	if used := s.Sides[who].AirMoves - airMoves; used != s.AirMovesUsed[who] {
		c.Emit(airMovesChanged{Seat: who, Markers: s.Sides[who].AirMoves, Used: used})
	}
	for _, trip := range rules.Keys(trips) {
		c.Emit(arrowDrawn{Seat: who, Kind: report.Move, Path: paths[trip]})
	}
	if len(trips) > 0 {
		t.announce(c, trips)
		identifyFacilities(c)
	}
}

// announce tells of the trips. Only the side that made them hears the names of its hidden units.
func (t movement) announce(c ctx, trips map[string]pieces) {
	tell := func(units func(pieces) string) report.Line {
		var parts []string
		for _, trip := range rules.Keys(trips) {
			parts = append(parts, units(trips[trip])+" "+trip)
		}
		return line("%s %s: %s.", c.State().name(t.Step.Seat), t.verb(), strings.Join(parts, "; "))
	}
	own := tell(pieces.String)
	own.Ref = c.AnnounceResults(tell(describe))
	c.Tell(t.Step.Seat, own)
}

func (t movement) verb() string {
	if t.Step.Kind == reactionStep {
		return "reacts"
	}
	return "moves"
}

// describe names the units that are face up, and counts the rest.
func describe(list pieces) string {
	seen := list.where(func(p piece) bool { return p.Seen })
	switch hidden := len(list) - len(seen); {
	case hidden == 0:
		return seen.String()
	case seen == nil:
		return prose.Count(hidden, "unit")
	default:
		return fmt.Sprintf("%s and %d more", seen, hidden)
	}
}

// eliminateContaminated removes the units that end their Movement Step in a contaminated hex.
// It scores nothing.
func eliminateContaminated(c ctx, who seat) {
	s := c.State()
	if doomed := s.field().army(who).where(func(p piece) bool { return s.Hexes[p.hex()].Contaminated }); doomed != nil {
		changeUnits(c, doomed, func(now *status) { *now = status{Off: lost} })
		c.Announce(line("Contamination eliminates %s of %s.", doomed, s.name(who)))
	}
}
