package loose

import (
	"slices"
	"strings"
)

// This file sifts out what is not to be done: "no attacks", or "24-Inf stays put".

func (s *sifter) isDeclining(p part) bool {
	switch {
	case p.has(phrase.isFreeText): // that is always an order's
		return false
	case p.is(refusal | sparing):
		return true
	case !p.is(staying):
		return false
	}
	// "Keep 2 TAC on interdiction" is an order, and so is "hold Flak-1" when guns may fire.
	makesOrder := func(q phrase) bool {
		if q.is(staying) {
			isMeant := q.ownVerb || p.hasPreposition("over")
			return isMeant && slices.ContainsFunc(q.verbs, func(verb string) bool { return s.answersWith(verb, p) })
		}
		return q.needed() && !s.isListed(q) && !s.isPlace(q)
	}
	return !p.has(makesOrder)
}

// answersWith reports whether the question takes the verb, and the verb something that the part names.
func (s *sifter) answersWith(verb string, p part) bool {
	return slices.Contains(s.Question.Verbs, verb) && p.has(func(q phrase) bool { return s.takesAny(verb, q) })
}

func (s *sifter) takeDeclining(p part) fate {
	if p.is(sparing) && !p.is(refusal) {
		return wasSpared
	}
	hasStrangeWords := p.has(phrase.isStrange)
	if hasStrangeWords && p.is(chatty) && !p.has(phrase.isGameNoun) && !p.is(passing) {
		s.chat = true
		return wasAside
	}

	cue := p.indexOf(refusal | staying)
	opensWithThing := p[:cue].has(s.isNeededThing)
	// In "Hawk-1 and Hawk-2 stay", the first unit has been kept as a part of its own.
	hasOwnVerb := p[:cue].is(lightVerb) // "... and let the kills fall on his aircraft"
	if p[0].gap == and && !hasOwnVerb && (opensWithThing || !p.has(phrase.needed) && s.onlyThingsKept()) {
		s.dropTrailingThings()
	}

	isByName := p.has(s.isNeededThing) || p.has(s.isNeededPlace)
	isException := p.is(except) && !opensWithThing && !p.has(phrase.isOrderVerb) && !hasStrangeWords
	changesOrder := isException && len(s.kept) > 0 || p.is(staying) && s.wouldHaveToMove(p)
	hasOrderBefore := p[:cue].has(s.isRuleWord) && p[cue:].has(phrase.needed) || p[:cue].has(s.isObject)
	hasOrderAfter := p[cue].is(passing) && count(p[cue:], phrase.isGameNoun) > 1
	// "2 not 3" and "the F-16 rather than the Eagle" say what is meant too.
	standsBetween := p.at(cue-1).needed() && p.at(cue+1+p[cue+1:].index(phrase.matters)).needed()
	corrects := p[cue].is(negation) && standsBetween && !p[cue:].has(phrase.isOrderVerb)
	goesAlong := opensWithThing && p[0].isTyped("togetherwith", "alongwith")
	// As in "keep Kite-3 back to intercept".
	hasTask := p[cue].is(staying) && isByName && p[cue:].has(s.isTask)
	// In "kill his army first so he can't occupy", the first word may be the verb of an order.
	mayOpenOrder := p[0].unknown() && !p[0].is(refusal|chatty) && p[:cue].has(phrase.isGameNoun)
	if mayOpenOrder || hasOrderBefore || hasOrderAfter || corrects || goesAlong || hasTask || isByName && changesOrder {
		s.leftOut = s.leftOut.or(notUnderstood(p))
	}

	if !p.has(phrase.isOrderVerb) && !p[cue].is(no) && !p[:cue].has(s.isNeededPlace) {
		s.spare(p)
	}
	s.noteAnswer(p)
	if isByName && !opensWithThing {
		return wasDeclinedByName
	}
	return wasDeclined
}

// isObject reports whether a phrase is what the question's own order is aimed at, as Air Defense is for SEAD.
func (s *sifter) isObject(p phrase) bool {
	return s.topicWords[s.Question.Topic][key(p.typed)].hasSense(everySense)
}

// spare notes what a part holds back. "One SSM to bombardment, and keep the other two" is of SSMs.
func (s *sifter) spare(p part) {
	spared := only(p, func(q phrase) bool { return s.isNeededThing(q) || q.isNumber() })
	last := s.kept.lastIndex(s.isOwnType)
	pointsBack := p.is(theOther|one|rest) || p.hasTyped("thelastone", "theotherone")
	isOfLastType := pointsBack && last > 0 && s.kept[:last].has(phrase.isNumber)
	if len(spared) > 0 && !spared.has(s.isThing) && isOfLastType {
		spared = append(spared, s.kept[last])
	}
	s.spared = append(s.spared, spared...)
}

