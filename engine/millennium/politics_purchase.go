package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// purchase is the Reinforcement & Replacement Segment. Air units arrive in Ready,
// so they first fly next turn.
type purchase struct {
	Seat     seat        `json:"seat"`
	Bought   force       `json:"bought,omitempty"`
	Replaced force       `json:"replaced,omitempty"`
	Land     []string    `json:"land,omitempty"`   // in words, which are stored and so never reworded
	Placed   []moveOrder `json:"placed,omitempty"` // on Sortie's map
	Named    []moveOrder `json:"named,omitempty"`  // on the players' map
	AirMoves int         `json:"air-moves,omitempty"`
	Repairs  int         `json:"repairs,omitempty"`
	Upgrades int         `json:"upgrades,omitempty"`
	FromHQs  int         `json:"from-hqs,omitempty"` // Air Defense levels
	Cost     int         `json:"cost"`
	House    bool        `json:"house,omitempty"`
}

func (t purchase) Run(c ctx) {
	s := c.State()
	weapons := t.Bought.only(func(k kind) bool { return k.Type == weapon })
	moveAirUnits(c, t.Seat, pool, ready, t.Bought.minus(weapons))
	moveAirUnits(c, t.Seat, lost, ready, t.Replaced)
	stockWeapons(c, t.Seat, weapons)
	for _, m := range t.Placed {
		placeUnit(c, m)
	}
	for _, m := range t.Named {
		recordUnits(c, t.Seat, m.Names, m.To)
	}
	if t.AirMoves > 0 {
		c.Emit(airMovesChanged{Seat: t.Seat, Markers: s.Sides[t.Seat].AirMoves + t.AirMoves, Used: 0})
	}
	paid := shiftIndex(c, t.Seat, -t.Cost, forPurchases)
	l := narrate("%s buys %s. %s", s.name(t.Seat), strings.Join(t.items(), ", "), paid)
	if levels := t.Repairs + t.Upgrades + t.FromHQs; levels > 0 {
		c.Emit(defenseChanged{Seat: t.Seat, By: levels, Repairable: -t.Repairs})
		l.Text += fmt.Sprintf(" Its Air Defense is now %d.", s.defense(t.Seat))
	}
	if t.Land != nil {
		l.instruct(c, placeReinforcements{Seat: t.Seat, Units: t.Land})
	}
	l.House = t.House
	l.announce(c)
	identifyFacilities(c)
}

// items lists what is bought.
func (t purchase) items() []string {
	parts := slices.Clone(t.Land)
	if len(t.Bought) > 0 {
		parts = append(parts, t.Bought.String())
	}
	if len(t.Replaced) > 0 {
		parts = append(parts, "replacements for "+t.Replaced.String())
	}
	if t.Repairs > 0 {
		parts = append(parts, prose.Count(t.Repairs, "Air Defense repair"))
	}
	if t.Upgrades > 0 {
		parts = append(parts, prose.Count(t.Upgrades, "Air Defense upgrade"))
	}
	return parts
}

// stockWeapons moves special weapons from a side's pool to its stock.
func stockWeapons(c ctx, who seat, weapons force) {
	if len(weapons) > 0 {
		c.Emit(unitsMoved{Seat: who, From: pool, Units: weapons})
		c.Emit(weaponsChanged{Seat: who, By: weapons})
	}
}

// offers describes what the seat could buy, with an order for each thing that it can afford.
func (v view) offers() (choices, examples []string) {
	offer := func(verb string, units force, replacement bool) {
		var parts []string
		for _, k := range units.kinds() {
			w := airUnit
			if k.Type == weapon {
				w = weaponItem
			}
			price, _ := v.price(w, k.NATO, replacement) // every air unit has both prices
			parts = append(parts, fmt.Sprintf("%s at %g", force{k: units[k]}, price))
			if d := v.draftPurchase(); w == airUnit && d.charge(w, k.NATO, replacement, 1)+d.overLimit() == "" {
				examples = append(examples, fmt.Sprintf("%s 1 %s", verb, k))
			}
		}
		if parts != nil && !v.config.Options.StandardAir {
			choices = append(choices, fmt.Sprintf("%s up to %s.", verb, strings.Join(parts, ", ")))
		}
	}
	offer("BUY", v.own().Units[pool], false)
	if !v.config.Sides[v.seat].Sanctions {
		offer("REPLACE", v.own().Units[lost], true)
	}
	if d := v.draftPurchase(); d.repair(1)+d.overLimit() == "" {
		levels := prose.Count(v.own().Repairable, "Air Defense level")
		choices = append(choices, fmt.Sprintf("REPAIR up to %s at %g.", levels, d.cost))
		examples = append(examples, "REPAIR 1")
	}
	if d := v.draftPurchase(); d.upgrade(1)+d.overLimit() == "" {
		choices = append(choices, fmt.Sprintf("UPGRADE your Air Defense at %g a level.", d.cost))
	}
	if allies := v.allies(v.seat); len(allies) > 0 {
		choices = append(choices, fmt.Sprintf("INTERVENE, if the scenario allows it: %s.", prose.Spell(allies)))
	}
	return append(choices, v.board().landOffers(v)...), examples
}
