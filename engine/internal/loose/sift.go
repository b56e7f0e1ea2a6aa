package loose

import (
	"slices"
	"unicode"
)

// sifted is a sentence, sorted into what may be orders and what is not.
type sifted struct {
	parts       []siftedPart
	kept        part
	withFacts   part  // the same, and what is stated beside it, which an order may need
	withRemarks part  // and its remarks too, in case they hold what an order lacks
	doubt       doubt // about what is kept, if that is played
	leftOut     doubt // about what is not kept

	yes        bool
	no         bool
	declines   bool // it says that something is not to be done
	suggested  bool // it asks for what the report suggests
	sure       bool // it declines in words that leave no doubt
	spared     part // the things and numbers that it holds back
	passedOver bool // a verb or a word of the rules was set aside, though not as declined
	chat       bool // something more than a greeting was set aside
}

// A siftedPart is a part with what became of it.
type siftedPart struct {
	part
	fate fate
}

func (p siftedPart) isDeclined() bool { return p.fate == wasDeclined || p.fate == wasDeclinedByName }

func (s *sifted) keep(p part) {
	s.kept = append(s.kept, p...)
	s.keepAsFact(p)
}

func (s *sifted) keepAsFact(p part) {
	s.withFacts = append(s.withFacts, p...)
	s.withRemarks = append(s.withRemarks, p...)
}

// keepOnly forgets all but the first n phrases that were kept.
func (s *sifted) keepOnly(n int) {
	s.kept = slices.Clip(s.kept[:n])
	s.withFacts = s.kept
	s.withRemarks = s.kept
}

// A sifter sorts the parts of one sentence in turn.
type sifter struct {
	*reader
	sifted
	last    fate // of the part before
	greeted bool // the part before was only a greeting
	cheered bool // it was an exclamation, such as "well played"
}

// A fate is what became of a part, as far as that bears on the next one.
type fate int

const (
	wasKept fate = iota
	wasRemark
	wasDeclined
	wasDeclinedByName
	wasSpared
	wasFuture
	wasPast
	wasAside
)

func (r *reader) sift(sentence part) sifted {
	s := &sifter{reader: r}
	parts := r.parts(sentence)
	for i, p := range parts {
		s.last = s.take(p, parts[i+1:])
		s.sifted.parts = append(s.sifted.parts, siftedPart{part: p, fate: s.last})
		s.cheered = p.isExclamation()
		s.greeted = p.is(courtesy) && !p.has(phrase.ofTheGame)
	}
	return s.sifted
}

func (s *sifter) take(p part, later []part) fate {
	switch {
	case s.greeted && p.isPersonsName(), s.cheered && len(p) == 1 && s.isSide(p[0]):
		return wasRemark
	case len(p) == 1 && p.is(no) && s.kept.has(phrase.needed) && slices.Concat(later...).has(phrase.needed):
		s.doubt = s.doubt.or(doubtf("This seems to take something back."))
		return wasAside
	case p.requests():
		s.leftOut = s.leftOut.or(doubtf("%q is left out, as that order must be written just as HELP shows it.", p))
		return wasAside
	case s.completesWish(p):
		s.keep(p[1:])
		return wasKept
	case s.saysWhereTo(p):
		p = slices.Clone(p)
		p[0].meaning = meaning{preposition: "to"}
		s.keep(p)
		return wasKept
	case p.isExclamation():
		s.chat = true
		return wasRemark
	case s.isRemark(p):
		s.takeRemark(p)
		return wasRemark
	case len(p) == 1 && p.is(past) && len(later) == 0: // as in "..., I thought"
		return wasAside
	case p.is(otherTurn) || s.last == wasFuture:
		return s.takeOtherTurn(p)
	case p.is(suggested) && !p.is(negation) && !p.has(phrase.isGameNoun):
		s.suggested = true
		return wasAside
	case s.isDeclining(p):
		return s.takeDeclining(p)
	case !p.has(phrase.ofTheGame) || s.isCourtesy(p):
		s.takeAside(p, later)
		return wasAside
	case s.onlyStates(p):
		s.takeFact(p)
		return wasAside
	case p.at(p.index(phrase.matters)).is(opponent) && p.has(phrase.isVerb) && !p.has(s.isRuleWord):
		// As in "he's going for Delmar".
		s.chat = true
		return wasAside
	}

	hasOwnVerb := p.has(phrase.isOrderVerb) || p.is(lightVerb)
	goesOnWithList := s.last == wasSpared && p[0].gap == and
	if s.last == wasPast || s.last == wasDeclinedByName && !hasOwnVerb || goesOnWithList {
		s.doubt = s.doubt.or(doubtf("%q may belong to the words before it, which are no order.", p))
	}
	s.yes = s.yes || p[0].is(yes)
	s.keep(p)
	return wasKept
}