// isTask reports whether a phrase is a verb that could give an order now, and is not one for staying.
func (s *sifter) isTask(p phrase) bool {
	return !p.is(staying|lightVerb|passing) && slices.ContainsFunc(p.verbs, s.mayOrder)
}

// noteAnswer records how far a part that declines could be the whole answer to the question.
func (s *sifter) noteAnswer(p part) {
	// "Attack or pass" is no plain pass.
	hasOtherVerb := p.has(func(q phrase) bool { return q.isOrderVerb() && !q.is(passing) })
	passesLate := p.indexOf(passing) > 0 && !p.is(negation|no)
	if hasOtherVerb && passesLate && !s.hasOneBareVerb() {
		s.passedOver = true
	}

	words := count(p, func(q phrase) bool { return !q.is(courtesy) })
	if p.is(no) && words == 1 && !p.has(phrase.ofTheGame) {
		s.no = true
	} else {
		s.declines = true
	}
	s.sure = s.sure || s.plainlyDeclines(p)
}

// plainlyDeclines reports whether a part says no just once, and either is known in every word or says to what.
// "No attacks" does, but "no idea" and "I won't hold back" do not.
func (s *sifter) plainlyDeclines(p part) bool {
	isAsked := func(q phrase) bool {
		return q.isOrderVerb() && slices.ContainsFunc(q.verbs, s.answers) || s.isRuleWord(q) && s.hasOneBareVerb()
	}
	isWholePhrase := func(q phrase) bool { return q.is(passing) && strings.Count(q.typed, " ") > 1 }
	switch {
	case s.turnsRound(p):
		return false
	case p.hasTyped("cant", "cannot", "never"):
		return p.has(isAsked)
	case p.has(isWholePhrase), !p.is(past) && (p.has(isAsked) || p.has(s.isNeededThing)):
		return true
	}
	return !p.has(func(q phrase) bool { return q.isStrange() && !q.offTopic })
}

// turnsRound reports whether the words after a refusal may make it mean the opposite, or less than a whole no:
// "don't hold fire", "keep going", "hold Arden" or "I don't accept 3.1".
func (s *sifter) turnsRound(p part) bool {
	at := p.indexOf(refusal | staying)
	if at < 0 {
		return false
	}
	cue, next, later := p[at], p.at(at+1), p[at+1:]
	topic := s.Topics[s.Question.Topic]
	isVerbOfNo := func(q phrase) bool { return q.means(verbOf(topic.No)) && !q.means(verbOf(topic.Yes)) }
	deniesRefusal := later.is(negation|passing|staying) && (cue.is(negation) || cue.is(no) && next.is(staying))
	deniesNo := cue.is(negation|no) && topic.Yes != "" && later.has(isVerbOfNo)
	isIdiom := next.is(lightVerb) && !later.has(phrase.needed) || next.isTyped("choice", "rest")
	goesOn := isIdiom && !cue.is(passing) && !next.isTyped("do")
	keeps := cue.is(staying) && s.isNeededPlace(next) || s.isRuleWord(next) && s.isNeededPlace(p.at(at+2))
	holdsPlace := keeps && topic.No != ""
	isSubject := cue.is(staying) && next.is(copula) // "holding is silly"
	return deniesRefusal || deniesNo || isSubject || goesOn || holdsPlace || later.has(phrase.isResult)
}

func (s *sifter) onlyThingsKept() bool {
	return !s.kept.has(func(q phrase) bool { return q.needed() && !s.isThing(q) && !q.isNumber() })
}

// dropTrailingThings takes back the parts at the end of what is kept that only list things.
func (s *sifter) dropTrailingThings() {
	end := len(s.kept)
	for i, q := range slices.Backward(s.kept) {
		isListed := s.isThing(q) || q.isNumber() || q.is(theOther) || !q.needed()
		if !isListed || q.isPreposition() {
			break
		}
		if i == 0 || q.gap >= comma {
			end = i
		}
		if q.pauses {
			break
		}
	}
	dropped := s.kept[end:]
	s.keepOnly(end)
	for i, left := len(s.sifted.parts)-1, len(dropped); i >= 0 && left > 0; i-- {
		s.sifted.parts[i].fate = wasDeclined
		left -= len(s.sifted.parts[i].part)
	}
	if dropped.is(lightVerb) {
		s.passedOver = true // "use the kill" is more than a list
	}
	// If an order's own list runs up to these, there is no telling where it ends.
	if len(dropped) > 0 && s.isThing(s.kept.last()) {
		s.doubt = s.doubt.or(doubtf("%q is taken to stay, and not to join the order before it.", dropped))
	}
}

// wouldHaveToMove reports whether a unit is told to stay at a place where it is not.
func (s *sifter) wouldHaveToMove(p part) bool {
	places := only(p, s.isNeededPlace)
	return len(places) > 0 && p.has(func(q phrase) bool {
		at := s.single(q).At
		return at != "" && !places.has(func(place phrase) bool { return place.standsFor(at) })
	})
}
