package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

func (*territoryMap) offerDeclarations(*menu) {}

// offerDeclarations leaves open all that only the players' board can say.
func (playersBoard) offerDeclarations(m *menu) {
	a := m.after(declaring)
	declare := choice.Words("declare")
	own := a.stock()
	supplies := choice.Any("supply", fmt.Sprintf("%d grain, %d oil, %d minerals", own[grain], own[oil], own[minerals]))
	supplies.Optional = true
	m.offer(choice.Choice{declare, choice.Words("money"), choice.Any("sum", fmt.Sprint(own[money])), supplies})
	m.offer(choice.Choice{declare, choice.Words("assets"), choice.Any("sum", fmt.Sprint(a.Powers[a.seat].Assets))})
	m.offer(choice.Choice{declare, choice.Words("tech"), choice.Any("n", fmt.Sprint(a.tech(a.seat)))})
	for _, who := range m.config.Seats {
		m.offer(choice.Choice{declare, choice.Words("conquest of"), choice.OneOf("power", who)})
	}

	unused := place("kenya")
	for n := 2; slices.Contains(a.places(), unused); n++ {
		unused = place(fmt.Sprint("kenya-", n))
	}
	homes := rules.Where(a.places(), func(p place) bool { return a.Territories[p].Home == a.seat })
	if len(homes) == 0 {
		homes = []place{unused}
	}
	m.offer(choice.Choice{declare, choice.Words("home"), choice.Any("territory", prose.Spell(homes))})
	contents := choice.Choice{
		declare, choice.Any("unit", "3 armies"), choice.Words("in"), choice.Any("territory", string(unused)),
	}
	m.offer(contents)
	for _, owner := range append(slices.Clone(m.config.Seats), warlord) {
		if owner != m.seat {
			m.offer(slices.Concat(contents, choice.Choice{choice.Words("for"), choice.OneOf("power", owner)}))
		}
	}
	hasAircraft := func(p place) bool { return a.Territories[p].aircraft() > 0 }
	m.toward(a, hasAircraft, func(_ place, at choice.Part) bool {
		detail := choice.Any("n", "2 points")
		detail.Optional = true // as it is for a plague
		what := choice.Any("calamity", "disease")
		return m.offer(choice.Choice{choice.Words("event"), what, choice.Words("in"), at, detail})
	})
}
