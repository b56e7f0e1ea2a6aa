package loose

import (
	"slices"
	"strconv"
	"strings"
)

// This file reads the names of a map that the players keep, which Sortie does not know.

// withOpenNames reads unknown words as a name, where any name may be one.
func (r *reader) withOpenNames(sentence part) (named part) {
	for i := 0; i < len(sentence); i++ {
		p := sentence[i]
		if verbs := r.verbsAt(sentence, i); len(verbs) > 0 && len(r.Open[verbs[0]]) > 0 {
			if name, taken := r.openName(named, sentence[i:], r.Open[verbs[0]]); taken > 0 {
				p = name
				i += taken - 1
			}
		}
		named = append(named, p)
	}
	return r.withDigitlessCounter(named)
}

// withDigitlessCounter reads the Medina of "the Medina division moves to 1311". An exact order needs a digit in it.
func (r *reader) withDigitlessCounter(sentence part) part {
	at := sentence.index(func(p phrase) bool { return mayBeInName(p) && !isLowerCase(p.typed) })
	goal := sentence.index(r.isNeededPlace)
	verbs := r.verbsAt(sentence, max(at, 0))
	if at < 0 || goal < at || len(verbs) == 0 || count(sentence, phrase.isGameNoun) > 1 {
		return sentence
	}
	words := sentence[at:].leadingRun(mayBeInName)
	name := phrase{typed: words.String(), gap: words[0].gap, meaning: meaning{isName: true}}
	value := slug(words, false) + "-1"
	name.doubt = doubtf("A counter's name needs a digit, so %q is passed on as %s.", name.typed, strings.ToUpper(value))
	for _, term := range r.Open[verbs[0]] {
		if slices.Contains(r.Things, term) && r.terms[term].Shape.MatchString(value) && sentence.hasPreposition("to") {
			name.senses = []sense{{term: term, value: value}}
			return slices.Concat(sentence[:at], part{name}, sentence[at+len(words):])
		}
	}
	return sentence
}

// openName returns the name for one of the terms that the words ahead start with, and how many it takes.
func (r *reader) openName(before, ahead part, terms []string) (name phrase, taken int) {
	isPlace := slices.Contains(r.Places, terms[0])
	words := r.counterName(ahead)
	if isPlace {
		words = r.placeName(before, ahead)
	}
	if len(words) == 0 || len(words) == 1 && words[0].ofTheGame() {
		return name, 0
	}

	name = phrase{typed: words.String(), gap: words[0].gap, meaning: meaning{isName: true}}
	value := slug(words, !isPlace)
	for _, term := range terms {
		if r.terms[term].Shape.MatchString(value) {
			name.senses = append(name.senses, sense{term: term, value: value})
		}
	}
	if name.senses == nil {
		return name, 0
	}
	if isPlace && !isSurelyOneName(words) {
		name.doubt = doubtf("%q was read as one name.", words)
	}
	return name, len(words)
}

// anyNameMayBePlace reports whether the players' own map has places that Sortie has not heard of.
func (r *reader) anyNameMayBePlace() bool {
	for verb, terms := range r.Open {
		if r.answers(verb) && slices.Contains(r.Places, terms[0]) {
			return true
		}
	}
	return false
}

func mayBeInName(p phrase) bool { return p.unknown() && !p.is(chatty|hedge|refusal) }

// leadingRun returns the phrases at the start that pass a test, as far as the next comma.
func (p part) leadingRun(test func(phrase) bool) part {
	for i, q := range p {
		if !test(q) || i > 0 && q.gap > lineEnd {
			return p[:i]
		}
	}
	return p
}

// counterName returns the words of a counter's name, which may hold numbers, and words such as Corps.
func (r *reader) counterName(ahead part) part {
	if first := ahead[0].typed; isLowerCase(first) && strings.HasSuffix(first, "ed") {
		return nil // as in "I have flipped 4-Inf"
	}
	return ahead.leadingRun(func(p phrase) bool {
		isType := r.isThing(p) && !p.isName && len(p.described) == 0 && !r.isOwned(p)
		return mayBeInName(p) || p.isNumber() || isOrdinal(p.typed) || isType || p.doubt.slip
	})
}

// isOwned reports whether a type is one that Sortie counts for the seat, perhaps as "nato tac".
func (r *reader) isOwned(p phrase) bool {
	return slices.ContainsFunc(r.Known, func(n Name) bool { return p.standsFor(n.Value) })
}

func (r *reader) placeName(before, ahead part) part {
	end := len(ahead.leadingRun(func(p phrase) bool { return mayBeInName(p) || p.is(prefix) && !p.isName }))
	if end == 0 || !r.expectsPlace(before, ahead) {
		return nil
	}
	if ahead[end-1].is(prefix) && ahead.at(end).isName {
		end++ // South Africa is not Africa
	}
	if ahead.at(end).isNumber() && !r.thingFollows(ahead[end+1:]) {
		end++ // as in Sector 2
	}
	return ahead[:end]
}

// isSurelyOneName accepts "Kenya", "Horn Of Africa", "east africa" and "sector 2", but not "kenya now".
func isSurelyOneName(words part) bool {
	isPair := len(words) == 2 && (words[0].is(prefix) || words[1].isNumber())
	hasLowerCase := words.has(func(p phrase) bool { return isLowerCase(p.typed) && !p.isNumber() })
	return len(words) == 1 || isPair || !hasLowerCase
}

// expectsPlace reports whether a place could come next: after a verb, a preposition or another
// place, or at the head of a list of what is there.
func (r *reader) expectsPlace(before, ahead part) bool {
	if len(before) == 0 {
		return ahead.at(1).isNumber() && r.isThing(ahead.at(2))
	}
	leadsUp := func(p phrase) bool { return p.is(definite|enemy) || p.isTyped("hex") }
	last := without(before, leadsUp).last()
	if ahead[0].gap <= colon {
		return last.isPreposition() || last.is(copula) || last.needed() && !r.isPlace(last) && !last.isNumber()
	}
	// A word such as "home" is both a verb and the head of a list of places.
	headsList := func(p phrase) bool { return p.isOrderVerb() && !p.isName && len(p.senses) > 0 }
	return r.isPlace(last) && before.has(headsList)
}

// slug writes words as one name of an exact order. A counter's name needs a digit, so XV Corps is 15-corps.
func slug(words part, romanAsDigits bool) string {
	var pieces []string
	partsWords := func(r rune) bool { return strings.ContainsRune(" -/", r) }
	for word := range strings.FieldsFuncSeq(words.String(), partsWords) {
		if n := roman(word); n > 0 && romanAsDigits {
			word = strconv.Itoa(n)
			if len(words) == 1 {
				word += "th" // digits alone would be a hex
			}
		}
		pieces = append(pieces, key(word))
	}
	return strings.Join(pieces, "-")
}

// roman returns the value of a numeral in I, V and X, or 0.
func roman(word string) (total int) {
	values := map[rune]int{'i': 1, 'v': 5, 'x': 10}
	previous := 0
	for _, letter := range strings.ToLower(word) {
		value := values[letter]
		if value == 0 {
			return 0
		}
		total += value
		if previous < value {
			total -= 2 * previous
		}
		previous = value
	}
	return total
}
