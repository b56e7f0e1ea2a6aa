package loose

import (
	"slices"
	"strconv"
)

// This file reads things that the order cannot name, and that stand for a place or a number.

// withLandmarks takes the HQ of "fall back to 1705 with the HQ" for no more than a description of
// the place, where the question is about other counters.
func (r *reader) withLandmarks(list part) part {
	if !r.Topics[r.Question.Topic].HasLandmarks || !list.has(r.isNeededPlace) {
		return list
	}
	isAsked := func(p phrase) bool {
		return r.isInQuestion(r.single(p)) || slices.ContainsFunc(p.described, r.isInQuestion)
	}
	var kept part
	for i, p := range list {
		// One that opens its clause is told to do something.
		isSubject := p.marker == "" && !list[:i].has(r.isNeededPlace)
		if !r.isThing(p) || isAsked(p) || isSubject {
			kept = append(kept, p)
		}
	}
	return kept
}

// withStations turns a type into the place where it is on patrol, for an order that goes by places:
// "the F-15s defend Nimitz" is from Keflavik.
func (r *reader) withStations(list part) (placed part) {
	term := r.habits(r.bareVerbs).Station
	if term == "" {
		return list
	}
	for i := 0; i < len(list); i++ {
		p := list[i]
		stations := r.stationsOf(p)
		if stations == nil || p.enemy {
			placed = append(placed, p)
			continue
		}
		if last := placed.last(); last.isCount() && p.gap == space {
			p.gap = last.gap
			placed = placed[:len(placed)-1]
		}
		// "The MiGs over Olenya" says which of them.
		next := list.at(i + 1)
		if next.isMarked("over", "from", "at") && slices.Contains(stations, next.value(term)) {
			stations = []string{next.value(term)}
			i++
		}
		if len(stations) > 1 && !list.has(func(q phrase) bool { return q.isTyped("both") }) {
			p.doubt = doubtf("The %s are in more than one place, and this takes them all.", p.typed)
		}
		for _, station := range stations {
			p.meaning = meaning{senses: []sense{{term: term, value: station}}, isName: true}
			p.marker = "from"
			if !placed.has(func(q phrase) bool { return q.marker == "from" && q.standsFor(station) }) {
				placed = append(placed, p)
			}
			p.gap = comma
		}
	}
	return placed
}

// withCountersCounted turns "63-Cyb defends" into a number, for an order that takes no names.
func (r *reader) withCountersCounted(list part) part {
	word := r.Topics[r.Question.Topic].CountsAs
	isNamed := func(p phrase) bool { return r.isSingle(p) || len(p.described) > 0 && !p.plural }
	isCounter := func(p phrase) bool { return isNamed(p) || p.definite && !p.plural && p.standsFor(word) }
	first := list.index(isCounter)
	switch {
	case word == "" || !list.has(isNamed):
		return list
	case list.has(phrase.isCount):
		return without(list, isCounter) // the player has counted them
	}
	number := phrase{meaning: r.figure(strconv.Itoa(count(list, isCounter))), typed: list[first].typed}
	kind, _ := r.lookUp(word)
	return slices.Concat(list[:first], part{number, kind}, without(list[first:], isCounter))
}

// stationsOf returns the places over which a type is on patrol.
func (r *reader) stationsOf(p phrase) (stations []string) {
	for _, n := range only(r.Known, func(n Name) bool { return p.couldBe(n.Value) }) {
		stations = union(stations, n.Stations)
	}
	return stations
}
