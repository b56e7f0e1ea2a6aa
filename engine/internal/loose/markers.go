package loose

import (
	"slices"
	"strconv"
	"strings"
)

// isStrong reports whether a preposition changes what its object is for. Such an object
// fills only a slot that has the same preposition. The others are loosely interchangeable.
func isStrong(preposition string) bool {
	return slices.Contains([]string{"from", "via", "within", "until", "if", "unless", "or"}, preposition)
}

// A wording is the phrases of the game in one sentence, without the words between them.
type wording struct {
	source  part
	phrases []phrase
	strange part // the words that were not understood
}

// mark drops the words that are not of the game, and notes on the others what those said of them.
func (r *reader) mark(sentence part, bare []string) (w wording) {
	w.source = sentence
	var next phrase // what the words so far say of the next phrase of the game
	var ignored part
	flush := func() {
		if isStrong(next.marker) {
			w.strange = append(w.strange, phrase{typed: next.marker})
		}
	}
	for i, p := range sentence {
		if p.gap >= comma {
			flush()
			next = phrase{gap: next.gap}
		}
		next.gap = max(next.gap, p.gap)
		if next.gap >= comma && next.gap < newClause && p.is(lightVerb|staying) && !p.is(filler) {
			next.gap = newClause
		}
		numberFollows := i+1 < len(sentence) && sentence[i+1].isNumber() && sentence[i+1].gap == space
		if p.is(indefinite) && r.thingFollows(sentence[i+1:]) || p.is(one) && !numberFollows && r.countsHere(sentence, i) {
			p.meaning = r.figure("1")
		}
		// "The A-6s aborted" is an order, but "I attacked 0705" may not be.
		if p.pastTense && (i == 0 || !sentence[i-1].ofTheGame()) {
			p.doubt = doubtf("%q may tell of something past.", p.typed)
		}
		// In "lost to that strike", the verb is only a noun.
		if p.isVerb() && next.definite && next.marker != "" && !sentence[i+1:].has(phrase.needed) && len(p.senses) == 0 {
			p.roles |= filler
			p.verbs = nil
		}
		switch {
		case p.preposition != "" && !(p.ofTheGame() && betweenNumbers(sentence, i)):
			if !isStrong(next.marker) || isStrong(p.preposition) {
				flush()
				next.marker = p.preposition
			}
		case p.ofTheGame():
			p.gap = next.gap
			if p.is(all) && key(p.typed) == "both" && !r.takesAll(verbsAt(sentence, i, bare)) && !r.thingFollows(sentence[i+1:]) {
				p.senses = r.figure("2").senses
			}
			p.definite = next.definite
			p.enemy = next.enemy
			p.marker = next.marker
			w.phrases = append(w.phrases, p)
			next = phrase{}
			if !p.needed() && !isStrong(p.marker) || p.isNumber() && r.thingFollows(sentence[i+1:]) {
				next = phrase{marker: p.marker, definite: p.definite, enemy: p.enemy}
			}
		case p.unknown() && r.mayMatter(sentence, i):
			w.strange = append(w.strange, p)
		case p.unknown():
			ignored = append(ignored, p)
		default:
			next.definite = next.definite || p.is(definite)
			next.enemy = next.enemy || p.is(enemy)
			if n := len(w.phrases); n > 0 {
				w.phrases[n-1].refers = w.phrases[n-1].refers || p.is(pronoun)
				w.phrases[n-1].leads = w.phrases[n-1].leads || p.is(leading)
				w.phrases[n-1].each = w.phrases[n-1].each || key(p.typed) == "each" || key(p.typed) == "apiece"
			}
		}
	}
	flush()
	if len(ignored) > mostIgnored {
		w.strange = append(w.strange, ignored...)
	}

	r.markNumberedUnits(w.phrases, bare)
	r.markCompany(sentence, w.phrases)
	r.markPaths(w.phrases)
	r.markLists(w.phrases)
	r.markTargets(w.phrases)
	return w
}

// mostIgnored is how many unknown words a sentence may have in places where they cannot matter.
const mostIgnored = 3

