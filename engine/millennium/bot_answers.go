package millennium

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
)

// This file has the bot's answer to each question.

// Bot complies unless that would end the game while it is behind.
func (askCeasefire) Bot(v view, _ *rand.Rand) []string {
	if v.lead(v.seat) < 0 {
		return []string{"ceasefire no"}
	}
	return []string{"ceasefire yes"}
}

func (q askGuerrillas) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (askAllocation) Bot(v view, r *rand.Rand) []string { return v.botAllocation(r) }

// Bot kills aircraft, which scores. It spends aborts on SEAD when the enemy's fighters have
// fired already, and are enough to absorb them for nothing.
func (q askSEAD) Bot(v view, _ *rand.Rand) []string {
	enemy := v.enemy(v.seat)
	result := v.own().AirResult
	firesFirst := v.own().C4I > v.Sides[enemy].C4I
	if firesFirst || result.Aborts > v.Sides[enemy].Units[airSuperiority].size() {
		return q.Form(v).Default
	}
	kills, _ := v.exposure(enemy, result).due()
	return v.suppressMost(v.seat, airResult{Aborts: result.Aborts, Kills: result.Kills - kills}).order()
}

func (q askBoxes) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

// Bot loses the units that score least for the enemy.
func (q askLosses) Bot(v view, _ *rand.Rand) (texts []string) {
	e := q.exposure(v.openState, v.seat)
	slices.SortStableFunc(e.stacks, func(a, b stack) int {
		return cmp.Compare(v.config.worth(a.Kind), v.config.worth(b.Kind))
	})
	verbs := map[bool]string{true: "lose", false: "abort"}
	for _, l := range e.choice().finish() {
		texts = append(texts, fmt.Sprintf("%s %d %s from %s", verbs[l.Killed], l.N, e.kindInOrders(l.stack), l.Box))
	}
	return texts
}

func (q askAbortedWeapon) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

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

func (askTurn) Bot(v view, r *rand.Rand) []string {
	purchases := v.board().botPurchases(&v, r)
	firstImpulse := v.board().botStep(v, askImpulse{N: 1}.step(v), true, r)
	return orPass(slices.Concat(purchases, v.botInfowar(), firstImpulse))
}

func (q askDefense) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askEffect) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askImpulse) Bot(v view, r *rand.Rand) []string {
	return orPass(v.board().botStep(v, q.step(v), true, r))
}

func (q askAttacks) Bot(v view, r *rand.Rand) []string {
	return orPass(v.board().botStep(v, q.Step, q.Step.Kind == reactionStep, r))
}

// Bot adds the shifts that are free, and pays for a column if it saves more than it costs.
func (q askResistance) Bot(v view, _ *rand.Rand) []string {
	free := q.Form(v).Default
	switch {
	case !q.isWorthPaying(v):
		return free
	case slices.Equal(free, pass):
		return []string{"resist pay"}
	}
	return []string{free[0] + ", pay"}
}

func (q askCasualty) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askRetreat) Bot(v view, r *rand.Rand) []string {
	return newCommander(v, askImpulse{N: v.own().C4I}.step(v), false, r).retreatOrders(q.Retreat)
}

func (q askAdvance) Bot(v view, _ *rand.Rand) []string {
	if q.Form(v).Facts["attacking"] == 1 {
		return []string{"advance"}
	}
	return pass
}

func (askRecovery) Bot(view, *rand.Rand) []string { return []string{"recover none"} }

func (askLastDeclarations) Bot(view, *rand.Rand) []string { return pass }

// Bot plays on only when it is behind, and the cities that it holds would more than pay for the extra turns.
func (askExtension) Bot(v view, _ *rand.Rand) []string {
	income := (v.occupiers(v.seat) - v.occupiers(v.enemy(v.seat))) * v.config.Points.CityOccupied
	lead := v.lead(v.seat)
	if lead < 0 && lead+income*v.config.ExtensionTurns > v.config.Points.Extension {
		return []string{"extend yes"}
	}
	return []string{"extend no"}
}
