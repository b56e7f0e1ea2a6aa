package millennium

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// An addFault records what is wrong with a key of the scenario.
type addFault = func(key, format string, a ...any)

// newConfig checks a scenario whole.
func newConfig(set values.Set, revision rules.Revision) (*config, error) {
	c := &config{source: set, rulebook: rulebookOf(revision)}
	faults := values.Decode(set, c)
	c.Par = cmp.Or(c.Par, c.onTrack(c.Index))
	c.shapes = c.tables()
	c.checkScenario(faults.Add)
	c.checkPowers(faults.Add)
	c.checkTables(faults.Add)
	c.hexMap = c.buildMap(faults.Add)
	c.counters = c.buildCounters(faults.Add)
	c.facilities = c.buildFacilities(faults.Add)
	for key, v := range set {
		if v.Secret && !secretKey.MatchString(key) {
			faults.Add(key, "only the starting hex of a unit or a facility can be secret")
		}
	}
	return c, faults.Err()
}

var secretKey = regexp.MustCompile(`^(units|facilities)\.[^.]+\.at$`)

func within(fault addFault, key string, n, least, most int) {
	if n < least || n > most {
		fault(key, "expected %d to %d, but found %d", least, most, n)
	}
}

func (c *config) checkScenario(fault addFault) {
	within(fault, "turns", c.Turns, 1, 99)
	within(fault, "extension-turns", c.ExtensionTurns, 0, 99)
	within(fault, "index", c.Index, c.lowestIndex, c.highestIndex)
	within(fault, "par", c.Par, c.lowestIndex, c.highestIndex)
	within(fault, "nato-caps.land", c.NATOCaps.Land, 0, 99)
	within(fault, "nato-caps.air", c.NATOCaps.Air, 0, 99)
	seats := rules.Keys(c.Sides)
	if len(seats) != 2 {
		fault("sides", "there must be two, but there are %d: %s", len(seats), prose.Spell(seats))
	}
	if !slices.Contains(seats, c.First) {
		fault("first", "name the first player, one of: %s", prose.Spell(seats))
	}
	for s, side := range c.Sides {
		if side.Name == "" || len(c.Map.Rows) > 0 && !drawable.MatchString(side.Name) {
			fault(fmt.Sprintf("sides.%s.name", s),
				"every side needs one; on a map, of up to 24 Latin, Greek or Cyrillic letters")
		}
		within(fault, fmt.Sprintf("sides.%s.c4i", s), side.C4I, 0, c.highestC4I)
		within(fault, fmt.Sprintf("sides.%s.air-moves", s), side.AirMoves, 0, 99)
		if side.ReserveLimit != nil {
			within(fault, fmt.Sprintf("sides.%s.reserve-limit", s), *side.ReserveLimit, 0, 99)
		}
	}
	for name := range c.Lessons {
		if !slices.ContainsFunc(topics, func(t rules.Topic) bool { return t.Name == name }) {
			fault("lessons."+name, "name the topic of a question, as HELP standing lists them")
		}
	}
	for name := range c.SpecialEvents {
		if !name.special() {
			fault(fmt.Sprintf("events.%s", name), "a scenario describes only special-1, special-2 and special-3")
		}
	}
}

var powerShape = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

func (c *config) checkPowers(fault addFault) {
	for name, p := range c.Powers {
		_, known := c.Sides[p.Side]
		switch {
		case !powerShape.MatchString(string(name)):
			fault(fmt.Sprintf("powers.%s", name), "write its key with a-z, 0-9 and -, as orders name it")
		case p.Name == "":
			fault(fmt.Sprintf("powers.%s.name", name), "every power needs one")
		case !known && (p.Side != "" || !p.Later):
			fault(fmt.Sprintf("powers.%s.side", name), "name one of the sides, or none if it joins later")
		case p.Initial[weapon] != 0:
			fault(fmt.Sprintf("powers.%s.initial", name), "give its special weapons as weapons")
		}
		within(fault, fmt.Sprintf("powers.%s.defense-per-hq", name), p.DefensePerHQ, 0, 9)
		for _, t := range unitTypes {
			within(fault, fmt.Sprintf("powers.%s.initial.%s", name, t), p.Initial[t], 0, 99)
			within(fault, fmt.Sprintf("powers.%s.reinforcements.%s", name, t), p.Reinforcements[t], 0, 99)
		}
	}
}

func (c *config) checkTables(fault addFault) {
	within(fault, "dominance", c.Dominance, 1, 9)
	for name, t := range c.shapes {
		t.check(name, fault)
	}
	for box, row := range c.Matrix {
		for t, strength := range row {
			if !slices.Contains(missions, box) || t == weapon {
				fault(fmt.Sprintf("matrix.%s.%s", box, t), "name a mission and an air unit type")
			}
			within(fault, fmt.Sprintf("matrix.%s.%s", box, t), strength, 0, 9)
		}
	}
	for _, name := range randomResults {
		if rolls := c.RandomEvents[name]; len(rolls) != 2 || rolls[0] > rolls[1] {
			fault(fmt.Sprintf("random-events.%s", name), "give its first and last roll, such as [11, 12]")
		}
	}
	for name, rolls := range c.RandomEvents {
		for other, theirs := range c.RandomEvents {
			bothValid := len(rolls) == 2 && len(theirs) == 2
			if name != other && bothValid && rolls[1] > 0 && rolls[0] <= theirs[1] && theirs[0] <= rolls[1] {
				fault("random-events."+string(name), "its rolls overlap another event's; [0, 0] turns one off")
			}
		}
	}
	for t, effect := range c.Terrain {
		if min(effect.Mechanized, effect.Other) < 0 || t == road && min(effect.Mechanized, effect.Other) == 0 {
			fault("terrain."+string(t), "a cost cannot be negative, nor a road's 0")
		}
	}
	within(fault, "land.stacking", c.Land.Stacking, 1, 6)
	for _, nato := range []bool{false, true} {
		for w, prices := range c.priceList(nato) {
			oneOrTwo := len(prices) == 1 || len(prices) == 2
			if !oneOrTwo || slices.Min(prices) < 0 || slices.Max(prices) > float64(c.highestIndex) {
				fault(priceKey(w, nato), "give one or two prices from 0 to %d", c.highestIndex)
			}
		}
	}
}
