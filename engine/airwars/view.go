package airwars

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A view is what one seat knows.
type view struct {
	openState
	seat      seat
	own       force
	others    force // as far as the fog of war shows them
	secrets   secrets
	handSizes map[seat]int
	commands  map[seat]int // Command Levels, before cards
}

func (s *state) view(viewer seat) view {
	v := view{openState: s.openState, seat: viewer, handSizes: map[seat]int{}, commands: map[seat]int{}}
	all := s.force()
	for _, who := range seats {
		units := all.of(who)
		own := s.Secrets[who]
		v.handSizes[who] = len(own.Hand)
		// The boxes are open to all, so it is no secret how many headquarters are on the map.
		v.commands[who] = s.config.commandWith(who, units)
		if who == viewer {
			v.own = units
			v.secrets = secrets{
				Hand:       slices.Clone(own.Hand),
				Readied:    maps.Clone(own.Readied),
				Wait:       own.Wait,
				Priorities: own.Priorities,
			}
		} else {
			v.others = append(v.others, s.sighted(units, viewer)...)
		}
	}
	return v
}

// sighted returns one side's units as a stranger sees them (22.0, 23.0). Their
// order tells nothing but which is on top.
func (s *state) sighted(units force, viewer seat) force {
	var radar area
	if viewer != "" {
		radar = s.radar(viewer)
	}
	var seen force
	topped := map[square]bool{}
	for _, u := range units.topFirst() {
		sight := unit{counter: &counter{side: u.side}, status: status{Where: u.Where, At: u.At, Revealed: u.Revealed}}
		if u.Where == airborne && !topped[u.At] {
			topped[u.At] = true
			sight.Layer = 1
		}
		onRadar := u.Where == airborne && radar.holds(u.At)
		if u.At == "" || u.Revealed || sight.Layer > 0 || onRadar {
			sight.counter = u.counter
			sight.Dropped = u.Dropped
		}
		seen = append(seen, sight)
	}
	return seen.sorted(func(a, b unit) int {
		return cmp.Or(
			cmp.Compare(a.At, b.At),
			cmp.Compare(a.Where, b.Where),
			cmp.Compare(b.Layer, a.Layer),
			cmp.Compare(a.name, b.name),
		)
	})
}

// public returns what both players know. Whether a seat is asked is decided from
// this, as everybody sees whom the game waits for.
func (s *state) public() view { return s.view("") }

func (v view) enemy() seat { return enemyOf(v.seat) }

// force returns a side's units, as far as they are known.
func (v view) force(who seat) force {
	if who == v.seat {
		return v.own
	}
	return v.others.of(who)
}

// command returns a side's Command Level, which never falls below 1.
func (v view) command(who seat) int {
	return max(1, v.commands[who]+v.inEffect(who, commandEffect).amount())
}

// form starts a question, with the facts that every topic has.
func (v view) form(topic, prompt string) rules.Form {
	return rules.Form{
		Form:  report.Form{Topic: topic, Prompt: prompt, Lesson: v.config.Lessons[topic]},
		Facts: map[string]int{"day": v.Day, "hour": v.Hour},
	}
}
