package loose

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/orders"
)

// A phrase is one or more words that mean something together, or one unknown word.
type phrase struct {
	meaning
	typed     string
	gap       gap
	asks      bool
	plural    bool
	pastTense bool
	doubt     doubt

	// These are filled in once the words between the phrases of the game are gone.
	marker   string // the preposition that governs it
	definite bool
	enemy    bool // it is said to be the enemy's
	counts   bool // it is the number of the thing that follows
	refers   bool // a pronoun follows it
	leads    bool // it is to be first in its list
	each     bool // the word each follows it
	item     int  // phrases of one item of a list share this
}

// unknown reports whether the phrase is neither of the game nor harmless.
func (p phrase) unknown() bool {
	return !p.ofTheGame() && !p.is(harmless) && p.preposition == ""
}

// needed reports whether an order must have a place for the phrase.
func (p phrase) needed() bool {
	return p.ofTheGame() && (!p.is(harmless) || p.ownVerb && p.is(staying))
}

// longestPhrase is in words.
const longestPhrase = 8

// phrases finds the longest phrase at each point of the tokens.
func (r *reader) phrases(tokens []token) (list []phrase) {
	for len(tokens) > 0 {
		if units, rest := r.series(list, tokens); units != nil {
			if last := list[len(list)-1]; len(last.described) > 0 {
				units[0].gap = last.gap
				list = list[:len(list)-1]
			}
			list = append(list, units...)
			tokens = rest
			continue
		}
		p, taken := r.longestKnown(tokens)
		if taken == 0 {
			if parts := r.splitWord(tokens[0]); parts != nil {
				tokens = append(parts, tokens[1:]...)
				continue
			}
			p = r.strangeWord(tokens[0].text)
			taken = 1
		}
		p.gap = tokens[0].gap
		if n := len(list); n > 0 && list[n-1].isName && p.gap == space && slices.Contains(p.verbs, key(p.typed)) && r.isAnytime(key(p.typed)) {
			p.meaning = meaning{roles: filler} // as in "the events deck"
		}
		if n := len(list); n > 0 && isSameThing(list[n-1], p) {
			list[n-1] = narrowest(list[n-1], p)
			tokens = tokens[taken:]
			continue
		}
		p.asks = tokens[taken-1].asks
		list = append(list, p)
		tokens = tokens[taken:]
	}
	return list
}

// isSameThing reports whether a phrase only says again what the one before it is, as in "25th militia".
func isSameThing(before, p phrase) bool {
	describes := func(a, b phrase) bool {
		return slices.ContainsFunc(a.described, func(n Name) bool {
			alike := func(other Name) bool { return other.Value == n.Value }
			return b.standsFor(n.Value) || slices.ContainsFunc(b.described, alike)
		})
	}
	ordinalThenKind := before.isName && ordinalEnd.MatchString(before.typed) && len(p.described) > 0
	return p.gap == space && (ordinalThenKind || describes(before, p) && !before.plural || describes(p, before) && len(before.described) == 0)
}

// narrowest returns the one of two phrases for the same thing that is a name, and not a description.
func narrowest(first, second phrase) phrase {
	kept := first
	if len(first.described) > 0 && len(second.described) < len(first.described) {
		kept = second
	}
	kept.typed = first.typed + " " + second.typed
	kept.gap = first.gap
	kept.plural = first.plural || second.plural
	return kept
}

func (r *reader) longestKnown(tokens []token) (best phrase, taken int) {
	if first := tokens[0]; first.quoted {
		if name, known := r.names[key(first.text)]; known {
			return phrase{meaning: name, typed: first.text}, 1
		}
		if r.takesText {
			return textPhrase(first.text), 1
		}
		return phrase{}, 0
	}

	// The everyday word is followed by another, and is not in capitals.
	typed := tokens[0].text
	standsLast := len(tokens) == 1 || tokens[1].gap > space || isDigits(tokens[1].text[:1])
	if alias, found := r.aliases[key(typed)]; found && (standsLast || typed == strings.ToUpper(typed)) {
		return phrase{meaning: alias, typed: typed}, 1
	}

	var words []string
	for i, t := range tokens[:min(len(tokens), longestPhrase)] {
		if i > 0 && (t.gap > lineEnd || t.quoted) {
			break
		}
		words = append(words, t.text)
		// Two numbers make one phrase only if a mark joins them, as in 3:1.
		if i > 0 && isDigits(t.text) && isDigits(words[i-1]) {
			break
		}
		if p, known := r.lookUp(strings.Join(words, " ")); known {
			best = p
			taken = i + 1
		}
	}
	// In "to guard Andoya", guard may be the verb of an order, and not the start of a remark.
	if best.is(purpose) && key(words[0]) == "to" {
		if next, _ := r.longestKnown(tokens[1:]); neededVerb(next) {
			best, _ = r.lookUp(words[0])
			taken = 1
		}
	}
	return best, taken
}

