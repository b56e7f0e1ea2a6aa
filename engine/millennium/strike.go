package millennium

import (
	"fmt"
	"strings"
)

// strike resolves an air-to-ground, air-to-naval or bombardment attack on the
// Air-Ground Attack Table.
func (a attack) strike(c ctx, natural int) (ref string, cell result, removedFleet bool) {
	s := c.State()
	g, declared := a.observe(c)
	strength, sum, house := s.config.strength(a.Mission, a.Units)
	die := rolled(natural)
	modify := func(applies bool, why, key string, n int) {
		if applies {
			die.add(why, n)
			house = house || s.config.source.House("modifiers."+key)
		}
	}
	m := s.config.Modifiers
	modify(len(a.Units.only(func(k kind) bool { return !k.Type.precise() })) == 0, "precision", "precision", m.Precision)
	for _, t := range []terrain{g.Terrain, g.Settlement} {
		modify(a.Mission != airToNaval, string(t), "terrain."+string(t), m.Terrain[t])
	}
	modify(a.Fort, "fort", "fortification", m.Fortification)
	modify(a.HQ, "HQ", "headquarters", m.Headquarters)
	cell, houseCell := s.config.read(groundTable, die.value(), strength)

	what := map[place]string{
		airToGround: "strikes",
		airToNaval:  "strikes the fleet in",
		bombardment: "bombards the " + a.Target + " in",
	}[a.Mission]
	l := newPassage("%s %s %s with %s, strength %d. %s %s: %s",
		s.name(a.Seat), what, a.Hex, strings.Join(sum, " + "), strength, declared, die, cell)
	l.House = house || houseCell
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
	options := s.config.Options
	if g.Settlement != "" && (a.Mission == airToGround || a.Mission == bombardment && options.TownPenaltyForBombardment) &&
		(cell == "D" || cell == "DD" || cell == "TD" && options.TownPenaltyForTD) {
		l.Text += fmt.Sprintf(" It is a %s. %s", g.Settlement, shift(c, a.Seat, -s.config.Points.StrikeOnTown))
	}
	return l.announce(c), cell, removedFleet
}

func (a attack) hitLandUnits(c ctx, cell result, l *passage) {
	s := c.State()
	enemy := s.enemy(a.Seat)
	picker := a.Seat
	if s.config.Options.DefenderPicksVictim {
		picker = enemy
	}
	l.Text += map[result]string{"D": ", disruption.", "DD": ", heavy disruption.", "TD": ", one unit destroyed."}[cell]
	s.occupants(enemy, a.Hex).suffer(c, map[result]harm{
		"D":  disruptRegulars,
		"DD": reduceAll,
		"TD": eliminateOne,
	}[cell], picker, l)
}

func (a attack) destroy(c ctx, l *passage) {
	l.Text += ", destroyed."
	if a.Target == facilityCounter {
		l.instruct(c, markDestroyed{Hex: a.Hex, Facility: true})
		return
	}
	a.wreck(c, false, l)
	l.instruct(c, markDestroyed{Hex: a.Hex})
}

// wreck marks the hex, and scores what the scenario says that it was worth.
func (a attack) wreck(c ctx, contaminated bool, l *passage) {
	s := c.State()
	g := s.Hexes[a.Hex]
	if s.mapped() && !g.Destroyed && s.cell(a.Hex).Worth != 0 {
		l.Text += fmt.Sprintf(" %s is lost. %s", s.cell(a.Hex).Name, shift(c, s.cell(a.Hex).country, -s.cell(a.Hex).Worth))
	}
	g.Destroyed = true
	g.Contaminated = g.Contaminated || contaminated
	c.Emit(hexChanged{Hex: a.Hex, To: g})
}

func (a attack) removeFleet(c ctx, turns int, l *passage) {
	s := c.State()
	enemy := s.enemy(a.Seat)
	away := absentFleet{Hex: a.Hex, Returns: s.Turn + turns}
	if fleets := s.field().fleets(enemy, a.Hex, 0); fleets != nil {
		away.Unit = fleets[0].id
		alter(c, fleets[:1], func(now *status) { now.At = "" })
	}
	c.Emit(fleetRemoved{Seat: enemy, Fleet: away})
	l.Text += fmt.Sprintf(" The fleet withdraws until turn %d. %s",
		away.Returns, shift(c, a.Seat, s.config.Points.Fleet))
	l.instruct(c, removeFleet{Hex: a.Hex, Seat: enemy, Returns: away.Returns})
}
