package millennium

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is the record of the units that the players have named on their own map.

// mostRecorded is how many units a side may name in a game.
const mostRecorded = 500

// A unitRecord is what was last said of each side's named units.
type unitRecord map[seat]map[unitID]recordedUnit

type recordedUnit struct {
	Name string `json:"name"`         // as it was first written
	At   hex    `json:"at,omitempty"` // none once it is eliminated
}

// with returns a copy of the record in which some units are in a hex or, with none, eliminated.
func (r unitRecord) with(owner seat, names []string, at hex) unitRecord {
	units := map[unitID]recordedUnit{}
	maps.Copy(units, r[owner])
	for _, name := range names {
		units[idOf(name)] = recordedUnit{Name: name, At: at}
	}
	changed := unitRecord{}
	maps.Copy(changed, r)
	changed[owner] = units
	return changed
}

// in returns the names of a side's units in a hex or, with none, of its eliminated ones.
func (r unitRecord) in(owner seat, h hex) (names []string) {
	for _, id := range rules.Keys(r[owner]) {
		if unit := r[owner][id]; unit.At == h {
			names = append(names, unit.Name)
		}
	}
	return names
}

// commonHex returns the hex that all the named units were last in, or "".
func (r unitRecord) commonHex(owner seat, names []string) (h hex) {
	for i, name := range names {
		at := r[owner][idOf(name)].At
		if i > 0 && at != h {
			return ""
		}
		h = at
	}
	return h
}

// readNames returns the units that an order names, each spelt as the record has it.
func (r unitRecord) readNames(owner seat, o orders.Order) (names []string, refusal string) {
	unknown := 0
	for _, word := range o.Words("unit") {
		name, err := nameInOrder(word)
		if err != nil {
			return nil, err.Error() + "."
		}
		if slices.ContainsFunc(names, func(earlier string) bool { return idOf(earlier) == idOf(name) }) {
			continue
		}
		if unit, known := r[owner][idOf(name)]; known {
			name = unit.Name
		} else {
			unknown++
		}
		names = append(names, name)
	}
	if len(r[owner])+unknown > mostRecorded {
		return nil, fmt.Sprintf("A side may name %d units in a game. Use the names that STATUS lists.", mostRecorded)
	}
	return names, ""
}

type unitsRecorded struct {
	Seat  seat     `json:"seat"`
	Names []string `json:"names"`
	At    hex      `json:"at,omitempty"`
}

func (e unitsRecorded) Apply(s *state) { s.Record = s.Record.with(e.Seat, e.Names, e.At) }

// recordUnits notes that units are in a hex or, with none, eliminated.
func recordUnits(c ctx, owner seat, names []string, at hex) {
	if c.State().config.keepsRecord && len(names) > 0 {
		c.Emit(unitsRecorded{Seat: owner, Names: names, At: at})
	}
}

// supposeRecorded does the same in a view that is being planned on.
func (v *view) supposeRecorded(owner seat, names []string, at hex) {
	if v.config.keepsRecord && len(names) > 0 {
		v.Record = v.Record.with(owner, names, at)
	}
}

// recordTable lists a side's named units by hex.
func (v view) recordTable(owner seat) report.Table {
	t := report.Table{Title: v.name(owner) + ", as last recorded", Reference: true}
	hexes := map[hex]bool{}
	for _, unit := range v.Record[owner] {
		hexes[unit.At] = true
	}
	delete(hexes, "")
	for _, h := range rules.Keys(hexes) {
		t.Add(string(h), prose.Spell(v.Record.in(owner, h)))
	}
	eliminated := v.Record.in(owner, "")
	addIf(&t, eliminated != nil, "Eliminated", prose.Spell(eliminated))
	return t
}