func textPhrase(text string) phrase {
	quoted := `"` + strings.ReplaceAll(text, `"`, "'") + `"`
	return phrase{meaning: meaning{senses: []sense{{term: textTerm, value: quoted}}}, typed: text}
}

// lookUp finds a spelling as it is, or without the ending of a plural or a verb.
func (r *reader) lookUp(typed string) (p phrase, known bool) {
	p.typed = typed
	k := key(typed)
	p.meaning, known = r.meaningOf(k)
	for _, stem := range stems(k, "s", "es") {
		if m, found := r.meaningOf(stem); found && (m.ofTheGame() && (p.ofTheGame() || p.is(idle|filler)) || !known && m.preposition == "") {
			p.roles &^= idle // unless the stem is idle too
			p.meaning = p.with(m)
			p.plural = true
			return p, true
		}
	}
	if known {
		return p, true
	}

	// In a verb of several words, the first has the ending: "falls back".
	first, others, _ := strings.Cut(typed, " ")
	for _, stem := range stems(key(first), "ing", "ed", "s", "es") {
		m, found := r.meaningOf(stem + key(others))
		if !found || !m.ofTheGame() && !m.offTopic && !m.is(lightVerb|staying|passing|along) || m.isName {
			continue
		}
		p.meaning = m
		p.pastTense = strings.HasSuffix(key(first), "ed") && m.isVerb()
		return p, true
	}
	// A name may be in the singular, as in "a chit" for the deck chits.
	p.meaning, known = r.names[k+"s"]
	return p, known && others == ""
}

// meaningOf joins a name's meaning with the vocabulary's, as far as that bears on the open question.
// A name is never taken for an everyday word.
func (r *reader) meaningOf(k string) (m meaning, known bool) {
	if special, found := r.topicWords[r.Question.Topic][k]; found {
		return special, true
	}
	word, isWord := r.words[k]
	if r.Check != nil {
		isOwnVerb := slices.Contains(word.verbs, k)
		word = r.onTopic(word)
		word.offTopic = word.offTopic && isOwnVerb
	}
	if word.isVerb() {
		word.roles &^= copula | having // as "I have" is, where it declares
	}
	if slices.Contains(word.verbs, k) {
		word.roles &^= lightVerb | filler // an order's own verb always counts
		word.ownVerb = true
	}
	name, isName := r.names[k]
	if r.Check != nil && !name.isName {
		name.described = slices.DeleteFunc(slices.Clone(name.described), func(n Name) bool {
			return !slices.ContainsFunc(n.Terms, func(term string) bool { return slices.Contains(r.openSlots, term) })
		})
		name.roles |= idle * role(boolInt(isName && len(name.described) == 0 && !word.ofTheGame()))
	}
	if len(name.described) > 0 {
		word.roles &^= idle
	}
	if name.isName {
		word.roles = 0
		word.preposition = ""
	}
	return name.with(word), isWord || isName
}

