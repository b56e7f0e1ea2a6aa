package loose

import "slices"

// This file reads "everything but the EW" as "the rest", once the EW has been taken out.

// withExceptions marks each "but" that takes something out of an "all" before it.
func (r *reader) withExceptions(list part) part {
	start := 0
	for i, p := range list {
		if p.gap == fullStop {
			start = i
		}
		if i == start && p.is(exception) && list.at(i+1).isTyped("that") && list.at(i+2).gap == comma {
			list[i].roles = filler // "Apart from that, ..." leaves nothing out
		}
		if !p.isTyped("but") || !list[start:i].is(all) {
			continue
		}
		end := i + 1 + len(r.leadingList(list[i+1:]))
		// In "all attack, but the tank stays", more is said of the tank.
		isInList := p.gap == space && (list[i-1].is(all) || r.isThing(list[i-1]))
		if end > i+1 && (isInList || list.at(end).gap >= comma) {
			list[i].roles = exception
		}
	}
	return list
}

// leadingList returns the things and numbers that some phrases start with.
func (r *reader) leadingList(words part) part {
	end := 0
	for i, p := range words {
		endsList := i > 0 && p.gap > and || i > 0 && p.gap >= comma && p.isCount()
		switch {
		case endsList || !r.isListed(p) && !p.is(determiner) && p.preposition != "of":
			return words[:end]
		case r.isListed(p) || p.is(one):
			end = i + 1
		}
	}
	return words[:end]
}

// withoutException returns a sentence with "the rest" for its "all", and what that is to leave out.
// It returns nil if the exception is of another kind.
func (r *reader) withoutException(sentence part) (plain part, excepted []use) {
	cue := sentence.indexOf(exception)
	listed := slices.Clone(r.leadingList(sentence[cue+1:]))
	after := sentence[cue+1+len(listed):]
	plain = slices.Clone(sentence[:cue])
	if sentence[cue].is(anyBut) {
		plain = append(plain, phrase{meaning: meaning{roles: all}, typed: sentence[cue].typed, gap: sentence[cue].gap})
	}
	quantity := plain.lastIndex(func(p phrase) bool { return p.is(all) })
	if len(listed) == 0 || quantity < 0 || plain.at(quantity+1).isNumber() || count(plain, r.isOwnType) > 1 {
		return nil, nil
	}
	// In "all TAC to interdiction except one for close support", the one has an order of its own.
	endsOrder := plain[quantity:].has(r.describesItem)
	if endsOrder && after.at(0).gap < comma || after.makesException() {
		return nil, nil
	}

	isAllButCount := sentence[cue].isTyped("allbut") && len(listed) == 2 && listed[0].isNumber()
	switch things := only(plain[quantity:], r.isThing); {
	case len(things) == 1 && !listed.has(r.isThing): // all TAC but one
		things[0].gap = space
		listed = append(listed, things[0])
	case len(things) == 0 && isAllButCount: // all but 2 TAC
		plain = append(plain, listed[1])
	}
	plain[quantity].meaning = meaning{roles: rest}
	for _, u := range r.uses(r.mark(listed)) {
		u.isExcepted = true
		excepted = append(excepted, u)
	}
	if excepted == nil {
		return nil, nil
	}
	return append(plain, after...), excepted
}

// honours reports whether a wording lists what is to go, and has nothing that is excepted whole.
func (r *reader) honours(w wording, excepted []use) bool {
	takesAll := w.phrases.has(func(p phrase) bool { return p.hasSense(everySense) })
	namesOne := slices.ContainsFunc(excepted, func(u use) bool {
		return u.n == everyOne && w.phrases.has(func(p phrase) bool { return p.standsFor(u.value) })
	})
	return len(excepted) == 0 || !takesAll && !namesOne
}

// makesException reports whether a sentence gives an order by what it leaves out: "all but Hawk-3".
func (p part) makesException() bool {
	return p.is(exception) && p.has(phrase.ofTheGame) && !p.is(saying)
}
