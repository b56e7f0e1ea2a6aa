package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// A state is the whole truth.
type state struct {
	openState
	Units   map[unitName]*status `json:"units"`
	Secrets map[seat]*secrets    `json:"staffs"`
	Layers  int                  `json:"layers"` // the highest that a unit has been given
}

// The openState is what everybody knows, apart from the units.
type openState struct {
	config  *config
	Day     int                `json:"day"`
	Hour    int                `json:"hour"`    // 0 in the Planning Phase
	Phasing seat               `json:"phasing"` // whose hour it is
	Sides   map[seat]*side     `json:"sides"`
	Bombed  []installationName `json:"bombed"` // the Target Sheet (5.0)
	Winner  seat               `json:"winner"`
	// Repaired names an installation once for each time that a card has repaired it.
	Repaired []installationName `json:"repaired,omitempty"`
}

// A side is what everybody knows of one player.
type side struct {
	Points      int        `json:"points"`
	Spent       []cardName `json:"spent"`     // played, and never to be picked again
	ToReshuffle []cardName `json:"resting"`   // played, and to be reshuffled
	Today       []cardName `json:"today"`     // in effect until the day ends
	Permanent   []cardName `json:"permanent"` // in effect until the game ends
	Alarms      []alarm    `json:"alarms"`    // since it last flew
	Trails      [][]square `json:"trails"`    // of its last hour
	// Lost names a unit once for each time that it has been destroyed.
	Lost []unitName `json:"lost,omitempty"`
	// Record has every play of a card that is not simple.
	Record []playedCard `json:"record,omitempty"`
	// Objections counts its proposals that the enemy has refused today.
	Objections int `json:"objections,omitempty"`
}

// secrets are what only one player knows, apart from its units.
type secrets struct {
	Hand    []cardName          `json:"hand"`
	Readied map[cardName]square `json:"readied"` // for the next combat in that square, or in any
	Wait    waitOrder           `json:"pause"`
	// Priorities is replaced, never changed, so a view may share it.
	Priorities []priority `json:"priorities,omitempty"`
}

func newState(set values.Set, revision rules.Revision) (*state, task, error) {
	c, err := newConfig(set)
	if err != nil {
		return nil, nil, err
	}
	c.rulebook = rulebookOf(revision)
	s := &state{
		openState: openState{config: c, Sides: map[seat]*side{}},
		Units:     map[unitName]*status{},
		Secrets:   map[seat]*secrets{},
	}
	for _, who := range seats {
		s.Sides[who] = &side{}
		s.Secrets[who] = &secrets{Readied: map[cardName]square{}}
	}
	for _, u := range c.roster {
		s.Units[u.name] = &status{Where: scheduled}
		if u.startsOnMap() {
			s.Units[u.name] = &status{Where: u.whereWhenDown(), At: u.Start}
		}
	}
	return s, day{Day: 1}, nil
}

// force returns every unit, as it stands now.
func (s *state) force() force {
	all := make(force, len(s.config.roster))
	for i, c := range s.config.roster {
		all[i] = unit{counter: c, status: *s.Units[c.name]}
	}
	return s.altered(all)
}

func (b openState) name(who seat) string { return b.config.name(who) }

// stands reports whether an installation is the side's, and has not been bombed.
func (b openState) stands(who seat, p *installation) bool {
	return p.Side == who && !slices.Contains(b.Bombed, p.name)
}

func (b openState) standing(who seat) []*installation {
	return rules.Where(b.config.installations, func(p *installation) bool { return b.stands(who, p) })
}

func (b openState) standingAt(who seat, q square) []*installation {
	var here []*installation
	for _, p := range b.config.installations {
		if p.At == q && b.stands(who, p) {
			here = append(here, p)
		}
	}
	return here
}

// bases returns the squares in which a side can land.
func (b openState) bases(who seat) []square {
	var all []square
	for _, p := range b.config.installations {
		if p.Capacity > 0 && b.stands(who, p) {
			all = append(all, p.At)
		}
	}
	return all
}

// capacity returns how many of a side's aircraft may be based in a square (15.0).
func (b openState) capacity(who seat, q square) (total int) {
	for _, p := range b.standingAt(who, q) {
		if p.Capacity > 0 {
			cards := rules.Where(b.inEffect(who, capacityEffect), func(c clause) bool { return c.picksPlace(p) })
			total += max(1, p.Capacity+cards.amount())
		}
	}
	return total
}

// obstacle says why a unit cannot be put down in a square beside the others of its
// side (12.1, 14.0), or returns "".
func (b openState) obstacle(u unit, q square, others force) string {
	others = others.at(q).in(u.whereWhenDown()).except(func(other unit) bool { return other.name == u.name })
	switch capacity := b.capacity(u.side, q); {
	case u.flies() && capacity == 0:
		return fmt.Sprintf("%s is not a working airbase of %s.", q, b.name(u.side))
	case u.flies() && len(others) >= capacity:
		return fmt.Sprintf("The airbase at %s holds %d, and is full with %s.", q, capacity, others)
	case !u.flies() && b.config.grid.terrain(q).owner() != u.side:
		return fmt.Sprintf("%s is not friendly ground for %s.", q, b.name(u.side))
	case !u.flies() && others.ofType(u.Type) != nil:
		return fmt.Sprintf("%s has %s, and may hold only one ground unit of each type.", q, others.ofType(u.Type))
	}
	return ""
}

// radar returns the cover that a side has now (23.0).
func (b openState) radar(who seat) area {
	if len(b.inEffect(who, jamEffect)) > 0 {
		return nil
	}
	cover := slices.Clone(b.config.Sides[who].Radar)
	for _, p := range b.standing(who) {
		cover = append(cover, p.Radar...)
	}
	for _, c := range b.inEffect(who, radarEffect) {
		cover = append(cover, b.config.grid.areaOf(c.covers)...)
	}
	return cover
}

// deadline returns the hour by whose end an aircraft must land (16.1, 16.2), if it
// is in the air or takes off now.
func (b openState) deadline(u unit) int {
	if !u.ShortRange {
		return b.config.Hours
	}
	start := b.Hour
	if u.Where == airborne {
		start = u.TookOff
	}
	last := start + 1 + b.onUnit(u, enduranceEffect).amount()
	if b.config.effectsUsed[enduranceEffect] {
		last = max(last, b.Hour) // a card that has run out leaves this hour to land in
	}
	return min(last, b.config.Hours)
}
