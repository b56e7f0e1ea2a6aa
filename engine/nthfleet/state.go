package nthfleet

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// A track is where air points rest on an Air Base Display (2.1). Its third track,
// CAP, is the base's flights on that mission.
type track string

const (
	unused track = "unused"
	used   track = "used"
)

// A display is one base's air points on the ground.
type display map[aircraftType]map[track]int

func (d display) add(t aircraftType, to track, points int) {
	if d[t] == nil {
		d[t] = map[track]int{}
	}
	d[t][to] += points
}

// An openState is the part of a position that everybody knows.
type openState struct {
	Turn       int                    `json:"turn"`
	Activation int                    `json:"activation"` // within the turn; 0 in the strategic air phase
	Displays   map[place]display      `json:"displays"`
	Airborne   force                  `json:"airborne"`
	Effective  []duty                 `json:"effective"` // today's strategic missions that work
	Found      map[place]bool         `json:"found"`     // today, of the hidden sites
	Guards     map[place]place        `json:"guards"`    // by base, the target of the raid that its CAP meets
	Requests   map[requestKind][]seat `json:"requests"`  // in this activation
	Score      map[seat]int           `json:"score"`
	Raids      []pastRaid             `json:"raids,omitempty"`
	ShotDown   map[seat]int           `json:"shot-down"` // the air points that each side has lost in air combat
	Over       bool                   `json:"over"`
	Winner     seat                   `json:"winner"`

	// On the players' own board.
	Logged  map[place]ship `json:"logged,omitempty"` // the ships of which anything has been declared
	Combats []pastCombat   `json:"combats,omitempty"`
	Claims  map[seat]seat  `json:"claims,omitempty"` // the winner that each seat's FINISH names
}

// A pastRaid is one that has rolled for hits.
type pastRaid struct {
	scored
	Turn int `json:"turn"`
}

type state struct {
	*config `json:"-"`
	openState
	Stations map[place]place `json:"stations"` // each site's zone, on Sortie's map
}

func newState(set values.Set, revision rules.Revision) (*state, task, error) {
	c, err := readConfig(set, revision)
	if err != nil {
		return nil, nil, err
	}
	s := &state{
		config:   c,
		Stations: map[place]place{},
		openState: openState{
			Displays: map[place]display{},
			Found:    map[place]bool{},
			Guards:   map[place]place{},
			Requests: map[requestKind][]seat{},
			Score:    map[seat]int{},
			ShotDown: map[seat]int{},
			Logged:   map[place]ship{},
			Claims:   map[seat]seat{},
		},
	}
	for name, base := range c.Bases {
		s.Displays[name] = display{}
		for t, units := range base.Units {
			s.Displays[name].add(t, unused, units*c.points(c.Aircraft[t]))
		}
	}
	for _, side := range c.seats() {
		for _, name := range c.sitesOf(side) {
			if c.board().tracksSites() && !c.hidden(name) {
				s.Stations[name] = c.site(name).Zones[0]
			}
		}
	}
	return s, gameTurn{}, nil
}

// ready returns a base's unused air points, as flights with no mission yet.
func (o openState) ready(side seat, base place) force {
	var all force
	for _, t := range rules.Keys(o.Displays[base]) {
		all = all.plus(flight{duty: duty{Side: side}, Base: base, Type: t, Points: o.Displays[base][t][unused]})
	}
	return all
}

// A view is what one seat knows.
type view struct {
	*config
	openState
	seat     seat
	stations map[place]place // those that the seat knows
}

func (s *state) view(viewer seat) view {
	v := view{config: s.config, openState: s.openState, seat: viewer, stations: map[place]place{}}
	for name, zone := range s.Stations {
		if !s.hidden(name) || s.Found[name] || s.site(name).Side == viewer {
			v.stations[name] = zone
		}
	}
	return v
}

// readyForce returns all of the seat's unused air points.
func (v view) readyForce() force { return v.readyOf(v.seat) }

func (v view) readyOf(side seat) force {
	var all force
	for _, base := range v.basesOf(side) {
		all = append(all, v.ready(side, base)...)
	}
	return all
}

// typesInPlay returns the types that any base has, or has had.
func (v view) typesInPlay() []aircraftType {
	return rules.Where(rules.Keys(v.Aircraft), func(t aircraftType) bool {
		return slices.ContainsFunc(rules.Keys(v.Displays), func(base place) bool { return v.Displays[base][t] != nil })
	})
}

// located returns the sites whose zone the seat knows.
func (v view) located(sites []place) []place {
	return slices.DeleteFunc(slices.Clone(sites), func(name place) bool { return v.stations[name] == "" })
}
