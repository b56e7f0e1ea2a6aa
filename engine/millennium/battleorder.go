package millennium

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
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
	switch {
	case slices.Contains(v.Impulse.Attacked, t.Hex):
		return t, fmt.Sprintf("%s is attacked by land already in this impulse. Put all its attackers in one order.",
			t.Hex)
	case v.mapped():
		t, refusal = v.musterOrder(o, t)
	default:
		t, refusal = v.declaredOrder(o, t)
	}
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
	case t.Aid.Pay > v.purse(v.seat):
		return t, fmt.Sprintf("A column costs %d here, and the index can pay only %d. Leave out pay.",
			t.Aid.Pay, v.purse(v.seat))
	}
	return t, ""
}

// declaredFactors are the facts that Sortie finds for itself on its own map.
var declaredFactors = []string{
	"river",
	"foot",
	"nato",
	"mixed",
	"partial-supply",
	"no-supply",
	"enemy-partial-supply",
	"enemy-no-supply",
}

func (t *battle) readFactors(o orders.Order) {
	level := func(prefix string) supply {
		return max(partlyOut*supply(boolInt(says(o, prefix+"partial-supply"))), totallyOut*supply(boolInt(says(o, prefix+"no-supply"))))
	}
	t.River = says(o, "river")
	t.Foot = says(o, "foot")
	t.Mixed = says(o, "mixed")
	t.Supply = level("")
	t.EnemySupply = level("enemy-")
}

func (v view) declaredOrder(o orders.Order, t battle) (_ battle, refusal string) {
	t.survey, refusal = readSurvey(o)
	if refusal != "" {
		return t, refusal
	}
	t.Attack = o.Int("attack-strength", 0)
	t.Defense = o.Int("defense-strength", 0)
	t.readFactors(o)
	t.NATO = t.Mixed || says(o, "nato") || !v.basket().hasClass(false)
	t.Instead = map[result]int{}
	for _, other := range o.Each("or") {
		t.Instead[result(other.Word("hit"))] = other.Int("new-defense", 0)
	}
	switch g, agree := t.over(v.Hexes[t.Hex]); {
	case t.Attack == 0:
		return t, "Give both strengths, as in: ATTACK 1310 assault 16 v 4 on town"
	case o.Has("odds"):
		return t, "On your own map you know the odds, so leave out the condition."
	case o.Has("pay") && !o.Has("n"):
		return t, "A column costs a point for each of your units in the combat. Say how many, as in: pay 3"
	case !agree && !t.Corrected:
		return t, queryContradiction(t.Hex, v.Hexes[t.Hex])
	case !g.surveyed():
		return t, askTerrain(t.Hex)
	default:
		t.pin(g)
	}
	return t, ""
}

func (v view) musterOrder(o orders.Order, asked battle) (t battle, refusal string) {
	if refusal := v.offMap(asked.Hex); refusal != "" {
		return asked, refusal
	}
	if o.Has("attack-strength") || o.Has("terrain") || o.Has("or") || slices.ContainsFunc(declaredFactors, func(f string) bool { return says(o, f) }) {
		return asked, "Sortie keeps this map, and finds the strengths, terrain and supply itself. Leave them out."
	}
	attackers := v.attackersOf(asked.Hex)
	if o.Has("unit") {
		attackers, refusal = pick(attackers, o.Words("unit"),
			"your effective units next to that hex that have yet to attack")
		if refusal != "" {
			return asked, refusal
		}
	} else {
		attackers = attackers.where(func(p piece) bool { return !p.logistic && !p.cyber })
	}
	asked.Attackers = attackers.ids()
	asked.Least = max(0, slices.Index(oddsNames, o.Word("odds")))
	if says(o, "advance") != says(o, "hold") {
		asked.Advance = new(says(o, "advance"))
	}
	t, refusal = v.muster(asked)
	switch {
	case refusal != "":
	case asked.Intensive && !t.Intensive:
		refusal = "An intensive assault needs an effective headquarters in supply, with an attacker or next to one."
	case asked.Aid.Fleet && !t.Aid.Fleet:
		refusal = fmt.Sprintf("You have no fleet within %d hexes that has yet to shift a combat in this impulse.",
			v.config.Land.FleetRange)
	}
	return t, refusal
}

