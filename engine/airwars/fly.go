package airwars

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// fly is the phasing player's Flying segment (17.0).
type fly struct{}

func (fly) Run(c ctx) {
	s := c.State()
	if len(s.Sides[s.Phasing].Alarms) > 0 {
		c.Emit(alarmsChanged{Seat: s.Phasing})
	}
	moves := s.view(s.Phasing).moves()
	tellMishaps(c, moves)
	for _, m := range moves {
		if m.grounded {
			replan(c, m.name, m.Plan)
		}
	}
	for _, f := range formations(moves) {
		f.fly(c)
	}
}

func tellMishaps(c ctx, moves []move) {
	tell := func(what mishap, text string) {
		var units force
		for _, m := range moves {
			if m.mishap == what {
				units = append(units, m.unit)
			}
		}
		if units != nil {
			c.Tell(c.State().Phasing, prose.Line("%s: %s.", text, units))
		}
	}
	tell(turnsBack, "Plan given up, as there is no time left to fly it and land")
	tell(recalled, "Turned for home early, to land in time")
	tell(forbidden, "Kept on the ground by a card")
	tell(crowded, "Held back by the stacking limit")
}

func replan(c ctx, name unitName, p *plan) {
	if !reflect.DeepEqual(c.State().Units[name].Plan, p) {
		c.Emit(planned{Units: []unitName{name}, Plan: p})
	}
}

// A formation is aircraft that make the same move, and so move as one stack.
type formation struct {
	units force
	trail []square
	lands bool
}

// formations groups and orders moves by what can be seen of them, whatever their
// plans. Those that land come last, when others have left the bases.
func formations(moves []move) []formation {
	slices.SortStableFunc(moves, func(a, b move) int { return slices.Compare(a.trail(), b.trail()) })
	var all []formation
	for _, landing := range []bool{false, true} {
		for _, m := range moves {
			if m.grounded || m.lands != landing {
				continue
			}
			i := slices.IndexFunc(all, func(f formation) bool {
				return f.lands == m.lands && slices.Equal(f.trail, m.trail())
			})
			if i < 0 {
				i = len(all)
				all = append(all, formation{trail: m.trail(), lands: m.lands})
			}
			all[i].units = append(all[i].units, m.unit)
		}
	}
	return all
}

func (f formation) fly(c ctx) {
	s := c.State()
	f.units = f.units.topFirst()
	f.stopShort(s.openState, s.force().of(enemyOf(s.Phasing)))
	if leaving := f.units.in(based); leaving != nil {
		c.Emit(tookOff{Units: leaving.names()})
	}
	if len(f.trail) > 1 {
		c.Emit(flew{Seat: s.Phasing, Units: f.units.names(), Path: f.trail})
	}
	for _, u := range f.units {
		replan(c, u.name, u.Plan.after(s.Hour, f.trail))
	}
	f.tell(c)
	for _, q := range f.trail[1:] {
		meet(c, f.aloft(s), q)
	}
	if f.lands {
		f.land(c)
	}
}

// stopShort ends the trail at the first enemy aircraft (17.1), which decoys do not
// count as (22.1). Decoys alone get no further than the first thing that they meet.
// A flight that must fight over its base does not land in this hour.
func (f *formation) stopShort(b openState, enemy force) {
	onlyDecoys := f.units.except(unit.isDecoy) == nil
	for i := 1; i < len(f.trail)-1; i++ {
		q := f.trail[i]
		meetsAircraft := enemy.at(q).in(airborne).except(unit.isDecoy) != nil && !b.evades(f.units, q)
		if meetsAircraft || onlyDecoys && b.occupied(enemy, q) {
			f.trail = f.trail[:i+1]
			f.lands = false
		}
	}
	if entered := f.trail[1:]; len(entered) > 0 && b.config.fightsToLand() {
		base := entered[len(entered)-1]
		f.lands = f.lands && (!mayFight(f.units, enemy.at(base).in(airborne)) || b.evades(f.units, base))
	}
}

// evades reports whether a card lets all of a flight pass the enemy in a square.
func (b openState) evades(flight force, q square) bool {
	return !flight.has(func(u unit) bool {
		u.At = q
		return !b.affects(u, evadeEffect)
	})
}

// aloft returns the formation's units that are still in the air.
func (f formation) aloft(s *state) force { return s.force().named(f.units.names()...).in(airborne) }

// tell narrates the move as each side sees it: all see the top unit (22.0), and radar the rest (23.0).
func (f formation) tell(c ctx) {
	s := c.State()
	start := f.trail[0]
	end := f.trail[len(f.trail)-1]
	var deeds []string
	leaving := f.units.in(based)
	if leaving != nil {
		deeds = append(deeds, "takes off from "+start.String())
	} else if len(f.trail) > 1 {
		deeds = append(deeds, "leaves "+start.String())
	}
	if len(f.trail) > 1 {
		deeds = append(deeds, "flies to "+end.String()+via(f.trail[1:len(f.trail)-1]))
	}
	if deeds == nil {
		return
	}
	did := strings.Join(deeds, " and ")
	announceStack(c, f.units, fmt.Sprintf("Hour %d, %s: ", s.Hour, s.name(s.Phasing)), did)

	enemy := enemyOf(s.Phasing)
	radar := s.radar(enemy)
	if slices.ContainsFunc(f.trail, radar.holds) && f.units[1:].has(unit.faceDown) {
		c.Tell(enemy, prose.Line("Your radar shows %s.", f.units.faces()))
	}
	watched := func(q square) bool { return radar.holds(q) || s.config.grid.terrain(q).owner() == enemy }
	if watched(end) && (leaving != nil || !watched(start)) {
		raiseAlarm(c, enemy, raidAlarm)
	}
}

// announceStack tells what a stack does. Only its owner hears the names of hidden units below the top.
func announceStack(c ctx, stack force, heading, deed string) {
	if len(stack) == 1 {
		c.Announce(prose.Line("%s%s %s.", heading, stack, deed))
		return
	}
	own := prose.Line("%s%s with %s %s.", heading, stack[0], stack[1:], deed)
	if !stack[1:].has(unit.faceDown) {
		c.Announce(own)
		return
	}
	own.Ref = c.AnnounceResults(prose.Line("%s%s with %d more %s.", heading, stack[0], len(stack)-1, deed))
	c.Tell(stack[0].side, own)
}

// land puts down as many as the base has room for (15.2).
func (f formation) land(c ctx) {
	s := c.State()
	base := f.trail[len(f.trail)-1]
	room := s.capacity(s.Phasing, base) - s.force().of(s.Phasing).parkedAt(base)
	if down := first(f.aloft(s), room); len(down) > 0 {
		c.Emit(landed{Units: down.names()})
		announceStack(c, down, "", "lands at "+base.String())
	}
}

// stacking aborts what a side has in the air beyond its Command Level (14.0).
type stacking struct {
	Seat seat `json:"seat"`
}

func (t stacking) Run(c ctx) {
	v := c.State().public()
	aloft := v.force(t.Seat).in(airborne)
	limit := v.command(t.Seat)
	for _, q := range aloft.squares() {
		if excess := len(aloft.at(q)) - limit; excess > 0 {
			c.Announce(prose.Line("%s has %d too many in the air at %s for its Command Level of %d.",
				v.name(t.Seat), excess, q, limit))
			takeLosses(c, q, map[seat]hits{t.Seat: {Aborts: excess}})
		}
	}
}
