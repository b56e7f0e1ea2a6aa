package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is the choices of purchases and moves on the map that Sortie keeps.

func (m sortieMap) anyHex() choice.Part                         { return choice.OneOf("hex", rules.Keys(m.byHex)...) }
func (sortieMap) infowarLandUnits(v view) int                   { return len(v.infowarUnits()) }
func (sortieMap) declarationChoices(*draftStep) []choice.Choice { return nil }

func (sortieMap) columnPayments(v view, h hex) []string {
	if len(v.stack(v.seat, h)) > v.mostPayable(v.seat) {
		return nil
	}
	return []string{"pay"}
}

// victimChoices names one unit or two, which is as many as the printed table gives.
func (sortieMap) victimChoices(v view, n int) (choices []choice.Choice) {
	var victims []string // a hex is there once for each unit that goes by it
	for _, p := range v.army(v.enemy(v.seat)).where(effective) {
		if p.hidden() || v.config.infowarDrawsVictims {
			victims = append(victims, string(p.hex()))
		} else {
			victims = append(victims, string(p.id))
		}
	}
	slices.Sort(victims)
	for _, first := range slices.Compact(slices.Clone(victims)) {
		term := "unit"
		if hexShape.MatchString(first) {
			term = "hex"
		}
		named := choice.Choice{choice.OneOf(term, first)}
		if n > 1 {
			i := slices.Index(victims, first)
			named = append(named, choice.Maybe(slices.Compact(slices.Concat(victims[:i], victims[i+1:]))...))
		}
		choices = append(choices, named)
	}
	return choices
}

func (m sortieMap) landPurchaseChoices(d *draftStep) (choices []choice.Choice) {
	// A unit that is placed where a MOVE takes all from would have to make that move too.
	isOrigin := func(h hex) bool {
		return slices.ContainsFunc(d.orders, func(o orders.Order) bool { return o.Word("origin") == string(h) })
	}
	free := func(h hex) bool { return d.mayArrive(h) && !isOrigin(h) }
	entries := rules.Where(d.purchase.entryHexes(d.seat), free)
	for _, from := range []place{pool, lost} {
		for _, p := range d.purchase.offMap(d.seat, from) {
			buyIt := func(trial *draftPurchase) string { return trial.charge(p.priceItem(), p.nato, from == lost, 1) }
			if !d.allows(buyIt) {
				continue
			}
			hexes := entries
			if p.fleet() {
				atSea := func(h hex) bool { return d.openSea(d.seat, d.cell(h)) && free(h) }
				hexes = rules.Where(rules.Keys(m.byHex), atSea)
			}
			choices = append(choices, order(purchaseVerb(from == lost),
				choice.OneOf("unit", p.id), choice.Words("at"), choice.OneOf("hex", hexes...)))
		}
	}
	return choices
}

func (sortieMap) moveChoices(d *draftStep) (choices []choice.Choice) {
	before := d.beforeMoves
	g := before.obstaclesFor(d.seat)
	airMoves := before.airMovesLeft()
	movers := before.movers(d.step)
	for _, m := range d.moves {
		p := before.named([]unitID{m.Unit})[0]
		movers = movers.without(p)
		airMoves -= boolInt(m.By == byAir && !p.airmobile)
	}
	for _, p := range movers.where(d.mayLeave) {
		for _, by := range []way{"", byAir, bySea} {
			hexes := rules.Where(g.destinations(p, by, d.step, airMoves), d.mayArrive)
			move := order("move", choice.OneOf("unit", p.id), choice.Words("to"), choice.OneOf("hex", hexes...))
			if by != "" {
				move = append(move, choice.Words("by "+string(by)))
			}
			choices = append(choices, move)
		}
	}
	return choices
}

// mayLeave reports whether a unit could move away and leave the draft's attacks legal.
func (d *draftStep) mayLeave(p piece) bool {
	// An intensive attack needs supply, which any unit may be holding open.
	intensive := func(a action) bool { return a.Land != nil && a.Land.Intensive }
	return !d.hasFought(p) && !slices.ContainsFunc(d.attacks, intensive)
}

// mayArrive reports whether a hex has room for one more unit, which would leave the draft's attacks legal.
func (d *draftStep) mayArrive(h hex) bool {
	for i, o := range rules.WithVerb(d.orders, "strike", "bombard", "launch", "attack") {
		a := d.attacks[i]
		switch {
		case o.Verb == "launch" && a.Air.Hex == h:
			return false
		case o.Verb == "attack" && !o.Has("unit") && a.Land.Hex.Distance(h) == 1 && d.restsOnItsUnits(*a.Land):
			return false
		}
	}
	return d.room(d.seat, h) > 0
}

// restsOnItsUnits reports whether an attack could become illegal if another unit joined it.
func (d *draftStep) restsOnItsUnits(t battle) bool {
	mayChangeClass := d.purchase.hasClass(true) && d.purchase.hasClass(false)
	return t.Table == airLandTable || t.Aid.Pay > 0 || len(t.Aid.Support) > 0 && mayChangeClass
}
