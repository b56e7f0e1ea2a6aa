package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// inquire answers ODDS, REACH, SUPPLY and SCORE.
func (v view) inquire(o orders.Order) (answer []report.Table, refusal string) {
	answerTo := map[string]inquiry{"odds": view.odds, "reach": view.reach, "supply": view.supply, "score": view.score}
	answer, refused := answerTo[o.Verb](v, o)
	if refused != nil {
		return nil, refused.cause + " " + refused.remedy
	}
	return prose.Filled(answer...), ""
}

type inquiry func(view, orders.Order) ([]report.Table, *refusal)

// supply accounts for the seat's money and supplies.
func (v view) supply(orders.Order) ([]report.Table, *refusal) {
	c := v.config
	income := report.Table{Title: "Your income each turn, installations included"}
	var total stock
	for _, p := range v.holdings(v.seat) {
		if yield := v.yield(p); yield.size() > 0 {
			income.Add(p.String(), yield.String())
			total = total.plus(yield)
		}
	}
	if total.size() > 0 {
		income.Add("In all", total.String())
	}

	salaries := report.Table{Title: "Your salaries each turn"}
	pieces := v.pieces(v.seat)
	for _, u := range pieces.kinds() {
		if salary := c.Units[u].Salary; salary > 0 {
			salaries.Add(u.count(pieces[u]), money.count(pieces[u]*salary))
		}
	}

	own := report.Table{Title: "Your money and supplies"}
	own.Add("Now", v.Powers[v.seat].Stock.String())
	ready := v.afterPay().Powers[v.seat].Stock
	if !v.midTurn {
		own.Add("After income and salaries", ready.String())
	}
	if c.Drill.Supplies.size() > 0 {
		own.Add("Sets in that", fmt.Sprintf("%d. Each attack takes one, and so does each defense. A set is %s.",
			c.sets(ready), c.Drill.Supplies))
	}
	if ready[oil] == 0 && pieces[air] > 0 {
		own.Add("Warning", "With no oil your air units cannot defend, and are captured if they are alone.")
	}
	return []report.Table{own, income, salaries}, nil
}

// score shows where each seat's worth comes from, and one seat's item by item.
func (v view) score(o orders.Order) ([]report.Table, *refusal) {
	who := v.seat
	if o.Has("power") {
		who = v.seatCalled(o.Word("power"))
	}
	if !slices.Contains(v.config.Seats, who) {
		return nil, refuse("No seat is called %s.", who).advise("Choose from: %s.", prose.Join(v.config.Seats))
	}
	items := report.Table{Title: "The worth of " + v.name(who)}
	for _, a := range v.estate(who) {
		if a.what == "" {
			items.Add(prose.Capital(string(a.heading)), money.count(a.worth()))
		} else {
			items.Add(fmt.Sprintf("%s at %s", a.what, money.count(a.each)), money.count(a.worth()))
		}
	}
	items.Add("In all", money.count(v.worth(who)))
	return []report.Table{v.worthTable(), items}, nil
}

// worthTable ranks the seats that have not been conquered. Its sums are sentences, as seven columns would not fit.
func (w *world) worthTable() report.Table {
	seats := w.unconquered(w.config.Seats)
	slices.SortStableFunc(seats, func(x, y seat) int { return w.worth(y) - w.worth(x) })
	t := report.Table{Title: "Worth, if the game ended now"}
	for _, who := range seats {
		t.Add(w.name(who) + " is worth " + money.count(w.worth(who)) + w.estate(who).summary() + ".")
	}
	return t
}
