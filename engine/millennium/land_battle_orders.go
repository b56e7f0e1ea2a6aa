package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// readBattle turns an ATTACK into a battle, or says why not. support is the close
// support that earlier orders have left.
func (v view) readBattle(o orders.Order, support force) (t battle, refusal string) {
	t = battle{
		Seat:      v.seat,
		Hex:       hex(o.Word("hex")),
		Table:     tableName(o.Word("combat")),
		Intensive: says(o, "intensive"),
	}
	t.Aid = aid{Fleet: says(o, "fleet"), Pay: o.Int("n", boolInt(o.Has("pay")))}
	if slices.Contains(v.Impulse.Attacked, t.Hex) {
		return t, fmt.Sprintf("%s is attacked by land already in this impulse. Put all its attackers in one order.",
			t.Hex)
	}
	t, refusal = v.board().readBattle(v, o, t)
	if says(o, "support") {
		t.Aid.Support = support.only(func(k kind) bool { return t.Mixed || k.NATO == t.NATO }).first(1)
	}
	switch {
	case refusal != "":
		return t, refusal
	case says(o, "support") && len(t.Aid.Support) == 0:
		return t, fmt.Sprintf(
			"Close support needs an air unit of the same class, NATO or not, as an attacker. "+
				"In close-support you have left: %s.",
			support)
	case t.Aid.Pay > v.mostPayable(v.seat):
		return t, fmt.Sprintf("A column costs %d here, and the index can pay only %d. Leave out pay.",
			t.Aid.Pay, v.mostPayable(v.seat))
	}
	return t, ""
}

// askResistance is the defender's part in a land combat.
type askResistance struct {
	Battle battle `json:"battle"`
}

// offered returns all the aid that the defender could add.
func (q askResistance) offered(v view) aid {
	a := aid{Fleet: v.board().fleetFree(v.field, v.seat, q.Battle.Hex)}
	// Only NATO flies close support in defense, and only for NATO units.
	if v.Impulse.N <= v.own().C4I && v.board().mayHoldNATO(v, q.Battle.Hex) {
		a.Support = v.own().Units[closeSupport].ofClass(true).first(1)
	}
	return a
}

func (q askResistance) Form(v view) rules.Form {
	t := v.asCorrected(q.Battle)
	offered := q.offered(v)
	column, sum, _ := v.column(t, v.groundAt(t.Hex, t.statedGround))
	f := v.form("defense", fmt.Sprintf(
		"The enemy attacks %s (%s): %s. Do you shift it? Each of these is a column left.",
		t.Hex, t.Table, sum))

	var choices, freeShifts []string
	if len(offered.Support) > 0 {
		choices = append(choices, fmt.Sprintf("support: %s, if a NATO unit defends.", offered.Support))
		freeShifts = append(freeShifts, "support")
	}
	if offered.Fleet {
		choices = append(choices, fmt.Sprintf("fleet: one within %d hexes, once in an impulse.",
			v.config.Land.FleetRange))
		freeShifts = append(freeShifts, "fleet")
	}
	if column == 0 {
		freeShifts = nil // no column is further left
	}
	v.board().describeResistance(v, t.Hex, freeShifts, &f)
	f.Choices = append(f.Choices, choices...)
	f.Wishes = v.board().hints().wishes.defending
	f.Facts["attack"] = t.Attack
	f.Facts["defense"] = t.Defense
	f.Facts["column"] = column + 1
	return f
}

func (q askResistance) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	t := v.asCorrected(q.Battle)
	offered := q.offered(v)
	t.Resistance.Fleet = o.Has("fleet")
	if o.Has("support") {
		t.Resistance.Support = offered.Support
	}
	if o.Has("free") {
		t.Resistance = offered
	}
	t.Resistance.Pay = v.board().defenderPayment(v, o, t.Hex)
	switch {
	case o.Has("hex") && hex(o.Word("hex")) != t.Hex:
		problems = append(problems, o.Refuse("This attack is on %s. Name that hex, or none.", t.Hex))
	case o.Has("free") && v.board().refuseUncounted() != "":
		problems = append(problems, o.Refuse("%s", v.board().refuseUncounted()))
	case o.Has("support") && len(offered.Support) == 0:
		problems = append(problems, o.Refuse(
			"Close support in defense needs a NATO air unit in that box, a NATO defender, "+
				"and C4I as high as the impulse. Leave it out."))
	case o.Has("fleet") && !offered.Fleet:
		problems = append(problems, o.Refuse(
			"You have no fleet in range that has yet to shift a combat in this impulse. Leave it out."))
	case o.Has("pay") && t.Resistance.Pay == 0:
		problems = append(problems, o.Refuse("Say how many units you have in the hex, as in: pay 2"))
	case t.Resistance.Pay > v.mostPayable(v.seat):
		problems = append(problems, o.Refuse("The index can pay only %d. Leave out pay.", v.mostPayable(v.seat)))
	}
	return []task{fight{Battle: t}}, problems
}
