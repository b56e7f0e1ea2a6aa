package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/values"
)

// A config is a game's tables and scenario. It never changes in play.
type config struct {
	rulebook
	source     values.Set
	hexMap     *hexMap
	counters   []*counter
	facilities map[unitID]facilityConfig
	shapes     map[tableName]tableShape

	Turns          int                          `json:"turns"`
	ExtensionTurns int                          `json:"extension-turns"`
	First          seat                         `json:"first"`
	Index          int                          `json:"index"`
	Sides          map[seat]sideConfig          `json:"sides"`
	Powers         map[powerName]power          `json:"powers"`
	SpecialEvents  map[randomResult]specialText `json:"events"`
	NATOCaps       struct {
		Land int `json:"land"`
		Air  int `json:"air"`
	} `json:"nato-caps"`
	Options options           `json:"options"`
	Par     int               `json:"par"`     // the index that is a draw; the starting one if left out
	Lessons map[string]string `json:"lessons"` // by topic, for a scenario that teaches

	Map           mapConfig                 `json:"map"`
	Units         map[string]unitConfig     `json:"units"`
	Facilities    map[string]facilityConfig `json:"facilities"`
	Land          landRules                 `json:"land"`
	Terrain       map[terrain]terrainEffect `json:"terrain"`
	Shifts        shifts                    `json:"shifts"`
	Recovery      recoveryTable             `json:"recovery"`
	Raid          resultTable               `json:"raid"`
	Assault       resultTable               `json:"assault"`
	AirLandBattle resultTable               `json:"air-land-battle"`
	StandardAir   resultTable               `json:"standard-air"`

	Matrix             map[place]map[unitType]int `json:"matrix"`
	AirSuperiority     resultTable                `json:"air-superiority"`
	AirGround          resultTable                `json:"air-ground"`
	SpecialWeapons     resultTable                `json:"special-weapons"`
	PoliticalReaction  resultTable                `json:"political-reaction"`
	InformationWarfare resultTable                `json:"information-warfare"`
	Dominance          int                        `json:"dominance"`
	RandomEvents       map[randomResult][]int     `json:"random-events"`
	Modifiers          modifiers                  `json:"modifiers"`
	Points             points                     `json:"points"`
	Prices             struct {
		NonNATO map[priceItem][]float64 `json:"non-nato"`
		NATO    map[priceItem][]float64 `json:"nato"`
	} `json:"prices"`
}

type sideConfig struct {
	Name              string `json:"name"`
	C4I               int    `json:"c4i"`
	AirDefense        amount `json:"air-defense"`
	DefenseFollowsC4I bool   `json:"defense-follows-c4i"`
	Sanctions         bool   `json:"sanctions"` // lost air units cannot be replaced
	AirMoves          int    `json:"air-moves"` // markers
	ReserveLimit      *int   `json:"reserve-limit"`
}

type powerName string

// A power is one country's or alliance's order of battle.
type power struct {
	Name           string           `json:"name"`
	Side           seat             `json:"side"`      // or empty, if it may join either
	Later          bool             `json:"later"`     // it waits for INTERVENE
	FromTurn       int              `json:"from-turn"` // the first in which it may
	NATO           bool             `json:"nato"`
	Initial        map[unitType]int `json:"initial"`
	Weapons        amount           `json:"weapons"`
	Reinforcements map[unitType]int `json:"reinforcements"`
	DefensePerHQ   int              `json:"defense-per-hq"`
}

func (p power) force(counts map[unitType]int) force {
	f := force{}
	for t, n := range counts {
		f = f.plus(force{{Type: t, NATO: p.NATO}: n})
	}
	return f
}

type specialText struct {
	Text  string `json:"text"`
	Index int    `json:"index"` // added to the Political Index
}

