package supremacy

import (
	"slices"
	"strconv"

	"github.com/sortie/sortie/engine/internal/values"
)

// A config is a game's tables and scenario. It never changes in play.
type config struct {
	rulebook
	*spellings
	source values.Set
	house  map[string]bool // the keys of house values, and the groups that hold any
	board  board

	Seats   []seat `json:"seats"`
	Turns   int    `json:"turns"`
	Attacks int    `json:"attacks"`
	// DecisiveLead, unless it is 0, ends the game when a seat is worth that percentage of the next.
	DecisiveLead int     `json:"decisive-lead"`
	Options      options `json:"options"`
	Start        struct {
		Stock stock `json:"stock"`
		Tech  int   `json:"tech"`
	} `json:"start"`

	// These are names as the owner's board prints them. A map names its own places.
	PrintedPowers map[seat]string `json:"powers"`
	PrintedPlaces []string        `json:"places"`

	Units         map[unit]unitValues                 `json:"units"`
	Builds        map[unit]lot                        `json:"builds"`
	Installations map[installation]installationValues `json:"installations"`
	Tech          map[string]techLevel                `json:"tech"`
	AirLimit      int                                 `json:"air-limit"`
	EdgeStep      int                                 `json:"edge-step"`
	AirKillPoints struct {
		Neutron   int `json:"neutron"`
		Saboteur  int `json:"saboteur"`
		Envirowar int `json:"envirowar"`
	} `json:"air-kill-points"`
	Readings struct {
		TableFirePower    int `json:"table-fire-power"`
		ExampleKillPoints int `json:"example-kill-points"`
	} `json:"readings"`
	Drill struct {
		AttackDice  int   `json:"attack-dice"`
		DefenseDice int   `json:"defense-dice"`
		ResistDice  int   `json:"resist-dice"`
		Supplies    stock `json:"supplies"`
	} `json:"drill"`
	HighTech struct {
		Dice int `json:"dice"`
		Edge int `json:"edge"`
	} `json:"high-tech"`
	Transport struct {
		AirLoad  int `json:"air-load"`
		NavyLoad int `json:"navy-load"`
		Oil      int `json:"oil"`
	} `json:"transport"`
	SAM struct {
		Tech int `json:"tech"`
		Hit  int `json:"hit"`
	} `json:"sam"`
	Warlords struct {
		Pay      int `json:"pay"`
		Charge   int `json:"charge"`
		AirLimit int `json:"air-limit"`
		Tech     int `json:"tech"`
	} `json:"warlords"`

	// These stand in for the base game. Beside the players' own board they are left out.
	Map            map[string]region `json:"map"`
	March          stock             `json:"march"`
	Sail           stock             `json:"sail"`
	Research       int               `json:"research"`
	TerritoryWorth int               `json:"territory-worth"`
	Market         struct {
		Buy  int `json:"buy"`
		Sell int `json:"sell"`
	} `json:"market"`
}

type options struct {
	TableFirePower    bool `json:"table-fire-power"`
	ExampleKillPoints bool `json:"example-kill-points"`
	SAM               bool `json:"sam"`
	SecondSAMRoll     bool `json:"second-sam-roll"`
	LateUnloading     bool `json:"late-unloading"`
	OneByOne          bool `json:"one-by-one"`
}

type unitValues struct {
	FirePower  int `json:"fire-power"`
	KillPoints int `json:"kill-points"`
	Bulk       int `json:"bulk"`
	Salary     int `json:"salary"`
	Worth      int `json:"worth"`
}

// A lot is how many units are built at a time, and their price together.
type lot struct {
	Size  int   `json:"lot"`
	Price stock `json:"price"`
}

type installationValues struct {
	Hit     int   `json:"hit"`
	Rebuild int   `json:"rebuild"`
	Worth   int   `json:"worth"`
	Yield   stock `json:"yield"`
}

// A techLevel is a row of Air Unit Movement Benefits.
type techLevel struct {
	Territories int `json:"territories"`
	Oil         int `json:"oil"`
	Bombing     int `json:"bombing"`
}

func (c *config) benefits(tech int) techLevel { return c.Tech[strconv.Itoa(tech)] }

func (c *config) firePower(u unit) int {
	if u == air && c.Options.TableFirePower {
		return c.Readings.TableFirePower
	}
	return c.Units[u].FirePower
}

func (c *config) killPoints(u unit) int {
	if u == air && c.Options.ExampleKillPoints {
		return c.Readings.ExampleKillPoints
	}
	return c.Units[u].KillPoints
}

// anyHouse reports whether any of the keys, or any key in those groups, holds a house value.
func (c *config) anyHouse(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return c.house[key] })
}

func houseKeys(set values.Set) map[string]bool {
	house := map[string]bool{}
	for key, value := range set {
		if value.Printed {
			continue
		}
		house[key] = true
		for i, letter := range key {
			if letter == '.' {
				house[key[:i]] = true
			}
		}
	}
	return house
}

// keysOf returns the key of one value for each kind in the tally, such as "units.air.salary".
func keysOf[K kind[K]](table string, t tally[K], value string) []string {
	var keys []string
	for _, k := range t.kinds() {
		keys = append(keys, table+"."+string(k)+"."+value)
	}
	return keys
}
