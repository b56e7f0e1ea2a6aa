package airwars

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// victory ends the game by the scenario's conditions.
type victory struct {
	Early bool `json:"early,omitempty"` // it is decided before its last hour
}

func (t victory) Run(c ctx) {
	s := c.State()
	winner := s.winning()
	c.Emit(ended{Winner: winner})
	if s.hasDecisiveLead(winner) && t.Early {
		c.Announce(houseLine(s.config.source.House("victory.decisive."+string(winner)),
			"%s wins at once, with a lead of %d or more. Points: %s.",
			s.name(winner), s.config.Victory.Decisive[winner], s.score()))
	} else {
		if t.Early {
			c.Announce(prose.Line("Too few points are left to change the result, so the game ends."))
		}
		c.Announce(houseLine(s.config.source.House("victory.margin"),
			"%s wins. Points: %s. %s ends %s. %[3]s needed a lead of %[5]d.",
			s.name(winner), s.score(), s.name(intruder), s.margin(), s.config.Victory.Margin))
	}
	for _, who := range seats {
		c.Announce(prose.Line("%s scored %s.", s.name(who), s.pointsOf(who)))
	}
	c.End()
}

// winning returns the side that would win if the game ended now.
func (b openState) winning() seat {
	if b.lead() >= b.config.Victory.Margin {
		return intruder
	}
	return interceptor
}

func (b openState) lead() int { return b.Sides[intruder].Points - b.Sides[interceptor].Points }

func (b openState) hasDecisiveLead(who seat) bool {
	needed, given := b.config.Victory.Decisive[who]
	return given && b.Sides[who].Points-b.Sides[enemyOf(who)].Points >= needed
}

// decisiveLeads says which leads win at once, or returns "".
func (c *config) decisiveLeads() string {
	var sentences []string
	for _, who := range seats {
		if lead, given := c.Victory.Decisive[who]; given {
			text := fmt.Sprintf("%s wins at once if it leads by %d as an hour ends.", c.name(who), lead)
			sentences = append(sentences, marked(text, c.source.House("victory.decisive."+string(who))))
		}
	}
	return strings.Join(sentences, " ")
}

func (b openState) score() string {
	return fmt.Sprintf("%s %d, %s %d",
		b.name(intruder), b.Sides[intruder].Points,
		b.name(interceptor), b.Sides[interceptor].Points)
}

// destroy puts one side's units in the Damage Box, tells how, and scores them.
func destroy(c ctx, units force, how report.Line) {
	s := c.State()
	points := 0
	house := s.config.houseUnits(units, "worth")
	for _, u := range units {
		points += s.config.worth(u)
		house = house || u.Worth == nil && s.config.source.House("victory.unit")
	}
	c.Emit(boxed{Units: units.names(), Box: damaged})
	scoreLoss(c, units[0].side, points, house, how)
}

// scoreLoss tells of a side's loss, and gives the enemy its points.
func scoreLoss(c ctx, loser seat, points int, house bool, how report.Line) {
	if points != 0 {
		c.Emit(scored{Seat: enemyOf(loser), Points: points})
		how = houseLine(house || how.House, "%s %s scores %d.", how.Text, c.State().name(enemyOf(loser)), points)
	}
	c.Announce(how)
}
