package supremacy

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// This file is how the first release told its results. An audit of its games looks
// for these very words, so nothing here may change or use today's wording.

func (r territoryHolds) InWording1(*state) rules.Told {
	t := r.Territory
	parts := []string{cmp.Or(listInWording1(t.Force), "no units")}
	if cargo := listInWording1(t.Cargo); cargo != "" {
		parts = append(parts, "aboard: "+cargo)
	}
	if installations := listInWording1(t.Installations); installations != "" {
		parts = append(parts, installations)
	}
	if ruins := listInWording1(t.Ruins); ruins != "" {
		parts = append(parts, "in ruins: "+ruins)
	}

	owner := prose.Capital(string(t.Owner))
	switch t.Owner {
	case nobody:
		owner = "nobody"
	case warlord:
		owner = "the warlord"
	}
	parts = append(parts, "held by "+owner)

	words := strings.Split(string(r.At), "-")
	for i, word := range words {
		words[i] = prose.Capital(word)
	}
	place := strings.Join(words, "-")
	return rules.Told{Map: []string{place + ": " + strings.Join(parts, "; ")}}
}

// nounsInWording1 has each unit's and installation's noun, in the order of a list.
var nounsInWording1 = []struct{ kind, one, many string }{
	{kind: "air", one: "air unit", many: "air units"},
	{kind: "laden", one: "laden air unit", many: "laden air units"},
	{kind: "army", one: "army", many: "armies"},
	{kind: "tank", one: "tank", many: "tanks"},
	{kind: "helicopter", one: "helicopter", many: "helicopters"},
	{kind: "ifv", one: "IFV", many: "IFVs"},
	{kind: "navy", one: "navy", many: "navies"},
	{kind: "factory", one: "factory", many: "factories"},
	{kind: "silo", one: "silo", many: "silos"},
	{kind: "spaceport", one: "spaceport", many: "spaceports"},
}

func listInWording1[K kind[K]](counts tally[K]) string {
	var parts []string
	for _, noun := range nounsInWording1 {
		switch n := counts[K(noun.kind)]; n {
		case 0:
		case 1:
			parts = append(parts, "1 "+noun.one)
		default:
			parts = append(parts, fmt.Sprintf("%d %s", n, noun.many))
		}
	}
	return strings.Join(parts, ", ")
}
