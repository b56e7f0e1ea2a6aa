package nthfleet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
)

// A volley is the damage that one side has done in a combat, before it is spent.
type volley struct {
	Combat  string `json:"combat,omitempty"` // the line that began it, if it can be challenged
	Place   place  `json:"place"`
	Damage  int    `json:"damage"`
	Targets force  `json:"targets"`
}

// A preference is one item of a KILL or ABORT order. What it leaves empty matches anything.
type preference struct {
	aircraft aircraftType
	base     place
	mission  mission
	place    place
	most     int // air points, in each combat
}

// preferring returns the preference for all of one flight.
func preferring(f flight) preference {
	return preference{aircraft: f.Type, base: f.Base, mission: f.Mission, most: mostPoints}
}

func (p preference) matches(f flight, at place) bool {
	return cmp.Or(p.aircraft, f.Type) == f.Type && cmp.Or(p.base, f.Base) == f.Base &&
		cmp.Or(p.mission, f.Mission) == f.Mission && cmp.Or(p.place, at) == at
}

// asOrdered returns the preference as an item of an order in normal form.
func (p preference) asOrdered() string {
	text := string(p.aircraft)
	if p.most < mostPoints {
		text = fmt.Sprint(p.most, " ", text)
	}
	if p.base != "" {
		text += " from " + string(p.base)
	}
	if p.mission != "" {
		text += " on " + string(p.mission)
	}
	if p.place != "" {
		text += " at " + string(p.place)
	}
	return inOrders(text)
}

// A shooter spends points on enemy flights, as its preferences say (2.15).
type shooter struct {
	place       place
	points      int
	cost        func(flight) int
	preferences []preference
}

// take returns what the shooter picks from one category. Once its preferences are
// met it goes on down the list, as it must while it can afford anything.
func (s *shooter) take(category force) force {
	var taken force
	spend := func(p *preference) {
		for _, f := range category.minus(taken...) {
			if n := min(f.Points, p.most, s.points/s.cost(f)); p.matches(f, s.place) {
				taken = taken.plus(f.sized(n))
				s.points -= n * s.cost(f)
				p.most -= n
			}
		}
	}
	for i := range s.preferences {
		spend(&s.preferences[i])
	}
	spend(&preference{most: mostPoints})
	return taken
}

// resolve turns damage into kills (2.12) and aborts (2.13, 2.14).
func (c *config) resolve(v volley, kills, aborts []preference) losses {
	targets := c.byThreat(v.Targets)
	fighters := targets.where(c.intercepts)
	killer := shooter{
		place:       v.Place,
		points:      v.Damage,
		cost:        func(f flight) int { return c.Defense[f.Type] },
		preferences: slices.Clone(kills),
	}
	killed := killer.take(fighters)
	// While one escort lives it screens the rest, and the odd damage is lost.
	if killed.points() == fighters.points() {
		killed = killed.plus(killer.take(targets.minus(fighters...))...)
	}
	aborter := shooter{
		place:       v.Place,
		points:      killed.points(),
		cost:        func(flight) int { return 1 },
		preferences: slices.Clone(aborts),
	}
	return losses{Volley: v, Killed: killed, Aborted: aborter.take(targets.minus(killed...).where(c.abortable))}
}

func (c *config) abortable(f flight) bool {
	return c.strikes(f) || f.Mission.needsEffect()
}

// byThreat sorts flights as a shooter with no preference takes them: the most
// dangerous air points first.
func (c *config) byThreat(flights force) force {
	threat := func(f flight) int {
		if c.intercepts(f) {
			return c.attack(f)
		}
		return c.raidValue(force{f.sized(c.twoSidedPoints)})
	}
	worstFirst := func(a, b flight) int { return cmp.Compare(threat(b), threat(a)) }
	return slices.SortedStableFunc(slices.Values(flights), worstFirst)
}

// offersChoice reports whether putting any flight first would change a volley's result.
func (c *config) offersChoice(v volley) bool {
	usual := c.resolve(v, nil, nil)
	return slices.ContainsFunc(v.Targets, func(f flight) bool {
		first := []preference{preferring(f)}
		other := c.resolve(v, first, first)
		return !sameFlights(other.Killed, usual.Killed) || !sameFlights(other.Aborted, usual.Aborted)
	})
}

func sameFlights(a, b force) bool { return a.points() == b.points() && len(a.minus(b...)) == 0 }

// losses carries out a volley.
type losses struct {
	Volley  volley `json:"volley"`
	Killed  force  `json:"killed,omitempty"`
	Aborted force  `json:"aborted,omitempty"`
}

func (t losses) Run(c ctx) {
	s := c.State()
	if t.Volley.Damage == 0 || s.isVoid(t.Volley.Combat) {
		return
	}
	text := "nothing"
	if len(t.Killed) > 0 {
		c.Emit(shotDown{Flights: t.Killed, Combat: t.Volley.Combat})
		text = t.Killed.String()
	}
	if len(t.Aborted) > 0 {
		c.Emit(landed{Flights: t.Aborted})
		text += fmt.Sprint(". Aborted: ", t.Aborted)
	}
	victim := s.name(t.Volley.Targets[0].Side)
	l := prose.Line("At %s, %d damage: %s loses %s.", t.Volley.Place, t.Volley.Damage, victim, text)
	l.House = slices.ContainsFunc(t.Volley.Targets, func(f flight) bool { return s.source.House(defenseKey(f.Type)) })
	c.Announce(l)
}
