package millennium

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// purchase is the Reinforcement & Replacement Segment. Air units arrive in Ready,
// so they first fly next turn.
type purchase struct {
	Seat     seat     `json:"seat"`
	Bought   force    `json:"bought,omitempty"`
	Replaced force    `json:"replaced,omitempty"`
	Land     []string `json:"land,omitempty"`   // in words, which are stored and so never reworded
	Placed   []march  `json:"placed,omitempty"` // on Sortie's map
	AirMoves int      `json:"air-moves,omitempty"`
	Repairs  int      `json:"repairs,omitempty"`
	Upgrades int      `json:"upgrades,omitempty"`
	FromHQs  int      `json:"from-hqs,omitempty"` // Air Defense levels
	Cost     int      `json:"cost"`
	House    bool     `json:"house,omitempty"`
}

func (t purchase) Run(c ctx) {
	s := c.State()
	weapons := t.Bought.only(func(k kind) bool { return k.Type == weapon })
	move(c, t.Seat, pool, ready, t.Bought.minus(weapons))
	move(c, t.Seat, lost, ready, t.Replaced)
	stockWeapons(c, t.Seat, weapons)
	for _, m := range t.Placed {
		enter(c, m)
	}
	if t.AirMoves > 0 {
		c.Emit(airMovesChanged{Seat: t.Seat, Markers: s.Sides[t.Seat].AirMoves + t.AirMoves, Used: 0})
	}
	parts := slices.Clone(t.Land)
	if len(t.Bought) > 0 {
		parts = append(parts, t.Bought.String())
	}
	if len(t.Replaced) > 0 {
		parts = append(parts, "replacements for "+t.Replaced.String())
	}
	if t.Repairs > 0 {
		parts = append(parts, prose.Count(t.Repairs, "Air Defense repair"))
	}
	if t.Upgrades > 0 {
		parts = append(parts, prose.Count(t.Upgrades, "Air Defense upgrade"))
	}
	l := newPassage("%s buys %s. %s", s.name(t.Seat), strings.Join(parts, ", "), shift(c, t.Seat, -t.Cost))
	if levels := t.Repairs + t.Upgrades + t.FromHQs; levels > 0 {
		c.Emit(defenseChanged{Seat: t.Seat, By: levels, Repairable: -t.Repairs})
		l.Text += fmt.Sprintf(" Its Air Defense is now %d.", s.defense(t.Seat))
	}
	if t.Land != nil {
		l.instruct(c, placeReinforcements{Seat: t.Seat, Units: t.Land})
	}
	l.House = t.House
	l.announce(c)
}

// stockWeapons moves special weapons from a side's pool to its stock.
func stockWeapons(c ctx, who seat, weapons force) {
	if len(weapons) > 0 {
		c.Emit(unitsMoved{Seat: who, From: pool, Units: weapons})
		c.Emit(weaponsChanged{Seat: who, By: weapons})
	}
}

// A basket is a purchase being checked.
type basket struct {
	view
	purchase
	pool              force
	powers            []powerName
	cost              float64
	natoLand, natoAir int
}

func (v view) basket() *basket {
	return &basket{
		view:     v,
		purchase: purchase{Seat: v.seat},
		pool:     v.own().Units[pool],
		powers:   slices.Clone(v.own().Powers),
	}
}

