package loose

import "slices"

// This file works out the sentences that lean on another: "make that 1411", and "do the same with 2-Mec".

// reworded applies each correction, and writes out each order that is said to be like the one before.
func (r *reader) reworded(list []*statement) (done []*statement) {
	for _, s := range list {
		if s.exact != nil || s.piece.OutsideBlock || s.sentence.has(phrase.isQuestion) {
			done = append(done, s)
			continue
		}
		if r.correct(done, s) {
			continue
		}
		if at := s.sentence.indexOf(sameAgain); at >= 0 {
			// In "move 1-Arm to 0505 and do the same with 2-Mec", the sentence holds its own model.
			before, _ := s.sentence.around(at)
			start := at - len(before)
			if s.sentence[:start].has(r.describesItem) {
				done = append(done, s.excerpt(0, start)...)
				s = s.excerpt(start, len(s.sentence))[0]
			}
			r.writeOut(s, latestWithGameWords(done))
		}
		done = append(done, s)
	}
	return done
}

func latestWithGameWords(list []*statement) *statement {
	for _, s := range slices.Backward(list) {
		if s.sentence.has(phrase.needed) {
			return s
		}
	}
	return &statement{}
}

// A replacement is a correction of one name or number.
type replacement struct {
	meant  phrase
	wrong  phrase // as in "3, not 2"; it may be left out
	isSure bool   // its words can hardly mean anything else
}

// replacementIn reads some phrases as nothing but a correction.
func replacementIn(words part) (c replacement, found bool) {
	values := only(words, phrase.needed)
	at := words.index(phrase.needed)
	isOdd := func(p phrase) bool { return p.unknown() && !p.is(correction|replacing|refusal) && !p.isTyped("sorry") }
	if at < 1 || len(values) > 2 || words.has(isOdd) || values.is(quantifier) {
		return c, false
	}
	cue := words[:at]
	c.meant = values[0]
	if len(values) == 2 {
		c.wrong = values[1]
		c.isSure = true
		return c, words[at:].is(negation) && !cue.is(negation) && (cue.has(phrase.unknown) || cue.is(replacing))
	}
	c.isSure = cue.is(replacing)
	// "No, 1411" corrects, but "no CAS" does not.
	mayCorrect := cue.hasTyped("oops", "whoops") || cue.last().is(no) && c.meant.gap >= colon
	return c, (c.isSure || mayCorrect) && !words.is(negation)
}

// correct applies a correction that ends a statement, and reports whether that was all of it.
func (r *reader) correct(earlier []*statement, s *statement) (isAll bool) {
	for start, p := range s.sentence {
		if start > 0 && p.gap < colon || !r.spend(1) {
			continue
		}
		c, found := replacementIn(s.sentence[start:])
		if !found || !r.spend(len(earlier)) {
			continue
		}
		if !s.sentence[:start].has(phrase.needed) {
			return r.replace(earlier, c, " "+s.typed())
		}
		head := s.excerpt(0, start)[0]
		head.reword(s.typed(), head.sentence)
		if head.sentence.has(func(q phrase) bool { return r.isReplacedBy(q, c) }) {
			r.replace(append(slices.Clip(earlier), head), c, "")
			*s = *head
		}
		return false
	}
	return false
}

// replace corrects the last phrase that a correction could be of,
// and adds to the words that its statement is quoted by.
func (r *reader) replace(list []*statement, c replacement, typed string) (found bool) {
	var corrected *statement
	isTarget := func(p phrase) bool { return r.isReplacedBy(p, c) }
	targets := 0
	for _, s := range list {
		if n := count(s.sentence, isTarget); n > 0 {
			corrected = s
			targets += n
		}
	}
	if corrected == nil {
		return false
	}
	words := slices.Clone(corrected.sentence)
	at := words.lastIndex(isTarget)
	isFarBack := corrected != latestWithGameWords(list) && !c.wrong.needed()
	if !c.isSure || targets > 1 || isFarBack {
		corrected.doubtAround = doubtf("%q is taken to replace %q.", c.meant.typed, words[at].typed)
	}
	words[at] = c.meant.inPlaceOf(words[at])
	corrected.reword(corrected.typed()+typed, words)
	return true
}

// isReplacedBy reports whether a correction could be of this phrase.
func (r *reader) isReplacedBy(p phrase, c replacement) bool {
	switch {
	case !p.needed():
		return false
	case c.wrong.needed():
		return slices.ContainsFunc(p.senses, func(s sense) bool { return c.wrong.couldBe(s.value) })
	case r.isThing(c.meant):
		return r.isThing(p)
	}
	return p.fills(c.meant.terms())
}

// reword gives a statement other phrases. A reply still quotes what was typed.
func (s *statement) reword(typed string, sentence part) {
	s.piece.Raw = typed
	s.piece.Order = nil
	s.exact = nil
	s.whole = true
	s.sentence = sentence
}

// writeOut turns "the same for 2-Mec" into its model's words, with other things, or another place or mission.
func (r *reader) writeOut(s, model *statement) {
	isListed := func(p phrase) bool { return p.needed() && r.isListed(p) }
	isOdd := func(p phrase) bool { return p.unknown() && !p.is(sameAgain) || p.is(staying) || p.isOrderVerb() }
	things := only(s.sentence, isListed)
	goals := only(without(s.sentence, isListed), phrase.needed)
	if s.sentence.has(isOdd) || len(things)+len(goals) == 0 || len(goals) > 1 {
		return
	}
	words := slices.Clone(model.sentence)
	isUnclear := model.doubtAround.exists()
	for _, goal := range goals {
		isAlike := func(p phrase) bool { return r.isReplacedBy(p, replacement{meant: goal}) }
		at := words.lastIndex(isAlike)
		if at < 0 {
			return
		}
		isUnclear = isUnclear || count(words, isAlike) > 1
		words[at] = goal.inPlaceOf(words[at])
	}
	if len(things) > 0 {
		first, last := words.index(isListed), words.lastIndex(r.isNeededThing)
		if last < 0 {
			return
		}
		replaced := words[first : last+1]
		lacksNumber := replaced.has(phrase.isNumber) && !things.has(phrase.isCount)
		isUnclear = isUnclear || lacksNumber || replaced.has(r.describesItem)
		things[0].gap = replaced[0].gap
		words = slices.Concat(words[:first], things, words[last+1:])
	}
	if isUnclear {
		s.doubtAround = doubtf("It is not clear how much of the order before it this repeats.")
	}
	s.reword(s.typed(), words)
}
