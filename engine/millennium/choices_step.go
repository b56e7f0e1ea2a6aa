package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A draftStep is an answer being made to a player turn, an impulse or a reaction. Orders are carried
// out by kind, whatever their order in the mail, so a new one must leave the later kinds legal.
type draftStep struct {
	view   // after all of the draft
	step   step
	orders []orders.Order

	purchase    *draftPurchase
	beforeMoves view
	moves       []moveOrder
	attacks     []action
	airLeft     map[place]force
	pay         int // for columns
}

func (v view) draftStep(s step, draft []orders.Order) *draftStep {
	d := &draftStep{step: s, orders: draft, airLeft: v.available(s)}
	v.declarations(draft)
	d.purchase, _, _ = v.draftPurchases(draft)
	v.planPurchases(draft)
	d.beforeMoves = v
	d.moves, _ = v.planMoves(s, draft)
	planned, _ := v.planAttacks(s, draft)
	d.attacks = planned.List
	for _, next := range d.attacks {
		v.useUp(next, d.airLeft)
		if next.Land != nil {
			d.pay += next.Land.Aid.Pay
		}
	}
	d.view = v
	return d
}

// draftOutsideStep is for a question that takes DECLARE, but no move or attack.
func (v view) draftOutsideStep(draft []orders.Order) *draftStep {
	return v.draftStep(step{Seat: v.seat}, draft)
}

// completed returns the choices with those that go with any step, or none if the draft is a PASS.
func (d *draftStep) completed(choices ...[]choice.Choice) []choice.Choice {
	if hasVerb(d.orders, "pass") {
		return nil
	}
	return slices.Concat(slices.Concat(choices...), d.declarationOrders(), unlessAnswered(d.orders, passChoice))
}

func (d *draftStep) declarationOrders() []choice.Choice { return d.board().declarationChoices(d) }

func (askLastDeclarations) Choices(v view, draft []orders.Order) []choice.Choice {
	return v.draftOutsideStep(draft).completed()
}

func (askTurn) Choices(v view, draft []orders.Order) []choice.Choice {
	d := v.draftStep(askImpulse{N: 1}.step(v), draft)
	return d.completed(d.purchases(), d.infowar(), d.board().moveChoices(d), d.attackOrders(), d.reassess())
}

func (q askImpulse) Choices(v view, draft []orders.Order) []choice.Choice {
	d := v.draftStep(q.step(v), draft)
	return d.completed(d.board().moveChoices(d), d.attackOrders(), d.reassess())
}

func (q askAttacks) Choices(v view, draft []orders.Order) []choice.Choice {
	d := v.draftStep(q.Step, draft)
	choices := d.attackOrders()
	if q.Step.Kind == reactionStep {
		choices = append(d.board().moveChoices(d), choices...)
	}
	if d.attacks != nil {
		choices = append(choices, d.reassess()...)
	}
	return d.completed(choices)
}

func (d *draftStep) reassess() []choice.Choice {
	return unlessAnswered(rules.WithVerb(d.orders, "reassess"), order("reassess"))
}

func (d *draftStep) infowar() (choices []choice.Choice) {
	air := d.own().Units[c4i]
	land := d.board().infowarLandUnits(d.beforeMoves)
	planned, _ := d.beforeMoves.planInfowar(rules.WithVerb(d.orders, "infowar"))
	for _, t := range planned {
		attack, _ := t.(infowar) // it plans nothing else
		air = air.minus(attack.Air)
		land -= attack.Land
	}
	for _, units := range someOf(append(air.countables(), countable{name: "land", most: land})) {
		choices = append(choices, order("infowar with", units...))
	}
	return choices
}

var missionVerbs = map[place]string{
	airToGround:    "strike",
	airToNaval:     "strike",
	bombardment:    "bombard",
	specialWeapons: "launch",
}

func (d *draftStep) attackOrders() (choices []choice.Choice) {
	for _, mission := range rules.Keys(missionVerbs) {
		flights := flightChoices(mission, d.airLeft[mission])
		if flights == nil {
			continue
		}
		for _, t := range d.board().targetChoices(d.view, d.seat, mission) {
			for _, units := range flights {
				choices = append(choices, order(missionVerbs[mission], slices.Concat(t.target, units, t.facts)...))
			}
		}
	}
	if d.step.Kind == combatStep {
		choices = append(choices, d.board().landAttackChoices(d)...)
	}
	return choices
}

// flightChoices returns the ways to name the units of one attack, which are all of one class.
func flightChoices(mission place, units force) (flights []choice.Choice) {
	if mission == specialWeapons {
		for _, k := range units.kinds() {
			flights = append(flights, order("with "+k.words(1)))
		}
		return flights
	}
	for _, nato := range []bool{false, true} {
		for _, list := range someOf(units.ofClass(nato).countables()) {
			flights = append(flights, order("with", list...))
		}
	}
	return flights
}
