package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
)

// setUp makes the scenario's set-up rolls.
type setUp struct{}

func (setUp) Run(c ctx) {
	s := c.State()
	for _, who := range s.seats() {
		if level := s.config.Sides[who].AirDefense; level.die {
			die := c.Roll(who, 6, s.name(who)+": starting Air Defense")
			c.Emit(defenseChanged{Seat: who, By: max(0, die+level.plus)})
			c.Announce(line("%s rolls for its Air Defense. Die %d %+d: level %d.",
				s.name(who), die, level.plus, s.defense(who)))
		}
		for _, name := range s.Sides[who].Powers {
			drawWeapons(c, who, s.config.Powers[name])
		}
	}
	shuffleUnits(c)
	shuffleFacilities(c)
	identifyFacilities(c)
	c.Then(gameTurn{N: 1})
}

// gameTurn is the Sequence of Play.
type gameTurn struct {
	N int `json:"n"`
}

func (t gameTurn) Run(c ctx) {
	c.Emit(turnBegan{Turn: t.N})
	s := c.State()
	c.Then(randomEvent{})
	if s.config.Options.StandardAir {
		c.Then(standardAir{})
	} else {
		c.Then(allocation{}, airSuperiorityStep{}, interdictionStep{})
	}
	for _, who := range s.seats() {
		c.Then(playerTurn{Seat: who})
		if s.config.earlyC4IRecovery() {
			c.Then(c4iRecovery{Seat: who})
		}
	}
	if t.N == s.LastTurn {
		c.Then(lastDeclarations{})
	}
	c.Then(administration{})
}

// earlyC4IRecovery reports whether C4I recovers as the charts say, and not as the expansion does.
func (c *config) earlyC4IRecovery() bool {
	return c.Options.C4IRecoversAfterOwnTurn || c.Options.StandardAir
}

type c4iRecovery struct {
	Seat seat `json:"seat"`
}

func (t c4iRecovery) Run(c ctx) {
	if s := c.State(); s.Sides[t.Seat].C4I < s.config.Sides[t.Seat].C4I {
		c.Emit(c4iChanged{Seat: t.Seat, By: 1})
		c.Announce(line("%s recovers to C4I %d.", s.name(t.Seat), s.Sides[t.Seat].C4I))
	}
}

// administration is the Administrative Segment.
type administration struct{}

func (administration) Run(c ctx) {
	s := c.State()
	end := narrate("Turn %d ends.", s.Turn)
	for _, who := range s.seats() {
		side := s.Sides[who]
		if len(side.Interdiction) > 0 {
			end.instruct(c, removeInterdiction{Hexes: side.Interdiction, Seat: who})
			c.Emit(interdicted{Seat: who})
		}
		for _, box := range missions {
			if box == interdiction && !s.config.zonesOutliveUnits {
				completeMission(c, who, box, side.Units[box])
			} else {
				standDown(c, who, box, side.Units[box])
			}
		}
		changeUnits(c, s.field().army(who), func(now *status) { now.Reacted = false })
		if units := s.field().occupiers(who); units > 0 {
			shift := shiftIndex(c, who, units*s.config.Points.CityOccupied, forCities)
			end.Text += fmt.Sprintf(" %s holds enemy cities with %s. %s",
				s.name(who), prose.Count(units, "unit"), shift)
			end.restsOn(c, "points.city-occupied")
		}
	}
	end.announce(c)
	lapseChallenges(c)
	if !s.config.earlyC4IRecovery() {
		c.Then(c4iRecovery{Seat: s.seats()[0]}, c4iRecovery{Seat: s.seats()[1]})
	}
	switch {
	case s.Turn < s.LastTurn:
		c.Then(gameTurn{N: s.Turn + 1})
	case s.LastTurn == s.config.Turns && s.config.ExtensionTurns > 0:
		askEach(c, s.seats(), func(seat) question { return askExtension{} })
		c.Then(extension{})
	default:
		c.Then(victory{})
	}
}

func moveAirUnits(c ctx, who seat, from, to place, units force) {
	if len(units) > 0 {
		c.Emit(unitsMoved{Seat: who, From: from, To: to, Units: units})
	}
}

// completeMission takes units off a mission that they have flown. A missile flies once.
func completeMission(c ctx, who seat, box place, units force) {
	missiles := units.only(func(k kind) bool { return k.Type.missile() })
	moveAirUnits(c, who, box, ready, units.minus(missiles))
	moveAirUnits(c, who, box, c.State().placeOfLoss(ssm), missiles)
}

// standDown takes units off a mission that they have not flown.
func standDown(c ctx, who seat, box place, units force) {
	if c.State().config.Options.UnfiredMissilesSpent && box != reserve {
		completeMission(c, who, box, units)
	} else {
		moveAirUnits(c, who, box, ready, units)
	}
}

// placeOfLoss returns where an eliminated or expended unit goes.
func (o openState) placeOfLoss(t unitType) place {
	if t.missile() && !o.config.Options.MissilesReplaceable {
		return spent
	}
	return lost
}