// onTopic drops the verbs and senses of orders that cannot be sent now.
func (r *reader) onTopic(m meaning) meaning {
	wasVerb := m.isVerb()
	wasWord := len(m.senses) > 0
	m.verbs = slices.DeleteFunc(slices.Clone(m.verbs), func(verb string) bool { return !r.mayOrder(verb) })
	m.senses = slices.DeleteFunc(slices.Clone(m.senses), func(s sense) bool {
		return s.term != countTerm && !slices.Contains(r.openSlots, s.term)
	})
	// A word that only an anytime order has is most likely talk.
	if len(m.senses) > 0 && !m.isVerb() && !m.isNumber() && !m.fills(r.answerSlots) {
		m.roles |= idle
	}
	m.offTopic = wasVerb && !m.ofTheGame() && !m.is(harmless)
	if wasWord && !wasVerb && !m.ofTheGame() && !m.is(^(filler | along)) && m.preposition == "" {
		m.roles = idle
	}
	return m
}

// stems returns what a word may be without each ending: moving is move, and stopping is stop.
func stems(word string, endings ...string) (list []string) {
	const shortestStem = 2
	for _, ending := range endings {
		stem, has := strings.CutSuffix(word, ending)
		if !has || len(stem) < shortestStem {
			continue
		}
		list = append(list, stem)
		if ending == "es" && strings.HasSuffix(stem, "i") {
			list = append(list, strings.TrimSuffix(stem, "i")+"y")
		}
		if !strings.HasSuffix(ending, "s") {
			list = append(list, stem+"e", stem[:len(stem)-1])
		}
	}
	return list
}

var (
	ordinalEnd  = regexp.MustCompile(`(?i)[0-9](st|nd|rd|th)$`)
	countGlued  = regexp.MustCompile(`(?i)^([0-9]+)x?([a-z].*)$`)
	times       = regexp.MustCompile(`(?i)^(?:x([0-9]+)|([0-9]+)x)$`)
	strengths   = regexp.MustCompile(`(?i)^([0-9]{1,3})(?::|/|vs?)([0-9]{1,3})$`)
	numberRange = regexp.MustCompile(`^(.*[^0-9])?([0-9]{1,2})-([0-9]{1,2})$`)
)

// splitWord returns the words that an unknown one is made of, or nil.
func (r *reader) splitWord(t token) []token {
	known := func(word string) bool {
		_, found := r.lookUp(word)
		return found
	}
	notPlace := func(word string) bool {
		p, _ := r.lookUp(word)
		return !r.isPlace(p.meaning) && !r.isPlace(r.figure(strings.ToLower(word)))
	}
	parts := func(between gap, words ...string) (list []token) {
		for _, word := range words {
			list = append(list, token{text: word, gap: between})
		}
		list[0].gap = t.gap
		list[len(list)-1].asks = t.asks
		return list
	}

	if t.quoted {
		return parts(space, append(strings.Fields(t.text), "the")...) // the filler keeps it from being empty
	}
	if m := times.FindStringSubmatch(t.text); m != nil {
		return parts(space, m[1]+m[2])
	}
	if m := strengths.FindStringSubmatch(t.text); m != nil {
		return parts(space, m[1], "v", m[2])
	}
	if m := countGlued.FindStringSubmatch(t.text); m != nil && known(m[2]) && r.figure(m[1]).isNumber() {
		if p, _ := r.lookUp(m[2]); p.fills(r.Things) {
			return parts(space, m[1], m[2])
		}
	}
	if path := strings.Split(t.text, "-"); len(path) > 1 && !slices.ContainsFunc(path, notPlace) {
		return parts(hyphen, path...)
	}
	if list := strings.Split(t.text, "/"); len(list) > 1 && (known(list[0]) || !isDigits(list[0]) || isDigits(list[1])) {
		return parts(comma, list...)
	}
	if m := numberRange.FindStringSubmatch(t.text); m != nil && (m[1] == "" || known(m[1]+m[2])) {
		return parts(hyphen, m[1]+m[2], m[3])
	}
	if head, tail, found := strings.Cut(t.text, ":"); found && known(head) {
		return parts(colon, head, tail)
	}
	return nil
}

