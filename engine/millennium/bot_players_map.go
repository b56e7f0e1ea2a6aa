package millennium

import (
	"fmt"
	"math/rand/v2"
)

// This file is the bot when the players keep the map. It has none, so it makes up its targets.

func (playersMap) botMission(v view, k kind, r *rand.Rand) place {
	box, chance := v.drawMission(k, r)
	if chance == 0 {
		return specialWeapons
	}
	return box
}

func (playersMap) botInterdiction(v view, r *rand.Rand) (hex, bool) { return v.pretendHex(r), true }

func (playersMap) botPurchases(v *view, r *rand.Rand) []string {
	const pretendedLead = 25 // a game with no purchases would show little
	return v.botShopping(v.lead(v.seat)+pretendedLead, r)
}

// botStep flies every unit alone, which the Air-Ground Attack Table rewards.
func (playersMap) botStep(v view, s step, moving bool, r *rand.Rand) []string {
	var texts []string
	for box, k := range v.sorties(s) {
		h := v.pretendHex(r)
		unit := k.words(1)
		switch box {
		case airToGround:
			texts = append(texts, fmt.Sprintf("strike %s with %s%s", h, unit, v.pretendFacts(h)))
		case airToNaval:
			texts = append(texts, "strike 0920 fleet with "+unit)
		case bombardment:
			texts = append(texts, fmt.Sprintf("bombard %s bridge with %s%s", h, unit, v.pretendFacts(h)))
		case specialWeapons:
			texts = append(texts, "launch remote with "+unit)
		}
	}
	h := v.pretendHex(r)
	if s.Kind == combatStep && moving && r.IntN(3) == 0 {
		texts = append(texts, fmt.Sprintf("attack %s raid %d v 4%s or v 2", h, 8+r.IntN(12), v.pretendFacts(h)))
	}
	return texts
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
	if v.Hexes[h].hasTerrain() {
		return ""
	}
	some := []terrain{"plain", "rough", "plain", "mountain", "forest"}
	return " on " + string(some[int(h[1]+h[3])%len(some)])
}
