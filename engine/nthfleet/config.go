package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// A config is a game's tables and scenario. No event changes it.
type config struct {
	rulebook
	source values.Set
	sides  []seat // in order

	Turns       int                 `json:"turns"`
	TurnsPerDay int                 `json:"turns-per-day"` // strategic missions fly for a day
	Activations int                 `json:"activations"`   // the most in a turn, on the players' board
	WinningLead int                 `json:"winning-lead"`  // for each turn that is left, on Sortie's map; 0 for none
	Sides       map[seat]sideConfig `json:"sides"`
	Zones       []place             `json:"zones"`
	Map         mapConfig           `json:"map"`
	Bases       map[place]site      `json:"bases"`
	Submarines  map[place]site      `json:"submarines"`
	Ships       map[place]site      `json:"ships"` // on the players' board, those with no aircraft

	Aircraft   map[aircraftType]counter `json:"aircraft"`
	Exceptions map[aircraftType]int     `json:"exceptions"` // attack values that replace a counter's
	Defense    map[aircraftType]int     `json:"defense"`    // Table 1
	AirToAir   attackTable              `json:"air-to-air"`
	Strikes    strikeRules              `json:"strikes"`
}

type sideConfig struct {
	Name string `json:"name"`
}

// A place is the name of a zone, a base, a submarine or anything on the players' board.
type place string

func (p place) String() string { return prose.Capital(string(p)) }

// A mapConfig lays the zones out in rows. With no width, the players keep the board.
type mapConfig struct {
	Width int     `json:"width"`
	Land  []place `json:"land"`
}

// A site is a base, a submarine or a ship.
type site struct {
	Side     seat                 `json:"side"`
	Zones    []place              `json:"zones"`     // where it may be; with several, it is hidden
	Hex      place                `json:"hex"`       // where it starts on the players' board
	Worth    int                  `json:"worth"`     // to the enemy, for each hit
	MostHits int                  `json:"most-hits"` // that count in one raid; with 0, all do
	Units    map[aircraftType]int `json:"units"`     // counters of the base game
}

// prize says what a raid on the site can score.
func (s site) prize() string {
	if s.MostHits > 0 {
		return fmt.Sprintf("%d a hit, for up to %s", s.Worth, prose.Count(s.MostHits, "hit"))
	}
	return fmt.Sprint(s.Worth, " a hit")
}

// strikeRules stand in for the base game where Sortie keeps the map.
type strikeRules struct {
	Detection    int `json:"detection"` // the highest d10 that finds a submarine
	Coordination int `json:"coordination"`
	AEW          int `json:"aew"`
	PerHit       int `json:"per-hit"`
}

func (c *config) seats() []seat { return c.sides }

func (c *config) name(side seat) string { return c.Sides[side].Name }

func (c *config) enemy(side seat) seat {
	seats := c.seats()
	if side == seats[0] {
		return seats[1]
	}
	return seats[0]
}

func (c *config) site(name place) site {
	if base, ok := c.Bases[name]; ok {
		return base
	}
	return c.Submarines[name]
}

type siteKind string

const (
	fixedBase siteKind = "base"
	carrier   siteKind = "carrier"
	submarine siteKind = "submarine"
)

func (c *config) kind(name place) siteKind {
	if _, listed := c.Submarines[name]; listed {
		return submarine
	}
	if len(c.Bases[name].Zones) > 1 {
		return carrier
	}
	return fixedBase
}

// hidden reports whether a site must be found each day before it is attacked.
func (c *config) hidden(name place) bool { return c.board().tracksSites() && c.kind(name) != fixedBase }

// hiddenOf returns those of the sites that are hidden.
func (c *config) hiddenOf(sites []place) []place {
	return rules.Where(sites, c.hidden)
}

func (c *config) basesOf(side seat) []place { return ownedBy(side, c.Bases) }

func (c *config) submarinesOf(side seat) []place { return ownedBy(side, c.Submarines) }

func (c *config) sitesOf(side seat) []place {
	return append(c.basesOf(side), c.submarinesOf(side)...)
}

func ownedBy(side seat, sites map[place]site) []place {
	return rules.Where(rules.Keys(sites), func(name place) bool { return sites[name].Side == side })
}
