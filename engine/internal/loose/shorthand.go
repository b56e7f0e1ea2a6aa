package loose

import "slices"

// This file writes out the words that stand for a list: "3 of each", and "the stack at 1515".

// withEach gives the number of "3 of each" to each type beside it or, with none, to each that the vocabulary lists.
func (r *reader) withEach(sentence part) part {
	at := sentence.indexOf(ofEach)
	number := sentence.at(at - 1)
	if at < 0 || !number.isNumber() {
		return sentence
	}
	before, after := sentence[:at-1], sentence[at+1:]
	types := r.leadingList(after)
	if after.at(0).gap > colon {
		types = nil
	}
	after = after[len(types):]
	if len(types) == 0 {
		start := before.lastIndex(func(p phrase) bool { return !r.isOwnType(p) }) + 1
		if len(before)-start > 1 && !before.at(start-1).isCount() {
			before, types = before[:start], before[start:]
			number.gap = types[0].gap
		}
	}
	if len(types) == 0 {
		for _, word := range r.Each {
			p, _ := r.lookUp(word)
			types = append(types, p)
		}
	}
	if len(types) == 0 || types.has(phrase.isCount) {
		return sentence
	}
	var list part
	for _, p := range only(types, r.isThing) {
		p.gap = space
		list = append(list, number, p)
		number.gap = comma
	}
	return slices.Concat(before, list, after)
}

// withStacks names the counters of "the stack at 1515", where that does something or is done something with.
func (r *reader) withStacks(list []*statement) {
	for _, s := range list {
		for i := 0; s.exact == nil && i+2 < len(s.sentence); i++ {
			p, place := s.sentence[i], s.sentence[i+2]
			isStack := p.isTyped("stack", "units", "everything", "everyone", "troops", "planes", "aircraft")
			if !isStack || !slices.Contains([]string{"at", "in"}, s.sentence[i+1].preposition) {
				continue
			}
			lead := without(s.sentence[:i], func(q phrase) bool { return q.is(definite) || q.is(all) })
			verb := s.sentence.at(i + 3)
			acts := verb.isOrderVerb() && verb.gap == space && !r.habits(verb.verbs).TakesStack && !lead.is(enemy)
			counters := r.countersAt(place)
			if counters == nil || !acts && lead.last().preposition != "with" || !r.spend(len(list)) {
				continue
			}
			if mayChangeStack(list, place, counters) {
				s.doubtAround = doubtf("Those at %s are taken as they stand now, before any move.", place.typed)
			}
			counters[0].gap = p.gap
			s.reword(s.typed(), slices.Concat(s.sentence[:i], counters, s.sentence[i+3:]))
		}
	}
}

func (r *reader) countersAt(place phrase) (counters part) {
	for _, name := range r.Known {
		if name.Single && name.At != "" && place.standsFor(name.At) {
			counters = append(counters, phrase{meaning: name.meaning(), typed: name.Value, gap: comma, tight: true})
		}
	}
	return counters
}

// mayChangeStack reports whether a mail names a stack's place again, or any of its counters.
func mayChangeStack(list []*statement, place phrase, counters part) bool {
	named := append(part{place}, counters...)
	bearsOnIt := func(p phrase) bool {
		return p.needed() && named.has(func(q phrase) bool { return p.couldBe(q.senses[0].value) })
	}
	times := 0
	for _, s := range list {
		times += count(s.sentence, bearsOnIt)
	}
	return times > 1
}
