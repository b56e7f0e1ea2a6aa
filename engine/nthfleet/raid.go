package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
)

// guarding returns the side's CAP that meets the raid on a target.
func (s *state) guarding(side seat, target place) force {
	return s.Airborne.of(side).flying(onCAP).where(func(f flight) bool { return s.Guards[f.Base] == target })
}

// raids sets each raid against the CAP that meets it.
type raids struct{}

func (raids) Run(c ctx) {
	s := c.State()
	var combats []combat
	for _, side := range s.seats() {
		all := s.Airborne.of(side).flying(strike, hunt)
		for _, target := range all.targets() {
			raiders := all.where(func(f flight) bool { return f.Target == target })
			combats = append(combats, combat{
				Place:   target,
				Flights: append(raiders, s.guarding(s.enemy(side), target)...),
			})
		}
	}
	c.Then(airCombat{Combats: combats})
}

// delivery brings what is left of each raid to its target, and then home (2.1).
type delivery struct{}

func (delivery) Run(c ctx) {
	s := c.State()
	raiders := s.Airborne.flying(strike, hunt)
	for _, d := range raiders.duties() {
		deliver(c, d)
	}
	if len(raiders) > 0 {
		c.Emit(landed{Flights: raiders})
	}
}

func deliver(c ctx, d duty) {
	s := c.State()
	armed := s.Airborne.on(d).where(s.strikes)
	enemy := s.enemy(d.Side)
	if len(armed) == 0 {
		c.Announce(line("%s %s: only escorts are left.", s.name(d.Side), d))
		return
	}
	warners := s.guarding(enemy, d.Target).where(s.hasRole(aew))
	warned := effective(c, enemy, fmt.Sprint("AEW at ", d.Target), warners.points())
	value, house := s.prorated(armed)
	l := line("%s %s arrives with %s: value %d.", s.name(d.Side), d, prose.Join(armed), value)
	if s.mapped() {
		c.Announce(houseLine("%s %s", l.Text, score(c, d, value, warned)))
		return
	}
	arrival := raidArrives{Duty: d, Value: value, Warned: warned}
	l.House = house
	l.Map = []string{arrival.instruction(s)}
	c.AnnounceResults(l, arrival)
}

// score stands in for the base game's attack on a ship or a base, and returns the working.
func score(c ctx, d duty, value int, warned bool) string {
	s := c.State()
	var modifiers []modifier
	for _, helper := range s.Effective {
		if helper == (duty{Side: d.Side, Mission: coordinate, Target: s.Stations[d.Target]}) {
			modifiers = append(modifiers, modifier{cause: "coordination", by: s.Strikes.Coordination})
		}
	}
	if warned {
		modifiers = append(modifiers, modifier{cause: "AEW", by: s.Strikes.AEW})
	}
	roll, working := roll2d5(c, d.Side, fmt.Sprint(s.name(d.Side), " ", d), modifiers, naturalRolls)
	hits := value * roll / s.Strikes.PerHit
	points := hits * s.site(d.Target).Worth
	c.Emit(scored{Side: d.Side, Points: points})
	return fmt.Sprintf("%s. %d x %d / %d: %s, scoring %d.", prose.Capital(working), value, roll, s.Strikes.PerHit, prose.Count(hits, "hit"), points)
}