// mayMatter reports whether an unknown word stands where it could change the order: as its
// verb, as a name, or as a word that takes the order back. Elsewhere it is only colour.
func (r *reader) mayMatter(sentence part, i int) bool {
	p := sentence[i]
	before, after := sentence.around(i)

	// The words that lead up to it, as "with the" in "with the second Guards".
	lead := before
	for len(lead) > 0 && lead[len(lead)-1].unknown() {
		lead = lead[:len(lead)-1]
	}
	isNoun := len(lead) > 0 && (lead[len(lead)-1].is(definite|indefinite|enemy) || lead[len(lead)-1].isNumber())
	governor := lastIndex(lead, func(q phrase) bool { return !q.is(definite|indefinite|enemy) && !q.isNumber() })
	preposition := ""
	if governor >= 0 {
		preposition = lead[governor].preposition
	}
	qualifies := slices.IndexFunc(after, func(q phrase) bool { return !q.unknown() })
	qualifiesName := qualifies >= 0 && (after[qualifies].ofTheGame() || after[qualifies].is(filler) && !after[qualifies].is(copula))
	hasVerb := before.has(neededVerb) || after.has(neededVerb) || r.isOnlyVerbBare()
	governsVerb := len(after) > 1 && after[0].preposition == "to" && neededVerb(after[1]) && !sentence[:i].has(phrase.needed)

	switch {
	case p.is(hedge | negation | request | future | past), p.offTopic && !isNoun, governsVerb:
		return true
	case strings.ContainsAny(p.typed, "0123456789"):
		return !ordinalEnd.MatchString(p.typed) || !r.habitsAt(sentence, i).Ranks
	case isNoun && qualifiesName:
		return false
	case slices.Contains([]string{"with", "from", "via", "to", "over"}, preposition):
		// It may be a place or a unit that Sortie does not know.
		return !after.has(neededVerb) || preposition == "with"
	case isNoun || preposition != "":
		return !before.has(names) && !after.has(names) && !r.isOnlyVerbBare()
	}
	// With no verb, it may be the verb. Only a counter that goes to a place leaves no room for another meaning.
	goes := after.has(func(q phrase) bool { return r.single(q).Single }) && after.has(func(q phrase) bool { return q.preposition == "to" })
	return !hasVerb && !goes && (len(before) == 0 || !before.is(lightVerb))
}

// around returns the phrases on either side of one, as far as the commas.
func (p part) around(i int) (before, after part) {
	start := i
	for start > 0 && p[start].gap < comma {
		start--
	}
	end := i + 1
	for end < len(p) && p[end].gap < comma {
		end++
	}
	return p[start:i], p[i+1 : end]
}

func (r *reader) habitsAt(list []phrase, i int) orderHabits {
	if verbs := verbsAt(list, i, r.bareVerbs()); len(verbs) > 0 {
		return r.Orders[verbs[0]]
	}
	return orderHabits{}
}

// isOnlyVerbBare reports whether the question has one verb, so that no unknown word can be another.
func (r *reader) isOnlyVerbBare() bool {
	others := count(r.Question.Verbs, func(verb string) bool { return verb != "pass" && !r.Orders[verb].Aside })
	return len(r.bareVerbs()) == 1 && others == 1
}

// markNumberedUnits reads the 50 of "50 to 1612" as 50-Inf.
func (r *reader) markNumberedUnits(list []phrase, bare []string) {
	for i, p := range list[:max(0, len(list)-1)] {
		unit, known := r.names[ordinal(p.value(countTerm))]
		goes := r.isPlace(list[i+1].meaning) && list[i+1].marker == "to" && list[i+1].gap <= colon
		opens := i == 0 || p.gap >= comma || neededVerb(list[i-1])
		verbs := verbsAt(list, i, bare)
		if p.isNumber() && known && goes && opens && len(verbs) > 0 && r.takes(verbs[0], unit.senses[0].term) {
			list[i].meaning = unit
		}
	}
}

func (r *reader) thingFollows(later []phrase) bool {
	for _, p := range later {
		if p.gap > lineEnd || p.preposition != "" && p.preposition != "of" {
			return false
		}
		if r.isThing(p.meaning) {
			return true
		}
		if p.isVerb() && p.needed() || r.isPlace(p.meaning) || p.isNumber() {
			return false
		}
	}
	return false
}

// betweenNumbers tells "16 against 4" from "a strike against 0705".
func betweenNumbers(sentence part, i int) bool {
	return sentence[:i].has(phrase.number) && sentence[i+1:].has(phrase.number)
}

func (p phrase) number() bool { return p.isNumber() }

