package loose

import (
	"slices"
	"strings"
	"unicode"
)

// A part is the phrases of a sentence between two commas, or the like.
type part []phrase

func (p part) has(test func(phrase) bool) bool { return slices.ContainsFunc(p, test) }

func (p part) is(roles role) bool {
	return p.has(func(q phrase) bool { return q.is(roles) })
}

func (p part) String() string {
	words := make([]string, len(p))
	for i, q := range p {
		words[i] = q.typed
	}
	return strings.Join(words, " ")
}

// names reports whether a phrase is a unit, a place, a card or a mission: more than a verb or a number.
func names(p phrase) bool {
	return p.needed() && !p.isVerb() && !p.isNumber() && !p.is(quantifier)
}

func neededVerb(p phrase) bool { return p.isVerb() && p.needed() }

// longestSentence is in phrases. It keeps the work on a mail in proportion to its length.
const longestSentence = 150

// sentences cuts phrases at full stops, and where a word such as "but" makes a fresh start.
func sentences(list []phrase) (cut []part) {
	for i, p := range list {
		fresh := p.is(freshStart) && (p.gap >= colon || !p.is(filler))
		tooLong := i > 0 && len(cut[len(cut)-1]) == longestSentence
		if i == 0 || p.gap == fullStop || fresh || tooLong {
			cut = append(cut, nil)
		}
		cut[len(cut)-1] = append(cut[len(cut)-1], p)
	}
	return cut
}

// parts cuts a sentence at commas, and before the words that turn from an order to something else.
func (r *reader) parts(sentence part) (cut []part) {
	for i, p := range sentence {
		turns := false
		if i > 0 {
			soFar := cut[len(cut)-1]
			hasOrder := soFar.has(neededVerb) && soFar.has(names) || count(soFar, names) > 1
			turns = p.is(purpose|reason) || p.is(rest) && hasOrder && sentence[i:].is(passing|staying) || p.is(negation|staying) && hasOrder && !soFar.is(negation|future|past)
		}
		if i == 0 || p.gap >= colon && !r.listGoesOn(cut[len(cut)-1], sentence[i:]) || turns {
			cut = append(cut, nil)
		}
		cut[len(cut)-1] = append(cut[len(cut)-1], p)
	}
	return cut
}

// listGoesOn reports whether a comma only parts the things of "keep the F-15s and the E-3s on CAP".
func (r *reader) listGoesOn(soFar, rest part) bool {
	listed := func(p phrase) bool { return r.isThing(p.meaning) || p.isNumber() || p.is(quantifier) }
	opener := slices.IndexFunc(soFar, func(p phrase) bool { return p.is(staying) || p.needed() })
	next := slices.IndexFunc(rest, func(p phrase) bool { return p.ofTheGame() || p.is(lightVerb) || p.unknown() })
	return opener >= 0 && soFar[opener].is(staying) && listed(soFar[len(soFar)-1]) && next >= 0 && listed(rest[next])
}

func count[T any](list []T, test func(T) bool) (n int) {
	for _, item := range list {
		if test(item) {
			n++
		}
	}
	return n
}

// sifted is a sentence, sorted into what may be orders and what is not.
type sifted struct {
	kept        part
	withFacts   part  // the same, and what is stated beside it, which an order may need
	withRemarks part  // and its remarks too, in case they hold what an order lacks
	doubt       doubt // about what is kept, if that is played
	leftOut     doubt // about what is not kept

	yes, no, declines, suggested bool
	unsure                       bool // it says more than a plain yes or no
	passedOver                   bool // a verb or a word of the rules was set aside, though not as declined
	chat                         bool // something more than a greeting was set aside
}

// A sifter sorts the parts of one sentence in turn.
type sifter struct {
	*reader
	sifted
	parts []part
	// last is what became of the part before.
	last    fate
	greeted bool // the part before was only a greeting
}

type fate int

const (
	wasKept fate = iota
	wasRemark
	wasDeclinedByName
	wasFuture
	wasPast
	wasAside
)

func (r *reader) sift(sentence part) sifted {
	s := &sifter{reader: r, parts: r.parts(sentence)}
	for i, p := range s.parts {
		s.last = s.take(p, s.parts[i+1:])
		s.greeted = p.is(courtesy) && !p.has(phrase.ofTheGame)
	}
	return s.sifted
}

func (s *sifter) take(p part, later []part) fate {
	switch {
	case s.greeted && len(p) == 1 && !p[0].isName && startsWith(p[0].typed, unicode.IsUpper) && !p[0].isVerb():
		return wasAside // a name, as in "Cheers, Sam"
	case p.requests():
		s.leftOut = s.leftOut.or(doubtf("%q is left out, as that order must be written just as HELP shows it.", p))
		return wasAside
	case s.isRemark(p):
		s.remark(p)
		return wasRemark
	case len(p) == 1 && p.is(past) && len(later) == 0:
		return wasAside
	case p.is(future|past) || s.last == wasFuture:
		return s.otherTurn(p)
	case p.is(suggested) && !p.is(negation) && !p.has(names):
		s.suggested = true
		return wasAside
	case s.declining(p):
		return s.decline(p)
	case !p.has(phrase.ofTheGame) || p[0].is(courtesy) && !s.commands(p) && count(p, names) < 2 && !s.opensOrder(p[1:]):
		s.aside(p, later)
		return wasAside
	case s.onlyStates(p):
		if !p.has(neededVerb) {
			s.withFacts = append(s.withFacts, p...)
			s.withRemarks = append(s.withRemarks, p...)
		}
		s.passedOver = s.passedOver || p.has(s.isWord) && !p.is(chatty)
		s.chat = true
		return wasAside
	}

	if s.last == wasPast || s.last == wasDeclinedByName && !p.has(neededVerb) && !p.is(lightVerb) {
		s.doubt = s.doubt.or(doubtf("%q may belong to the words before it, which are no order.", p))
	}
	s.yes = s.yes || p[0].is(yes)
	s.kept = append(s.kept, p...)
	s.withFacts = append(s.withFacts, p...)
	s.withRemarks = append(s.withRemarks, p...)
	return wasKept
}

// opensOrder reports whether the first word that matters is a verb that no preposition governs.
func (s *sifter) opensOrder(p part) bool {
	first := slices.IndexFunc(p, func(q phrase) bool { return q.needed() || q.preposition != "" })
	return first >= 0 && p[first].needed() && (p[first].isVerb() || s.isOnlyVerbBare())
}

// requests reports whether a part opens with one of the orders for every game, such as "roll two dice".
func (p part) requests() bool {
	opener := slices.IndexFunc(p, func(q phrase) bool { return q.unknown() || q.needed() })
	return opener >= 0 && p[opener].is(request) && !p[opener].ofTheGame() && !p[:opener].is(definite|enemy|indefinite)
}

// onlyStates reports whether a part says how things are, and not what to do: "my fleet is in range".
func (s *sifter) onlyStates(p part) bool {
	at := slices.IndexFunc(p, func(q phrase) bool { return q.is(copula) && !q.isVerb() })
	if at < 0 {
		return false
	}
	subject := p[:at]
	predicate := p[at+1:]
	next := slices.IndexFunc(predicate, func(q phrase) bool { return q.needed() || q.unknown() })
	isThing := func(q phrase) bool { return s.isThing(q.meaning) }
	switch {
	case p[at].is(having):
		// In "pay for the unit that I have there", the verb of the part has come already.
		return !subject.has(phrase.needed) && !predicate.has(neededVerb) && !s.isOnlyVerbBare()
	case subject.has(neededVerb):
		// "Research is too dear" is talk, but "my secret is ..." is not.
		isNoun := neededVerb(subject[len(subject)-1]) && count(subject, phrase.needed) == 1
		return isNoun && (next < 0 || predicate[next].unknown() && (predicate.has(talks) || len(s.Open) == 0) || predicate.is(courtesy))
	case predicate.has(neededVerb), predicate.is(lightVerb) && predicate.has(names):
		return false
	}
	// "1-Arm is off to 0505" and "the SSMs are on bombardment" are orders.
	goes := predicate.has(func(q phrase) bool { return q.preposition == "to" }) && predicate.has(names)
	return !subject.has(isThing) || !goes && !predicate.has(s.isWord)
}

// isWord reports whether a phrase is a word of the rules, such as a mission or a terrain.
func (r *reader) isWord(p phrase) bool {
	return p.needed() && len(p.senses) > 0 && !p.isNumber() && !r.isThing(p.meaning) && !r.isPlace(p.meaning)
}

