package millennium

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is what the order forms say of the map that Sortie keeps.

var sortieMapHints = boardHints{
	attack: "ATTACK by raid, assault or air-land-battle. ODDS tells the chances.",
	wishes: sortieMapWishes,
}

func (sortieMap) hints() *boardHints { return &sortieMapHints }

func (sortieMap) describeMoves(v view, s step, f *rules.Form) {
	movers := v.movers(s)
	if s.Kind == reactionStep {
		f.Choices = append(f.Choices, fmt.Sprintf("MOVE, at half speed and once a turn: %s.", movers))
	} else {
		f.Choices = append(f.Choices, "MOVE any unit, by the cheapest path. REACH tells how far it can go.")
	}

	// The example is the first legal step of one hex.
	g := v.obstaclesFor(v.seat)
	for _, p := range movers.where(piece.ashore) {
		at := v.cell(p.hex())
		allowance := v.allowance(p, s.Kind == reactionStep)
		for _, e := range at.edges {
			cost := g.byLand(p, at)(at, e)
			if cost > 0 && cost <= allowance && v.room(v.seat, e.to.hex) > 0 {
				f.Examples = append(f.Examples, fmt.Sprintf("MOVE %s to %s", p.name, e.to.hex))
				return
			}
		}
	}
}

func (m sortieMap) exampleTarget(v view, mission place) string {
	if mission == airToGround || mission == specialWeapons {
		return string(v.nearestEnemy())
	}
	if mission == bombardment {
		return m.exampleBombardment(v)
	}
	for _, t := range m.targetChoices(v, v.seat, mission) {
		if t.target.Possible() {
			return t.target.Fill(func(p choice.Part) []string { return p.Options[:1] })
		}
	}
	return ""
}

// exampleBombardment returns a target that is the enemy's, though the rules allow one's own too.
func (m sortieMap) exampleBombardment(v view) string {
	if counters := rules.Where(v.facilityTargets(v.seat), facility.intact); len(counters) > 0 {
		return fmt.Sprintf("%s %s %s", counters[0].At, facilityCounter, counters[0].Name)
	}
	for _, at := range m.cells {
		for _, target := range at.targets() {
			a := airAttack{Seat: v.seat, Mission: bombardment, Hex: at.hex, Target: target}
			if at.country != v.seat && m.refuseTarget(v.field, a) == "" {
				return fmt.Sprintf("%s %s", at.hex, target)
			}
		}
	}
	return ""
}

func (sortieMap) exampleAttack(v view) string {
	return fmt.Sprintf("ATTACK %s raid if 3/1 advance", cmp.Or(v.nearestEnemy(), "1310"))
}

// nearestEnemy returns the hex of the enemy's land units that is closest to the seat's effective ones, if any.
func (v view) nearestEnemy() (nearest hex) {
	least := math.MaxInt
	for _, h := range v.army(v.enemy(v.seat)).hexes() {
		for _, from := range v.army(v.seat).where(effective).hexes() {
			if distance := from.Distance(h); distance < least {
				nearest = h
				least = distance
			}
		}
	}
	return nearest
}

func (sortieMap) describeResistance(v view, h hex, freeShifts []string, f *rules.Form) {
	f.Choices = []string{fmt.Sprintf("pay: %s.", prose.Count(len(v.stack(v.seat, h)), "point"))}
	f.Examples = []string{"RESIST pay"}
	f.Default = pass
	if freeShifts != nil {
		f.Default = []string{"resist " + prose.Spell(freeShifts)}
	}
}

func (sortieMap) describeInfowarDefense(v view, f *rules.Form) {
	f.Choices = []string{fmt.Sprintf(
		"These can, and are turned face up if they do: %s. Each takes one off the enemy's column.",
		v.infowarUnits())}
	f.Default = []string{fmt.Sprintf("defend with %d land", len(v.infowarUnits()))}
}

func (sortieMap) describeAbortedWeapon(v view, f *rules.Form) {
	f.Default = []string{"launch " + string(v.emptiestHex())}
	f.Examples = []string{orders.Display(f.Default[0])}
}

// emptiestHex returns the hex that is furthest from every unit and place.
func (f field) emptiestHex() (best hex) {
	taken := append(f.pieces.hexes(), rules.Keys(f.config.Map.Places)...)
	most := -1
	for _, at := range f.config.hexMap.cells {
		nearest := 99
		for _, h := range taken {
			if h != "" {
				nearest = min(nearest, h.Distance(at.hex))
			}
		}
		if nearest > most {
			best = at.hex
			most = nearest
		}
	}
	return best
}

func (sortieMap) landOffers(v view) (choices []string) {
	entries := v.entryHexes(v.seat)
	offer := func(verb string, from place) {
		var parts []string
		for _, p := range v.offMap(v.seat, from) {
			if price, ok := v.price(p.priceItem(), p.nato, from == lost); ok {
				parts = append(parts, fmt.Sprintf("%s (%d-%d) for %g", p.name, p.Strength, p.Move, price))
			}
		}
		if parts != nil && entries != nil {
			choice := fmt.Sprintf("%s a unit at one of %s: %s.", verb, prose.Spell(entries), prose.Spell(parts))
			choices = append(choices, choice)
		}
	}
	offer("BUY", pool)
	offer("REPLACE", lost)
	return choices
}
