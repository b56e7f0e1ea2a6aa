package millennium

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// This file is the bot when the players keep the map. It has none, so it makes up its targets.

// botMission now and then gives a unit a mission whose worth only the map could tell.
func (playersMap) botMission(v view, k kind, r *rand.Rand) place {
	const oneIn = 4
	best, _ := v.bestMission(k)
	unseen := []place{bombardment, interdiction}
	box := unseen[r.IntN(len(unseen))]
	if r.IntN(oneIn) == 0 && best == airToGround && slices.Contains(v.plainBoxes(k), box) {
		return box
	}
	return best
}

func (playersMap) botInterdiction(v view, r *rand.Rand) (hex, bool) { return v.pretendHex(r), true }

func (playersMap) botPurchases(v *view, _ *rand.Rand) []string { return v.draftPurchase().buyAir() }

// botStep flies every unit alone, which the Air-Ground Attack Table rewards, and keeps them for its own
// player turn. It attacks by land now and then, and whenever it has close support to give.
func (playersMap) botStep(v view, s step, moving bool, r *rand.Rand) (texts []string) {
	if s.Kind == reactionStep {
		return nil
	}
	available := v.available(s)
	for _, k := range available[airToGround].each() {
		h := v.pretendHex(r)
		texts = append(texts, fmt.Sprintf("strike %s with %s%s", h, k.words(1), v.pretendFacts(h)))
	}
	for _, k := range available[airToNaval].each() {
		texts = append(texts, "strike 0920 fleet with "+k.words(1))
	}
	for _, k := range available[bombardment].each() {
		h := v.pretendHex(r)
		texts = append(texts, fmt.Sprintf("bombard %s bridge with %s%s", h, k.words(1), v.pretendFacts(h)))
	}
	support := available[closeSupport].first(1)
	if moving && (len(support) > 0 || r.IntN(3) == 0) {
		texts = append(texts, v.pretendAttack(support, r))
	}
	return texts
}

// pretendAttack makes up a raid at 3/1 or better.
func (v view) pretendAttack(support force, r *rand.Rand) string {
	h := v.pretendHex(r)
	text := fmt.Sprintf("attack %s raid %d v 4%s", h, 12+r.IntN(12), v.pretendFacts(h))
	if len(support.ofClass(true)) > 0 {
		text += " nato"
	}
	if len(support) > 0 {
		text += " support"
	}
	return text + " or v 2"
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
	some := []terrain{"plain", "rough", "plain", "desert"} // open enough for one aircraft to hit
	return " on " + string(some[int(h[1]+h[3])%len(some)])
}
