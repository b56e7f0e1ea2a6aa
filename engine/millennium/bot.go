package millennium

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/orders"
)

// botStep returns a bot's orders for a step, with moves if it may make them.
func (v view) botStep(s step, moving bool, r *rand.Rand) []string {
	if v.mapped() {
		return newCommander(v, s, r).orders(moving)
	}
	// With no map it makes up its targets. It flies every unit alone, which the
	// Air-Ground Attack Table rewards.
	var texts []string
	for box, k := range v.sorties(s) {
		h := v.pretendHex(r)
		unit := k.words(1)
		if text := map[place]string{
			airToGround:    fmt.Sprintf("strike %s with %s%s", h, unit, v.pretendFacts(h)),
			airToNaval:     fmt.Sprintf("strike 0920 fleet with %s", unit),
			bombardment:    fmt.Sprintf("bombard %s bridge with %s%s", h, unit, v.pretendFacts(h)),
			specialWeapons: fmt.Sprintf("launch remote with %s", unit),
		}[box]; text != "" {
			texts = append(texts, text)
		}
	}
	if h := v.pretendHex(r); s.Kind == combatStep && moving && r.IntN(3) == 0 {
		texts = append(texts, fmt.Sprintf("attack %s raid %d v 4%s or v 2", h, 8+r.IntN(12), v.pretendFacts(h)))
	}
	return texts
}

// sorties yields each air unit that could fly in the step, with its box.
func (v view) sorties(s step) func(yield func(place, kind) bool) {
	return func(yield func(place, kind) bool) {
		available := v.available(s)
		for _, box := range missions {
			for _, k := range available[box].kinds() {
				for range available[box][k] {
					if !yield(box, k) {
						return
					}
				}
			}
		}
	}
}

// botPurchases calls in any ally that is due. Every point spent counts against
// victory, so it then buys only what is cheap, or what a lead can spare.
func (v *view) botPurchases(r *rand.Rand) []string {
	if allies := v.allies(v.seat); v.mapped() && len(allies) > 0 {
		v.land(allies[0])
		return []string{"intervene " + string(allies[0])}
	}
	lead := v.lead(v.seat)
	if !v.mapped() {
		lead += 25 // there, a game with no purchases would show little
	}
	cheap := v.own().Units[pool].only(func(k kind) bool { return k.NATO && k.Type != weapon })
	switch _, offers := v.offers(); {
	case v.Turn >= v.LastTurn-1 || offers == nil:
		return nil
	case len(cheap) > 0 && !v.config.Options.StandardAir && v.config.NATOCaps.Air > 0 && v.purse(v.seat) > 10:
		return []string{"buy " + cheap.kinds()[0].words(1)}
	case lead > 15:
		normal, _ := orders.Normalize(offers[r.IntN(len(offers))]) // it has no quotes
		return normal
	}
	return nil
}

// pretendHex picks a target for a bot that has no map.
func (v view) pretendHex(r *rand.Rand) hex {
	for size := 6; ; size++ {
		h := hex(fmt.Sprintf("%d%d", 10+r.IntN(min(size, 90)), 10+r.IntN(min(size, 90))))
		if !v.Hexes[h].Destroyed {
			return h
		}
	}
}

// pretendFacts returns what a bot says of a hex: the same each time, and nothing
// that goes against what is known.
func (v view) pretendFacts(h hex) string {
	if v.Hexes[h].surveyed() {
		return ""
	}
	some := []terrain{"plain", "rough", "plain", "mountain", "forest"}
	return " on " + string(some[int(h[1]+h[3])%len(some)])
}
