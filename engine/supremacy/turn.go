package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// askTurn asks for a whole turn's orders.
type askTurn struct{}

func (v view) form(topic, prompt string) rules.Form {
	own := v.Powers[v.seat].Stock
	return rules.Form{
		Form:  report.Form{Topic: topic, Prompt: prompt},
		Facts: map[string]int{"turn": v.Turn, "money": own[money], "oil": own[oil]},
	}
}

func (askTurn) Form(v view) rules.Form {
	f := v.form("turn", "Give all your orders for this turn.")
	f.Choices = v.choices()
	f.Examples = v.examples()
	f.Default = []string{"pass"}
	return f
}

func (v view) choices() []string {
	c := v.config
	var choices []string
	add := func(format string, a ...any) { choices = append(choices, fmt.Sprintf(format, a...)) }
	after, _ := v.rehearse(nil)
	if left := after.Powers[v.seat].Stock; c.mapped() {
		add("After income and salaries you will have %s.", left)
	} else {
		add(
			"DECLARE what your board has changed: it counts before all else. "+
				"Unless you do, you will have %s after salaries.",
			left)
		add("EVENT applies another expansion's attack or disaster.")
	}
	if unpaid := v.pieces(v.seat).minus(after.pieces(v.seat)); unpaid.size() > 0 {
		add("Warning: as things stand you cannot pay for %s, which will be removed. DISBAND lets you choose which go.",
			unpaid)
	}
	seats := slices.DeleteFunc(v.initiative(), func(who seat) bool { return v.Powers[who].Out })
	add("Battles come first, then moves, then building. The seats act in this order: %s.", prose.Join(seats))
	if c.Market.Buy > 0 {
		add("BUY supplies at $%dM or SELL them at $%dM, before the battles.", c.Market.Buy, c.Market.Sell)
	}
	add("ATTACK or BOMB up to %s, for %s each.", noun{one: "time", many: "times"}.count(c.Attacks), c.Drill.Supplies)
	flight := c.benefits(v.tech(v.seat))
	add("MOVE, AIRLIFT or SHIP. An air unit flies %s on %d oil.", territories.count(flight.Territories), flight.Oil)
	add("BUILD %s.", c.priceList())
	if c.Research > 0 && v.tech(v.seat) < v.config.highestTech {
		add("RESEARCH the next tech level for $%dM.", c.Research)
	}
	add("SELL air units to a player, or to a warlord at $%dM. BUY a warlord's at $%dM.",
		c.Warlords.Pay, c.Warlords.Charge)
	add("DETENTE, from every seat in one turn, ends the game.")
	return choices
}

// examples returns orders in the seat's own territories, to copy and change.
func (v view) examples() []string {
	own := v.holdings(v.seat)
	if len(own) == 0 {
		return []string{
			"DECLARE home kenya, sudan",
			"DECLARE 3 armies, 1 factory in kenya",
			"DECLARE money 2500, 3 grain, 4 oil, 3 minerals",
			"BUILD 2 air in kenya",
		}
	}
	var examples []string
	if targets := v.targets(); len(targets) > 0 {
		examples = append(examples, fmt.Sprintf("ATTACK %s from %s", string(targets[0].to), string(targets[0].from)))
	}
	return append(examples, "BUILD 2 air in "+string(own[0]))
}

func (askTurn) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	_, problems := v.rehearse(list)
	if !orders.Refuses(problems) {
		problems = append(problems, v.checkPay(list)...)
	}
	return []task{fileOrders{Seat: v.seat, Orders: orders.Texts(list)}}, problems
}

// checkPay refuses to declare air units that Stage 1 would remove at once. The
// question could not warn of that, and the money has most likely been forgotten.
func (v view) checkPay(list []orders.Order) []orders.Problem {
	own := ordersIn(declaring, list)
	i := slices.IndexFunc(own, func(o orders.Order) bool { return listed[unit](o, "unit")[air] > 0 })
	if i < 0 {
		return nil
	}
	r := &rehearsal{state: v.scratch()}
	a := actor{world: &r.world, recorder: r, seat: v.seat}
	for _, o := range slices.Concat(own, ordersIn(paying, list)) {
		_, carryOut := ruleFor(o)
		carryOut(a, o)
	}
	a.collectIncome()
	if due := a.aircraft(v.seat) * v.config.Units[air].Salary; due > a.stock()[money] {
		return []orders.Problem{own[i].Refuse("Your air units' salaries come to $%dM, and you have $%dM, so some would be removed at once. "+
			"DECLARE your money too, or fewer air units.", due, a.stock()[money])}
	}
	return nil
}

// A rehearsal is a copy of the world in which nothing is announced.
type rehearsal struct {
	*state
	attacks []attack
}

func (r *rehearsal) Emit(e event)                                { e.Apply(r.state) }
func (*rehearsal) AnnounceResults(report.Line, ...result) string { return "" }

// rehearse plays the seat's turn as if the other seats did nothing and every attack
// won without loss. It returns the world that would follow.
func (v view) rehearse(list []orders.Order) (*world, []orders.Problem) {
	r := &rehearsal{state: v.scratch()}
	a := actor{world: &r.world, recorder: r, seat: v.seat, exact: true}
	var problems []orders.Problem
	for _, s := range stages {
		a.play(s, list, r.fight, func(o orders.Order, no *refusal) { problems = append(problems, no.problem(o)) })
		if s == fighting {
			r.advance(a)
		}
	}
	return a.world, append(problems, onlyOnce("research", list)...)
}

// fight pays for an attack. The defenders stay for now, so that a second attack
// can be ordered in case the first fails.
func (r *rehearsal) fight(a actor, o orders.Order) *refusal {
	if len(r.attacks) == a.config.Attacks {
		return refuse("You have ordered the %s that a turn allows.",
			noun{one: "attack", many: "attacks"}.count(a.config.Attacks)).advise("Leave this one out.")
	}
	at, no := a.readAttack(o)
	if no != nil {
		return no
	}
	contested := slices.ContainsFunc(r.attacks, func(earlier attack) bool { return earlier.to == at.to && earlier.mode != bombing })
	if no := a.checkSky(at); no != nil && !contested {
		return no
	}
	if no := a.pay(a.config.Drill.Supplies); no != nil {
		return no
	}
	r.attacks = append(r.attacks, at)
	return nil
}

// advance takes every territory that was attacked with units that could hold it.
func (r *rehearsal) advance(a actor) {
	for _, at := range r.attacks {
		target := a.Territories[at.to]
		occupiers := at.force.within(a.Territories[at.from].Force).only(target.holdableBy)
		if target.Owner != a.seat && occupiers.size() > 0 {
			a.remove(at.to, target.Force)
			a.transfer(occupiers, at.from, at.to)
		}
	}
}

func onlyOnce(verb string, list []orders.Order) []orders.Problem {
	var problems []orders.Problem
	seen := false
	for _, o := range list {
		if o.Verb == verb && seen {
			problems = append(problems, o.Refuse("That can be done once in a turn. Leave this one out."))
		}
		seen = seen || o.Verb == verb
	}
	return problems
}
