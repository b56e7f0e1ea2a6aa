package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
)

// This file is the choices of the Reinforcement & Replacement Segment.

func (d *draftStep) purchases() []choice.Choice {
	choices := slices.Concat(d.airPurchases(false), d.airPurchases(true), d.board().landPurchaseChoices(d))
	choices = append(choices,
		order("repair", d.affordable((*draftPurchase).repair)),
		order("upgrade", d.affordable((*draftPurchase).upgrade)))
	choices = append(choices, d.itemPurchases(airMove, false)...)

	// An ally changes what other orders mean, so it is offered only before them.
	if !hasVerb(d.orders, slices.Concat(purchaseVerbs, attackVerbs, []string{"intervene", "move"})...) {
		choices = append(choices, order("intervene", choice.OneOf("power", d.allies(d.seat)...)))
	}
	return choices
}

// allows reports whether the purchase could take something more, and leave the points for the draft's columns.
func (d *draftStep) allows(add func(*draftPurchase) (refusal string)) bool {
	trial := *d.purchase
	trial.Index = trial.shifted(d.seat, -d.pay)
	return add(&trial) == "" && trial.overLimit() == ""
}

// affordable returns the numbers of something that could be added to the purchase.
func (d *draftStep) affordable(add func(trial *draftPurchase, n int) (refusal string)) choice.Part {
	most := 0
	for most < mostCounted && d.allows(func(trial *draftPurchase) string { return add(trial, most+1) }) {
		most++
	}
	return choice.Number(1, most)
}

func purchaseVerb(replacement bool) string {
	if replacement {
		return "replace"
	}
	return "buy"
}

func (d *draftStep) airPurchases(replacement bool) (choices []choice.Choice) {
	for _, k := range d.purchase.airSource(replacement).kinds() {
		number := d.affordable(func(trial *draftPurchase, n int) string { return trial.addAirUnits(k, n, replacement) })
		name := string(k.Type)
		if k.NATO {
			name = "nato " + name
		}
		choices = append(choices, order(purchaseVerb(replacement), number, choice.Words(name)))
	}
	return choices
}

// itemPurchases returns the choices for a line of the price list that is bought by its kind.
func (d *draftStep) itemPurchases(item priceItem, replacement bool) (choices []choice.Choice) {
	for _, nato := range []bool{false, true} {
		if !d.purchase.hasClass(nato) {
			continue
		}
		number := d.affordable(func(trial *draftPurchase, n int) string {
			return trial.charge(item, nato, replacement, n)
		})
		class := choice.OneOf("class", className(nato))
		choices = append(choices, order(purchaseVerb(replacement), number, class, choice.OneOf("item", item)))
	}
	return choices
}
