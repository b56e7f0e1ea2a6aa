package airwars

import (
	"cmp"
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/values"
)

// A config is a game's tables and scenario. It never changes in play.
type config struct {
	source        values.Set
	rulebook      rulebook
	grid          grid
	roster        []*counter      // by side, then name
	installations []*installation // by name
	effectsUsed   map[effect]bool // by any card

	First        seat                              `json:"first"` // commands read it, to seat a practice player
	Days         int                               `json:"days"`
	Hours        int                               `json:"hours"`
	Map          map[string]string                 `json:"map"` // by row number
	Sides        map[seat]sideConfig               `json:"sides"`
	Places       map[installationName]installation `json:"places"`
	Types        map[unitType]model                `json:"types"`
	Units        map[seat]map[unitName]counter     `json:"units"`
	Cards        map[seat]map[cardName]card        `json:"cards"`
	Tables       map[tableName]table               `json:"tables"`
	Headquarters headquartersEffects               `json:"headquarters"`
	Victory      victoryConditions                 `json:"victory"`
	Options      options                           `json:"options"`
	Lessons      map[string]string                 `json:"lessons"` // by topic, for a scenario that teaches
}

type sideConfig struct {
	Name    string              `json:"name"`
	Command int                 `json:"command"`
	Radar   area                `json:"radar"`  // cover that no bombing takes away
	Tables  map[tableName]table `json:"tables"` // where its fire differs from the common tables
}

// headquartersEffects is what each headquarters on the map gives its side (24.0).
type headquartersEffects struct {
	Command int `json:"command"`
	Refits  int `json:"refits"` // a day
}

type victoryConditions struct {
	Margin int `json:"margin"` // the lead that the Intruder needs
	Unit   int `json:"unit"`   // points for a destroyed unit that has no worth of its own
	// Decisive has the lead with which a side wins at once, if there is one.
	Decisive map[seat]int `json:"decisive"`
}

type options struct {
	HourByHour              bool `json:"hour-by-hour"`
	FighterBombersAsBombers bool `json:"fighter-bombers-as-bombers"`
	LandUnfought            bool `json:"land-unfought"`
	LeaveBombedBases        bool `json:"leave-bombed-bases"`
}

type installationName string

// An installation is something printed on the map: an airbase, a target or both.
type installation struct {
	name installationName

	At       square `json:"at"`
	Side     seat   `json:"side"`     // that of its ground, if left out
	Capacity int    `json:"capacity"` // above 0 for an airbase
	AA       int    `json:"aa"`
	Radar    area   `json:"radar"`
	Worth    int    `json:"worth"`
	Immune   bool   `json:"immune"` // it is not a target (20.3)
	Table    table  `json:"table"`  // for bombing it, if not the usual one
}

func (p *installation) String() string { return string(p.name) }

// name returns what reports call a side.
func (c *config) name(who seat) string {
	return cmp.Or(c.Sides[who].Name, prose.Capital(string(who)))
}

// commandWith returns the Command Level that a side has with these units, before cards.
func (c *config) commandWith(who seat, units force) int {
	return c.Sides[who].Command + c.Headquarters.Command*units.headquartersOnMap()
}

// worth returns what the enemy scores for destroying a unit.
func (c *config) worth(u unit) int {
	switch {
	case u.Worth != nil:
		return *u.Worth
	case u.Type == decoy:
		return 0
	}
	return c.Victory.Unit
}

// houseUnits reports whether a value, such as "combat", is a house value for any of the units.
func (c *config) houseUnits(f force, value string) bool {
	return f.has(func(u unit) bool {
		return c.source.House(fmt.Sprintf("units.%s.%s.%s", u.side, u.name, value))
	})
}
