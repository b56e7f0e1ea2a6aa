package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// scoreTables answers SCORE.
func (v view) scoreTables() []report.Table {
	t := report.Table{Title: "Score"}
	for _, who := range seats {
		t.Add(v.name(who), v.pointsOf(who))
	}
	t.Add("Victory", fmt.Sprintf("%s is %s. It needs a lead of %d.",
		v.name(intruder), v.margin(), v.config.Victory.Margin))
	if v.Winner == "" {
		addFilled(&t, "Early victory", v.config.decisiveLeads())
		t.Add("If it ended now", v.name(v.winning())+" would win")
	}
	return []report.Table{t}
}

// margin says how far the Intruder is ahead or behind.
func (b openState) margin() string {
	switch lead := b.lead(); {
	case lead > 0:
		return fmt.Sprint(lead, " ahead")
	case lead < 0:
		return fmt.Sprint(-lead, " behind")
	}
	return "level"
}

// pointsOf gives a side's points, and where they have come from.
func (b openState) pointsOf(who seat) string {
	total := b.Sides[who].Points
	forBombing, sites := b.bombedBy(who)
	forUnits, units := b.destroyedBy(who)
	var sources []string
	if sites != nil {
		sources = append(sources, fmt.Sprintf("%d for bombing (%s)", forBombing, prose.Join(sites)))
	}
	if units != nil {
		sources = append(sources, fmt.Sprintf("%d for enemy units destroyed (%s)", forUnits, prose.Join(units)))
	}
	if rest := total - forBombing - forUnits; rest != 0 {
		sources = append(sources, fmt.Sprint(rest, " from cards"))
	}
	if sources == nil {
		return "no points"
	}
	return prose.Count(total, "point") + ": " + strings.Join(sources, "; ")
}

func (b openState) bombedBy(who seat) (points int, sites []string) {
	for _, p := range b.config.installations {
		for _, name := range slices.Concat(b.Bombed, b.Repaired) {
			if p.Side != who && name == p.name {
				points += p.Worth
				sites = append(sites, fmt.Sprint(p, " ", p.Worth))
			}
		}
	}
	return points, sites
}

func (b openState) destroyedBy(who seat) (points int, units []string) {
	lost := b.Sides[enemyOf(who)].Lost
	for _, c := range b.config.roster {
		times := len(lost) - len(without(lost, c.name))
		points += times * b.config.worth(unit{counter: c})
		if times == 1 {
			units = append(units, string(c.name))
		} else if times > 1 {
			units = append(units, fmt.Sprintf("%s on %d days", c.name, times))
		}
	}
	return points, units
}