type options struct {
	StandardAir               bool `json:"standard-air"`
	LiveReaction              bool `json:"live-reaction"`
	FirerPicksBoxes           bool `json:"firer-picks-boxes"`
	SEADNeedsAircraft         bool `json:"sead-needs-aircraft"`
	MissilesReplaceable       bool `json:"missiles-replaceable"`
	UnfiredMissilesSpent      bool `json:"unfired-missiles-spent"`
	AbortedWeaponOptional     bool `json:"aborted-weapon-optional"`
	EnemyAimsAbortedWeapon    bool `json:"enemy-aims-aborted-weapon"`
	CRemovesFleet             bool `json:"c-removes-fleet"`
	DefenderPicksVictim       bool `json:"defender-picks-victim"`
	C4IRecoversAfterOwnTurn   bool `json:"c4i-recovers-after-own-turn"`
	SwapAirLossPoints         bool `json:"swap-air-loss-points"`
	TownPenaltyForBombardment bool `json:"town-penalty-for-bombardment"`
	TownPenaltyForTD          bool `json:"town-penalty-for-td"`
}

type modifiers struct {
	Precision          int             `json:"precision"`
	Fortification      int             `json:"fortification"`
	Headquarters       int             `json:"headquarters"`
	Terrain            map[terrain]int `json:"terrain"`
	NATOWeapon         int             `json:"nato-weapon"`
	WeaponHeadquarters int             `json:"weapon-headquarters"`
}

type points struct {
	AirUnit          int `json:"air-unit"`
	NATOAirUnit      int `json:"nato-air-unit"`
	LandUnit         int `json:"land-unit"`
	NATOLandUnit     int `json:"nato-land-unit"`
	Fleet            int `json:"fleet"`
	StrikeOnTown     int `json:"strike-on-town"`
	RaidOnTown       int `json:"raid-on-town"`
	AssaultOnTown    int `json:"assault-on-town"`
	CityOccupied     int `json:"city-occupied"`
	CeasefireRefused int `json:"ceasefire-refused"`
	Underdog         int `json:"underdog"`
	Extension        int `json:"extension"`
}

// landRules are house values, as the standard rules are not to be had, apart from the fleet's.
type landRules struct {
	Stacking      int `json:"stacking"`
	SupportRadius int `json:"support-radius"`
	AirRange      int `json:"air-range"`
	FleetRange    int `json:"fleet-range"`
	FleetGuard    int `json:"fleet-guard"`
}

// A terrainEffect is a line of the Terrain Effects Table. A cost of 0 bars the way.
type terrainEffect struct {
	Mechanized float64 `json:"mechanized"`
	Other      float64 `json:"other"`
	Shift      int     `json:"shift"`
}

func (e terrainEffect) cost(mechanized bool) float64 {
	if mechanized {
		return e.Mechanized
	}
	return e.Other
}

// shifts are columns on the Combat Results Tables, for the side that has the cause.
type shifts struct {
	Supply         int `json:"supply"` // against it, for each degree
	AirSuperiority int `json:"air-superiority"`
	Mixed          int `json:"mixed"`
	Fleet          int `json:"fleet"`
	Intensive      int `json:"intensive"`
	Points         int `json:"points"`
	CloseSupport   int `json:"close-support"`
}

type recoveryTable struct {
	Least   int             `json:"least"`
	Clear   int             `json:"clear"` // of enemy Zones of Control
	Terrain map[terrain]int `json:"terrain"`
}

// strength returns the force's strength in a box, the sum that gives it, and
// whether that rests on a house value.
func (c *config) strength(box place, f force) (total int, sum []string, house bool) {
	for _, k := range f.kinds() {
		factor := c.Matrix[box][k.Type]
		total += f[k] * factor
		term := fmt.Sprint(f[k], " ", k)
		if factor != 1 {
			term += fmt.Sprint(" x", factor)
		}
		sum = append(sum, term)
		house = house || c.source.House(fmt.Sprintf("matrix.%s.%s", box, k.Type))
	}
	return total, sum, house
}

// boxesFor returns the missions that a unit type may fly.
func (c *config) boxesFor(t unitType) []place {
	return slices.DeleteFunc(slices.Clone(missions), func(box place) bool { return c.Matrix[box][t] == 0 })
}
