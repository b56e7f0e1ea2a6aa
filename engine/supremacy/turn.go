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
	f.Choices = v.reminders()
	f.Examples = v.examples()
	f.Default = []string{"pass"}
	f.Wishes = []string{"wish target army, air", "wish defend"}
	return f
}

// reminders says what the seat can order. The player aid has the rest.
func (v view) reminders() []string {
	c := v.config
	after, _ := v.rehearse(nil)
	lines := c.board.treasuryChoices(c, after.Powers[v.seat].Stock)
	add := func(format string, a ...any) { lines = append(lines, fmt.Sprintf(format, a...)) }
	if unpaid := v.pieces(v.seat).minus(after.pieces(v.seat)); unpaid.size() > 0 {
		add("Warning: as things stand you cannot pay for %s, which will be removed. DISBAND lets you choose which go.",
			unpaid)
	}
	if v.Turn >= c.Turns {
		add("This is the last turn. Whoever is worth most after it wins, and CHECK shows what your orders do to that.")
	}
	add("Battles come first, then moves, then building. The seats act in this order: %s.",
		v.seatNames(v.unconquered(v.initiative())))
	if c.Market.Buy > 0 {
		add("BUY supplies at $%dM or SELL them at $%dM, before the battles.", c.Market.Buy, c.Market.Sell)
	}
	add("ATTACK or BOMB up to %s. Each costs a set (%s), and so does a full defense.",
		prose.Count(c.Attacks, "time"), c.Drill.Supplies)
	flight := c.benefits(v.tech(v.seat))
	add("MOVE, AIRLIFT or SHIP. An air unit flies %s on %d oil.", territories.count(flight.Territories), flight.Oil)
	add("BUILD %s.", c.priceList())
	if c.Research > 0 && v.tech(v.seat) < v.config.highestTech {
		add("RESEARCH the next tech level for $%dM.", c.Research)
	}
	if v.warlordBuys() {
		add("SELL air units to a warlord at $%dM.", c.Warlords.Pay)
	}
	if v.aircraft(warlord) > 0 {
		add("BUY a warlord's air units at $%dM.", c.Warlords.Charge)
	}
	add("DETENTE, from every seat in one turn, ends the game.")
	add("Add CHECK to see a draft's costs and odds. ODDS, REACH, SUPPLY, SCORE and RULES tell more.")
	return lines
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
	for _, from := range v.land(v.seat) {
		if targets := v.opposedFrom(from, v.seat); len(targets) > 0 && v.Territories[from].troops() > 0 {
			examples = append(examples, fmt.Sprintf("ATTACK %s from %s", targets[0].word(), from.word()))
			break
		}
	}
	return append(examples, "BUILD 2 air in "+own[0].word())
}

func (askTurn) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	return []task{fileOrders{Seat: v.seat, Orders: orders.Texts(list)}}, v.check(list)
}

func (v view) check(list []orders.Order) []orders.Problem {
	_, problems := v.rehearse(list)
	if orders.Refuses(problems) {
		return problems
	}
	return append(problems, v.checkPay(list)...)
}

// checkPay refuses to declare air units that Stage 1 would remove at once. The
// question could not warn of that, and the money has most likely been forgotten.
func (v view) checkPay(list []orders.Order) []orders.Problem {
	own := ordersIn(declaring, list)
	i := slices.IndexFunc(own, func(o orders.Order) bool { return listed[unit](o, "unit")[air] > 0 })
	if i < 0 {
		return nil
	}
	a := v.understudy(v.seat)
	for _, o := range slices.Concat(own, ordersIn(paying, list)) {
		_, carryOut := ruleFor(o)
		carryOut(a, o)
	}
	a.collectIncome()
	if due := a.aircraft(v.seat) * v.config.Units[air].Salary; due > a.stock()[money] {
		problem := own[i].Refuse("Your air units' salaries come to $%dM, and you have $%dM, "+
			"so some would be removed at once. DECLARE your money too, or fewer air units.", due, a.stock()[money])
		return []orders.Problem{problem}
	}
	return nil
}
