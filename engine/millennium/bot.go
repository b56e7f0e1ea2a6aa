package millennium

import (
	"iter"
	"math/rand/v2"

	"github.com/sortie/sortie/orders"
)

// drawMission picks a box for a unit at random, and returns the number from 0 to 39 that it went by.
// A missile is held back half the time, and an aircraft often flies its first mission, air superiority.
func (v view) drawMission(k kind, r *rand.Rand) (box place, chance int) {
	boxes := v.plainBoxes(k)
	box = boxes[r.IntN(len(boxes))]
	chance = r.IntN(40)
	switch {
	case chance < 20 && k.Type.missile():
		return ready, chance
	case chance < 16:
		return boxes[0], chance
	}
	return box, chance
}

// sorties yields each air unit that could fly in the step, with its box.
func (v view) sorties(s step) iter.Seq2[place, kind] {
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

// botShopping returns a bot's purchases. Every point spent counts against victory, so it
// buys only what is cheap, or what its lead can spare.
func (v view) botShopping(lead int, r *rand.Rand) []string {
	cheap := v.own().Units[pool].only(func(k kind) bool { return k.NATO && k.Type != weapon })
	_, offers := v.offers()
	switch {
	case v.Turn >= v.LastTurn-1 || offers == nil:
		return nil
	case len(cheap) > 0 && !v.config.Options.StandardAir && v.config.NATOCaps.Air > 0 && v.mostPayable(v.seat) > 10:
		return []string{"buy " + cheap.kinds()[0].words(1)}
	case lead > 15:
		normal, _ := orders.Normalize(offers[r.IntN(len(offers))]) // it has no quotes
		return normal
	}
	return nil
}
