package loose

import "slices"

// This file reads counters that are named by where they stand: "the stack at 1515".

// withStacks turns each such run of words into one description.
func (r *reader) withStacks(sentence part) (named part) {
	if len(r.singles) == 0 {
		return sentence
	}
	for i := 0; i < len(sentence); i++ {
		p := sentence[i]
		place, length := r.placeOfStack(sentence[i:])
		counters := only(r.Known, func(n Name) bool { return n.Single && place.standsFor(n.At) })
		switch {
		case length == 0:
		case len(counters) == 0:
			// These are the enemy's, so how many they are is no part of the order.
			if named.last().isNumber() && p.gap == space {
				named[len(named)-1].meaning = meaning{roles: filler}
			}
		default:
			// In "the armored units in 1512", the kind narrows the stack.
			if kind := named.last(); len(kind.described) > 0 && p.gap == space {
				counters = only(counters, func(n Name) bool { return kind.couldBe(n.Value) })
				named = named[:len(named)-1]
				p.gap = kind.gap
			}
			p = stackOf(counters, sentence[i:i+length], p.gap)
			i += length - 1
		}
		named = append(named, p)
	}
	return named
}

// placeOfStack returns the place in "units at 1515" or "1515 stack", and how many phrases that is.
func (r *reader) placeOfStack(ahead part) (place phrase, length int) {
	isStack := func(p phrase) bool { return p.isTyped(r.Stacks...) }
	saysWhere := slices.Contains([]string{"at", "in", "on"}, ahead.at(1).preposition)
	switch {
	case ahead.at(1).gap != space:
	case isStack(ahead[0]) && saysWhere && r.isPlace(ahead.at(2)):
		return ahead[2], 3
	case r.isPlace(ahead[0]) && isStack(ahead.at(1)):
		return ahead[0], 2
	}
	return phrase{}, 0
}

func stackOf(counters []Name, words part, before gap) phrase {
	p := phrase{typed: words.String(), gap: before, plural: !words[0].isTyped("unit")}
	p.described = counters
	if len(counters) == 0 {
		p.meaning = unsettled
	}
	return p
}
