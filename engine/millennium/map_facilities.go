package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is the Facilities that are counters, on either board. Each must be identified by
// a land unit in its hex before it is bombarded, and each is destroyed by itself.

// A facility is one such counter. On the players' map, Sortie knows only those that have been bombarded.
type facility struct {
	Name       string `json:"name,omitempty"` // none if the viewer cannot tell, or no order gave one
	Owner      seat   `json:"owner"`
	At         hex    `json:"at"`
	Identified bool   `json:"identified,omitempty"`
	Destroyed  bool   `json:"destroyed,omitempty"`
}

func (f facility) intact() bool { return !f.Destroyed }

func (f facility) String() string { return cmp.Or(f.Name, "the facility") }

// facilityChanged replaces one of the list or, at its end, adds one.
type facilityChanged struct {
	Index int      `json:"index"`
	To    facility `json:"to"`
}

func (e facilityChanged) Apply(s *state) {
	s.Facilities = slices.Clone(s.Facilities)
	if e.Index == len(s.Facilities) {
		s.Facilities = append(s.Facilities, facility{})
	}
	s.Facilities[e.Index] = e.To
}

// facilitiesFor returns the facilities as a seat knows them. Those that it cannot
// tell apart come last, by hex, so that their order tells nothing.
func (s *state) facilitiesFor(viewer seat) (known []facility) {
	var unknown []facility
	for _, f := range s.Facilities {
		if f.Owner == viewer || f.Identified || s.Over {
			known = append(known, f)
		} else {
			unknown = append(unknown, facility{Owner: f.Owner, At: f.At})
		}
	}
	slices.SortFunc(unknown, func(a, b facility) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Owner, b.Owner))
	})
	return append(known, unknown...)
}

// facilityTargets returns the enemy's facilities that a side has identified, whether intact or not.
func (f field) facilityTargets(who seat) []facility {
	return rules.Where(f.facilities, func(site facility) bool { return site.Owner != who && site.Identified })
}

// aimsAt reports whether a facility is the target of the attack.
func (a airAttack) aimsAt(f facility) bool {
	return a.Target == facilityCounter && f.Identified && f.At == a.Hex && f.Owner != a.Seat &&
		idOf(f.Name) == idOf(a.Facility)
}

// readFacility gives a bombardment the name of the counter that its order means.
// The order need not say, if there is only one that it could be.
func (v view) readFacility(o orders.Order, a *airAttack) (refusal string) {
	switch {
	case a.Target != facilityCounter && o.Has("counter"):
		return "Only a facility counter has a name. Write facility before it, or leave it out."
	case a.Target != facilityCounter:
		return ""
	case !o.Has("counter"):
		return v.inferFacility(a)
	}
	name, err := nameInOrder(o.Word("counter"))
	if err != nil {
		return err.Error() + "."
	}
	a.Facility = name
	if i := slices.IndexFunc(v.facilities, a.aimsAt); i >= 0 {
		a.Facility = v.facilities[i].Name // as it was first written
	}
	return ""
}

// inferFacility is for an order that names no counter.
func (v view) inferFacility(a *airAttack) (refusal string) {
	here := rules.Where(v.facilityTargets(a.Seat), func(f facility) bool { return f.At == a.Hex })
	intact := rules.Where(here, facility.intact)
	oneHasNoName := slices.ContainsFunc(intact, func(f facility) bool { return f.Name == "" })
	switch {
	case len(intact) > 1 && !oneHasNoName:
		return fmt.Sprintf("Each facility is a target by itself. After the word facility, name one of: %s.",
			prose.Spell(prose.Texts(intact)))
	case len(intact) == 1:
		a.Facility = intact[0].Name
	case len(intact) == 0 && len(here) > 0:
		a.Facility = here[0].Name // so that the order is refused as destroyed already
	}
	return ""
}

// newFacility returns the counter that a bombardment on the players' map is the first to tell of.
func (f field) newFacility(a airAttack) (_ facility, isNew bool) {
	known := slices.ContainsFunc(f.facilities, a.aimsAt)
	isNew = a.Target == facilityCounter && !known && !f.config.facilitiesAreNotKept
	return facility{Name: a.Facility, Owner: f.enemy(a.Seat), At: a.Hex, Identified: true}, isNew
}

// nothingToDestroy reports whether a bombardment's target is destroyed already.
func (f field) nothingToDestroy(a airAttack) bool {
	i := slices.IndexFunc(f.facilities, a.aimsAt)
	return a.pointless(f.Hexes[a.Hex]) || i >= 0 && f.facilities[i].Destroyed
}

// destroyFacilities destroys the intact facilities that a result hits, and scores them.
func destroyFacilities(c ctx, hit func(facility) bool, l *narration) {
	s := c.State()
	for i, f := range s.Facilities {
		if f.Destroyed || !hit(f) {
			continue
		}
		f.Destroyed = true
		f.Identified = true
		c.Emit(facilityChanged{Index: i, To: f})
		if printed, onSortieMap := s.config.facilities[idOf(f.Name)]; onSortieMap {
			l.Text += fmt.Sprintf(" %s is lost. %s", f, shiftIndex(c, f.Owner, -printed.Worth, forPlaces))
			l.restsOn(c, printed.key+".worth")
		}
	}
}

// restoreFacility undoes an attack's destruction of one.
func restoreFacility(c ctx, a airAttack) {
	if i := slices.IndexFunc(c.State().Facilities, a.aimsAt); i >= 0 {
		f := c.State().Facilities[i]
		f.Destroyed = false
		c.Emit(facilityChanged{Index: i, To: f})
	}
}

// facilitiesTable lists the counters that the seat knows of, by hex. A report has only the identified ones.
func (v view) facilitiesTable() report.Table {
	t := report.Table{Title: "Facility counters"}
	byHex := func(a, b facility) int { return cmp.Compare(a.At, b.At) }
	for _, f := range slices.SortedStableFunc(slices.Values(v.facilities), byHex) {
		facts := []string{fmt.Sprintf("%s of %s", cmp.Or(f.Name, "a facility"), v.name(f.Owner))}
		if worth := v.config.facilities[idOf(f.Name)].Worth; worth > 0 {
			facts = append(facts, fmt.Sprint("worth ", worth))
		}
		switch {
		case f.Destroyed:
			facts = append(facts, "DESTROYED")
		case f.Identified:
			facts = append(facts, "identified")
		default:
			facts = append(facts, "not identified")
		}
		t.Add(string(f.At), prose.Spell(facts))
		if f.Identified {
			t.Digest = append(t.Digest, t.Rows[len(t.Rows)-1])
		}
	}
	t.Reference = t.Digest == nil
	return t
}
