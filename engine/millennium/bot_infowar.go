package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
)

// botInfowar wages information warfare in as many attacks as promise most. With a clear lead in
// the last turn, it does not risk the feedback.
func (v view) botInfowar() (texts []string) {
	if v.Turn == v.LastTurn && v.lead(v.seat) > clearLead {
		return nil
	}
	air := v.own().Units[c4i]
	sizes, _ := v.bestInfowar(air.size() + len(v.infowarUnits()))
	for _, size := range sizes {
		flying := air.first(size)
		air = air.minus(flying)
		var parts []string
		if len(flying) > 0 {
			parts = append(parts, flying.String())
		}
		if land := size - flying.size(); land > 0 {
			parts = append(parts, fmt.Sprint(land, " land"))
		}
		texts = append(texts, normalOrders("infowar with "+prose.Spell(parts))...)
	}
	return texts
}

// bestInfowar splits some units evenly into the attacks that are worth most, or into none if none pays.
func (v view) bestInfowar(units int) (best []int, most float64) {
	defenders := v.infowarDefenders()
	for attacks := 1; attacks <= units; attacks++ {
		var sizes []int
		worth := 0.0
		for i := range attacks {
			size := (units + i) / attacks
			sizes = append(sizes, size)
			worth += v.infowarWorth(size - defenders)
		}
		if worth > most {
			best = sizes
			most = worth
		}
	}
	return best, most
}

// infowarDefenders counts the enemy's units that may be able to defend. Where the players keep the
// counters, it allows for one.
func (v view) infowarDefenders() (n int) {
	if len(v.config.counters) == 0 {
		return 1
	}
	for _, unit := range v.config.counters {
		plainlyUnable := func(p piece) bool { return p.counter == unit && (!p.ashore() || p.Disrupted) }
		if unit.side != v.seat && unit.cyber && !v.pieces.any(plainlyUnable) {
			n++
		}
	}
	return n
}

// infowarWorth returns the points that an attack on a column brings, if its winner chooses the index.
func (v view) infowarWorth(column int) float64 {
	const meanDie = 3.5
	return meanDie * overDie(func(die int) float64 {
		switch cell, _ := v.config.read(infowarTable, die, column); cell {
		case "NE", "CM":
			return 0
		case "FB":
			return -1
		case "ID":
			return float64(v.config.Dominance)
		default:
			return float64(cell[2] - '0')
		}
	})
}