// attackersOf returns the seat's units that could still attack a hex.
func (v view) attackersOf(h hex) pieces {
	return v.army(v.seat).where(func(p piece) bool {
		return !p.Disrupted && p.hex().Distance(h) == 1 && !slices.Contains(v.Impulse.Fought, p.id)
	})
}

// askResistance is the defender's part in a land combat.
type askResistance struct {
	Battle battle `json:"battle"`
}

// offered returns all the aid that the defender could add.
func (q askResistance) offered(v view) aid {
	a := aid{Fleet: v.fleetFree(v.seat, q.Battle.Hex), Pay: 1}
	defenders := v.stack(v.seat, q.Battle.Hex)
	if v.mapped() {
		a.Pay = len(defenders)
	}
	// Only NATO flies close support in defense, and only for NATO units.
	if v.Impulse.N <= v.own().C4I && (!v.mapped() || defenders.any(func(p piece) bool { return p.nato })) {
		a.Support = v.own().Units[closeSupport].ofClass(true).first(1)
	}
	return a
}

func (q askResistance) Form(v view) rules.Form {
	t := q.Battle
	offered := q.offered(v)
	column, sum, _ := v.column(t, v.groundAt(t.Hex, t.survey))
	f := v.form("defense", fmt.Sprintf(
		"The enemy attacks %s (%s): %s. Do you shift it? Each of these is a column left.",
		t.Hex, t.Table, sum))
	f.Examples = []string{"RESIST pay 2"}
	f.Choices = []string{"pay N: a point for each of your N units in the hex."}
	if v.mapped() {
		f.Examples = []string{"RESIST pay"}
		f.Choices = []string{fmt.Sprintf("pay: %s.", prose.Count(offered.Pay, "point"))}
	}
	var free []string
	if len(offered.Support) > 0 {
		f.Choices = append(f.Choices, fmt.Sprintf("support: %s, if a NATO unit defends.", offered.Support))
		free = append(free, "support")
	}
	if offered.Fleet {
		f.Choices = append(f.Choices, fmt.Sprintf("fleet: one within %d hexes, once in an impulse.",
			v.config.Land.FleetRange))
		free = append(free, "fleet")
	}
	f.Default = pass
	if v.mapped() && free != nil && column > 0 {
		f.Default = []string{"resist " + prose.Spell(free)}
	}
	f.Facts["attack"] = t.Attack
	f.Facts["defense"] = t.Defense
	f.Facts["column"] = column + 1
	return f
}

func (q askResistance) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := sole(list)
	t := q.Battle
	offered := q.offered(v)
	t.Resistance.Fleet = o.Has("fleet")
	if o.Has("support") {
		t.Resistance.Support = offered.Support
	}
	t.Resistance.Pay = o.Int("n", 0)
	if v.mapped() && o.Has("pay") {
		t.Resistance.Pay = offered.Pay
	}
	switch {
	case o.Has("support") && len(offered.Support) == 0:
		problems = append(problems, o.Refuse(
			"Close support in defense needs a NATO air unit in that box, a NATO defender, "+
				"and C4I as high as the impulse. Leave it out."))
	case o.Has("fleet") && !offered.Fleet:
		problems = append(problems, o.Refuse(
			"You have no fleet in range that has yet to shift a combat in this impulse. Leave it out."))
	case o.Has("pay") && t.Resistance.Pay == 0:
		problems = append(problems, o.Refuse("Say how many units you have in the hex, as in: pay 2"))
	case t.Resistance.Pay > v.purse(v.seat):
		problems = append(problems, o.Refuse("The index can pay only %d. Leave out pay.", v.purse(v.seat)))
	}
	return []task{fight{Battle: t}}, problems
}

func (q askResistance) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }
