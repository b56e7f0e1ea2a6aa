package loose

import (
	"slices"
	"strings"
)

// An option is one wording of a statement that fits the forms.
type option struct {
	source    part
	divisions []division // the cheapest first
	doubt     doubt
}

// findOptions finds the ways to cut each statement into orders. One that has none may be the
// end of the statement before it, as in "Fly to F2. Bomb it and come home."
func (r *reader) findOptions(list []*statement) {
	used := r.usesOf(list)
	var last *statement // the latest that has orders, or words for one
	for i, s := range list {
		if r.workLeft < 0 {
			return
		}
		if r.tryAsRider(list[:i+1], used) {
			continue
		}
		if s.exact == nil {
			s.options = r.optionsOf(s, used)
		}
		if !s.hasOrders() {
			r.tryWithImplied(s, used)
		}
		pointsToPlace := s.exact == nil && s.kept.hasTyped("there") && !s.kept.has(r.isGoal)
		lacksObject := s.exact == nil && s.kept.hasTyped("it") && s.guess() == nil
		if !s.hasOrders() || pointsToPlace || lacksObject {
			r.tryWithAntecedent(list[:i], s, used)
		}
		if last != nil && r.mayBeTail(last, s) {
			r.tryAsTail(last, s, used)
		}
		if !s.withFacts.has(phrase.needed) {
			continue
		}
		if s.hasOrders() || last == nil || !last.hasOrders() || r.couldBeOrder(s) {
			last = s
		}
	}
}

// usesOf returns all that a mail names with a number. Where things are dealt out, it hands on the theme as it goes.
func (r *reader) usesOf(list []*statement) (used []use) {
	var current theme
	for _, s := range list {
		if len(s.wordings) == 0 || s.piece.OutsideBlock {
			continue
		}
		for i := range s.wordings {
			s.wordings[i].theme = current
		}
		used = append(used, r.uses(s.wordings[0])...)
		if r.habits(r.bareVerbs).DealsOut {
			_, current = r.regular(s.wordings[0])
			current.class = ""
		}
		if !current.isCounted {
			current = theme{}
		}
	}
	return used
}

func (r *reader) optionsOf(s *statement, used []use) (options []option) {
	used = slices.Concat(used, s.excepted)
	for _, w := range s.wordings {
		resolvers := []resolver{{reader: r, used: used}}
		if w.phrases.is(rest) && s.excepted == nil {
			resolvers = append(resolvers, resolver{reader: r, used: used, narrow: true})
		}
		for _, each := range resolvers {
			resolved := each.resolve(w)
			if found := r.divisions(resolved.phrases, s.rider); found != nil && r.honours(resolved, s.excepted) {
				options = append(options, option{source: w.source, divisions: found, doubt: r.doubtOf(resolved, s)})
			}
		}
	}
	return options
}

func (r *reader) doubtOf(w wording, s *statement) doubt {
	d := s.doubt.or(s.leftOut)
	if count(w.source, r.isFact) < count(s.withFacts, r.isFact) {
		d = d.or(doubtf("What it says beside the order was not understood, and is left out."))
	}
	if len(w.strange) > 0 {
		d = d.or(doubtf("These words were not understood, and are left out: %s.", clip(w.strange.String())))
	}
	if s.sentence.has(phrase.isQuestion) {
		d = d.or(doubtf("This is a question, so it may be no order."))
	}
	for _, p := range w.phrases {
		d = d.or(p.doubt)
	}
	if at := w.source.indexOf(narrowing); at >= 0 {
		d = d.or(doubtf("Sortie does not work out which are meant by %q.", w.source[at].typed))
	}
	if len(s.sentence) >= longestSentence {
		d = d.or(doubtf("This sentence is too long to be sure of."))
	}
	return d
}

// isFact reports whether a phrase is never dropped unasked from what a player states: a word of
// the rules or, where the players keep the map, a unit.
func (r *reader) isFact(p phrase) bool {
	return r.isRuleWord(p) || len(r.Open) > 0 && r.isNeededThing(p)
}

// tryWithImplied reads "assault 1310 with the TAC" as an assault with close support.
func (r *reader) tryWithImplied(s *statement, used []use) {
	at := s.sentence.index(func(p phrase) bool { return p.fills(r.Things) && r.Implies[r.thingValue(p)] != "" })
	hasStrangeWord := s.kept.has(func(p phrase) bool { return p.unknown() && !p.is(chatty) })
	if at < 0 || !s.kept.has(phrase.isOrderVerb) || hasStrangeWord {
		return
	}
	word := r.Implies[r.thingValue(s.sentence[at])]
	implied, _ := r.lookUp(word)
	implied.verbs = nil
	if _, n := (resolver{reader: r}).available(r.thingValue(s.sentence[at]), r.Question.Verbs); n > 0 {
		implied.doubt = doubtf("%q is taken for %s.", s.sentence[at].typed, word) // it has another use now
	}
	trial := *s
	trial.reword(s.typed(), slices.Insert(slices.Clone(s.sentence), at+1, implied))
	r.prepare(&trial)
	if trial.options = r.optionsOf(&trial, used); trial.options != nil {
		*s = trial
	}
}

func (r *reader) mayBeTail(head, tail *statement) bool {
	fitsExactForm := tail.piece.Order != nil && tail.piece.Order.Fault == nil
	mayCorrect := tail.sentence.is(negation) && head.hasOrders()
	if fitsExactForm || mayCorrect || tail.isHeading() || tail.piece.OutsideBlock != head.piece.OutsideBlock {
		return false
	}
	// In "I have two units there. Use both.", the head only gives the facts.
	if !head.hasOrders() && r.hasOneBareVerb() {
		return tail.withFacts.has(phrase.needed) || tail.kept.is(lightVerb)
	}
	if r.hasOneBareVerb() && r.habits(r.bareVerbs).Once {
		return tail.kept.has(phrase.needed) || tail.withFacts.has(phrase.isNumber)
	}
	return tail.withFacts.has(phrase.needed) && !tail.hasOrders()
}

// tryAsTail joins two statements, if together they have a reading that is free of doubt.
func (r *reader) tryAsTail(head, tail *statement, used []use) {
	if len(head.sentence)+len(tail.sentence) > longestSentence {
		return
	}
	joined := *head
	joined.exact = nil
	joined.sifted = sifted{doubt: head.doubt.or(tail.doubt)}
	joined.absorb(tail)
	r.prepare(&joined)
	joined.options = r.optionsOf(&joined, used)
	isSure := slices.ContainsFunc(joined.options, func(o option) bool { return !o.doubt.exists() })
	if isSure && r.onlyAdds(&joined, head, tail) {
		*head = joined
		*tail = statement{piece: tail.piece, takenOver: true}
	}
}

// onlyAdds reports whether a tail leaves the head's orders all their words, and either adds to them or repeats them.
func (r *reader) onlyAdds(joined, head, tail *statement) bool {
	before, after := head.guess(), joined.guess()
	if slices.Equal(before, after) && before != nil {
		isNew := func(p phrase) bool { return r.isNeededPlace(p) && !r.isSaidBy(p, strings.Join(after, " ")) }
		return !tail.kept.has(isNew)
	}
	for i, normal := range atMost(before, len(after)) {
		losesWord := func(word string) bool {
			p, _ := r.lookUp(word)
			return r.isRuleWord(p) && !slices.Contains(wordsOf(after[i]), word)
		}
		if verbOf(normal) == verbOf(after[i]) && slices.ContainsFunc(wordsOf(normal), losesWord) {
			return false
		}
	}
	return true
}
