package millennium

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A draftPurchase is a purchase being checked.
type draftPurchase struct {
	view
	purchase
	pool   force
	powers []powerName
	cost   float64
	// NATO's units so far, which have a cap.
	natoLand int
	natoAir  int
}

func (v view) draftPurchase() *draftPurchase {
	return &draftPurchase{
		view:     v,
		purchase: purchase{Seat: v.seat},
		pool:     v.own().Units[pool],
		powers:   slices.Clone(v.own().Powers),
	}
}

// planPurchases checks the orders, and brings the view up to date for those that follow.
func (v *view) planPurchases(list []orders.Order) (tasks []task, problems []orders.Problem) {
	d, tasks, problems := v.draftPurchases(list)
	own := *v.own()
	own.AirMoves += d.AirMoves
	v.pieces = d.pieces
	v.Record = d.Record
	v.Index = v.shifted(v.seat, -d.Cost)
	v.Sides = maps.Clone(v.Sides)
	v.Sides[v.seat] = &own
	return tasks, problems
}

// draftPurchases checks the orders that bring allies and units.
func (v view) draftPurchases(list []orders.Order) (d *draftPurchase, tasks []task, problems []orders.Problem) {
	d = v.draftPurchase()
	for _, o := range rules.WithVerb(list, "intervene") {
		name := powerName(o.Word("power"))
		if allies := v.allies(v.seat); !slices.Contains(allies, name) || slices.Contains(d.powers, name) {
			problems = append(problems, o.Refuse("No such power can join you. Those that can: %s.",
				prose.OrNone(prose.Spell(allies))))
			continue
		}
		d.pool = d.pool.plus(powerJoins(v.seat, name, v.config.Powers[name]).Pool)
		d.powers = append(d.powers, name)
		d.deploy(name)
		tasks = append(tasks, intervene{Seat: v.seat, Power: name})
	}
	purchases := rules.WithVerb(list, purchaseVerbs...)
	for _, o := range purchases {
		before := *d
		if refusal := d.order(o); refusal != "" {
			*d = before
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	if len(purchases) > 0 {
		d.Cost = int(math.Ceil(d.cost))
		tasks = append(tasks, d.purchase)
	}
	return d, tasks, problems
}

// order adds an order to the purchase, or says why not.
func (d *draftPurchase) order(o orders.Order) (refusal string) {
	if slices.Contains(o.Words("n"), "0") {
		return "To buy none, leave it out."
	}
	switch n := o.Int("n", 1); o.Verb {
	case "repair":
		refusal = d.repair(n)
	case "upgrade":
		refusal = d.upgrade(n)
	}
	byKind := o.Has("type") || o.Has("item")
	if o.Has("unit") && !byKind {
		refusal = d.board().buyUnit(d, o)
	}
	for _, item := range o.Each("type", "item") {
		switch w := priceItem(item.Word("item")); {
		case refusal != "":
		case w == "" || w == weaponItem:
			refusal = d.addAir(item, o.Verb == "replace")
		default:
			refusal = d.addLand(item, o.Verb == "replace", powerName(o.Word("power")))
		}
	}
	if refusal == "" && byKind && (o.Has("hex") || o.Has("unit")) {
		refusal = d.board().placePurchase(d, o)
	}
	if refusal != "" {
		return refusal
	}
	return d.overLimit()
}

func (d *draftPurchase) overLimit() string {
	caps := d.config.NATOCaps
	switch {
	case d.natoLand > caps.Land || d.natoAir > caps.Air || d.natoLand+d.natoAir+d.Upgrades > caps.Land+caps.Air:
		return fmt.Sprintf(
			"NATO deploys at most %d land and %d air units a turn, "+
				"and each Air Defense upgrade takes one of those places. Buy fewer.",
			caps.Land, caps.Air)
	case d.cost > float64(d.mostPayable(d.seat)):
		return fmt.Sprintf("That brings the cost to %g, and the index at %d can pay only %d. Buy less.",
			d.cost, d.Index, d.mostPayable(d.seat))
	}
	return ""
}

func (d *draftPurchase) charge(w priceItem, nato, replacement bool, n int) (refusal string) {
	price, ok := d.price(w, nato, replacement)
	switch {
	case d.config.Options.StandardAir && (w == airUnit || w == weaponItem || w == airDefense):
		return "This game uses the standard air rules, which have no air units, special weapons or Air Defense. " +
			"Leave it out."
	case nato && !d.hasClass(true):
		return "NATO is not on your side. If your mission book brings it in, send INTERVENE first."
	case !ok && replacement:
		return fmt.Sprintf("A %s %s cannot be replaced. Leave it out.", className(nato), w)
	case !ok:
		return fmt.Sprintf("The price list has no %s %s. If your scenario has a price for it, use DECLARE pay.",
			className(nato), w)
	}
	d.cost += price * float64(n)
	d.House = d.House || d.config.source.House(priceKey(w, nato))
	if nato && w == airUnit {
		d.natoAir += n
	} else if nato && w.land() {
		d.natoLand += n
	}
	return ""
}

func (d *draftPurchase) hasClass(nato bool) bool {
	return slices.ContainsFunc(d.powers, func(name powerName) bool { return d.config.Powers[name].NATO == nato })
}

func (d *draftPurchase) repair(n int) (refusal string) {
	d.Repairs += n
	if d.Repairs > d.own().Repairable {
		return fmt.Sprintf("You have %s to repair; only those that aborts took can be. Repair no more than that.",
			prose.Count(d.own().Repairable, "Air Defense level"))
	}
	return d.charge(airDefense, d.config.isNATO(d.seat), false, n)
}

func (d *draftPurchase) upgrade(n int) (refusal string) {
	d.Upgrades += n
	return d.charge(airDefense, true, false, n)
}

func (d *draftPurchase) addAir(item orders.Args, replacement bool) (refusal string) {
	t := cmp.Or(unitType(item.Word("type")), weapon)
	return d.addAirUnits(d.airSource(replacement).meant(item, t), item.Int("n", 1), replacement)
}

// airSource returns the air units that are for sale, new or as replacements.
func (d *draftPurchase) airSource(replacement bool) force {
	if replacement {
		return d.own().Units[lost]
	}
	return d.pool
}

func (d *draftPurchase) addAirUnits(k kind, n int, replacement bool) (refusal string) {
	w := airUnit
	if k.Type == weapon {
		w = weaponItem
	}
	source := d.airSource(replacement)
	into := &d.Bought
	what := "reinforcement pool holds"
	if replacement {
		into = &d.Replaced
		what = "replaceable losses are"
	}
	switch {
	case replacement && d.config.Sides[d.seat].Sanctions:
		return "You are under sanctions, and cannot replace air units. Leave it out."
	case (*into)[k]+n > source[k]:
		return fmt.Sprintf("Your %s: %s. Take no more than that.", what, source)
	}
	*into = into.plus(force{k: n})
	return d.charge(w, k.NATO, replacement, n)
}

func (d *draftPurchase) addLand(item orders.Args, replacement bool, name powerName) (refusal string) {
	w := priceItem(item.Word("item"))
	n := item.Int("n", 1)
	if w == airMove && !replacement {
		d.AirMoves += n
	} else if refusal := d.board().refuseUnnamedUnit(); refusal != "" {
		return refusal
	}
	natoUnlessSaid := !d.hasClass(false) || d.config.Powers[name].NATO || name == "" && d.config.isNATO(d.seat)
	nato := item.Word("class") == "nato" || !item.Has("class") && natoUnlessSaid
	i := slices.IndexFunc(d.powers, func(p powerName) bool {
		return d.config.Powers[p].NATO == nato && (p == name || name == "" && nato)
	})
	if name != "" && i < 0 {
		return fmt.Sprintf("That is not a %s power of your side, which has: %s.",
			className(nato), prose.Spell(d.powers))
	}
	// A headquarters raises the Air Defense when it first arrives, not when replaced.
	if w == headquarters && !replacement && i >= 0 {
		d.FromHQs += n * d.config.Powers[d.powers[i]].DefensePerHQ
	}
	text := fmt.Sprint(n, " ", w)
	if nato {
		text = fmt.Sprint(n, " NATO ", w)
	}
	if replacement {
		text += " (replaced)"
	}
	d.Land = append(slices.Clip(d.Land), text)
	return d.charge(w, nato, replacement, n)
}
