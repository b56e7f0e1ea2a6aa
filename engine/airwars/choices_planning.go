package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

func (q askPlanning) Choices(v view, given []orders.Order) []choice.Choice {
	o := newOffer(v, q, given)
	d := q.draft(v, given)
	if d.pauses {
		return o.enacting(d)
	}
	return slices.Concat(
		o.cards(inPlanning), o.enacting(d), o.refitting(), o.placing(d), o.operations(d), o.resolving(), o.waiting(),
	)
}

func (q askFlying) Choices(v view, given []orders.Order) []choice.Choice {
	o := newOffer(v, q, given)
	d := q.draft(v, given)
	if d.pauses {
		return o.enacting(d)
	}
	return slices.Concat(o.cards(inFlying), o.enacting(d), o.operations(d), o.resolving(), o.waiting())
}

func (o offer) refitting() []choice.Choice {
	wrecks := accepted(o, "refit %s", o.own.in(damaged).names())
	all := []choice.Choice{{words("refit"), choice.OneOf("unit", wrecks...)}}
	if len(wrecks) > 0 && o.takes("refit none") {
		all = append(all, choice.Choice{words("refit none")})
	}
	return all
}

// placing offers PLACE for the units that the draft has on the map.
func (o offer) placing(d *draft) []choice.Choice {
	// No flight depends on where a ground unit stands, so those are spared the forecast.
	onFoot := o
	onFoot.given = rules.WithVerb(o.given, "play", "refit", "place")
	ground := rules.Where(o.config.grid.squares(), func(q square) bool {
		return o.config.grid.terrain(q).owner() == o.seat
	})
	var all []choice.Choice
	for _, u := range o.unnamed(d.own.in(based, onGround), "place", "fly", "land") {
		order := fmt.Sprintf("place %s at %%s", u)
		var free []square
		if u.flies() {
			free = accepted(o, order, without(o.bases(o.seat), u.At))
		} else {
			free = accepted(onFoot, order, ground)
		}
		all = append(all, choice.Choice{
			words("place"), choice.OneOf("unit", u.name), words("at"), choice.OneOf("square", free...),
		})
	}
	return all
}

// operations offers the orders for aircraft.
func (o offer) operations(d *draft) []choice.Choice {
	hasOrders := func(u unit) bool { return u.Plan != nil || u.Intercept != nil }
	toCancel := accepted(o, "cancel %s", o.unnamed(o.own.where(hasOrders), "cancel").names())
	all := flightOffer{draft: d, trials: new(trials)}.choices()
	all = append(all, choice.Choice{words("cancel"), choice.OneOf("unit", toCancel...)})

	fighters := o.unnamed(o.own.where(unit.isFighter), "intercept")
	intercept := choice.Choice{words("intercept with"), choice.SomeOf("unit", fighters.names()...)}
	g := o.config.grid
	within := choice.Choice{words("within"), choice.Number(0, len(g)+len(g[0])-2)}
	ofSquare := choice.Choice{words("of"), choice.OneOf("square", g.squares()...)}
	return append(all, intercept, slices.Concat(intercept, within), slices.Concat(intercept, within, ofSquare))
}

// waiting offers WAIT and PASS, of which a mail has one.
func (o offer) waiting() []choice.Choice {
	if o.holds("wait", "pass") {
		return nil
	}
	alarms := choice.Maybe(
		"unless raid", "unless loss", "unless base",
		"unless raid or loss", "unless raid or base", "unless loss or base",
		"regardless",
	)
	return []choice.Choice{
		{words("wait"), alarms},
		{words("wait until hour"), hourPart("end", o.Hour+1, o.config.Hours), alarms},
		{words("pass")},
	}
}

func hourPart(term string, earliest, latest int) choice.Part {
	part := choice.Number(earliest, latest)
	part.Term = term
	return part
}