// isRemark reports whether a part says why, as in "to cover the bridge", or goes on with that.
func (s *sifter) isRemark(p part) bool {
	if p[0].is(purpose | reason) {
		return true
	}
	startsOrder := p.has(neededVerb) || p.is(lightVerb) || p.has(func(q phrase) bool {
		return s.isThing(q.meaning) && q.needed() || q.preposition != "" && p.has(names)
	})
	return s.last == wasRemark && p[0].gap == and && !startsOrder && !p.is(negation|passing)
}

func (s *sifter) remark(p part) {
	p = slices.Clone(p)
	givesFact := p[0].is(reason) && !p.has(phrase.unknown) || p[0].is(reason) && count(p, phrase.unknown) == 1
	p[0].roles |= filler
	if p.is(future | past | negation) {
		return
	}
	if givesFact && count(p, names) == count(p, s.isWord) {
		s.withFacts = append(s.withFacts, p...)
	}
	s.withRemarks = append(s.withRemarks, p...)
}

// otherTurn sets aside what is said of an earlier or a later turn.
func (s *sifter) otherTurn(p part) fate {
	s.chat = true
	cue := slices.IndexFunc(p, func(q phrase) bool { return q.is(future | past) })
	if cue < 0 {
		return wasFuture
	}
	// After an order's words, the cue may be all that is meant for another turn, or all may be.
	opening := p[:cue]
	commands := len(opening) > 0 && (neededVerb(opening[0]) || opening[0].is(lightVerb))
	if opening.has(names) && (commands && !opening.is(chatty) || len(s.kept) > 0) {
		s.leftOut = s.leftOut.or(doubtf("%q seems to be about another turn, and is left out.", p))
	}
	if p[cue].is(future) && !opening.has(phrase.needed) {
		return wasFuture
	}
	return wasPast
}

// declining reports whether a part says what is not to be done: "no attacks", or "24-Inf stays put".
func (s *sifter) declining(p part) bool {
	if p.has(func(q phrase) bool { return q.value(textTerm) != "" && !q.isName }) {
		return false // text in quotes is always an order's
	}
	if p.is(negation | no | passing) {
		return true
	}
	if !p.is(staying) {
		return false
	}
	// "Keep 2 TAC on interdiction" is an order, and so is "hold Flak-1" when guns may fire.
	return !p.has(func(q phrase) bool {
		if q.is(staying) {
			return slices.ContainsFunc(q.verbs, func(verb string) bool {
				return slices.Contains(s.Question.Verbs, verb) && s.takesAny(verb, p)
			})
		}
		plain := s.isThing(q.meaning) || s.isPlace(q.meaning) || q.isNumber() || q.is(quantifier)
		return q.needed() && !plain
	})
}

// takesAny reports whether the verb has a slot for something that the part names.
func (s *sifter) takesAny(verb string, p part) bool {
	return p.has(func(q phrase) bool {
		inForm := func(x sense) bool { return s.takes(verb, x.term) }
		described := func(n Name) bool { return s.takes(verb, n.Terms...) }
		return slices.ContainsFunc(q.senses, inForm) || slices.ContainsFunc(q.described, described)
	})
}

