package loose

import (
	"slices"
	"strconv"
)

// This file writes out the words that stand for a list: "3 of each", and "the stack at 1515".

// writtenOut returns a sentence with each kind of shorthand in full.
func (r *reader) writtenOut(sentence part) part {
	sentence = r.withEach(sentence)
	sentence = r.withEvenShares(sentence)
	sentence = r.withListedPronouns(sentence)
	sentence = r.withCountedResults(sentence)
	sentence = r.withIdleCounters(sentence)
	return r.withSharedObject(sentence)
}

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

// withEvenShares writes "the missiles evenly between A and B" as half of them to each.
func (r *reader) withEvenShares(sentence part) part {
	at := sentence.indexOf(evenly)
	thing := sentence[:max(at, 0)].lastIndex(r.isOwnType)
	first, second := sentence.at(at+1), sentence.at(at+2)
	if thing < 0 || sentence[thing+1:at].has(phrase.matters) || !r.describesItem(first) || !r.describesItem(second) {
		return sentence
	}
	types := only(r.Known, func(n Name) bool { return sentence[thing].couldBe(n.Value) })
	n := resolver{reader: r}.total(types, r.bareVerbs)
	if len(types) != 1 || n%2 != 0 || sentence.at(thing-1).isCount() || r.describesItem(sentence.at(at+3)) {
		return sentence
	}
	half := phrase{meaning: r.figure(strconv.Itoa(n / 2)), typed: strconv.Itoa(n / 2), gap: comma}
	kind := sentence[thing]
	kind.gap = space
	second.gap = space
	return slices.Concat(sentence[:thing], part{half, kind, first, half, kind, second}, sentence[at+3:])
}

// withIdleCounters reads "land the Hawks, the Storks carry on" as no order for the Storks, and not as one to wait.
func (r *reader) withIdleCounters(sentence part) part {
	sentence = slices.Clone(sentence)
	for i, p := range sentence {
		before, after := sentence.around(i)
		isOnlySubject := r.isNeededThing(before.last()) && count(before, phrase.matters) == 1
		followsOrder := sentence[:i].has(phrase.isOrderVerb) && !after.has(phrase.matters)
		if r.habits(p.verbs).Idles && !p.ownVerb && isOnlySubject && followsOrder {
			sentence[i].meaning = meaning{roles: staying}
		}
	}
	return sentence
}

// withSharedObject writes "take the kill and the abort from the TACs" as two clauses.
func (r *reader) withSharedObject(sentence part) part {
	first := sentence.index(phrase.isOrderVerb)
	second := sentence.lastIndex(phrase.isOrderVerb)
	if !r.Topics[r.Question.Topic].OnlyDue || first == second {
		return sentence
	}
	first = sentence[:second].lastIndex(phrase.isOrderVerb)
	between, object := sentence[first+1:second+1], sentence[second+1:]
	isPair := between[0].gap == and && count(between, phrase.matters) == 1
	if !isPair || sentence[:first].has(phrase.isGameNoun) || !object.has(phrase.isGameNoun) {
		return sentence
	}
	if !object.has(phrase.isCount) && !sentence[first].plural && !sentence[second].plural {
		object = append(part{{meaning: r.figure("1"), typed: "one"}}, object...)
	}
	return slices.Concat(without(sentence[:first], phrase.needed), sentence[first:first+1], object, between, object)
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
			counters := r.countersAt(place)
			start := i
			if number := s.sentence.at(i - 1); number.isNumber() && number.number() == len(counters) {
				start-- // "the three units in 1404"
			}
			lead := without(s.sentence[:start], func(q phrase) bool { return q.is(definite) || q.is(all) })
			verb := s.sentence.at(i + 3)
			acts := verb.isOrderVerb() && verb.gap == space && !r.habits(verb.verbs).TakesStack && !lead.is(enemy)
			if counters == nil || !acts && lead.last().preposition != "with" || !r.spend(len(list)) {
				continue
			}
			if mayChangeStack(list, place, counters) {
				s.doubtAround = doubtf("Those at %s are taken as they stand now, before any move.", place.typed)
			}
			counters[0].gap = s.sentence[start].gap
			if s.sentence.at(start - 1).is(all) {
				start--
			}
			s.reword(s.typed(), slices.Concat(s.sentence[:start], counters, s.sentence[i+3:]))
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
