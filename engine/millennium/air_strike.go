package millennium

import (
	"fmt"
	"strings"
)

// readStrike reads the Air-Ground Attack Table for a die.
func (c *config) readStrike(a airAttack, g ground, natural int) (die modified, cell result, house bool) {
	strength, _, house := c.strength(a.Mission, a.Units)
	die = rolled(natural)
	modify := func(applies bool, why, key string, n int) {
		if applies {
			die.add(why, n)
			house = house || c.source.House("modifiers."+key)
		}
	}
	m := c.Modifiers
	unguided := a.Units.only(func(k kind) bool { return !k.Type.precise() })
	modify(len(unguided) == 0, "precision", "precision", m.Precision)
	for _, t := range []terrain{g.Terrain, g.Settlement} {
		modify(a.Mission != airToNaval, string(t), "terrain."+string(t), m.Terrain[t])
	}
	modify(a.Fort, "fort", "fortification", m.Fortification)
	modify(a.HQ, "HQ", "headquarters", m.Headquarters)
	cell, houseCell := c.read(groundTable, die.value(), strength)
	return die, cell, house || houseCell
}

// strikePenalty reports whether a result costs the attacker points, for falling on a town or city.
func (c *config) strikePenalty(a airAttack, g ground, cell result) bool {
	missionCounts := a.Mission == airToGround || a.Mission == bombardment && c.Options.TownPenaltyForBombardment
	resultCounts := cell == "D" || cell == "DD" || cell == "TD" && c.Options.TownPenaltyForTD
	return g.Settlement != "" && missionCounts && resultCounts
}

// strike resolves an air-to-ground, air-to-naval or bombardment attack on the
// Air-Ground Attack Table.
func (a airAttack) strike(c ctx, natural int) (ref string, cell result, removedFleet bool) {
	s := c.State()
	g, declared := a.observe(c)
	strength, sum, _ := s.config.strength(a.Mission, a.Units)
	die, cell, house := s.config.readStrike(a, g, natural)

	what := map[place]string{
		airToGround: "strikes",
		airToNaval:  "strikes the fleet in",
		bombardment: fmt.Sprintf("bombards the %s %s in", a.Target, a.Facility),
	}[a.Mission]
	l := narrate("%s %s %s with %s, strength %d. %s %s: %s",
		s.name(a.Seat), what, a.Hex, strings.Join(sum, " + "), strength, declared, die, cell)
	l.House = house
	l.record(strikeRolled{Hex: a.Hex, Mission: a.Mission, Strength: strength, Die: die, Cell: cell})
	switch heavy := cell == "DD" || cell == "TD"; {
	case a.Mission == airToGround && cell != "N":
		a.hitLandUnits(c, cell, l)
	case a.Mission == airToNaval && heavy:
		l.Text += "."
		a.removeFleet(c, map[result]int{"DD": 1, "TD": 2}[cell], l)
		removedFleet = true
	case a.Mission == bombardment && heavy:
		a.destroy(c, l)
	default:
		l.Text += ", no effect."
	}
	if s.config.strikePenalty(a, g, cell) {
		shift := shiftIndex(c, a.Seat, -s.config.Points.StrikeOnTown, forTowns)
		l.Text += fmt.Sprintf(" It is a %s. %s", g.Settlement, shift)
		l.restsOn(c, "points.strike-on-town")
	}
	return l.announce(c), cell, removedFleet
}

func (a airAttack) hitLandUnits(c ctx, cell result, l *narration) {
	s := c.State()
	enemy := s.enemy(a.Seat)
	picker := a.Seat
	if s.config.Options.DefenderPicksVictim {
		picker = enemy
	}
	var h harm
	switch cell {
	case "D":
		l.Text += ", disruption."
		h = disruptRegulars
	case "DD":
		l.Text += ", heavy disruption."
		h = reduceAll
	case "TD":
		l.Text += ", one unit destroyed."
		h = eliminateOne
	}
	s.occupants(enemy, a.Hex).suffer(c, h, picker, l)
}

func (a airAttack) destroy(c ctx, l *narration) {
	l.Text += ", destroyed."
	if a.Target == facilityCounter {
		destroyFacilities(c, a.aimsAt, l)
		l.instruct(c, markDestroyed{Hex: a.Hex, Facility: true})
		return
	}
	a.destroyHex(c, false, l)
	l.instruct(c, markDestroyed{Hex: a.Hex})
}

// destroyHex marks the hex, and scores what the scenario says that it was worth.
func (a airAttack) destroyHex(c ctx, contaminated bool, l *narration) {
	s := c.State()
	g := s.Hexes[a.Hex]
	if !g.Destroyed {
		s.board().scoreDestruction(c, a.Hex, l)
	}
	g.Destroyed = true
	g.Contaminated = g.Contaminated || contaminated
	c.Emit(hexChanged{Hex: a.Hex, To: g})
}

func (a airAttack) removeFleet(c ctx, turns int, l *narration) {
	s := c.State()
	enemy := s.enemy(a.Seat)
	away := absentFleet{Hex: a.Hex, Returns: s.Turn + turns}
	if fleets := s.field().fleets(enemy, a.Hex, 0); fleets != nil {
		away.Unit = fleets[0].id
		changeUnits(c, fleets[:1], func(now *status) { now.At = "" })
	}
	c.Emit(fleetRemoved{Seat: enemy, Fleet: away})
	l.Text += fmt.Sprintf(" The fleet withdraws until turn %d. %s",
		away.Returns, shiftIndex(c, a.Seat, s.config.Points.Fleet, forFleets))
	l.restsOn(c, "points.fleet")
	l.instruct(c, removeFleet{Hex: a.Hex, Seat: enemy, Returns: away.Returns})
}
