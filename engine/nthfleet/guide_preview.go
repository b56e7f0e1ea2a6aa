package nthfleet

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// preview answers CHECK.
func (v view) preview(q question, tasks []task) []report.Table {
	switch q.(type) {
	case askDefense:
		return v.previewDefense(only[guard](tasks))
	case askKills:
		return v.previewKills(only[losses](tasks))
	case askResult:
		return nil
	default:
		return v.previewPlot(only[launch](tasks)[0].Flights)
	}
}

func only[T task](tasks []task) (kept []T) {
	for _, t := range tasks {
		if wanted, is := t.(T); is {
			kept = append(kept, wanted)
		}
	}
	return kept
}

func (v view) previewPlot(flights force) (tables []report.Table) {
	for _, d := range flights.duties() {
		tables = append(tables, v.outlookFor(d, v.fightingWith(d, flights)).table())
	}

	left := report.Table{Title: "Left unused"}
	idle := plot{view: v, flights: flights}.idle()
	for _, base := range idle.bases() {
		left.Add(base.String(), prose.Join(idle.basedAt(base)))
	}

	unknown := report.Table{Title: "Unknown"}
	if len(flights) > 0 {
		unknown.Add("The enemy's plot is sealed, and any losses above suppose default kills. " +
			"ODDS tries a mission against any force that you name: see HELP odds.")
	}
	return append(tables, left, unknown)
}

// fightingWith returns the flights of a duty, with those of the seat that would join in its combat.
func (v view) fightingWith(d duty, plotted force) force {
	switch {
	case d.Mission.strategic():
		return plotted.where(func(f flight) bool { return f.Target == d.Target })
	case d.Mission == onCAP: // it stays up from an earlier activation
		return v.Airborne.on(d).plus(plotted.on(d)...)
	default:
		return plotted.on(d)
	}
}

// previewDefense sets each raid against the CAP that would meet it. Both are known.
func (v view) previewDefense(guards []guard) (tables []report.Table) {
	raiders := v.raidsOn()
	for _, target := range raiders.targets() {
		meets := func(f flight) bool { return slices.Contains(guards, guard{Base: f.Base, Target: target}) }
		o := outlook{
			view:    v,
			duty:    duty{Side: v.seat, Mission: onCAP, Target: target},
			own:     v.Airborne.of(v.seat).flying(onCAP).where(meets),
			enemies: raiders.where(func(f flight) bool { return f.Target == target }),
			premise: "Raiders",
		}
		t := report.Table{Title: fmt.Sprint("The raid on ", target, v.houseMark())}
		t.Add("Your CAP", prose.OrNone(o.own.String()))
		o.addOpposition(&t)
		tables = append(tables, t)
	}
	return tables
}

// previewKills needs no chances, as the dice have been rolled.
func (v view) previewKills(all []losses) (tables []report.Table) {
	for _, l := range all {
		t := report.Table{Title: fmt.Sprintf("At %s, with %d damage%s", l.Volley.Place, l.Volley.Damage, v.houseMark())}
		t.Add("You kill", prose.OrNone(l.Killed.String()))
		t.Add("You abort", prose.OrNone(l.Aborted.String()))
		for _, d := range l.Volley.Targets.duties() {
			t.Add(fmt.Sprint("Left of its ", d), v.describeRemnant(d, l.survivors().on(d)))
		}
		tables = append(tables, t)
	}
	return tables
}

func (v view) describeRemnant(d duty, left force) string {
	switch {
	case len(left) == 0:
		return "nothing"
	case d.Mission.raid():
		value := v.raidValue(left)
		return fmt.Sprintf("%s, with a value of %d", prose.Join(left), value)
	case d.Mission.needsEffect():
		return fmt.Sprintf("%s, %s to be effective", prose.Join(left), prose.Percent(chanceEffective(left.points())))
	default:
		return prose.Join(left)
	}
}
