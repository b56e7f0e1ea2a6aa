package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is the choices of the Air Warfare Segment.

func (askAllocation) Choices(v view, draft []orders.Order) (choices []choice.Choice) {
	if hasVerb(draft, "pass") {
		return nil
	}
	a := v.draftAllocation()
	a.addOrders(draft)
	for _, k := range a.left.kinds() {
		for _, box := range v.config.boxesFor(k.Type) {
			units := k.countable(a.room(box, k))
			choices = append(choices, order("allocate",
				choice.Number(1, units.most), choice.Words(units.name), choice.OneOf("mission", box)))
		}
	}
	if _, over := a.settle(); over == 0 && !hasVerb(draft, "allocate") {
		choices = append(choices, passChoice)
	}
	return append(choices, v.draftOutsideStep(draft).declarationOrders()...)
}

// room returns how many more units of a kind could go in a box.
func (a *draftAllocation) room(box place, k kind) int {
	trial := *a
	trial.boxes = map[place]force{box: a.boxes[box], reserve: a.boxes[reserve]}
	trial.addUpTo(box, k, a.left[k])
	room := a.left[k] - trial.left[k]
	if limit := a.config.Sides[a.seat].ReserveLimit; limit != nil && box == reserve {
		return min(room, *limit-a.boxes[reserve].size())
	}
	return room
}

func (askSEAD) Choices(v view, draft []orders.Order) []choice.Choice {
	result := v.own().AirResult
	level := v.defense(v.enemy(v.seat))
	choices := []choice.Choice{order("sead none"), order("sead all", choice.Maybe("aborts", "kills"))}
	for aborts := range min(result.Aborts, level) + 1 {
		var kills []string
		for n := range min(result.Kills, level-aborts) + 1 {
			kills = append(kills, prose.Count(n, "kill"))
		}
		choices = append(choices, order("sead "+prose.Count(aborts, "abort"), choice.OneOf("result", kills...)))
	}
	return unlessAnswered(draft, choices...)
}

func (askBoxes) Choices(v view, draft []orders.Order) []choice.Choice {
	boxes := v.exposure(v.enemy(v.seat), v.own().AirResult).boxSizes()
	return unlessAnswered(draft, order("target", choice.SomeOf("mission", rules.Keys(boxes)...)))
}

func (q askLosses) Choices(v view, draft []orders.Order) (choices []choice.Choice) {
	e := q.exposure(v.openState, v.seat)
	for _, verb := range []string{"lose", "abort"} {
		for _, s := range e.stacks {
			// A draft's numbers are met before its preferences, so only they limit another number.
			p := e.choice()
			p.takeOrders(draft, true)
			most := p.take(verb == "lose", e.size(), func(other stack) bool { return other == s })
			loss := order(verb, choice.Number(1, most), choice.Words(e.kindInOrders(s)+" from "+string(s.Box)))
			choices = append(choices, loss)
			if s.Box == interdiction && verb == "lose" {
				zones := choice.OneOf("hex", q.zones(v.openState, v.seat)...)
				choices = append(choices, slices.Concat(loss, order("at", zones)))
			}
		}
	}
	return choices
}

func (q askAbortedWeapon) Choices(v view, draft []orders.Order) (choices []choice.Choice) {
	for _, t := range v.board().targetChoices(v, q.Owner, specialWeapons) {
		choices = append(choices, order("launch", slices.Concat(t.target, t.facts)...))
	}
	if v.config.Options.AbortedWeaponOptional {
		choices = append(choices, passChoice)
	}
	return unlessAnswered(draft, choices...)
}

func (askInterdiction) Choices(v view, draft []orders.Order) []choice.Choice {
	left := v.own().Units[interdiction].size()
	for _, o := range draft {
		left -= len(o.Words("hex"))
	}
	if left < 1 || hasVerb(draft, "pass") {
		return nil
	}
	h := v.board().anyHex()
	hexes := append([]choice.Part{h}, slices.Repeat([]choice.Part{optional(h)}, left-1)...)
	return append(unlessAnswered(draft, passChoice), order("interdict", hexes...))
}
