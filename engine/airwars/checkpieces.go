package airwars

import (
	"slices"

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
		k.inherit(key, &c)
		k.checkValues(key, c)
		k.Between(key+".day", c.Day, 0, mostDays)
		if card, found := findName(rules.Keys(k.Cards[who]), string(c.Card)); found {
			c.Card = card
		}
		if c.Card != "" && !k.Cards[who][c.Card].reinforces() {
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
