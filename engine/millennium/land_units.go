package millennium

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// A status is where a land or naval unit is, and in what state.
type status struct {
	At  hex   `json:"at,omitempty"`
	Off place `json:"off,omitempty"` // pool or lost; with neither At nor Off it is away

	Disrupted bool `json:"disrupted,omitempty"`
	Seen      bool `json:"seen,omitempty"`    // face up, until it next moves
	Reacted   bool `json:"reacted,omitempty"` // Operations Complete
}

// A piece is a unit as somebody knows it. A hidden one has no counter.
type piece struct {
	*counter
	status
	owner seat
}

func (p piece) hidden() bool { return p.counter == nil }
func (p piece) fleet() bool  { return !p.hidden() && p.Type == fleetBranch }
func (p piece) ashore() bool { return p.At != "" && !p.fleet() }
func (p piece) hex() hex     { return p.At }

// These four are for units that are not hidden.

func (p piece) isNATO() bool      { return p.nato }
func (p piece) isHighTech() bool  { return p.highTech }
func (p piece) onFoot() bool      { return !p.mechanized }
func (p piece) effectiveHQ() bool { return p.Type == hqBranch && !p.Disrupted }

// attack is halved by disruption as defense is.
func (p piece) attack() int { return p.defense() }

// defense is halved by disruption, a house rule.
func (p piece) defense() int {
	if p.Disrupted {
		return (p.Strength + 1) / 2
	}
	return p.Strength
}

type pieces []piece

