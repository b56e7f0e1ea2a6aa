package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is what the player aid says of the map that Sortie keeps.

var sortieMapGuidance = boardGuidance{
	keeper:  "Sortie keeps the map.",
	scoring: "A place that has a worth scores that much when it is destroyed. What you lose scores for the enemy.",
}

func (sortieMap) guidance() *boardGuidance { return &sortieMapGuidance }

func (sortieMap) mayHaveUnit(c *config, test func(*counter) bool) bool {
	return slices.ContainsFunc(c.counters, test)
}

func (m sortieMap) mayHaveTerrain(t terrain) bool {
	along := func(e edge) bool { return t == river && e.river || t == road && e.road }
	return slices.ContainsFunc(m.cells, func(at *cell) bool {
		return at.terrain == t || at.Kind == t || at.touches(along)
	})
}

func (m sortieMap) mayHaveSite(test func(site) bool) bool {
	return slices.ContainsFunc(m.cells, func(at *cell) bool { return test(at.site) })
}

func (m sortieMap) landRules(a playerAid) report.Table {
	t := report.Table{Title: "Land units" + houseMark}
	mechanized := rules.Where(rules.Keys(branches), func(b branch) bool {
		return branches[b].mechanized && a.has(func(u *counter) bool { return u.Type == b })
	})
	t.Add("Counters", fmt.Sprintf("8-4 is strength 8 and 4 movement points, for each impulse. Mechanized: %s.",
		prose.OrNone(prose.Spell(mechanized))))
	t.Add("Stacking", fmt.Sprintf("%s to a hex, once all have moved.", prose.Count(a.Land.Stacking, "unit")))
	t.Add("Zones", "An effective unit controls the six hexes around it. "+
		"An enemy stops on entering one, and cannot step from one to another.")
	t.Add("Hidden", "The enemy sees only how many units a hex holds. "+
		"One that fights, or is struck, is face up until it next moves.")
	disrupted := "It moves and fights at half, and has no zone. It attacks only if the order names it."
	if a.disruptedCannotAttack {
		disrupted = "It moves and defends at half, cannot attack, and has no zone."
	}
	t.Add("Disrupted", disrupted)
	t.Add("Supply", fmt.Sprintf("Stay within %d hexes of your own %s, "+
		"or of an effective HQ with a line to one. The enemy and its zones cut a line. "+
		"With a longer line a unit is partly out, and with none wholly out.",
		a.Land.SupportRadius, a.baseKinds()))
	t.Add("Reaction", "Once a turn, an effective unit in supply and in no enemy zone may move at half speed, "+
		"after the enemy's moves and before its attacks.")

	airfields := m.mayHaveSite(func(s site) bool { return s.Airfield })
	airmobile := a.has(func(u *counter) bool { return u.airmobile })
	flight := "One unit on foot may fly from your airfield for each Air Move marker that you have, once a turn."
	if airmobile {
		flight = "Air assault units fly by themselves. " + flight
	}
	addIf(&t, airfields || airmobile, "By air", fmt.Sprintf("%s The range is %d hexes.", flight, a.Land.AirRange))
	bySea := m.mayHaveSite(func(s site) bool { return s.Port }) || a.has(func(u *counter) bool { return u.marine })
	addIf(&t, bySea, "By sea", "Marines go from coast to coast, and others between your ports.")
	addIf(&t, len(a.facilities) > 0, "Facilities", "A land unit identifies the enemy's facility counters in the hex "+
		"where it stops. Only then can you BOMBARD them, one at a time.")
	addIf(&t, a.fleets, "Fleets", fmt.Sprintf("A fleet moves to any sea hex, and bars enemy landings within %d hexes.",
		a.Land.FleetGuard))
	return t
}