// markCompany gives the marker "with" to things that are said to go along, as in "Kite-1 escorts them".
func (r *reader) markCompany(sentence part, list []phrase) {
	for _, p := range r.parts(sentence) {
		if !p.is(along) {
			continue
		}
		for i, q := range list {
			inPart := p.has(func(other phrase) bool { return other.typed == q.typed })
			if inPart && q.marker == "" && r.isThing(q.meaning) {
				list[i].marker = "with"
				if i > 0 && q.gap == space && (list[i-1].isNumber() || list[i-1].is(quantifier)) && list[i-1].marker == "" {
					list[i-1].marker = "with"
				}
			}
		}
	}
}

// markPaths reads places that are strung together, as in "1211-1312-1412" or "1513 to 1311".
func (r *reader) markPaths(list []phrase) {
	leadsOn := func(i int) bool {
		if i+1 >= len(list) || !r.isPlace(list[i].meaning) || !r.isPlace(list[i+1].meaning) {
			return false
		}
		next := list[i+1]
		return next.gap == hyphen || next.marker == "to" && next.gap <= colon
	}
	for i := 0; i < len(list); i++ {
		if !leadsOn(i) || list[i].marker == "via" && list[i+1].gap != hyphen {
			continue
		}
		list[i].marker = map[bool]string{true: "via", false: "from"}[list[i].marker == "to" || list[i].marker == "via"]
		for i++; leadsOn(i); i++ {
			list[i].marker = "via"
		}
		if list[i].gap == hyphen {
			list[i].marker = "to"
		}
	}
}

// markLists lets a preposition govern a whole list, as in "with 1-Arm, 2-Mec and 3-Inf".
func (r *reader) markLists(list []phrase) {
	listed := func(p phrase) bool { return r.isThing(p.meaning) || p.isNumber() || p.is(quantifier) }
	for i := 1; i < len(list); i++ {
		above := list[i-1]
		things := above.marker == "with" && r.isThing(above.meaning) && listed(list[i])
		counted := above.marker == "with" && listed(above) && list[i].gap == space && r.isThing(list[i].meaning)
		sameKind := len(above.senses) > 0 && list[i].value(above.senses[0].term) != "" && !above.isNumber()
		if list[i].marker == "" && (things || counted || sameKind && (above.marker == "via" || above.marker == "unless")) {
			list[i].marker = above.marker
		}
	}
}

