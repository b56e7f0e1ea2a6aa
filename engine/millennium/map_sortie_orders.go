package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file is how orders are checked against the map that Sortie keeps.

func (a *hexMap) refuseHex(h hex) string {
	if a.byHex[h] != nil {
		return ""
	}
	return fmt.Sprintf("There is no hex %s. The map runs from 0101 to %s.", h, a.cells[len(a.cells)-1].hex)
}

func (sortieMap) refuseDeclaration() string {
	return "Sortie keeps this map, and scores what happens on it. Leave it out."
}

func (sortieMap) refuseCorrection() string {
	return "Sortie keeps this map and all of its rules, so there is nothing to correct or record. " +
		"Write to the other side with PRESS."
}

func (sortieMap) refuseUncounted() string { return "" }

func (sortieMap) planMoves(v *view, s step, list []orders.Order) (moves []moveOrder, problems []orders.Problem) {
	before := *v
	airMoves := v.own().AirMoves - v.airMovesUsed
	movers := v.movers(s)
	arrivals := map[hex]orders.Order{}
	for _, o := range list {
		m := readMove(o)
		group, refusal := pickMovers(movers, o)
		for _, p := range group {
			_, refusal = before.route(p, m, s, &airMoves)
			if refusal != "" {
				break
			}
			movers = movers.without(p)
			m.Unit = p.id
			p.At = m.To
			arrivals[m.To] = o
			moves = append(moves, m)
			v.put(p)
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}

	// Stacking counts only when all have moved. The last order to arrive takes the blame.
	for _, o := range list {
		if h := hex(o.Word("hex")); arrivals[h].Line == o.Line && v.room(v.seat, h) < 0 {
			problems = append(problems, o.Refuse("That leaves %s in %s, which holds %d. Move some elsewhere.",
				v.stack(v.seat, h), h, v.config.stacking(v.cell(h))))
		}
	}
	return moves, problems
}

// pickMovers returns the units that a MOVE names, one by one or by their hex.
func pickMovers(movers pieces, o orders.Order) (group pieces, refusal string) {
	from := hex(o.Word("origin"))
	if o.Has("unit") {
		group, refusal = pick(movers, o.Words("unit"), "your units that may still move in this step")
		if astray := group.where(func(p piece) bool { return from != "" && p.hex() != from }); astray != nil {
			return nil, fmt.Sprintf("%s is in %s, and not in %s. Check the unit, or leave out where it starts.",
				astray[0].name, astray[0].hex(), from)
		}
		return group, refusal
	}
	group = movers.where(func(p piece) bool { return p.hex() == from })
	if group == nil {
		return nil, fmt.Sprintf("You have no unit in %s that may still move in this step.", from)
	}
	return group, ""
}

func (m sortieMap) readTarget(v view, o orders.Order, a *airAttack) (refusal string) {
	choices := boolInt(a.IfEffective) + boolInt(says(o, "fleet")) // these two details are not facts
	if o.Has("terrain") || o.Has("fleet-count") || len(o.Words("detail")) > choices {
		return "Sortie keeps this map, and finds the facts of a hex itself. Leave them out."
	}
	return m.refuseTarget(v.field, *a)
}

// refuseTarget says why an air attack cannot be made, or returns "".
func (m sortieMap) refuseTarget(f field, a airAttack) string {
	if a.Hex == remote {
		return "Sortie keeps this map, so name the hex."
	}
	if refusal := m.refuseHex(a.Hex); refusal != "" {
		return refusal
	}
	enemy := f.enemy(a.Seat)
	switch {
	case a.Mission == airToGround && f.stack(enemy, a.Hex) == nil:
		return fmt.Sprintf("There is no enemy land unit in %s.", a.Hex)
	case a.Mission == airToNaval && f.fleets(enemy, a.Hex, 0) == nil:
		return fmt.Sprintf("There is no enemy fleet in %s.", a.Hex)
	case a.Target == facilityCounter:
		return f.refuseFacility(a)
	case a.Mission == bombardment && !slices.Contains(f.cell(a.Hex).targets(), a.Target):
		targets := f.cell(a.Hex).targets()
		if slices.ContainsFunc(f.facilities, func(c facility) bool { return c.At == a.Hex && c.Owner == enemy }) {
			targets = append(targets, facilityCounter)
		}
		return fmt.Sprintf("There is no %s in %s. It has: %s.", a.Target, a.Hex, prose.OrNone(prose.Spell(targets)))
	case a.Mission == bombardment && a.pointless(f.Hexes[a.Hex]):
		return fmt.Sprintf("What is printed in %s is destroyed already.", a.Hex)
	case a.Mission == specialWeapons && (f.stack(a.Seat, a.Hex) != nil || f.fleets(a.Seat, a.Hex, 0) != nil):
		return fmt.Sprintf("A special weapon may not fall on its own side, which has a unit in %s.", a.Hex)
	}
	return ""
}

func (m sortieMap) readBattle(v view, o orders.Order, asked battle) (t battle, refusal string) {
	if refusal := m.refuseHex(asked.Hex); refusal != "" {
		return asked, refusal
	}
	declaresFactor := slices.ContainsFunc(declaredFactors, func(factor string) bool { return says(o, factor) })
	if o.Has("attack-strength") || o.Has("terrain") || o.Has("or") || declaresFactor {
		return asked, "Sortie keeps this map, and finds the strengths, terrain and supply itself. Leave them out."
	}
	attackers := v.attackersOf(asked.Hex)
	if o.Has("unit") {
		attackers, refusal = pick(attackers, o.Words("unit"), "your units next to that hex that have yet to attack")
		asked.EvenDisrupted = !v.config.disruptedCannotAttack
	} else {
		attackers, refusal = usualAttackers(attackers)
	}
	if refusal != "" {
		return asked, refusal
	}
	asked.Attackers = attackers.ids()
	asked.Least = max(0, slices.Index(oddsNames, o.Word("odds")))
	if says(o, "advance") != says(o, "hold") {
		asked.Advance = new(says(o, "advance"))
	}
	t, refusal = v.findFacts(asked)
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

// usualAttackers returns those of the units that attack when an order names none.
func usualAttackers(able pieces) (attackers pieces, refusal string) {
	fighters := able.where(func(p piece) bool { return !p.logistic && !p.cyber })
	if fighters != nil && !fighters.any(effective) {
		return nil, fmt.Sprintf("A disrupted unit attacks only if you name it. To risk that, add: with %s", fighters)
	}
	return fighters.where(effective), ""
}

// attackersOf returns the seat's units that could still attack a hex.
func (v view) attackersOf(h hex) pieces {
	return v.army(v.seat).where(func(p piece) bool {
		return v.config.mayAttack(p) && p.hex().Distance(h) == 1 && !v.hasFought(p)
	})
}

func (sortieMap) fleetFree(f field, who seat, h hex) bool {
	return len(f.freeFleet(who, h)) > 0
}

func (sortieMap) mayHoldNATO(v view, h hex) bool {
	return v.stack(v.seat, h).any(piece.isNATO)
}

func (sortieMap) defenderPayment(v view, o orders.Order, h hex) int {
	if !o.Has("pay") {
		return 0
	}
	return len(v.stack(v.seat, h))
}

func (m sortieMap) buyUnit(d *draftPurchase, o orders.Order) (refusal string) {
	replacement := o.Verb == "replace"
	from := pool
	what := "your reinforcements"
	if replacement {
		from = lost
		what = "your eliminated units"
	}
	picked, refusal := pick(d.offMap(d.seat, from), o.Words("unit"), what)
	if refusal != "" {
		return refusal
	}

	p := picked[0]
	h := hex(o.Word("hex"))
	entries := d.entryHexes(d.seat)
	switch {
	case p.fleet() && (m.refuseHex(h) != "" || !d.openSea(d.seat, d.cell(h))):
		return "Name the open sea hex where the fleet arrives, after the word at."
	case !p.fleet() && !slices.Contains(entries, h):
		return fmt.Sprintf("After the word at, name an operational %s of yours that has room: %s.",
			d.config.baseKinds(), prose.OrNone(prose.Spell(entries)))
	}

	if p.Type == hqBranch && !replacement {
		d.FromHQs += d.config.Powers[p.Power].DefensePerHQ
	}
	p.status = status{At: h, Seen: true}
	d.put(p)
	d.Placed = append(slices.Clip(d.Placed), moveOrder{Unit: p.id, To: h})
	d.Land = append(slices.Clip(d.Land), fmt.Sprintf("%s at %s", p.name, h))
	return d.charge(p.priceItem(), p.nato, replacement, 1)
}

func (sortieMap) placePurchase(*draftPurchase, orders.Order) (refusal string) {
	return "That is not placed on the map. Leave out its hex and its name."
}

func (sortieMap) refuseUnnamedUnit() string {
	return "Sortie keeps this map, so name the unit and its hex, as in: BUY 5-Inf at 0304"
}

func (sortieMap) pickInfowarUnits(v view, used, n int) (units []unitID, refusal string) {
	able := v.infowarUnits()
	if used+n > len(able) {
		return nil, fmt.Sprintf(
			"Your effective land units that can wage information warfare are: %s. Use no more than that.", able)
	}
	return able[used : used+n].ids(), ""
}

func (sortieMap) readVictims(v view, o orders.Order, t *infowarEffect) (refusal string) {
	targets := v.army(v.enemy(v.seat)).where(effective)
	faceUp := targets.where(func(p piece) bool { return !p.hidden() })
	named, refusal := pick(faceUp, o.Words("unit"), "the effective enemy units that are face up")
	switch {
	case o.Has("unit") && v.config.infowarDrawsVictims:
		return "In this game's rules the unit is drawn at random. Name its hex."
	case refusal != "":
		return refusal
	case named == nil && t.Hexes == nil:
		return "Say what to disrupt: a face-up unit by its name, or a hidden one by its hex, as in: CHOOSE disrupt 1310"
	}
	t.Victims = named.ids()

	taken := map[hex]int{}
	for _, p := range named {
		taken[p.hex()]++
	}
	for _, h := range t.Hexes {
		taken[h]++
		if taken[h] > len(targets.where(func(p piece) bool { return p.hex() == h })) {
			return fmt.Sprintf("%s does not hold that many effective enemy units. Choose another hex.", h)
		}
	}
	return ""
}
