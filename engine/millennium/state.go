package millennium

import (
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/engine/report"
)

// state is the whole truth.
type state struct {
	openState
	// Weapons are each side's special weapons, loaded or not. A rolled stock is secret.
	Weapons map[seat]force `json:"weapons"`
	// Land is the units on Sortie's map. Which of the hidden ones is which is secret.
	Land map[unitID]status `json:"land"`
	// Facilities are the counters of that kind. Which is which is secret until one is identified.
	Facilities []facility `json:"facilities,omitempty"`
	// AirMovesUsed counts the Air Move markers used this turn, which would tell what kind of unit flew.
	AirMovesUsed map[seat]int `json:"lifted"`
}

// openState is what lies in the open. Nothing secret may be added to it.
type openState struct {
	config *config

	Turn       int                       `json:"turn"`
	LastTurn   int                       `json:"last-turn"`
	Index      int                       `json:"index"` // high favours the first player
	IndexMoves []indexMove               `json:"index-moves"`
	Sides      map[seat]*side            `json:"sides"`
	Hexes      map[hex]ground            `json:"hexes"`
	BadWeather bool                      `json:"bad-weather"`
	AirControl airControl                `json:"sky"`
	Impulse    impulseState              `json:"impulse"`
	Arrows     []arrowDrawn              `json:"traces"`   // of the latest player turn
	Declared   map[string]declaredResult `json:"readings"` // by the result's number
	Record     unitRecord                `json:"record,omitempty"`
	WeaponUsed bool                      `json:"weapon-used"`
	Over       bool                      `json:"over"`
	Winner     seat                      `json:"winner"`
}

type side struct {
	C4I int `json:"c4i"`
	// Defense is the Air Defense Level, less C4I in a scenario where it follows C4I.
	Defense        int             `json:"defense"`
	Repairable     int             `json:"repairable"`
	Units          map[place]force `json:"units"`
	Powers         []powerName     `json:"powers"`
	Cities         int             `json:"cities"` // land units in enemy cities
	Fleets         []absentFleet   `json:"fleets"`
	AirMoves       int             `json:"air-moves"`
	MayBeDisrupted bool            `json:"shaken"` // on the players' map, it may have disrupted units

	LastAllocation map[place]force `json:"last-allocation"`

	// These last for one game turn.
	Surcharge       int       `json:"surcharge"` // on each unit: 1 in protests, -1 in a rally
	AirResult       airResult `json:"volley"`
	AbortedCarriers []kind    `json:"aborted-carriers"`
	Interdiction    []hex     `json:"interdiction"`
	Exposed         bool      `json:"exposed"` // its units stay face up
	Yes             bool      `json:"yes"`     // its vote, once opened
}

type absentFleet struct {
	Unit    unitID `json:"unit,omitempty"`
	Hex     hex    `json:"hex"`
	Returns int    `json:"returns"` // the turn
}

// A view is what one seat knows.
type view struct {
	field
	seat         seat
	weapons      map[seat]force // the stocks that it may count
	airMovesUsed int
}

func (s *state) view(viewer seat) view {
	known := func(p piece) bool { return p.owner == viewer || p.Seen || p.hex() == "" || s.Over }
	v := view{field: s.fieldFor(known), seat: viewer, airMovesUsed: s.AirMovesUsed[viewer], weapons: map[seat]force{}}
	v.facilities = s.facilitiesFor(viewer)
	for _, owner := range s.seats() {
		if owner == viewer || s.Over || !s.secretStock(owner) {
			v.weapons[owner] = s.Weapons[owner]
		}
	}
	return v
}

// publicViewOf returns what everyone knows, from a seat's side of the table. Whether a seat is
// asked is public, so only this may decide it.
func (s *state) publicViewOf(who seat) view {
	v := s.view("")
	v.seat = who
	return v
}

func newState(set values.Set, revision rules.Revision) (*state, task, error) {
	c, err := newConfig(set, revision)
	if err != nil {
		return nil, nil, err
	}
	s := &state{
		openState: openState{
			config:   c,
			LastTurn: c.Turns,
			Index:    c.Index,
			Sides:    map[seat]*side{},
			Hexes:    map[hex]ground{},
			Declared: map[string]declaredResult{},
		},
		Weapons:      map[seat]force{},
		AirMovesUsed: map[seat]int{},
		Land:         map[unitID]status{},
		Facilities:   c.startingFacilities(),
	}
	for name, sc := range c.Sides {
		s.Sides[name] = &side{C4I: sc.C4I, AirMoves: sc.AirMoves, Units: map[place]force{}}
		if !sc.AirDefense.die {
			s.Sides[name].Defense = sc.AirDefense.plus
		}
	}
	for _, name := range c.powerNames() {
		if p := c.Powers[name]; !p.Later {
			powerJoins(p.Side, name, p).Apply(s)
			statusChanged{Units: c.startingStatus(name)}.Apply(s)
		}
	}
	return s, setUp{}, nil
}

// seats returns the first player and the second.
func (o openState) seats() []seat { return []seat{o.config.First, o.enemy(o.config.First)} }

func (o openState) enemy(of seat) seat {
	for s := range o.Sides {
		if s != of {
			return s
		}
	}
	return ""
}

func (o openState) name(s seat) string { return o.config.Sides[s].Name }

func (o openState) defense(s seat) int {
	if o.config.Sides[s].DefenseFollowsC4I {
		return max(0, o.Sides[s].Defense+o.Sides[s].C4I)
	}
	return o.Sides[s].Defense
}

func (o openState) secretStock(s seat) bool {
	for _, name := range o.Sides[s].Powers {
		if o.config.Powers[name].Weapons.die {
			return true
		}
	}
	return false
}

func (v view) own() *side { return v.Sides[v.seat] }

// form starts a question's form with the facts that every topic has.
func (v view) form(topic, prompt string) rules.Form {
	return rules.Form{
		Form:  report.Form{Topic: topic, Prompt: prompt, Lesson: v.config.Lessons[topic]},
		Facts: map[string]int{"turn": v.Turn, "index": v.Index},
	}
}

// askEach puts a question to each seat for which pose returns one.
func askEach(c ctx, seats []seat, pose func(seat) question) {
	var asks []ask
	for _, s := range seats {
		if q := pose(s); q != nil {
			asks = append(asks, ask{Seat: s, Question: q})
		}
	}
	c.Ask(asks...)
}
