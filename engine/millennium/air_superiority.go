package millennium

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// airResult is an air superiority result that has yet to be applied.
type airResult struct {
	Aborts int `json:"aborts"`
	Kills  int `json:"kills"`
	// High is a modified die of 6 or 7, which reaches stealth and missiles.
	High bool `json:"high,omitempty"`
	// Quota is the losses due from each box, if the firer has picked them.
	Quota map[place]int `json:"quota,omitempty"`
}

func (v airResult) size() int { return v.Aborts + v.Kills }

func (v airResult) String() string {
	switch {
	case v.size() == 0:
		return "no effect"
	case v.Kills == 0:
		return prose.Count(v.Aborts, "abort")
	case v.Aborts == 0:
		return prose.Count(v.Kills, "kill")
	}
	return prose.Count(v.Aborts, "abort") + " and " + prose.Count(v.Kills, "kill")
}

// airSuperiorityStep lets the side with the higher C4I fire first.
type airSuperiorityStep struct{}

func (airSuperiorityStep) Run(c ctx) {
	s := c.State()
	first := s.seats()[0]
	second := s.seats()[1]
	switch lead := s.Sides[first].C4I - s.Sides[second].C4I; {
	case lead > 0:
		c.Then(fire{Seats: []seat{first}}, fire{Seats: []seat{second}})
	case lead < 0:
		c.Then(fire{Seats: []seat{second}}, fire{Seats: []seat{first}})
	default:
		c.Then(fire{Seats: s.seats()})
	}
}

// fire rolls on the Air Superiority Table, for one side or for both at once.
type fire struct {
	Seats []seat `json:"seats"`
}

func (t fire) Run(c ctx) {
	for _, who := range t.Seats {
		rollSuperiority(c, who)
	}
	chooseSEAD(c, t.Seats)
	if c.State().config.Options.FirerPicksBoxes {
		c.Then(pickBoxes(t))
	}
	c.Then(takeLosses(t))
}

func rollSuperiority(c ctx, who seat) {
	s := c.State()
	own := s.Sides[who].Units[airSuperiority]
	enemy := s.Sides[s.enemy(who)].Units[airSuperiority]
	strength, sum, houseMatrix := s.config.strength(airSuperiority, own)
	strength += s.defense(who)
	total := fmt.Sprint("defense ", s.defense(who))
	if len(sum) > 0 {
		total = fmt.Sprintf("%s + %s = %d", strings.Join(sum, " + "), total, strength)
	}

	die := rolled(c.Roll(who, 6, s.name(who)+": air superiority"))
	die.add("EW", ewModifier(own, enemy))

	v, houseCell := s.config.readSuperiority(die.value(), strength)
	c.Emit(fired{Seat: who, AirResult: v})
	l := line("%s fires: %s. %s: %s.", s.name(who), total, die, v)
	l.House = houseMatrix || houseCell
	c.Announce(l)
}

func isEW(k kind) bool { return k.Type == ew }

// ewModifier compares the two Air Superiority boxes.
func ewModifier(own, enemy force) int {
	return cmp.Compare(own.only(isEW).size(), enemy.only(isEW).size())
}

// readSuperiority reads the Air Superiority Table for a modified die.
func (c *config) readSuperiority(die, strength int) (_ airResult, house bool) {
	cell, house := c.read(superiorityTable, die, strength)
	return airResult{Aborts: int(cell[0] - '0'), Kills: int(cell[2] - '0'), High: die >= 6}, house
}
