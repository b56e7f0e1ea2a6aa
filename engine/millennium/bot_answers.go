package millennium

import (
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file has the bot's answer to each question.

func (q askAbortedWeapon) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

// Bot contests the air with about half of its fighters and attacks with the rest.
func (askAllocation) Bot(v view, r *rand.Rand) []string {
	a := v.draftAllocation()
	for _, k := range a.left.only(v.canFly).kinds() {
		for range a.left[k] {
			if box := v.board().botMission(v, k, r); box != ready {
				a.add(box, k, 1)
			}
		}
	}
	return a.orders()
}

func (askInterdiction) Bot(v view, r *rand.Rand) []string {
	var hexes []hex
	for range v.own().Units[interdiction].size() {
		h, found := v.board().botInterdiction(v, r)
		if !found {
			return pass
		}
		hexes = append(hexes, h)
	}
	return []string{"interdict " + prose.Spell(hexes)}
}

func (q askLosses) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askBoxes) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

// Bot kills aircraft, which scores, and spends aborts on SEAD when enemy fighters
// would absorb them for nothing.
func (q askSEAD) Bot(v view, _ *rand.Rand) []string {
	if len(v.Sides[v.enemy(v.seat)].Units[airSuperiority]) > 0 {
		return v.suppressMost(v.seat, airResult{Aborts: v.own().AirResult.Aborts}).order()
	}
	return q.Form(v).Default
}

func (q askDefense) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askEffect) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askAdvance) Bot(v view, _ *rand.Rand) []string {
	if q.Form(v).Facts["attacking"] == 1 {
		return []string{"advance"}
	}
	return pass
}

func (q askResistance) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askGuerrillas) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (askRecovery) Bot(view, *rand.Rand) []string { return []string{"recover none"} }

func (q askCasualty) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askRetreat) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (askCeasefire) Bot(v view, _ *rand.Rand) []string {
	// Complying costs nothing unless it ends the game while the bot is behind.
	if v.leader() == v.seat {
		return []string{"ceasefire yes"}
	}
	return []string{"ceasefire no"}
}

func (askLastDeclarations) Bot(view, *rand.Rand) []string { return pass }

func (askExtension) Bot(view, *rand.Rand) []string { return []string{"extend no"} }

func (q askImpulse) Bot(v view, r *rand.Rand) []string {
	return orPass(v.board().botStep(v, q.step(v), true, r))
}

func (askTurn) Bot(v view, r *rand.Rand) []string {
	texts := v.board().botPurchases(&v, r)
	if order := v.fullInfowar(); order != "" {
		normal, _ := orders.Normalize("infowar with " + order) // it has no quotes
		texts = append(texts, normal...)
	}
	first := step{Seat: v.seat, Impulse: 1, Kind: combatStep}
	return orPass(append(texts, v.board().botStep(v, first, true, r)...))
}

func (q askAttacks) Bot(v view, r *rand.Rand) []string {
	if q.Step.Kind == reactionStep && r.IntN(3) > 0 {
		return pass
	}
	return orPass(v.board().botStep(v, q.Step, false, r))
}
