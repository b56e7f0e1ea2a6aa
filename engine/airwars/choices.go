package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An offer finds the orders that could be added to a draft. Where one order can spoil
// another, it puts each to the question's own check, so that it holds no rules itself.
type offer struct {
	view
	question question
	given    []orders.Order
	trials   *trials
}

func newOffer(v view, q question, given []orders.Order) offer {
	return offer{view: v, question: q, given: given, trials: new(trials)}
}

// trials counts the orders that have been tried.
type trials int

// mostTrials keeps a mail's work short in a huge scenario, whose choices then stop short.
// It is over twice what channel-front needs.
const mostTrials = 2000

func (t *trials) allowOneMore() bool {
	*t++
	return *t <= mostTrials
}

// takes reports whether the draft would still be accepted with the order.
func (o offer) takes(format string, a ...any) bool {
	if !o.trials.allowOneMore() {
		return false
	}
	longer := slices.Concat(o.given, grammar.Parse(normal(format, a...)))
	_, problems := o.question.Plan(o.view, longer)
	return !orders.Refuses(problems)
}

// accepted returns those of the options with which an order, such as "cancel %s", would be accepted.
func accepted[T any](o offer, format string, options []T) []T {
	return rules.Where(options, func(option T) bool { return o.takes(format, option) })
}

func (o offer) holds(verbs ...string) bool { return len(rules.WithVerb(o.given, verbs...)) > 0 }

// unnamed returns the units that no order with one of the verbs names.
func (o offer) unnamed(units force, verbs ...string) force {
	for _, order := range rules.WithVerb(o.given, verbs...) {
		units = units.except(namedIn(order, units).holds)
	}
	return units
}

func words(format string, a ...any) choice.Part { return choice.Words(normal(format, a...)) }

func optional(part choice.Part) choice.Part {
	part.Optional = true
	return part
}

// cards offers PLAY and KEEP.
func (o offer) cards(now timing) []choice.Choice {
	untouched := func(name cardName) bool {
		namesIt := func(order orders.Order) bool { return sameName(name, order.Word("card")) }
		return !slices.ContainsFunc(o.given, namesIt)
	}
	anywhere := o.config.grid.squares()
	var all []choice.Choice
	for _, name := range rules.Where(o.playableNow(now), untouched) {
		play := choice.Choice{words("play"), choice.OneOf("card", name)}
		onASquare := slices.Concat(play, choice.Choice{words("at"), choice.OneOf("square", anywhere...)})
		if o.takes("play %s", name) {
			all = append(all, play)
		}
		if o.takes("play %s at %s", name, anywhere[0]) {
			all = append(all, onASquare)
		}
	}
	waiting := rules.Where(rules.Keys(o.secrets.Readied), untouched)
	return append(all, choice.Choice{words("keep"), choice.OneOf("card", waiting...)})
}

func (askPick) Choices(v view, given []orders.Order) []choice.Choice {
	if len(given) > 0 {
		return nil
	}
	return []choice.Choice{
		{words("pick all")},
		{words("pick"), choice.Number(1, v.mostPicks(v.seat))},
		{words("pick none")},
	}
}

// Choices lets a seat rank any of its aircraft, as the hits are taken from the top of the list.
func (q askLosses) Choices(v view, given []orders.Order) []choice.Choice {
	o := newOffer(v, q, given)
	units := choice.SomeOf("unit", q.exposed(v).names()...)
	var all []choice.Choice
	if q.Hits.Kills > 0 && !o.holds("lose") {
		all = append(all, choice.Choice{words("lose"), units})
	}
	if q.Hits.Aborts > 0 && !o.holds("abort") {
		all = append(all, choice.Choice{words("abort"), units})
	}
	return all
}

func (q askFire) Choices(v view, given []orders.Order) []choice.Choice {
	o := newOffer(v, q, given)
	if o.holds("fire", "hold") {
		return o.cards(inCombat)
	}
	guns := choice.SomeOf("unit", v.underRaiders(v.seat).ofType(aaUnit).names()...)
	return append([]choice.Choice{
		{words("fire"), optional(guns)},
		{words("hold fire")},
		{words("hold all")},
		{words("hold"), guns},
		{words("hold"), choice.SomeOf("square", v.overflown()...)},
	}, o.cards(inCombat)...)
}

func (q askBombing) Choices(v view, given []orders.Order) []choice.Choice {
	o := newOffer(v, q, given)
	all := slices.Concat(o.attacks(v.overTargets()), o.cards(inCombat), o.resolving())
	if len(given) == 0 {
		all = append(all, choice.Choice{words("pass")})
	}
	return all
}

func (q askTargets) Choices(v view, given []orders.Order) []choice.Choice {
	return newOffer(v, q, given).attacks(q.attackers(v))
}

// attacks offers BOMB and STRAFE to those of the aircraft that have no such order yet.
func (o offer) attacks(able force) []choice.Choice {
	free := able.where(func(u unit) bool { return o.takes("bomb with %s", u) || o.takes("strafe with %s", u) })
	var all []choice.Choice
	for _, a := range []attack{bomb, strafe} {
		suited := free.where(func(u unit) bool { return o.canAttack(u, a) })
		all = append(all, choice.Choice{words("%s with", a), choice.SomeOf("unit", suited.names()...)})
		for _, q := range suited.squares() {
			here := suited.at(q)
			aims := accepted(o, fmt.Sprintf("%s %%s with %s", a, here), o.aimsAt(a, q))
			all = append(all, choice.Choice{
				words("%s", a),
				choice.OneOf("target", aims...),
				words("with"),
				choice.SomeOf("unit", here.names()...),
			})
		}
	}
	return all
}

// aimsAt returns the names of the targets in sight in a square, and the kinds that could be there.
func (v view) aimsAt(a attack, q square) []string {
	names := without(prose.Texts(v.targets(a, q)), "")
	return append(names, prose.Texts([]aim{atAircraft, atAA, atHQ})...)
}