// markTargets tells where an order comes from, and what it is aimed at.
func (r *reader) markTargets(list []phrase) {
	verb := slices.IndexFunc(list, neededVerb)
	for i, p := range list {
		// "Of the NATO planes, two go to ..." is a heading.
		if i == 1 && p.isNumber() && p.gap >= comma && list[0].marker == "of" {
			list[i].gap = colon
		}
		// In "Arden attacks Amber", the first place is where the attack comes from.
		if i < verb && p.marker == "" && r.isPlace(p.meaning) {
			list[i].marker = "at"
		}
		// In "against any raid", nothing of one's own is meant.
		if p.is(all) && p.marker == "at" {
			list[i].roles |= filler
			list[i].roles &^= all
		}
		// In "against the bombers" and "after the raiders", those are the enemy's.
		if p.definite && len(p.described) > 0 && (p.marker == "at" || p.marker == "after") {
			list[i].enemy = true
		}
		if i == 0 || !neededVerb(list[i-1]) || !r.Orders[list[i-1].verbs[0]].Aims || !p.definite || p.marker != "" {
			continue
		}
		thing := i + boolInt(p.isNumber())
		if thing+1 < len(list) && r.isThing(list[thing].meaning) && r.isPlace(list[thing+1].meaning) {
			located := slices.Contains([]string{"at", "in", "on"}, list[thing+1].marker)
			list[i].enemy = list[i].enemy || located
			list[thing].enemy = list[thing].enemy || located
		}
	}
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// verbsAt returns the verbs that the phrase at i most likely belongs to.
func verbsAt(list []phrase, i int, bare []string) []string {
	before, after := part(list).around(i)
	if !before.has(neededVerb) && after.has(neededVerb) {
		return after[slices.IndexFunc(after, neededVerb)].verbs
	}
	for _, p := range slices.Backward(list[:i]) {
		if neededVerb(p) {
			return p.verbs
		}
	}
	if later := slices.IndexFunc(list[i:], neededVerb); later >= 0 {
		return list[i+later].verbs
	}
	if light := lastIndex(list[:i], phrase.verb); light >= 0 {
		return union(list[light].verbs, bare)
	}
	return bare
}

// withOpenNames reads unknown words as a name, where the players keep the map and any name may be one.
func (r *reader) withOpenNames(sentence part, bare []string) (named part) {
	for i := 0; i < len(sentence); i++ {
		p := sentence[i]
		if verbs := verbsAt(sentence, i, bare); len(verbs) > 0 && len(r.Open[verbs[0]]) > 0 {
			if name, taken := r.openName(named, sentence[i:], r.Open[verbs[0]]); taken > 0 {
				p = name
				i += taken - 1
			}
		}
		named = append(named, p)
	}
	return named
}

func (r *reader) openName(before, sentence part, terms []string) (name phrase, taken int) {
	isPlace := slices.Contains(r.Places, terms[0])
	belongs := func(p phrase) bool {
		if isPlace {
			return p.unknown() && !p.is(chatty|hedge) || p.is(prefix) && !p.isName
		}
		// A counter's name may hold numbers, and words such as Corps.
		return p.unknown() && !p.is(chatty|hedge) || p.isNumber() || r.isThing(p.meaning) && !p.isName && len(p.described) == 0 || p.doubt.slip
	}
	end := 0
	for end < len(sentence) && belongs(sentence[end]) && (end == 0 || sentence[end].gap <= lineEnd) {
		end++
	}
	if isPlace && end > 0 && end < len(sentence) && sentence[end-1].is(prefix) && sentence[end].isName {
		end++ // South Africa is not Africa
	}
	if isPlace && end > 0 && end < len(sentence) && sentence[end].isNumber() && !r.thingFollows(sentence[end+1:]) {
		end++ // as in Sector 2
	}
	words := sentence[:end]
	if len(words) == 0 || len(words) == 1 && words[0].ofTheGame() || isPlace && !r.expectsPlace(before, sentence) {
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
	lowerCase := func(p phrase) bool { return p.typed == strings.ToLower(p.typed) && !p.isNumber() }
	if isPlace && len(words) > 1 && words.has(lowerCase) && !(len(words) == 2 && (words[0].is(prefix) || words[1].isNumber())) {
		name.doubt = doubtf("%q was read as one name.", words)
	}
	return name, len(words)
}

// expectsPlace reports whether a place could come next: after a verb, a preposition or another
// place, or at the head of a list of what is there.
func (r *reader) expectsPlace(before, from part) bool {
	next := from[0]
	if len(before) == 0 {
		return len(from) > 2 && from[1].isNumber() && r.isThing(from[2].meaning)
	}
	for _, p := range slices.Backward(before) {
		if !p.is(definite | enemy) {
			opens := p.preposition != "" || p.is(copula) || p.needed() && !r.isPlace(p.meaning) && !p.isNumber()
			lists := r.isPlace(p.meaning) && next.gap >= comma && before.has(func(q phrase) bool { return q.needed() && !q.isName && len(q.senses) > 0 && q.isVerb() })
			return opens && next.gap <= colon || lists
		}
	}
	return false
}

// slug writes words as one name of an exact order. A counter's name needs a digit, so XV Corps is 15-corps.
func slug(words part, romanAsDigits bool) string {
	var pieces []string
	for _, p := range words {
		for word := range strings.FieldsFuncSeq(p.typed, func(r rune) bool { return strings.ContainsRune(" -/", r) }) {
			if n := roman(word); n > 0 && romanAsDigits {
				word = strconv.Itoa(n) + map[bool]string{true: "th"}[len(words) == 1]
			}
			pieces = append(pieces, key(word))
		}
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

func (r *reader) takesAll(verbs []string) bool {
	return slices.ContainsFunc(verbs, func(verb string) bool {
		return r.takes(verb, "all") || !r.takes(verb, countTerm) || r.Orders[verb].AllByDefault || r.Orders[verb].Ranks
	})
}

// countsHere reports whether the order that a phrase belongs to has any use for a number.
func (r *reader) countsHere(list []phrase, i int) bool {
	verbs := verbsAt(list, i, r.bareVerbs())
	return r.thingFollows(list[i+1:]) || len(verbs) > 0 && r.takes(verbs[0], countTerm)
}
