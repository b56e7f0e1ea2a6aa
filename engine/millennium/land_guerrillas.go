package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// unplacedGuerrillas returns the paramilitary units that a side has yet to place.
func (f field) unplacedGuerrillas(who seat) pieces {
	return f.pieces.where(func(p piece) bool { return p.owner == who && p.Off != "" && p.Type == paramilitary })
}

// guerrillaHexes returns the hexes where guerrillas can rise: cities, then towns, then the rest.
func (f field) guerrillaHexes(who seat) (hexes []hex) {
	for _, kind := range []terrain{city, town, ""} {
		for _, at := range f.config.hexMap.cells {
			if at.Kind == kind && at.country == who && f.canPlace(who, at.hex) {
				hexes = append(hexes, at.hex)
			}
		}
	}
	return hexes
}

// askGuerrillas places the units that a random event has raised on Sortie's map.
type askGuerrillas struct {
	N int `json:"n"`
}

func (q askGuerrillas) Form(v view) rules.Form {
	f := v.form("guerrillas", fmt.Sprintf("Place up to %s, at no cost.", prose.Count(q.N, "paramilitary unit")))
	f.Choices = []string{"Name a hex for each, in your own country and free of the enemy."}
	f.Default = []string{"place " + prose.Spell(v.guerrillaHexes(v.seat)[:q.N])}
	f.Examples = []string{orders.Display(f.Default[0])}
	return f
}

func (q askGuerrillas) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	t := guerrillasRise{Seat: v.seat}
	for _, word := range o.Words("hex")[:min(q.N, len(o.Words("hex")))] {
		if h := hex(word); !slices.Contains(v.guerrillaHexes(v.seat), h) {
			problems = append(problems, o.Refuse(
				"%s is not a hex of your country with room and no enemy. Choose another.",
				h))
		} else {
			p := v.unplacedGuerrillas(v.seat)[0]
			p.status = status{At: h}
			v.put(p)
			t.Placed = append(t.Placed, moveOrder{Unit: p.id, To: h})
		}
	}
	return []task{t}, problems
}

// guerrillasRise puts them on the map.
type guerrillasRise struct {
	Seat   seat        `json:"seat"`
	Placed []moveOrder `json:"placed"`
}

func (t guerrillasRise) Run(c ctx) {
	var parts []string
	for _, m := range t.Placed {
		parts = append(parts, fmt.Sprintf("%s at %s", placeUnit(c, m), m.To))
	}
	c.Announce(line("%s places guerrillas: %s.", c.State().name(t.Seat), prose.OrNone(prose.Spell(parts))))
	identifyFacilities(c)
}
