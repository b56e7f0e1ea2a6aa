package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// preview answers CHECK.
func (v view) preview(q question, tasks []task) []report.Table {
	switch planned := tasks[0].(type) {
	case fileOrders:
		return v.previewTurn(grammar.Parse(planned.Orders...))
	case chooseTactics:
		battles, _ := q.(askBattle) // no other question sets that task
		return v.previewBattles(battles.Fronts, planned.Tactics)
	default:
		return nil
	}
}

// wishing has a preview take the targets that the seat has wished for.
func (v view) wishing(wished []orders.Order) view {
	v.wished, _ = v.readTactics(rules.WithVerb(wished, "target")) // only a stance can be at fault
	return v
}

// previewTurn tells the rehearsal's own narration, and then the odds of its attacks.
func (v view) previewTurn(list []orders.Order) []report.Table {
	r := v.rehearsal(v.seat)
	r.play(stagesThrough(trading), list)
	beforeBattles := r.withOthersPaid()
	r.play(stagesAfter(trading), list)

	turn := report.Table{Title: "Your turn"}
	if len(r.attacks) > 0 {
		turn.Title += ", if every attack wins without loss"
	}
	for _, l := range r.lines {
		turn.Add(l.Text)
	}
	turn.Add("Left to spend", r.actor().stock().String()+".")
	turn.Add("Your worth", fmt.Sprintf("$%dM, from $%dM now.", r.worth(v.seat), v.worth(v.seat)))
	return append([]report.Table{turn, v.previewClaims(list)}, v.attackTables(r, beforeBattles, v.wished)...)
}

// previewClaims lists the orders that another seat would be asked about, if it ordered nothing itself.
func (v view) previewClaims(list []orders.Order) report.Table {
	t := report.Table{Title: "These count only once they are accepted"}
	if !v.config.hearsClaims() {
		return t
	}
	d := docket{world: v.world, seats: []seat{v.seat}, orders: map[seat][]orders.Order{v.seat: list}}
	for _, c := range d.claims(v.unconquered(v.config.Seats)) {
		t.Add("By "+v.seatNames(c.Against), orders.Display(c.Order))
	}
	return t
}

// previewBattles gives the odds of the first battle between each pair of forces.
func (v view) previewBattles(fronts []front, own tactics) []report.Table {
	var tables []report.Table
	a := v.understudy(v.seat)
	for _, f := range slices.CompactFunc(slices.Clone(fronts), front.repeats) {
		if f.Attacker != v.seat && f.Defender != v.seat {
			continue
		}
		at := attack{trip: trip{to: f.To}, force: f.Attackers}
		e := a.as(f.Attacker).engage(at, f.Defenders, map[seat]tactics{v.seat: own})
		t := report.Table{Title: fmt.Sprint("Battle for ", f.To)}
		v.config.addBattle(&t, e, v.config.battleOutcomes(e))
		tables = append(tables, t)
	}
	unknown := report.Table{Title: "What these odds cannot know"}
	unknown.Add("An earlier battle may change the units, or use up a defender's supplies. " +
		"An attack that is repeated is shown once, and a rival's on the same target is left out.")
	unknown.Add("Other players are taken to defend while they can pay, and to aim at what is easiest to kill.")
	return append(tables, unknown)
}
