package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// readUnits checks a side's counters, and adds them to the roster.
func (k checker) readUnits(who seat) {
	group := "units." + string(who)
	if len(k.Units[who]) == 0 {
		k.Add(group, `give this side a unit, such as Hawk-1 = { type = "fighter", combat = 2, speed = 4, at = "B2" }`)
	}
	if k.tooMany(group, len(k.Units[who])) {
		return
	}
	checkNames(k, group, rules.Keys(k.Units[who]), unitShape, "Hawk-1")
	var onMap force
	for _, name := range rules.Keys(k.Units[who]) {
		c := k.Units[who][name]
		key := group + "." + string(name)
		c.name = name
		c.side = who
		if slices.ContainsFunc(k.roster, func(other *counter) bool { return sameName(other.name, string(name)) }) {
			k.Add(key, "another unit has this name; rename one")
		}
		if slices.ContainsFunc(k.installations, func(p *installation) bool { return sameName(p.name, string(name)) }) {
			k.Add(key, "a place has this name, and BOMB could not tell them apart; rename one")
		}
		k.roster = append(k.roster, &c)
		k.checkValues(key, c)
		k.Between(key+".day", c.Day, 0, mostDays)
		if c.Card != "" && k.Cards[who][c.Card].Effect != reinforceEffect {
			k.Add(key+".card", "name a card of this side whose effect is %s", reinforceEffect)
		}
		if c.Card != "" && c.Day > 1 {
			k.Add(key+".day", "a reinforcement comes on a day or by a card; remove one of the two")
		}
		if c.Start == "" && !c.startsOnMap() || !k.onMap(key+".at", c.Start) {
			continue
		}
		u := unit{counter: &c, status: status{Where: c.whereWhenDown(), At: c.Start}}
		others := onMap
		if c.startsOnMap() {
			onMap = append(onMap, u)
		} else {
			others = nil // there may be room by the time it comes
		}
		if cause := (openState{config: k.config}).obstacle(u, c.Start, others); cause != "" {
			k.Add(key+".at", "%s Choose another square.", cause)
		}
	}
}

// checkValues makes sure that a counter has the values of its type, and no others (6.0, 7.0).
func (k checker) checkValues(key string, c counter) {
	oneOf(k, key+".type", c.Type, unitTypes)
	if !slices.Contains(unitTypes, c.Type) {
		return
	}
	value := func(name string, n, least int, has bool) {
		if has {
			k.Between(key+"."+name, n, least, highest)
		} else if n != 0 {
			k.Add(key+"."+name, "the type %s has no such value; remove it, or change the type", c.Type)
		}
	}
	value("speed", c.Speed, 1, c.flies())
	value("combat", c.Combat, 0, c.flies() && c.Type != decoy)
	value("bombs", c.Bombs, 1, c.Type == bomber || c.Type == fighterBomber)
	value("aa", c.AA, 1, c.Type == aaUnit)
}

func (k checker) checkCards(who seat) {
	group := "cards." + string(who)
	if k.tooMany(group, len(k.Cards[who])) {
		return
	}
	checkNames(k, group, rules.Keys(k.Cards[who]), nameShape, "Aces")
	for name, c := range k.Cards[who] {
		key := fmt.Sprintf("%s.%s", group, name)
		oneOf(k, key+".effect", c.Effect, effects)
		oneOf(k, key+".when", c.When, c.timings(name))
		k.checkAmount(key, c)
		if c.Effect == reinforceEffect && !k.brings(who, name) {
			k.Add(key+".effect", "this card brings nothing; add card = %q to a unit", string(name))
		}
		switch {
		case c.Wild && name == wildEffect:
			k.Add(key+".wild", "this entry is what the wild cards do together, and is not one of them; remove the key")
		case (c.Wild || name == wildEffect) && c.After != "":
			k.Add(key+".after", "the rules say what becomes of wild cards; remove the key")
		case c.Wild || name == wildEffect:
		case c.When == inCombat:
			oneOf(k, key+".after", c.After, []disposition{discardCard, reshuffleCard})
		default:
			oneOf(k, key+".after", c.After, []disposition{discardCard, reshuffleCard, permanentCard})
		}
	}
	if _, together := k.Cards[who][wildEffect]; together != (len(k.wildCards(who)) > 0) {
		k.Add(fmt.Sprintf("%s.%s", group, wildEffect),
			"a deck with wild cards needs this entry, for what they do together, and no other deck may have it")
	}
}

// brings reports whether any of a side's units waits for the card.
func (c *config) brings(who seat, name cardName) bool {
	return slices.ContainsFunc(rules.Keys(c.Units[who]), func(u unitName) bool { return c.Units[who][u].Card == name })
}

// rollers has the types of unit whose dice each effect changes.
var rollers = map[effect][]unitType{
	airCombatEffect: {fighter, bomber, fighterBomber},
	bombingEffect:   {bomber, fighterBomber},
	aaEffect:        {aaUnit},
}

func (k checker) checkAmount(key string, c card) {
	signed := c.Effect.isBonus() || c.Effect == commandEffect || c.Effect == pointsEffect
	switch {
	case signed && (c.Amount == 0 || abs(c.Amount) > highest):
		k.Add(key+".amount", "give a number from -%d to %d, other than 0", highest, highest)
	case c.Effect == refitEffect:
		k.Between(key+".amount", c.Amount, 1, highest)
	case !signed:
		k.Between(key+".amount", c.Amount, 0, highest)
	}
	if c.Enemy && !c.Effect.isBonus() && c.Effect != commandEffect {
		k.Add(key+".enemy", "only dice and the Command Level can be changed for the enemy; remove the key")
	}
	if c.Each && !c.Effect.isBonus() {
		k.Add(key+".each", "only dice can be changed for each unit; remove the key")
	}
	if c.Only != "" {
		if !c.Each || !c.Effect.isBonus() {
			k.Add(key+".only", "this goes with each = true, on a card that changes dice; add that, or remove the key")
		} else if !slices.Contains(rollers[c.Effect], c.Only) {
			k.Add(key+".only", "name a type that rolls these dice: %s", prose.Join(rollers[c.Effect]))
		}
	}
}
