package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

const houseMark = " [house]"

// anyHouse reports whether a house value has a key that starts with one of the prefixes.
func (c *config) anyHouse(prefixes ...string) bool {
	return c.source.House(rules.Where(c.source.Keys(), func(key string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	})...)
}

func (v view) victory() []string {
	seats := v.readingOrder()
	who := fmt.Sprintf("%s and %s each command their own aircraft.", v.name(seats[0]), v.name(seats[1]))
	if v.seat != "" {
		who = fmt.Sprintf("You are %s, with aircraft at %s. The enemy is %s.",
			v.name(v.seat), prose.Join(v.basesOf(v.seat)), v.name(seats[1]))
	}
	return append([]string{who}, v.board().victory(v)...)
}

func (v view) inquire(o orders.Order) (answer []report.Table, refusal string) {
	switch {
	case o.Verb == "score":
		return v.board().scoreTables(v), ""
	case o.Verb == "reach":
		return v.reach(o)
	case v.seat == "":
		return nil, "ODDS is for the aircraft of a seat. Remove it."
	default:
		return v.odds(o)
	}
}

// reach answers REACH, for each base of either side that has the type, or for each type at a base.
func (v view) reach(o orders.Order) (answer []report.Table, refusal string) {
	t, refusal := lookUp(o.Word("aircraft"), "a type of aircraft in this game", v.typesInPlay())
	if base, _ := lookUp(o.Word("aircraft"), "a base", rules.Keys(v.Bases)); t == "" && len(v.Displays[base]) > 0 {
		for _, each := range rules.Keys(v.Displays[base]) {
			answer = append(answer, v.reachTable(base, each))
		}
		return answer, ""
	}
	if refusal != "" {
		return nil, refusal
	}
	bases := rules.Where(rules.Keys(v.Bases), func(base place) bool { return v.Displays[base][t] != nil })
	if o.Has("base") {
		base, refusal := lookUp(o.Word("base"), fmt.Sprint("a base of the ", t), bases)
		if refusal != "" {
			return nil, refusal
		}
		bases = []place{base}
	}
	for _, base := range bases {
		answer = append(answer, v.reachTable(base, t))
	}
	return answer, ""
}

func (v view) reachTable(base place, t aircraftType) report.Table {
	table := v.board().reachFrom(v, base, t)
	table.Add("Missions", v.missionsOf(t))
	table.Add("Unused", prose.Count(v.Displays[base][t][unused], "air point"))
	return table
}

// missionsOf lists what a type can fly, and in which mode.
func (c *config) missionsOf(t aircraftType) string {
	var texts []string
	for _, m := range slices.Concat(strategicMissions, tacticalMissions) {
		f := flight{duty: duty{Mission: m}, Type: t}
		switch {
		case !c.suits(f):
		case !m.raid() || c.strikes(f):
			texts = append(texts, m.verb())
		case c.Aircraft[t].against(m) > 0:
			texts = append(texts, m.verb()+" (escort or bombing)")
		default:
			texts = append(texts, m.verb()+" (escort)")
		}
	}
	return prose.OrNone(strings.Join(texts, ", "))
}

func (v view) lossesTable() report.Table {
	t := report.Table{Title: "Air points"}
	for _, side := range v.readingOrder() {
		t.Add(v.name(side), fmt.Sprintf("%d left, %d shot down", v.pointsOf(side), v.ShotDown[side]))
	}
	return t
}
