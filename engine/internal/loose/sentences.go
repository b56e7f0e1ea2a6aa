package loose

// longestSentence is in phrases. It keeps the work on a mail in proportion to its length.
const longestSentence = 150

// sentences cuts phrases at full stops, and where a word such as "but" makes a fresh start.
func sentences(list part) (cut []part) {
	for i, p := range list {
		next := list.at(i + 1)
		concludes := p.isTyped("so") && (next.ofTheGame() || next.is(filler|lightVerb|copula|passing))
		startsAfresh := p.is(freshStart) && (p.gap >= colon || !p.is(filler) || concludes)
		if i == 0 || p.gap == fullStop || startsAfresh || len(cut[len(cut)-1]) == longestSentence {
			cut = append(cut, nil)
		}
		cut[len(cut)-1] = append(cut[len(cut)-1], p)
	}
	return cut
}

// parts cuts a sentence at commas, and before the words that turn from an order to something else.
func (r *reader) parts(sentence part) (cut []part) {
	for i, p := range sentence {
		if i == 0 || r.startsPart(cut[len(cut)-1], sentence[i:]) {
			cut = append(cut, nil)
		}
		cut[len(cut)-1] = append(cut[len(cut)-1], p)
	}
	return cut
}

func (r *reader) startsPart(soFar, ahead part) bool {
	next := ahead[0]
	nouns := count(soFar, phrase.isGameNoun)
	holdsOrder := nouns > 1 || nouns == 1 && soFar.has(phrase.isOrderVerb)
	switch {
	case next.gap >= colon && !r.listGoesOn(soFar, ahead), next.is(purpose | reason):
		return true
	case !holdsOrder:
		return false
	case next.is(rest) && ahead.is(passing|staying): // "... the rest stay"
		return true
	}
	return next.is(negation|staying) && !soFar.is(negation|otherTurn)
}

// listGoesOn reports whether a comma only parts the things of "keep the F-15s and the E-3s on CAP".
func (r *reader) listGoesOn(soFar, ahead part) bool {
	opener := soFar.index(func(p phrase) bool { return p.is(staying) || p.needed() })
	next := ahead.index(func(p phrase) bool { return p.ofTheGame() || p.is(lightVerb) || p.unknown() })
	return soFar.at(opener).is(staying) && r.isListed(soFar.last()) && r.isListed(ahead.at(next))
}

// withoutPoliteQuestion takes the question mark off a request: "Could you move 1-Arm to 0505?"
func withoutPoliteQuestion(sentence part) part {
	if sentence.is(polite) {
		for i := range sentence {
			sentence[i].asks = false
		}
	}
	return sentence
}
