package freeform

import (
	"github.com/sortie/sortie/engine/internal/loose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// names lists what the seat can call by name in loosely worded orders.
func (v view) names() loose.Names {
	var names loose.Names
	for _, deck := range rules.Keys(v.hand) {
		names.Known = append(names.Known, loose.Name{Value: deck, Terms: []string{"name"}})
		for _, card := range v.hand[deck] {
			names.Known = append(names.Known, loose.Name{
				Value:  `"` + card + `"`,
				Terms:  []string{"text"},
				Called: []string{card},
				Only:   []string{"play", "discard"},
				Single: true,
			})
		}
	}
	for _, counter := range rules.Keys(v.counters) {
		names.Known = append(names.Known, loose.Name{Value: counter, Terms: []string{"name"}})
	}
	return names
}