// planPurchases checks the orders, and brings the view up to date for those that follow.
func (v *view) planPurchases(list []orders.Order) (tasks []task, problems []orders.Problem) {
	b := v.basket()
	for _, o := range rules.WithVerb(list, "intervene") {
		name := powerName(o.Word("power"))
		if allies := v.allies(v.seat); !slices.Contains(allies, name) || slices.Contains(b.powers, name) {
			problems = append(problems, o.Refuse("No such power can join you. Those that can: %s.",
				prose.OrNone(prose.Spell(allies))))
			continue
		}
		b.pool = b.pool.plus(joining(v.seat, name, v.config.Powers[name]).Pool)
		b.powers = append(b.powers, name)
		b.land(name)
		tasks = append(tasks, intervene{Seat: v.seat, Power: name})
	}
	purchases := rules.WithVerb(list, purchaseVerbs...)
	for _, o := range purchases {
		before := *b
		if refusal := b.order(o); refusal != "" {
			*b = before
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	if len(purchases) > 0 {
		b.Cost = int(math.Ceil(b.cost))
		tasks = append(tasks, b.purchase)
	}
	own := *v.own()
	own.AirMoves += b.AirMoves
	v.pieces, v.Index, v.Sides = b.pieces, v.shifted(v.seat, -b.Cost), maps.Clone(v.Sides)
	v.Sides[v.seat] = &own
	return tasks, problems
}

// order adds an order to the basket, or says why not.
func (b *basket) order(o orders.Order) (refusal string) {
	if slices.Contains(o.Words("n"), "0") {
		return "To buy none, leave it out."
	}
	switch n := o.Int("n", 1); o.Verb {
	case "repair":
		refusal = b.repair(n)
	case "upgrade":
		refusal = b.upgrade(n)
	}
	if o.Has("unit") {
		refusal = b.addUnit(o)
	}
	for _, item := range o.Each("type", "item") {
		switch w := ware(item.Word("item")); {
		case refusal != "":
		case w == "" || w == weaponWare:
			refusal = b.addAir(item, o.Verb == "replace")
		default:
			refusal = b.addLand(item, o.Verb == "replace", powerName(o.Word("power")))
		}
	}
	if refusal != "" {
		return refusal
	}
	return b.overLimit()
}

func (b *basket) overLimit() string {
	caps := b.config.NATOCaps
	switch {
	case b.natoLand > caps.Land || b.natoAir > caps.Air || b.natoLand+b.natoAir+b.Upgrades > caps.Land+caps.Air:
		return fmt.Sprintf(
			"NATO deploys at most %d land and %d air units a turn, "+
				"and each Air Defense upgrade takes one of those places. Buy fewer.",
			caps.Land, caps.Air)
	case b.cost > float64(b.purse(b.seat)):
		return fmt.Sprintf("That brings the cost to %g, and the index at %d can pay only %d. Buy less.",
			b.cost, b.Index, b.purse(b.seat))
	}
	return ""
}

func (b *basket) charge(w ware, nato, replacement bool, n int) (refusal string) {
	price, ok := b.price(w, nato, replacement)
	switch {
	case b.config.Options.StandardAir && (w == airUnit || w == weaponWare || w == airDefense):
		return "This game uses the standard air rules, which have no air units, special weapons or Air Defense. Leave it out."
	case nato && !b.hasClass(true):
		return "NATO is not on your side. If your mission book brings it in, send INTERVENE first."
	case !ok && replacement:
		return fmt.Sprintf("A %s %s cannot be replaced. Leave it out.", className(nato), w)
	case !ok:
		return fmt.Sprintf("The price list has no %s %s. If your scenario has a price for it, use DECLARE pay.",
			className(nato), w)
	}
	b.cost += price * float64(n)
	b.House = b.House || b.config.source.House(priceKey(w, nato))
	if nato && w == airUnit {
		b.natoAir += n
	} else if nato && w.land() {
		b.natoLand += n
	}
	return ""
}

func (b *basket) hasClass(nato bool) bool {
	return slices.ContainsFunc(b.powers, func(name powerName) bool { return b.config.Powers[name].NATO == nato })
}

func (b *basket) repair(n int) (refusal string) {
	b.Repairs += n
	if b.Repairs > b.own().Repairable {
		return fmt.Sprintf("You have %s to repair; only those that aborts took can be. Repair no more than that.",
			prose.Count(b.own().Repairable, "Air Defense level"))
	}
	return b.charge(airDefense, false, false, n)
}

func (b *basket) upgrade(n int) (refusal string) {
	b.Upgrades += n
	return b.charge(airDefense, true, false, n)
}

func (b *basket) addAir(item orders.Args, replacement bool) (refusal string) {
	t := unitType(item.Word("type"))
	w := airUnit
	if t == "" {
		t = weapon
		w = weaponWare
	}
	source := b.pool
	into := &b.Bought
	what := "reinforcement pool holds"
	if replacement {
		source = b.own().Units[lost]
		into = &b.Replaced
		what = "replaceable losses are"
	}
	k := source.meant(item, t)
	n := item.Int("n", 1)
	switch {
	case replacement && b.config.Sides[b.seat].Sanctions:
		return "You are under sanctions, and cannot replace air units. Leave it out."
	case (*into)[k]+n > source[k]:
		return fmt.Sprintf("Your %s: %s. Take no more than that.", what, source)
	}
	*into = into.plus(force{k: n})
	return b.charge(w, k.NATO, replacement, n)
}

func (b *basket) addLand(item orders.Args, replacement bool, name powerName) (refusal string) {
	w := ware(item.Word("item"))
	n := item.Int("n", 1)
	switch {
	case w == airMove && !replacement:
		b.AirMoves += n
	case b.mapped():
		return "Sortie keeps this map, so name the unit and its hex, as in: BUY 5-Inf at 0304"
	}
	nato := item.Word("class") == "nato" || !item.Has("class") && (!b.hasClass(false) || b.config.Powers[name].NATO)
	i := slices.IndexFunc(b.powers, func(p powerName) bool {
		return b.config.Powers[p].NATO == nato && (p == name || name == "" && nato)
	})
	if name != "" && i < 0 {
		return fmt.Sprintf("That is not a %s power of your side, which has: %s.",
			className(nato), prose.Spell(b.powers))
	}
	// A headquarters raises the Air Defense when it first arrives, not when replaced.
	if w == headquarters && !replacement && i >= 0 {
		b.FromHQs += n * b.config.Powers[b.powers[i]].DefensePerHQ
	}
	text := fmt.Sprint(n, " ", w)
	if nato {
		text = fmt.Sprint(n, " NATO ", w)
	}
	if replacement {
		text += " (replaced)"
	}
	b.Land = append(slices.Clip(b.Land), text)
	return b.charge(w, nato, replacement, n)
}

// offers describes what the seat could buy, with an order for each thing that it can afford.
func (v view) offers() (choices, examples []string) {
	offer := func(verb string, units force, replacement bool) {
		var parts []string
		for _, k := range units.kinds() {
			w := airUnit
			if k.Type == weapon {
				w = weaponWare
			}
			price, _ := v.price(w, k.NATO, replacement) // every air unit has both prices
			parts = append(parts, fmt.Sprintf("%s at %g", force{k: units[k]}, price))
			if b := v.basket(); w == airUnit && b.charge(w, k.NATO, replacement, 1)+b.overLimit() == "" {
				examples = append(examples, fmt.Sprintf("%s 1 %s", verb, k))
			}
		}
		if parts != nil && !v.config.Options.StandardAir {
			choices = append(choices, fmt.Sprintf("%s up to %s.", verb, strings.Join(parts, ", ")))
		}
	}
	offer("BUY", v.own().Units[pool], false)
	if !v.config.Sides[v.seat].Sanctions {
		offer("REPLACE", v.own().Units[lost], true)
	}
	if b := v.basket(); b.repair(1)+b.overLimit() == "" {
		choices = append(choices, fmt.Sprintf("REPAIR up to %s at %g.", prose.Count(v.own().Repairable, "Air Defense level"), b.cost))
		examples = append(examples, "REPAIR 1")
	}
	if b := v.basket(); b.upgrade(1)+b.overLimit() == "" {
		choices = append(choices, fmt.Sprintf("UPGRADE your Air Defense at %g a level.", b.cost))
	}
	if allies := v.allies(v.seat); len(allies) > 0 {
		choices = append(choices, fmt.Sprintf("INTERVENE, if the scenario allows it: %s.", prose.Spell(allies)))
	}
	if v.mapped() {
		return append(choices, v.unitOffers()...), examples
	}
	return append(choices, "BUY and REPLACE take land units too. Each point paid moves the index toward the enemy."), examples
}
