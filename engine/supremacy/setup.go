package supremacy

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// These bound the dice that one turn can roll, and the work that one game can take.
const (
	mostDice    = 10
	mostAttacks = 20
	mostAir     = 100
	mostTurns   = 200
	mostValue   = 1000
)

func newState(set values.Set, revision rules.Revision) (*state, task, error) {
	c := &config{source: set, house: houseKeys(set), rulebook: rulebookOf(revision), board: playersBoard{}}
	faults := values.DecodeUpTo(set, c, limitOf)
	c.checkSeats(faults)
	c.checkRanges(faults)
	c.checkKinds(faults)
	c.readSpellings(faults)
	s := &state{world: world{
		config:      c,
		spellings:   c.spellings,
		Powers:      map[seat]power{},
		Territories: map[place]territory{},
	}}
	for _, who := range c.Seats {
		s.Powers[who] = power{Stock: c.Start.Stock, Tech: c.Start.Tech}
	}
	if len(c.Map) > 0 && c.checkMap(faults) {
		c.board, s.Territories = c.layOut()
		s.checkStart(faults)
	}
	if err := faults.Err(); err != nil {
		return nil, nil, err
	}
	return s, rollForLead{}, nil
}

func (c *config) checkSeats(faults *values.Faults) {
	if n := len(slices.Compact(slices.Sorted(slices.Values(c.Seats)))); n < 2 || n > 8 || n != len(c.Seats) {
		faults.Add("seats", "name 2 to 8 different seats")
	}
	if slices.Contains(c.Seats, warlord) {
		faults.Add("seats", "%q stands for the warlords; give that seat another name", warlord)
	}
}

func (c *config) checkRanges(faults *values.Faults) {
	faults.Between("turns", c.Turns, 1, mostTurns)
	faults.Between("attacks", c.Attacks, 1, mostAttacks)
	if c.DecisiveLead != 0 {
		faults.Between("decisive-lead", c.DecisiveLead, 101, mostValue)
	}
	faults.Between("air-limit", c.AirLimit, 1, mostAir)
	faults.Between("edge-step", c.EdgeStep, 1, mostValue)
	faults.Between("start.tech", c.Start.Tech, 1, c.highestTech)
	faults.Between("warlords.tech", c.Warlords.Tech, 1, c.highestTech)
	faults.Between("drill.attack-dice", c.Drill.AttackDice, 1, mostDice)
	faults.Between("drill.defense-dice", c.Drill.DefenseDice, 1, mostDice)
	faults.Between("drill.resist-dice", c.Drill.ResistDice, 1, mostDice)
	faults.Between("high-tech.dice", c.HighTech.Dice, 0, mostDice)
	faults.Between("transport.air-load", c.Transport.AirLoad, 1, mostValue)
	faults.Between("transport.navy-load", c.Transport.NavyLoad, 1, mostValue)
	faults.Between("readings.example-kill-points", c.Readings.ExampleKillPoints, 1, mostValue)
	faults.Between("air-kill-points.neutron", c.AirKillPoints.Neutron, 1, mostValue)
	faults.Between("air-kill-points.envirowar", c.AirKillPoints.Envirowar, 1, mostValue)
	faults.Between("market.sell", c.Market.Sell, 0, max(0, c.Market.Buy))
	for _, u := range air.all() {
		faults.Between(fmt.Sprintf("units.%s.kill-points", u), c.Units[u].KillPoints, 1, mostValue)
		if u.isGround() {
			faults.Between(fmt.Sprintf("units.%s.bulk", u), c.Units[u].Bulk, 1, mostValue)
		}
	}
	for u, l := range c.Builds {
		faults.Between(fmt.Sprintf("builds.%s.lot", u), l.Size, 1, mostValue)
	}
	for level, row := range c.Tech {
		if n, err := strconv.Atoi(level); err != nil || n < 1 || n > c.highestTech {
			faults.Add("tech."+level, "the levels are 1 to %d; remove this one", c.highestTech)
		}
		faults.Between("tech."+level+".territories", row.Territories, 1, mostValue)
	}
	for key, value := range c.source {
		if strings.HasPrefix(string(value.JSON), "-") {
			faults.Add(key, "give a number that is not negative")
		}
		if value.Secret {
			faults.Add(key, "reports show every value of this ruleset; move it out of [secret]")
		}
	}
}

func (c *config) checkKinds(faults *values.Faults) {
	checkKeys(faults, "units", c.Units)
	checkKeys(faults, "builds", c.Builds)
	checkKeys(faults, "installations", c.Installations)
	checkKeys(faults, "start.stock", c.Start.Stock)
	checkKeys(faults, "drill.supplies", c.Drill.Supplies)
	checkKeys(faults, "march", c.March)
	checkKeys(faults, "sail", c.Sail)
	for u, l := range c.Builds {
		checkKeys(faults, fmt.Sprintf("builds.%s.price", u), l.Price)
	}
	for i, v := range c.Installations {
		checkKeys(faults, fmt.Sprintf("installations.%s.yield", i), v.Yield)
	}
	if _, priced := c.Builds[laden]; priced {
		faults.Add("builds.laden", "air units are built without cargo; remove this")
	}
}

// checkKeys faults each key of a group that names no kind.
func checkKeys[K kind[K], V any](faults *values.Faults, group string, m map[K]V) {
	for k := range m {
		if !slices.Contains(k.all(), k) {
			faults.Add(group+"."+string(k), "there is no such thing; choose from: %s", prose.Join(k.all()))
		}
	}
}

// checkStart holds the opening position to the rules of play.
func (w *world) checkStart(faults *values.Faults) {
	for _, who := range w.config.Seats {
		if !w.holdsHome(who) {
			faults.Add("map", "%s has no home territory; give it land with home = true", who)
		}
		if n := w.aircraft(who); n > w.config.AirLimit {
			faults.Add("air-limit", "%s starts with %s; raise this, or give it fewer", who, air.count(n))
		}
	}
}

var moneyKey = regexp.MustCompile(`(money|worth|salary|rebuild|\.pay|\.charge|\.buy|\.sell)$`)

// limitOf lets money run to $100,000M, as the base game deals in billions.
func limitOf(key string) int64 {
	if moneyKey.MatchString(key) {
		return 100_000
	}
	return values.Limit
}