// isPersonsName reports whether a part could be the Sam of "Cheers, Sam".
func (p part) isPersonsName() bool {
	return len(p) == 1 && startsWith(p[0].typed, unicode.IsUpper) && !p[0].isName && !p[0].isVerb()
}

// isCourtesy reports whether a part is a greeting or thanks, though it has a word of the game.
func (s *sifter) isCourtesy(p part) bool {
	return p[0].is(courtesy) && !s.commands(p) && count(p, phrase.isGameNoun) < 2 && !s.opensOrder(p[1:])
}

// opensOrder reports whether the first word that matters is a verb that no preposition governs.
func (s *sifter) opensOrder(p part) bool {
	first := p.at(p.index(func(q phrase) bool { return q.needed() || q.isPreposition() }))
	return first.needed() && (first.isVerb() || s.hasOneBareVerb())
}

// requests reports whether a part opens with one of the orders for every game, such as "roll two dice".
func (p part) requests() bool {
	opener := p.index(phrase.matters)
	isBareRoll := opener == len(p)-1 && p.last().isTyped("roll") // as in "go ahead and roll"
	return p.at(opener).is(request) && !isBareRoll && !p[opener].ofTheGame() && !p[:opener].is(determiner)
}

// onlyStates reports whether a part says how things are, and not what to do: "my fleet is in range".
func (s *sifter) onlyStates(p part) bool {
	at := p.index(func(q phrase) bool { return q.is(copula) && !q.isVerb() })
	isPossessive := p.at(at).typed == "its" && s.thingFollows(p[at+1:]) // and not "it's"
	if at < 0 || isPossessive {
		return false
	}
	subject := p[:at]
	predicate := p[at+1:]
	switch {
	case p[at].is(having):
		// In "pay for the unit that I have there", the verb of the part has come already.
		return !subject.has(phrase.needed) && !predicate.has(phrase.isOrderVerb) && !s.hasOneBareVerb()
	case subject.has(phrase.isOrderVerb):
		verbIsSubject := subject.last().isOrderVerb() && count(subject, phrase.needed) == 1
		return verbIsSubject && !subject.last().means(defaultVerb) && s.isOpinion(predicate)
	case predicate.has(phrase.isOrderVerb), predicate.is(lightVerb) && predicate.has(phrase.isGameNoun):
		return false
	}
	// "1-Arm is off to 0505" and "the SSMs are on bombardment" are orders.
	goes := predicate.hasPreposition("to") && predicate.has(phrase.isGameNoun)
	return !subject.has(s.isThing) || !goes && !predicate.has(s.isRuleWord)
}

// isOpinion tells the end of "research is too dear" from that of "my secret is ...".
func (s *sifter) isOpinion(predicate part) bool {
	first := predicate.index(phrase.matters)
	if first < 0 || predicate.is(courtesy) {
		return true
	}
	mayBeName := len(s.Open) > 0 && !predicate.has(phrase.isTalk)
	return predicate[first].unknown() && !mayBeName
}

func (s *sifter) takeFact(p part) {
	if !p.has(phrase.isOrderVerb) {
		s.keepAsFact(p)
	}
	s.passedOver = s.passedOver || p.has(s.isRuleWord) && !p.is(chatty)
	s.chat = true
}

// completesWish reports whether a part only looks like a remark, as after "I'd like" in "I'd like to get the F-14".
func (s *sifter) completesWish(p part) bool {
	return p[0].isTyped("toget", "totake") && s.kept.last().isTyped("idlike", "wedlike", "wouldlike", "want")
}

