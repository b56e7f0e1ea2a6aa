package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/hexgrid"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is the choices when the players keep the map. What is on it is left open.

func (playersMap) anyHex() choice.Part       { return choice.Any("hex", "1412") }
func (playersMap) infowarLandUnits(view) int { return mostCounted }

func (m playersMap) victimChoices(view, int) []choice.Choice {
	return []choice.Choice{{optional(m.anyHex())}}
}

func (playersMap) columnPayments(v view, _ hex) (payments []string) {
	for n := range min(mostCounted, v.mostPayable(v.seat)) {
		payments = append(payments, fmt.Sprint("pay ", n+1))
	}
	return payments
}

func (playersMap) declarationChoices(d *draftStep) []choice.Choice {
	// A loss comes before any purchase, so it must leave the points for that.
	bearable := func(worth int) choice.Part {
		if d.purchase.cost == 0 && d.pay == 0 || worth <= 0 {
			return choice.Any("n", "1")
		}
		return choice.Number(1, d.mostPayable(d.seat)/worth)
	}
	number := choice.Any("n", "1")
	reason := choice.Any("text", `"a rule of the scenario"`)
	return []choice.Choice{
		order("declare eliminated", number, choice.Maybe("nato", "non-nato")),
		order("declare lost", bearable(d.config.landWorth(d.config.isNATO(d.seat)))),
		order("declare lost", bearable(d.config.landWorth(false)), choice.Words("non-nato")),
		order("declare lost", bearable(d.config.landWorth(true)), choice.Words("nato")),
		order("declare occupying", number),
		order("declare gain", number, reason),
		order("declare pay", bearable(1), reason),
	}
}

func (playersMap) landPurchaseChoices(d *draftStep) (choices []choice.Choice) {
	for _, item := range append([]priceItem{navalUnit}, landItems...) {
		choices = slices.Concat(choices, d.itemPurchases(item, false), d.itemPurchases(item, true))
	}
	return choices
}

func (m playersMap) moveChoices(*draftStep) []choice.Choice {
	way := choice.Maybe("by air", "by sea")
	unit := choice.Any("unit", "1-arm")
	return []choice.Choice{
		order("move", unit, choice.Words("to"), m.anyHex(), way),
		order("move", unit, choice.Words("from"), choice.Any("origin", "1512"), choice.Words("to"), m.anyHex(), way),
	}
}

// newHex is any hex of which nothing has been said.
func (v view) newHex() choice.Part {
	for n := 0; ; n++ {
		h := hexgrid.At(14+n/80, 12+n%80)
		if _, known := v.Hexes[h]; !known && !slices.Contains(v.Impulse.Attacked, h) {
			return choice.Any("hex", string(h))
		}
	}
}

// declaredHexChoices returns a new hex with its terrain, and those allowed hexes whose terrain is known.
func (v view) declaredHexChoices(allowed func(hex) bool) []targetChoice {
	known := rules.Where(rules.Keys(v.Hexes), func(h hex) bool { return v.Hexes[h].hasTerrain() && allowed(h) })
	return []targetChoice{
		{target: choice.Choice{v.newHex()}, facts: order("on", choice.OneOf("terrain", terrains...))},
		{target: choice.Choice{choice.OneOf("hex", known...)}},
	}
}

func (playersMap) targetChoices(v view, who seat, mission place) []targetChoice {
	hq := choice.Maybe("hq")
	switch mission {
	case airToNaval:
		return []targetChoice{{target: choice.Choice{v.newHex(), choice.Words("fleet")}}}
	case specialWeapons:
		surroundings := choice.OneOf("detail", "no-town", "near-town empty", "near-town occupied")
		fleets := choice.Maybe("fleet", "2 fleets")
		return []targetChoice{
			{target: order("remote")},
			{target: choice.Choice{v.newHex()}, facts: order("on", surroundings, hq, fleets)},
		}
	}

	choices := v.declaredHexChoices(func(h hex) bool { return !airAttack{Mission: mission}.pointless(v.Hexes[h]) })
	for i := range choices {
		choices[i].facts = append(choices[i].facts, hq, choice.Maybe("fort"))
		if mission == bombardment {
			// A city is a terrain as well as a target, so it has a choice of its own.
			targets := choice.OneOf("target", "bridge", "port", "airfield", "oilfield", "nuclear-plant")
			choices[i].target = append(choices[i].target, targets)
		}
	}
	if mission == bombardment {
		inCity := choice.Choice{v.newHex(), choice.OneOf("target", city)}
		choices = append(choices, targetChoice{target: inCity, facts: choice.Choice{hq, choice.Maybe("fort")}})
		choices = append(choices, targetChoice{
			target: choice.Choice{v.newHex(), choice.OneOf("target", facilityCounter)},
			facts:  order("on", choice.OneOf("terrain", terrains...), choice.Words("identified"), hq),
		})
		choices = append(choices, v.facilityChoices(who)...)
	}
	return choices
}

func (m playersMap) landAttackChoices(d *draftStep) (choices []choice.Choice) {
	strengths := choice.Choice{
		choice.Any("attack-strength", "16"),
		choice.Words("v"),
		choice.Any("defense-strength", "4"),
	}
	// Close support must be of the attackers' class, so each class is offered with its own.
	classes := []string{"nato", "mixed"}
	for _, k := range d.airLeft[closeSupport].kinds() {
		classes = append(classes, "mixed support")
		if k.NATO {
			classes = append(classes, "nato support")
		} else if d.draftPurchase().hasClass(false) {
			classes = append(classes, "support")
		}
	}
	factors := choice.Choice{
		optional(choice.SomeOf("factor", "river", "foot", "fleet", "intensive")),
		choice.Maybe("partial-supply", "no-supply"),
		choice.Maybe("enemy-partial-supply", "enemy-no-supply"),
		choice.Maybe(slices.Compact(slices.Sorted(slices.Values(classes)))...),
		choice.Maybe(m.columnPayments(d.view, "")...),
	}
	afterStrike := order("or v", choice.Any("new-defense", "2"))
	usual := choice.Choice{choice.OneOf("combat", raidTable, assaultTable)}
	highTech := order("high-tech")
	airLand := choice.Choice{choice.OneOf("combat", airLandTable)}
	for _, where := range d.declaredHexChoices(func(h hex) bool { return !slices.Contains(d.Impulse.Attacked, h) }) {
		for _, attack := range []choice.Choice{
			order("attack", slices.Concat(where.target, usual, strengths, where.facts, factors)...),
			order("attack", slices.Concat(where.target, airLand, strengths, where.facts, highTech, factors)...),
		} {
			choices = append(choices, attack, slices.Concat(attack, afterStrike))
		}
	}
	return choices
}
