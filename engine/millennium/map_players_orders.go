package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file is how orders are checked when the players keep the map. Sortie takes their
// word for what is on it, and checks only that their words agree.

func (playersMap) refuseHex(hex) string            { return "" }
func (playersMap) refuseDeclaration() string       { return "" }
func (playersMap) refuseCorrection() string        { return "" }
func (playersMap) refuseUnnamedUnit() string       { return "" }
func (playersMap) fleetFree(field, seat, hex) bool { return true }
func (playersMap) mayHoldNATO(view, hex) bool      { return true }

func (playersMap) pickInfowarUnits(view, int, int) (units []unitID, refusal string) { return nil, "" }

func (playersMap) readVictims(v view, o orders.Order, t *infowarEffect) (refusal string) {
	t.Names, refusal = v.Record.readNames(v.enemy(v.seat), o)
	return refusal
}

func (playersMap) refuseUncounted() string {
	return "Sortie cannot see your map, so say just what you use."
}

func (playersMap) readTarget(v view, o orders.Order, a *airAttack) (refusal string) {
	if o.Has("remote") {
		a.Stated.NearTown = new(false)
		if o.Has("detail") || o.Has("terrain") {
			return "A remote hex is empty and far from any town. To declare facts, give the hex's number."
		}
		return ""
	}
	a.statedGround, refusal = readGround(o)
	if refusal != "" {
		return refusal
	}
	a.Fort = says(o, "fort")
	a.HQ = says(o, "hq")
	a.Occupied = says(o, "occupied")
	a.Fleet = a.Mission == airToNaval || a.Mission == specialWeapons && says(o, "fleet")
	a.Fleets = o.Int("fleet-count", 0)
	isNoFleet := func(fact orders.Args) bool { return fact.Word("detail") != "fleet" }
	_, unidentified := v.newFacility(*a)
	known := v.Hexes[a.Hex]
	g, agree := a.appliedTo(known)
	switch {
	case !agree && !a.Corrected:
		return queryContradiction(a.Hex, known)
	case slices.ContainsFunc(o.Each("fleet-count"), isNoFleet):
		return "Of the facts, only fleets have a number, as in: 2 fleets"
	case a.pointless(known):
		return fmt.Sprintf("What you aim at in %s is destroyed already. Choose another target.", a.Hex)
	case v.nothingToDestroy(*a):
		return `That facility is destroyed already. If its hex has another, name it, as in: facility "Depot 2"`
	case unidentified && !says(o, "identified"):
		return "A land unit of yours must have been in its hex to identify a facility. If one has, add: identified"
	case a.Mission == airToNaval && a.Stated.hasTerrain():
		return "A fleet is at sea, where terrain does not count. Leave the terrain out."
	case (a.Mission == airToGround || a.Mission == bombardment) && !g.hasTerrain():
		return askTerrain(a.Hex)
	case a.Mission != specialWeapons:
	case g.NearTown == nil:
		return fmt.Sprintf("Say whether %s is in or next to a town or city: add near-town or no-town.", a.Hex)
	case *g.NearTown && !a.Occupied && !says(o, "empty"):
		return fmt.Sprintf(
			"Say whether the enemy holds an airfield, town or city in %s itself: add occupied or empty.",
			a.Hex)
	}
	a.restate(g)
	return ""
}

func (playersMap) readBattle(v view, o orders.Order, t battle) (_ battle, refusal string) {
	t.statedGround, refusal = readGround(o)
	if refusal != "" {
		return t, refusal
	}
	if v.config.keepsRecord {
		t.Names, refusal = v.Record.readNames(v.seat, o)
	}
	t.Attack = o.Int("attack-strength", 0)
	t.Defense = o.Int("defense-strength", 0)
	t.readFactors(o)
	t.NATO = t.Mixed || says(o, "nato") || !v.draftPurchase().hasClass(false)
	t.Instead = map[result]int{}
	for _, other := range o.Each("or") {
		t.Instead[result(other.Word("hit"))] = other.Int("new-defense", 0)
	}

	g, agree := t.appliedTo(v.Hexes[t.Hex])
	switch {
	case refusal != "":
		return t, refusal
	case t.Attack == 0:
		return t, "Give both strengths, as in: ATTACK 1310 assault 16 v 4 on town"
	case t.Table == airLandTable && !says(o, "high-tech") && !v.config.anyoneFightsAirLand:
		return t, "In an air-land battle, at least half the attackers' printed strength must be high-tech. " +
			"If it is, add: high-tech"
	case o.Has("odds"):
		return t, "On your own map you know the odds, so leave out the condition."
	case o.Has("pay") && !o.Has("n"):
		return t, "A column costs a point for each of your units in the combat. Say how many, as in: pay 3"
	case !agree && !t.Corrected:
		return t, queryContradiction(t.Hex, v.Hexes[t.Hex])
	case !g.hasTerrain():
		return t, askTerrain(t.Hex)
	}
	t.restate(g)
	return t, ""
}

// declaredFactors are the facts that Sortie finds for itself on its own map.
var declaredFactors = []string{
	"river",
	"foot",
	"high-tech",
	"nato",
	"mixed",
	"partial-supply",
	"no-supply",
	"enemy-partial-supply",
	"enemy-no-supply",
}

// readFactors takes a battle's declared factors from an order.
func (t *battle) readFactors(o orders.Order) {
	t.River = says(o, "river")
	t.Foot = says(o, "foot")
	t.Mixed = says(o, "mixed")
	t.Supply = readSupply(o, "partial-supply", "no-supply")
	t.EnemySupply = readSupply(o, "enemy-partial-supply", "enemy-no-supply")
}

func readSupply(o orders.Order, partialWord, noneWord string) supply {
	switch {
	case says(o, noneWord):
		return totallyOut
	case says(o, partialWord):
		return partlyOut
	}
	return supplied
}

func (playersMap) defenderPayment(_ view, o orders.Order, _ hex) int { return o.Int("n", 0) }

func (playersMap) buyUnit(*draftPurchase, orders.Order) (refusal string) {
	return `On your own map, give the kind of unit, as in: BUY 1 mechanized-division named "1 Arm" at 1612`
}

func (playersMap) placePurchase(d *draftPurchase, o orders.Order) (refusal string) {
	names, refusal := d.Record.readNames(d.seat, o)
	items := o.Each("type", "item")
	standsOnMap := func(item orders.Args) bool {
		w := priceItem(item.Word("item"))
		return w.land() || w == navalUnit
	}
	switch {
	case refusal != "":
		return refusal
	case len(items) > 1 || !standsOnMap(items[0]):
		return "A hex or a name goes with one kind of land or naval unit. Buy anything else in an order of its own."
	case !o.Has("hex"):
		return "Say where it arrives, after the word at."
	case len(names) > items[0].Int("n", 1):
		return "That is more names than units. Give one name for each, or none."
	}

	h := hex(o.Word("hex"))
	bought := &d.Land[len(d.Land)-1]
	if names != nil {
		*bought += " named " + prose.Spell(names)
		d.Named = append(slices.Clip(d.Named), moveOrder{Names: names, To: h})
		d.supposeRecorded(d.seat, names, h)
	}
	*bought += " at " + string(h)
	return ""
}