func (s *sifter) decline(p part) fate {
	isWord := func(q phrase) bool { return q.is(negation | no | passing) }
	strange := p.has(func(q phrase) bool { return q.unknown() && !isWord(q) })
	if strange && p.is(chatty) && !p.has(names) && !p.is(passing) {
		s.chat = true
		return wasAside
	}

	// In "Hawk-1 and Hawk-2 stay", the first unit has been kept as a part of its own.
	thing := func(q phrase) bool { return q.needed() && s.isThing(q.meaning) }
	opensWithThing := p.has(thing) && slices.IndexFunc(p, thing) < slices.IndexFunc(p, func(q phrase) bool {
		return isWord(q) || q.is(staying)
	})
	if p[0].gap == and && (opensWithThing || !p.has(thing) && !p.has(phrase.needed) && s.onlyThingsKept()) {
		s.dropTrailingThings()
	}

	namesThing := p.has(thing) || p.has(func(q phrase) bool { return q.needed() && s.isPlace(q.meaning) })
	excepts := p.is(except) && !opensWithThing && !p.has(neededVerb) && !strange
	cue := slices.IndexFunc(p, func(q phrase) bool { return isWord(q) || q.is(staying) })
	hasOrderBefore := p[:cue].has(s.isWord) && p[cue:].has(phrase.needed)
	hasOrderAfter := p[cue].is(passing) && count(p[cue:], names) > 1
	if hasOrderBefore || hasOrderAfter || namesThing && (excepts && len(s.kept) > 0 || p.is(staying) && s.wouldHaveToMove(p)) {
		s.leftOut = s.leftOut.or(doubtf("%q was not understood, and is left out.", p))
	}

	otherVerb := p.has(func(q phrase) bool { return neededVerb(q) && !q.is(passing) })
	if otherVerb && !p.is(negation|no) && p.is(passing) && !p[0].is(passing) && !s.isOnlyVerbBare() {
		s.passedOver = true
	}
	saysOnlyNo := !p.has(phrase.ofTheGame) && p.is(no) && count(p, func(q phrase) bool { return !q.is(courtesy) }) == 1
	s.no = s.no || saysOnlyNo
	s.declines = s.declines || !saysOnlyNo
	s.unsure = s.unsure || strange && !p.has(phrase.ofTheGame) && !p.is(passing|no)
	if namesThing && !opensWithThing {
		return wasDeclinedByName
	}
	return wasAside
}

func (s *sifter) onlyThingsKept() bool {
	return !s.kept.has(func(q phrase) bool { return q.needed() && !s.isThing(q.meaning) && !q.isNumber() })
}

// dropTrailingThings takes back the parts at the end of what is kept that only list things.
func (s *sifter) dropTrailingThings() {
	end := len(s.kept)
	for i, q := range slices.Backward(s.kept) {
		listed := s.isThing(q.meaning) || q.isNumber() || !q.needed()
		if !listed || q.preposition != "" {
			break
		}
		if i == 0 || q.gap >= comma {
			end = i
		}
	}
	dropped := s.kept[end:]
	s.kept = s.kept[:end]
	s.withFacts = slices.Clip(s.kept)
	s.withRemarks = s.withFacts
	// If an order's own list runs up to these, there is no telling where it ends.
	if end > 0 && len(dropped) > 0 && s.isThing(s.kept[end-1].meaning) {
		s.doubt = s.doubt.or(doubtf("%q is taken to stay, and not to join the order before it.", dropped))
	}
}

// wouldHaveToMove reports whether a unit is told to stay at a place where it is not.
func (s *sifter) wouldHaveToMove(p part) bool {
	places := slices.DeleteFunc(slices.Clone(p), func(q phrase) bool { return !q.needed() || !s.isPlace(q.meaning) })
	return len(places) > 0 && p.has(func(q phrase) bool {
		at := s.single(q).At
		return at != "" && !places.has(func(place phrase) bool { return place.standsFor(at) })
	})
}

func (p phrase) standsFor(value string) bool {
	return slices.ContainsFunc(p.senses, func(s sense) bool { return s.value == value })
}

// aside takes a part that has no word of the game: a greeting, a comment, or the tail of an order.
func (s *sifter) aside(p part, later []part) {
	if p.is(yes) && !p.has(phrase.unknown) {
		s.yes = true
		return
	}
	condition := p.has(func(q phrase) bool { return isStrong(q.preposition) && q.preposition != "from" })
	if !p.has(phrase.unknown) && !condition {
		// It may hold "as escort" or the like, which the order needs.
		p = slices.DeleteFunc(slices.Clone(p), phrase.ofTheGame)
		s.kept = append(s.kept, p...)
		s.withFacts = append(s.withFacts, p...)
		s.withRemarks = append(s.withRemarks, p...)
		return
	}

	greeting := p.is(courtesy) || len(p) == 1 && p[0].typed != strings.ToLower(p[0].typed)
	s.chat = s.chat || !greeting
	followsOrder := s.kept.has(phrase.needed)
	besideOrder := followsOrder || slices.ContainsFunc(later, func(q part) bool { return q.has(phrase.needed) })
	// After "and" it may be one more order, but after a comma it is most likely a comment.
	comment := greeting || p.is(chatty) || len(p) > 1 && p[0].gap < and && !p.has(func(q phrase) bool { return q.offTopic })
	if besideOrder && (condition || p.is(hedge)) || followsOrder && !comment {
		s.doubt = s.doubt.or(doubtf("%q was not understood, and is left out.", p))
	}
}
