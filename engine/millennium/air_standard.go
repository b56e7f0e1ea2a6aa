package millennium

// airControl is the result of the standard game's Air Superiority Table. It lasts the turn.
type airControl struct {
	Holder    seat `json:"holder,omitempty"` // none at parity
	Dominance bool `json:"dominance,omitempty"`
}

// standardAir takes the place of the whole Air Warfare Segment. The table's
// modifiers are not in the charts, so the difference in C4I is ours.
type standardAir struct{}

func (standardAir) Run(c ctx) {
	s := c.State()
	if s.BadWeather {
		c.Announce(line("In this weather there is air parity."))
		return
	}
	first := s.seats()[0]
	second := s.seats()[1]
	die := rolled(c.Roll(first, 6, "air superiority"))
	die.add("C4I", s.Sides[first].C4I-s.Sides[second].C4I)
	cell, house := s.config.read(standardAirTable, die.value(), 0)
	l := narrate("Air superiority. %s: parity.", die)
	if cell != "P" {
		now := airControl{Holder: map[byte]seat{'1': first, '2': second}[cell[1]], Dominance: cell[0] == 'D'}
		c.Emit(airControlChanged{To: now})
		loser := s.enemy(now.Holder)
		l = narrate("Air superiority. %s: %s.", die, now.describe(s.openState))
		expose(c, loser, l)
		if now.Dominance {
			l.Text += " " + lowerC4I(c, loser)
			l.instruct(c, sufferDominance{Seat: loser})
		}
	}
	l.House = house || die.value() != die.Natural
	l.announce(c)
}

func (s airControl) describe(o openState) string {
	if s.Dominance {
		return o.name(s.Holder) + " has air dominance"
	}
	return o.name(s.Holder) + " has air superiority"
}