// series reads a bare number after a unit as another of its kind: "Heron-1, 2 and 4", or "Herons 1-3".
func (r *reader) series(before []phrase, tokens []token) (units []phrase, rest []token) {
	if len(before) == 0 || !isDigits(tokens[0].text) || tokens[0].gap == fullStop || tokens[0].gap == colon {
		return nil, nil
	}
	if len(tokens) > 1 && tokens[1].gap == space {
		if next, _ := r.longestKnown(tokens[1:]); r.isThing(next.meaning) {
			return nil, nil // it counts what follows
		}
	}

	last := before[len(before)-1]
	member := r.single(last)
	if len(last.described) > 0 && tokens[0].gap == space {
		member = last.described[0]
	}
	stem := strings.TrimRight(member.Value, "0123456789")
	if !member.Single || stem == member.Value {
		return nil, nil
	}
	until, _ := strconv.Atoi(tokens[0].text) // it is digits
	from := until
	if tokens[0].gap == hyphen {
		previous, _ := strconv.Atoi(member.Value[len(stem):])
		from = previous + 1
	}
	for n := from; n <= until; n++ {
		p, known := r.lookUp(stem + strconv.Itoa(n))
		if !known {
			return nil, nil
		}
		p.gap = comma
		units = append(units, p)
	}
	return units, tokens[1:]
}

// single returns the counter that a phrase names, or the zero Name.
func (r *reader) single(p phrase) Name {
	for _, s := range p.senses {
		if name, found := r.singles[s]; found {
			return name
		}
	}
	return Name{}
}

// strangeWord reads a word that no dictionary has: by its shape, or as a typing slip.
func (r *reader) strangeWord(typed string) phrase {
	p := phrase{typed: typed, meaning: r.figure(strings.ToLower(typed))}
	const (
		shortestWord = 4
		shortestName = 5
	)
	k := key(typed)
	r.mendsTried += boolInt(!p.ofTheGame())
	if p.ofTheGame() || r.mendsTried > mostMended {
		return p
	}
	if name, found := r.abbreviated(k); found {
		p.meaning = name
		return p
	}
	if len(k) < shortestWord || strings.ContainsAny(k, "0123456789") {
		return p
	}
	meant, found := orders.Nearest(k, r.mendable())
	if !found {
		return p
	}
	m, _ := r.meaningOf(meant)
	switch {
	case !m.ofTheGame(), m.isName && len(k) < shortestName:
	case !m.isName && surelySlip(k, meant):
		p.meaning = m
	case k[0] == meant[0] && (m.isName || m.isVerb() || len(k) > shortestName):
		p.meaning = m
		p.doubt = slipf("%q was read as %q.", typed, meant)
	}
	return p
}

// abbreviated returns the one long word of the game that starts with another, as Kuznetsov does with kuz.
func (r *reader) abbreviated(k string) (m meaning, found bool) {
	const (
		shortest  = 3
		leastLeft = 3
	)
	matches := 0
	stem := ""
	for _, full := range r.mendable() {
		if len(k) < shortest || len(full) < len(k)+leastLeft || !strings.HasPrefix(full, k) {
			continue
		}
		// The shortest of several spellings of one word comes first.
		longer, _ := r.meaningOf(full)
		if matches == 0 {
			m = longer
			stem = full
		}
		if matches == 0 || !strings.HasPrefix(full, stem) {
			matches++
		}
	}
	return m, matches == 1 && (r.isPlace(m) || len(k) == shortest)
}

// surelySlip reports whether typed is no other English word: it has two of the word's letters
// swapped, or it is a long word with a letter missing or added.
func surelySlip(typed, word string) bool {
	const long = 8
	for i := range len(typed) - 1 {
		if typed[:i]+typed[i+1:i+2]+typed[i:i+1]+typed[i+2:] == word {
			return true
		}
	}
	oneLetterOff := len(typed) == len(word)+1 || len(typed) == len(word)-1
	return len(word) >= long && oneLetterOff && typed[:2] == word[:2]
}

// mendable returns the words that a slip may be mended to: those of the game.
func (r *reader) mendable() []string {
	if r.gameWords == nil {
		for _, d := range []dictionary{r.names, r.topicWords[r.Question.Topic], r.words} {
			for _, k := range slices.Sorted(maps.Keys(d)) {
				if m, _ := r.meaningOf(k); m.ofTheGame() && m.roles == 0 && !m.isNumber() && !strings.ContainsAny(k, "0123456789") {
					r.gameWords = append(r.gameWords, k)
				}
			}
		}
	}
	return r.gameWords
}

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }
