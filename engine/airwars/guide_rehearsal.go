package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// A rehearsal flies the seat's plans through the rest of the day, for CHECK. Only in
// its first hour are the enemy's aircraft known to be where they are.
type rehearsal struct {
	outlook
	logs map[unitName][]logEntry
	odds []report.Table
}

// A logEntry is what one aircraft does in an hour.
type logEntry struct {
	hour int
	text string
}

// rehearse returns the log of each flight, and then the odds of each combat.
func (v view) rehearse() []report.Table {
	r := rehearsal{outlook: v.outlook(), logs: map[unitName][]logEntry{}}
	r.own = slices.Clone(v.own)
	for ; r.Hour <= r.config.Hours; r.Hour++ {
		r.own = r.altered(r.own)
		r.fly()
		r.fight()
		r.crash()
		r.others = r.others.in(based, onGround)
	}
	tables := append(r.flightTables(), r.odds...)
	if r.odds != nil {
		tables = append(tables, v.caveats())
	}
	return tables
}

func (r *rehearsal) log(u unit, text string) {
	r.logs[u.name] = append(r.logs[u.name], logEntry{hour: r.Hour, text: text})
}

func (r *rehearsal) fly() {
	moves := r.moves()
	for _, m := range moves {
		if m.mishap != 0 {
			r.log(m.unit, mishapTexts[m.mishap])
		}
		if m.grounded {
			r.own.replace(m.unit)
		}
	}
	for _, f := range formations(moves) {
		f.stopShort(r.openState, r.others)
		for _, u := range f.units {
			m := move{unit: u, path: f.trail[1:], lands: f.lands}
			if text := m.describe(); text != "" {
				r.log(u, text)
			}
			r.own.replace(m.outcome(r.Hour))
		}
		r.dropDecoys(f)
	}
}

// describe gives a move's path and its cost, or "" if the aircraft stays in the air where it is.
func (m move) describe() string {
	var deeds []string
	if steps := len(m.path); steps > 0 {
		deeds = append(deeds, fmt.Sprintf("%s to %s%s, %s",
			m.At, m.At.end(m.path), via(m.path[:steps-1]), prose.Count(steps, "square")))
	} else if m.Where == based {
		deeds = append(deeds, "takes off")
	}
	if m.lands {
		deeds = append(deeds, "lands")
	}
	return strings.Join(deeds, ", and ")
}

// dropDecoys takes away those that the formation's move would reveal.
func (r *rehearsal) dropDecoys(f formation) {
	path := f.trail[1:]
	i := slices.IndexFunc(path, func(q square) bool { return r.occupied(r.others, q) })
	if i < 0 {
		return
	}
	for _, u := range f.units.ofType(decoy) {
		r.log(u, fmt.Sprintf("is revealed at %s, and goes to the Abort Box", path[i]))
		r.own.replace(unit{counter: u.counter, status: status{Where: aborted}})
	}
}

func (r *rehearsal) fight() {
	aloft := r.own.in(airborne)
	planned := r.plannedRuns()
	for _, q := range r.squaresInOrder(planned) {
		here := aloft.at(q)
		runs := r.runsAt(q, planned)
		if t := r.encounter(q, here, runs); t.Rows != nil {
			t.Title = fmt.Sprintf("Odds in hour %d at %s for %s", r.Hour, q, here)
			r.odds = append(r.odds, t)
		}
		for _, run := range runs {
			u := here.named(run.Unit)[0]
			u.Dropped = u.Dropped || run.Attack == bomb
			r.own.replace(u)
		}
	}
}

// squaresInOrder follows the order of the bombings, or of the air combats in an hour that has none.
func (r *rehearsal) squaresInOrder(runs []run) []square {
	if runs != nil {
		return r.bombingOrder()
	}
	return r.combatOrder()
}

func (r *rehearsal) crash() {
	for _, u := range r.outOfFuel(r.own) {
		r.log(u, mishapTexts[crashed])
		r.own.replace(unit{counter: u.counter, status: status{Where: damaged}})
	}
}

// flightTables has a table for each group of aircraft whose logs are alike.
func (r *rehearsal) flightTables() []report.Table {
	var tables []report.Table
	left := r.own.where(func(u unit) bool { return r.logs[u.name] != nil })
	for left != nil {
		log := r.logs[left[0].name]
		together := left.where(func(u unit) bool { return slices.Equal(r.logs[u.name], log) })
		left = left.except(together.holds)
		t := report.Table{Title: "Flight of " + together.String()}
		for _, entry := range log {
			t.Add(fmt.Sprint("Hour ", entry.hour), entry.text)
		}
		tables = append(tables, t)
	}
	return tables
}
