package supremacy

import (
	"fmt"
	"slices"
	"strings"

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

	unused := a.placeCalled("kenya")
	for n := 2; slices.Contains(a.places(), unused); n++ {
		unused = a.placeCalled(fmt.Sprint("kenya-", n))
	}
	homes := rules.Where(a.places(), func(p place) bool { return a.Territories[p].Home == a.seat })
	if len(homes) == 0 {
		homes = []place{unused}
	}
	m.offer(choice.Choice{declare, choice.Words("home"), choice.Any("territory", strings.ToLower(prose.Spell(homes)))})
	garrison := choice.Choice{
		declare, choice.Any("unit", "3 armies"), choice.Words("in"), choice.Any("territory", unused.word()),
	}
	m.offer(garrison)
	for _, owner := range append(slices.Clone(m.config.Seats), warlord) {
		if owner != m.seat {
			m.offer(slices.Concat(garrison, choice.Choice{choice.Words("for"), choice.OneOf("power", owner)}))
		}
	}
	hasAircraft := func(p place) bool { return a.Territories[p].aircraft() > 0 }
	m.toward(a, hasAircraft, func(_ place, at choice.Part) bool {
		detail := choice.Any("n", "2 points")
		detail.Optional = true // as it is for a plague
		what := choice.Any("calamity", "disease")
		return m.offer(choice.Choice{choice.Words("event"), what, choice.Words("in"), at, detail})
	})
	if m.config.takesStatedPrices() {
		m.offerRecords(a)
	}
}

// offerRecords offers the base game's purchases, whose prices only the players know.
func (m *menu) offerRecords(a actor) {
	price := choice.Choice{choice.Words("for"), choice.Any("sum", "0")}
	m.offer(slices.Concat(words("research"), price))
	for _, verb := range []string{"buy", "sell"} {
		m.offer(slices.Concat(choice.Choice{choice.Words(verb), choice.Any("supply", "1 oil")}, price))
	}
	isHeld := func(p place) bool { return a.Territories[p].Owner == a.seat }
	m.toward(a, isHeld, func(_ place, at choice.Part) bool {
		built := choice.Choice{choice.Words("build"), choice.Any("unit", "1 army"), choice.Words("in"), at}
		return m.offer(slices.Concat(built, price))
	})
}
