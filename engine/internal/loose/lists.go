package loose

import "slices"

// This file puts lists of things in their plainest shape, with each number before its type.

func (r *reader) regular(list part) part {
	return r.withElidedThings(r.withTargetLast(r.withCountsFirst(list)))
}

// withTargetLast turns "bomb the factory in Akra with 2 air" into "bomb Akra with 2 air on the factory".
func (r *reader) withTargetLast(list part) part {
	for i, p := range list {
		isTarget := p.fills(r.Targets) && list.at(i+1).isMarked("in", "at") && r.isPlace(list.at(i+1))
		if !isTarget || list.at(i-1).isCount() {
			continue
		}
		before, after := list.around(i)
		others := slices.Concat(before, after)
		if count(others, r.isNeededThing) != 1 {
			continue
		}
		others[len(before)].gap = p.gap
		p.gap = space
		p.marker = "on"
		p.enemy = false
		moved := slices.Insert(others, others.index(r.isNeededThing)+1, p)
		return slices.Concat(list[:i-len(before)], moved, list[i+1+len(after):])
	}
	return list
}

// isFreeCount reports whether a phrase could count things, as the 3 of "within 3" cannot.
func isFreeCount(p phrase) bool { return p.isCount() && !isStrong(p.marker) }

// withCountsFirst turns "TAC x2" and "the SSMs both" round. Of "all 3" and "the other 2", it keeps the number.
func (r *reader) withCountsFirst(list part) (turned part) {
	for i, p := range list {
		last := turned.last()
		switch {
		case p.gap != space || !isFreeCount(p):
			turned = append(turned, p)
		case last.isNumber() && p.isNumber() && p.marker == "of": // "one of the two TACs"
		case last.isNumber() && !p.isNumber(): // "my two remaining"
		case last.is(quantifier) && !last.isNumber():
			p.others = last.is(rest | theOther)
			p.isAll = last.is(all)
			turned[len(turned)-1] = p.inPlaceOf(last)
		case p.marker == "" && r.endsInUncountedType(turned) && !r.countsWhatFollows(list, i):
			p = p.inPlaceOf(last)
			last.gap = space
			turned = append(turned[:len(turned)-1], p, last)
		default:
			turned = append(turned, p)
		}
	}
	return turned
}

func (r *reader) endsInUncountedType(list part) bool {
	last := list.last()
	isCounted := isFreeCount(list.at(len(list)-2)) && last.gap == space
	return r.isThing(last) && !r.isSingle(last) && !isCounted
}

// countsWhatFollows tells the 2 of "TAC 2 EW" from that of "TAC 2 EW 1".
func (r *reader) countsWhatFollows(list part, i int) bool {
	next := list.at(i + 1)
	afterNext := list.at(i + 2)
	hasOwnCount := afterNext.gap == space && isFreeCount(afterNext)
	return next.gap == space && r.isThing(next) && !hasOwnCount
}

// withElidedThings repeats the type that a later number leaves out: "2 TAC to interdiction and 1 to reserve".
func (r *reader) withElidedThings(list part) (full part) {
	var lastType phrase
	for i, p := range list {
		if r.isOwnType(p) {
			lastType = p
		}
		if !lastType.ofTheGame() || !r.lacksThing(list, i) {
			full = append(full, p)
			continue
		}

		// In "6 TAC: 2 to interdiction", the type was only a heading.
		if p.gap == colon && r.isThing(full.last()) {
			heading := len(full) - 1
			if full[heading].gap == space && full.at(heading-1).isNumber() {
				heading--
			}
			p.gap = full[heading].gap
			full = full[:heading]
		}
		repeated := lastType
		repeated.gap = space
		repeated.marker = p.marker
		full = append(full, p, repeated)
	}
	return full
}

// isOwnType reports whether a phrase is a type of which the player has some number.
func (r *reader) isOwnType(p phrase) bool {
	describesCounters := len(p.described) > 0 && p.described[0].Single
	return r.isThing(p) && !r.isSingle(p) && !describesCounters && !p.enemy
}

// lacksThing reports whether the phrase at i is a number that opens an item with no thing in it.
func (r *reader) lacksThing(list part, i int) bool {
	p := list[i]
	before := list.at(i - 1)
	if r.isBareObject(list, i) {
		return true
	}
	if verb := list.at(i + 1); verb.gap == space && verb.isVerb() && !verb.needed() {
		i++ // as in "four go air-to-ground"
	}
	next := list.at(i + 1)
	afterNext := list.at(i + 2)

	followsItem := p.marker == "" && r.describesItem(before) && !before.isOrderVerb()
	opensItem := (p.gap >= colon || followsItem) && (p.isNumber() || p.is(theOther))
	hasOwnThing := afterNext.gap == space && afterNext.marker == "" && r.isThing(afterNext)
	return opensItem && next.gap <= colon && r.describesItem(next) && !hasOwnThing
}

// isBareObject reports whether a number is all that a verb is done to, after an order for just one
// type: "kill 2 TU-22M, abort 2 more".
func (r *reader) isBareObject(list part, i int) bool {
	verb := list.at(i - 1)
	types := only(list[:i], r.isOwnType)
	isPlainNumber := list[i].isNumber() && !list[i].others // "the other two" may be of any type
	if !isPlainNumber || list[i].gap != space || !verb.isOrderVerb() || len(types) != 1 {
		return false
	}
	_, after := list.around(i)
	takesType := r.takesAny(verb.verbs[0], types[0]) && r.takes(verb.verbs[0], countTerm)
	return takesType && !after.has(r.isThing) && !after.has(r.isRuleWord)
}

// describesItem reports whether a phrase after a number says where those go, and not what they are.
func (r *reader) describesItem(p phrase) bool {
	isChoice := slices.ContainsFunc(p.senses, func(s sense) bool { return len(r.terms[s.term].Words) > 1 })
	return !r.isThing(p) && (r.isPlace(p) || isChoice || p.isOrderVerb())
}

// isAimedAt reports whether a thing is what the one before it is aimed at: "2 air on the factory".
func (r *reader) isAimedAt(list part, i int) bool {
	p := list[i]
	return p.isMarked("on", "at") && p.gap < comma && p.fills(r.Things) && r.isThing(list.at(i-1))
}

// numberItems gives the same number to the phrases that belong together in a list.
// An item ends at a comma, and holds at most one thing.
func (r *reader) numberItems(list part) {
	item := 0
	hasThing := false
	for i, p := range list {
		startsThing := p.counts || r.isNeededThing(p) && !list.at(i-1).counts && !r.isAimedAt(list, i)
		countsAgain := p.isNumber() && list.at(i-2).isNumber() && r.describesItem(list[i-1])
		// A place alone after a thing, as in "4 F-16 (Banak)", says where that is.
		isLonePlace := p.gap == comma && r.isPlace(p) && p.marker != "to" && list.at(i+1).gap >= comma
		locates := hasThing && isLonePlace
		if p.gap >= comma && !locates || startsThing && hasThing || countsAgain {
			item++
			hasThing = false
		}
		hasThing = hasThing || startsThing
		list[i].item = item
	}
}
