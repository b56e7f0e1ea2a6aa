package loose

import "slices"

// withEndingShared gives each order of a sentence what its last words say of them all:
// "strike 1110 and 1114, no HQ at either". The words are put again after each place.
func (r *reader) withEndingShared(sentence part) part {
	start := sentence.lastIndex(func(p phrase) bool { return p.gap >= comma })
	if start <= 0 {
		return sentence
	}
	orders := sentence[:start]
	ending := only(sentence[start:], func(p phrase) bool {
		return p.needed() && !p.is(all) || p.preposition == "from"
	})
	isOfEach := sentence[start:].is(all|ofEach) && !sentence[start:].has(isStrange)
	if !isOfEach || !r.onlyQualifies(ending) || count(orders, r.isNeededPlace) < 2 || orders.hasPreposition("from") {
		return sentence
	}

	for i := range ending {
		ending[i].gap = space
	}
	var shared part
	for _, p := range orders {
		shared = append(shared, p)
		if r.isNeededPlace(p) {
			shared = append(shared, ending...)
		}
	}
	return slices.Clip(shared)
}

func isStrange(p phrase) bool { return p.unknown() && !p.is(ofEach) }

// onlyQualifies reports whether words can only say more of an order: where it starts from, or how it is done.
func (r *reader) onlyQualifies(words part) bool {
	if words.at(0).preposition == "from" {
		return len(words) == 2 && r.isPlace(words[1])
	}
	return len(words) > 0 && count(words, r.isRuleWord) == len(words)
}