func (list pieces) where(keep func(piece) bool) (kept pieces) {
	for _, p := range list {
		if keep(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (list pieces) without(p piece) pieces {
	return list.where(func(other piece) bool { return other.id != p.id })
}

func (list pieces) any(test func(piece) bool) bool { return slices.ContainsFunc(list, test) }

func effective(p piece) bool { return !p.Disrupted }

func (list pieces) sum(value func(piece) int) (total int) {
	for _, p := range list {
		total += value(p)
	}
	return total
}

func (list pieces) strength() int { return list.sum(func(p piece) int { return p.Strength }) }

// halfAre reports whether the units that pass a test have at least half of the printed strength.
func (list pieces) halfAre(test func(piece) bool) bool {
	return 2*list.where(test).strength() >= list.strength()
}

func (list pieces) strongestFirst() pieces {
	return slices.SortedStableFunc(slices.Values(list), func(a, b piece) int {
		return cmp.Compare(b.Strength, a.Strength)
	})
}

func (list pieces) ids() (ids []unitID) {
	for _, p := range list {
		ids = append(ids, p.id)
	}
	return ids
}

func (list pieces) hexes() (hexes []hex) {
	for _, p := range list {
		hexes = append(hexes, p.hex())
	}
	return slices.Compact(slices.Sorted(slices.Values(hexes)))
}

// String names the units. None may be hidden.
func (list pieces) String() string {
	var names []string
	for _, p := range list {
		names = append(names, p.name)
	}
	return prose.OrNone(strings.Join(names, ", "))
}

// A field is the open state together with the land and naval units on Sortie's map.
// When the players keep the map, it has no units.
type field struct {
	openState
	pieces     pieces
	facilities []facility
}

// fieldFor returns the field with only those units named that known allows. Hidden
// ones come last, sorted by what shows, so that their order tells nothing.
func (s *state) fieldFor(known func(piece) bool) field {
	f := field{openState: s.openState, pieces: make(pieces, 0, len(s.Land))}
	var hidden pieces
	for _, c := range s.config.counters {
		if p := (piece{counter: c, status: s.Land[c.id], owner: c.side}); known(p) {
			f.pieces = append(f.pieces, p)
		} else {
			hidden = append(hidden, piece{status: status{At: p.hex(), Disrupted: p.Disrupted}, owner: p.owner})
		}
	}
	slices.SortFunc(hidden, func(a, b piece) int {
		return cmp.Or(cmp.Compare(a.hex(), b.hex()), cmp.Compare(boolInt(a.Disrupted), boolInt(b.Disrupted)))
	})
	f.pieces = append(f.pieces, hidden...)
	return f
}

// field returns the whole truth, for tasks.
func (s *state) field() field {
	f := s.fieldFor(func(piece) bool { return true })
	f.facilities = s.Facilities
	return f
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// army returns a side's land units on the map.
func (f field) army(who seat) pieces {
	return f.pieces.where(func(p piece) bool { return p.owner == who && p.ashore() })
}

// stack returns a side's land units in a hex.
func (f field) stack(who seat, h hex) pieces {
	return f.pieces.where(func(p piece) bool { return p.hex() == h && p.owner == who && p.ashore() })
}

// fleets returns a side's fleets within some hexes of h.
func (f field) fleets(who seat, h hex, within int) pieces {
	return f.pieces.where(func(p piece) bool {
		return p.owner == who && p.fleet() && p.hex() != "" && p.hex().Distance(h) <= within
	})
}

// fleetsAtSea returns all of a side's fleets that are on the map.
func (f field) fleetsAtSea(who seat) pieces {
	return f.pieces.where(func(p piece) bool { return p.owner == who && p.fleet() && p.hex() != "" })
}

// offMap returns a side's units that are in its pool, or are lost.
func (f field) offMap(who seat, where place) pieces {
	return f.pieces.where(func(p piece) bool { return p.owner == who && p.Off == where })
}

// mayAttack reports whether the rules let a land unit attack in the state that it is in.
func (r rulebook) mayAttack(p piece) bool { return !p.Disrupted || !r.disruptedCannotAttack }

// hasFought reports whether a unit has attacked, or given a shift, in this impulse.
func (o openState) hasFought(p piece) bool { return slices.Contains(o.Impulse.Fought, p.id) }

func (f field) named(ids []unitID) pieces {
	return f.pieces.where(func(p piece) bool { return !p.hidden() && slices.Contains(ids, p.id) })
}

// put changes a unit in a field that is being planned on.
func (f *field) put(p piece) {
	f.pieces = slices.Clone(f.pieces)
	f.pieces[slices.IndexFunc(f.pieces, func(q piece) bool { return q.counter == p.counter })] = p
}

// room returns how many more of a side's units a hex can hold.
func (f field) room(who seat, h hex) int {
	return f.config.stacking(f.cell(h)) - len(f.stack(who, h))
}

// inZOC reports whether an effective enemy unit is next to the hex.
func (f field) inZOC(who seat, h hex) bool {
	return f.pieces.any(func(p piece) bool {
		return p.owner != who && p.ashore() && !p.Disrupted && p.hex().Distance(h) == 1
	})
}

// interdicted reports whether the hex is in an Interdiction Zone that is hostile to the side.
func (o openState) interdicted(who seat, h hex) bool {
	centres := o.Sides[o.enemy(who)].Interdiction
	return slices.ContainsFunc(centres, func(centre hex) bool { return centre.Distance(h) <= 1 })
}

// operational reports whether a side can use what is printed in a cell.
func (f field) operational(who seat, at *cell) bool {
	if f.Hexes[at.hex].Destroyed || f.stack(f.enemy(who), at.hex) != nil {
		return false
	}
	return at.country == who || f.stack(who, at.hex) != nil
}

// isBase reports whether a cell gives a side supply, and takes its reinforcements.
func (f field) isBase(who seat, at *cell) bool {
	equipped := at.Kind == city || at.Port || at.Airfield && !f.config.airfieldsAreNoBases
	return equipped && at.country == who && f.operational(who, at)
}

// baseKinds lists the places that can be a base.
func (r rulebook) baseKinds() string {
	if r.airfieldsAreNoBases {
		return "city or port"
	}
	return "city, port or airfield"
}

// pick returns the named units from among those given, or says which is not.
func pick(from pieces, names []string, what string) (picked pieces, refusal string) {
	for _, name := range names {
		i := slices.IndexFunc(from, func(p piece) bool { return p.id == idInOrder(name) })
		if i < 0 {
			return nil, fmt.Sprintf("%s is not one of %s: %s.", name, what, from)
		}
		if !slices.Contains(picked.ids(), from[i].id) {
			picked = append(picked, from[i])
		}
	}
	return picked, ""
}

// changeUnits changes units, and records it.
func changeUnits(c ctx, list pieces, change func(*status)) {
	changed := map[unitID]status{}
	for _, p := range list {
		now := c.State().Land[p.id]
		change(&now)
		if now != c.State().Land[p.id] {
			changed[p.id] = now
		}
	}
	if len(changed) > 0 {
		c.Emit(statusChanged{Units: changed})
	}
}

// reveal turns units face up.
func reveal(c ctx, list pieces) { changeUnits(c, list, func(s *status) { s.Seen = true }) }
