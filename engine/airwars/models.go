package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A model is a scenario's own type of unit, such as the Spitfire. It has the values that its counters share.
type model struct {
	Type       unitType `json:"type"`
	Combat     int      `json:"combat"`
	Bombs      int      `json:"bombs"`
	Speed      int      `json:"speed"`
	ShortRange bool     `json:"short-range"`
	AA         int      `json:"aa"`
	Worth      *int     `json:"worth"`
}

// typeNames returns the rules' types of unit, and then the scenario's.
func (c *config) typeNames() []unitType { return slices.Concat(unitTypes, rules.Keys(c.Types)) }

// is reports whether a counter is of one of the rules' types, or of the scenario's.
func (c *counter) is(t unitType) bool { return c.Type == t || c.model == t }

func (k checker) checkModels() {
	if k.tooMany("types", len(k.Types)) {
		return
	}
	checkNames(k, "types", rules.Keys(k.Types), unitShape, "B-17")
	for name, m := range k.Types {
		key := "types." + string(name)
		if _, taken := findName(unitTypes, string(name)); taken {
			k.Add(key, "the rules have a type of this name; rename yours")
		}
		oneOf(k, key+".type", m.Type, unitTypes)
		k.checkValues(key, counter{Type: m.Type, Combat: m.Combat, Bombs: m.Bombs, Speed: m.Speed, AA: m.AA})
	}
}

// inherit gives a counter those of its model's values that it does not have for itself.
func (k checker) inherit(key string, c *counter) {
	name, known := findName(k.typeNames(), string(c.Type))
	if !known {
		oneOf(k, key+".type", c.Type, k.typeNames())
		return
	}
	m, isModel := k.Types[name]
	if !isModel {
		c.Type = name
		return
	}
	c.model = name
	c.Type = m.Type
	for value, take := range map[string]func(){
		"combat":      func() { c.Combat = m.Combat },
		"bombs":       func() { c.Bombs = m.Bombs },
		"speed":       func() { c.Speed = m.Speed },
		"short-range": func() { c.ShortRange = m.ShortRange },
		"aa":          func() { c.AA = m.AA },
		"worth":       func() { c.Worth = m.Worth },
	} {
		shared, given := k.source["types."+string(name)+"."+value]
		if _, own := k.source[key+"."+value]; given && !own {
			take()
			k.source[key+"."+value] = shared // so that it is printed if the model's is
		}
	}
}

// ofModel returns the units whose model a player's word means.
func (f force) ofModel(word string) force {
	return f.where(func(u unit) bool { return u.model != "" && sameName(u.model, word) })
}
