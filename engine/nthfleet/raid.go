package nthfleet

import (
	"fmt"
	"slices"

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
	warnings := map[duty]bool{}
	for _, d := range raiders.duties() {
		deliver(c, d, warnings)
	}
	if len(raiders) > 0 {
		c.Emit(landed{Flights: raiders})
	}
}

// deliver resolves one strike or hunt. The warnings say, for each AEW that has rolled, whether it was effective.
func deliver(c ctx, d duty, warnings map[duty]bool) {
	s := c.State()
	armed := s.Airborne.on(d).where(s.strikes)
	enemy := s.enemy(d.Side)
	if len(armed) == 0 {
		c.Announce(prose.Line("%s %s: only escorts are left.", s.name(d.Side), d))
		return
	}
	watch := duty{Side: enemy, Mission: onCAP, Target: d.Target}
	warned, hasRolled := warnings[watch]
	if !hasRolled || !s.rollsAEWOnce {
		warners := s.guarding(enemy, d.Target).where(s.hasRole(aew))
		warned = effective(c, enemy, fmt.Sprint("AEW at ", d.Target), warners.points())
		warnings[watch] = warned
	}
	value := s.raidValue(armed)
	arrival := prose.Line("%s %s arrives with %s: value %d.", s.name(d.Side), d, prose.Join(armed), value)
	arrival.House = slices.ContainsFunc(armed, s.hasHouseWeapons)
	s.board().attack(c, raidArrives{Duty: d, Value: value, Warned: warned}, arrival)
}
