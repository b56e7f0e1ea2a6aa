package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// interdictionStep is the Place Interdiction Missions Step. By now the fighters
// have completed their mission.
type interdictionStep struct{}

func (interdictionStep) Run(c ctx) {
	s := c.State()
	askEach(c, s.seats(), func(who seat) question {
		completeMission(c, who, airSuperiority, s.Sides[who].Units[airSuperiority])
		if len(s.Sides[who].Units[interdiction]) == 0 {
			return nil
		}
		return askInterdiction{}
	})
}

type interdict struct {
	Seat  seat  `json:"seat"`
	Hexes []hex `json:"hexes"`
}

func (t interdict) Run(c ctx) {
	s := c.State()
	name := s.name(t.Seat)
	if !s.config.zonesOutliveUnits {
		standDown(c, t.Seat, interdiction, t.unplaced(s.Sides[t.Seat].Units[interdiction]))
	}
	if len(t.Hexes) == 0 {
		c.Announce(line("%s places no interdiction.", name))
		return
	}
	c.Emit(interdicted(t))
	l := narrate(
		"%s interdicts %s. Enemy land units pay 1 more to enter each of these hexes and its neighbours, "+
			"and get no airmobile move or air supply there.",
		name, prose.Spell(t.Hexes))
	l.instruct(c, placeInterdiction{Hexes: t.Hexes, Seat: t.Seat})
	l.announce(c)
}

// unplaced returns the units that have no hex. Missiles are placed last, as that uses them up.
func (t interdict) unplaced(box force) force {
	missiles := box.only(func(k kind) bool { return k.Type.missile() })
	aircraft := box.minus(missiles).first(len(t.Hexes))
	return box.minus(aircraft).minus(missiles.first(len(t.Hexes) - aircraft.size()))
}

// liftZone takes away the Interdiction Zone of a unit that has been killed, if one has.
// With no hex named, it is the last that was placed.
func liftZone(c ctx, who seat, h hex) {
	s := c.State()
	zones := s.Sides[who].Interdiction
	if len(zones) <= s.Sides[who].Units[interdiction].size() || s.config.zonesOutliveUnits {
		return
	}
	h = cmp.Or(h, zones[len(zones)-1])
	i := slices.Index(zones, h)
	c.Emit(interdicted{Seat: who, Hexes: slices.Concat(zones[:i], zones[i+1:])})
	l := narrate("%s loses its interdiction of %s.", s.name(who), h)
	l.instruct(c, removeInterdiction{Hexes: []hex{h}, Seat: who})
	l.announce(c)
}

type askInterdiction struct{}

func (askInterdiction) Form(v view) rules.Form {
	units := v.own().Units[interdiction]
	f := v.form("interdiction", fmt.Sprintf("Place your interdiction: %s.", units))
	f.Choices = []string{"Name one hex for each unit. Its zone is that hex and the six around it."}
	f.Examples = []string{"INTERDICT 1412"}
	f.Default = pass
	f.Facts["units"] = units.size()
	return f
}

// Plan takes the first hexes named, so that a standing order can rank more than
// will be needed.
func (askInterdiction) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	t := interdict{Seat: v.seat}
	units := v.own().Units[interdiction].size()
	var problems []orders.Problem
	for _, o := range rules.WithVerb(list, "interdict") {
		for _, h := range o.Words("hex") {
			refusal := v.board().refuseHex(hex(h))
			switch {
			case refusal != "":
				problems = append(problems, o.Refuse("%s", refusal))
			case len(t.Hexes) == units:
				have := prose.Count(units, "interdiction unit")
				problems = append(problems, o.Query("You have %s, so %s is not used.", have, h))
			default:
				t.Hexes = append(t.Hexes, hex(h))
			}
		}
	}
	if n := len(t.Hexes); 0 < n && n < units {
		problems = append(problems, list[0].Query("You have %s and named %d; the others do nothing.",
			prose.Count(units, "interdiction unit"), n))
	}
	return []task{t}, problems
}
