package airwars

import "github.com/sortie/sortie/engine/internal/prose"

// day is one game turn (10.1). A side reinforces and redeploys in one answer.
type day struct {
	Day int `json:"day"`
}

func (t day) Run(c ctx) {
	c.Emit(dayBegan(t))
	c.Announce(prose.Line("Day %d begins, with every unit face down.", t.Day))
	if c.State().public().pickTogether() {
		c.Ask(ask{Seat: intruder, Question: askPick{}}, ask{Seat: interceptor, Question: askPick{}})
	} else {
		c.Then(cardPick{Seat: intruder}, cardPick{Seat: interceptor})
	}
	c.Then(
		planning{Seat: intruder}, planning{Seat: interceptor},
		reshuffle{}, hour{Hour: 1, Seat: intruder},
	)
}

// hour is one player's hour of the Operations Phase (10.1 B).
type hour struct {
	Hour int  `json:"hour"`
	Seat seat `json:"seat"`
}

func (t hour) Run(c ctx) {
	c.Emit(hourBegan(t))
	if s := c.State(); len(s.Sides[intruder].Record)+len(s.Sides[interceptor].Record) > 0 {
		c.Then(stacking{Seat: intruder}, stacking{Seat: interceptor}) // a Command Level may fall as the clock moves
	}
	c.Then(flying{}, fly{}, stacking{Seat: t.Seat}, airCombat{}, antiAircraft{}, bombing{}, crashes{}, nextHour{})
}

// crashes destroys the phasing side's aircraft that should have landed (15.2, 16.1, 16.2).
type crashes struct{}

func (crashes) Run(c ctx) {
	s := c.State()
	late := s.outOfFuel(s.force().of(s.Phasing))
	if late != nil {
		destroy(c, late, prose.Line("%s %s out of fuel.", late, late.agree("crashes,", "crash,")))
	}
}

// outOfFuel returns the aircraft that are still in the air as their last hour ends.
func (b openState) outOfFuel(units force) force {
	return units.in(airborne).where(func(u unit) bool { return b.deadline(u) <= b.Hour })
}

// nextHour goes on to the next hour, the next day or the end.
type nextHour struct{}

func (nextHour) Run(c ctx) {
	s := c.State()
	last := s.Phasing == interceptor && s.Hour == s.config.Hours
	switch {
	case last && s.Day == s.config.Days:
	case s.config.rulebook.endsWhenDecided && s.public().decided():
		c.Then(victory{Early: true})
		return
	case last:
	case s.bothDone():
		c.Announce(prose.Line("No aircraft is in the air and neither side will fly again, so the day ends."))
	case s.Phasing == intruder:
		c.Then(hour{Hour: s.Hour, Seat: interceptor})
		return
	default:
		c.Then(hour{Hour: s.Hour + 1, Seat: intruder})
		return
	}
	if s.Day < s.config.Days {
		c.Then(reshuffle{}, day{Day: s.Day + 1})
	} else {
		c.Then(victory{})
	}
}

// bothDone reports whether the players agree to end the day (10.1 B5).
func (s *state) bothDone() bool {
	all := s.force()
	for _, who := range seats {
		if !s.Secrets[who].Wait.Passed && all.of(who).in(based) != nil {
			return false
		}
	}
	return all.in(airborne) == nil
}