// saysWhereTo finds "send Hawk-1 to cover the Docks", where the counter has nowhere else to go.
func (s *sifter) saysWhereTo(p part) bool {
	if s.last != wasKept || len(s.sifted.parts) == 0 || !p[0].is(guarding) {
		return false
	}
	before := s.sifted.parts[len(s.sifted.parts)-1].part
	verbs := s.verbsAt(s.kept, len(s.kept)-1)
	hasNowhere := before.has(s.isSingle) && !before.has(s.isPlace)
	return hasNowhere && s.habits(verbs).Patrols && count(p, s.isNeededPlace) == 1
}

// isRemark reports whether a part says why, as in "to cover the bridge", or goes on with that.
func (s *sifter) isRemark(p part) bool {
	if p[0].is(purpose | reason) {
		return true
	}
	saysWhere := p.has(phrase.isPreposition) && p.has(phrase.isGameNoun)
	startsOrder := p.has(phrase.isOrderVerb) || p.is(lightVerb|negation|passing) || p.has(s.isNeededThing) || saysWhere
	return s.last == wasRemark && p[0].gap == and && !startsOrder
}

func (s *sifter) takeRemark(p part) {
	if p.is(otherTurn | negation) {
		return
	}
	// With no order before it, "so I can repair two" may be the order itself.
	if !s.kept.has(phrase.needed) && p[0].is(purpose) && p[1:].has(phrase.isOrderVerb) && count(p, phrase.needed) > 1 {
		s.leftOut = s.leftOut.or(notUnderstood(p))
	}
	// "Because it is rough ground" gives a fact that an attack needs.
	givesFact := p[0].is(reason) && count(p, phrase.unknown) <= 1
	p = slices.Clone(p)
	p[0].roles |= filler
	if givesFact && count(p, phrase.isGameNoun) == count(p, s.isRuleWord) {
		s.withFacts = append(s.withFacts, p...)
	}
	s.withRemarks = append(s.withRemarks, p...)
}

// takeOtherTurn sets aside what is said of an earlier or a later turn.
func (s *sifter) takeOtherTurn(p part) fate {
	s.chat = true
	cue := p.indexOf(otherTurn)
	if cue < 0 {
		return wasFuture
	}
	// After an order's words, the cue may be all that is meant for another turn, or all may be.
	opening := p[:cue]
	commands := (opening.at(0).isOrderVerb() || opening.at(0).is(lightVerb)) && !opening.is(chatty)
	isSaved := opening.is(staying | negation) // "keep the missile for later" is not an order for then
	if opening.has(phrase.isGameNoun) && !isSaved && (commands || len(s.kept) > 0) {
		s.leftOut = s.leftOut.or(doubtf("%q seems to be about another turn, and is left out.", p))
	}
	if p[cue].is(future) && !opening.has(phrase.needed) {
		return wasFuture
	}
	return wasPast
}

// takeAside takes a part that has no word of the game: a greeting, a comment, or the tail of an order.
func (s *sifter) takeAside(p part, later []part) {
	isCondition := p.has(func(q phrase) bool { return isStrong(q.preposition) && q.preposition != "from" })
	switch {
	case p.has(phrase.unknown):
	case p.is(yes):
		s.yes = true
		return
	case !isCondition:
		// It may hold "as escort" or the like, which the order needs.
		s.keep(without(p, phrase.ofTheGame))
		return
	}

	isGreeting := p.is(courtesy) || len(p) == 1 && !isLowerCase(p[0].typed) && p[0].gap != and
	s.chat = s.chat || !isGreeting
	followsOrder := s.kept.has(phrase.needed)
	besideOrder := followsOrder || slices.Concat(later...).has(phrase.needed)
	// After "and" it may be one more order, but after a comma it is most likely a comment.
	followsComma := len(p) > 1 && p[0].gap < and && !p.has(phrase.isOffTopic)
	isComment := isGreeting || p.is(chatty) || followsComma
	if besideOrder && (isCondition || p.is(hedge)) || followsOrder && !isComment {
		s.doubt = s.doubt.or(notUnderstood(p))
	}
}

func notUnderstood(p part) doubt { return doubtf("%q was not understood, and is left out.", p) }
