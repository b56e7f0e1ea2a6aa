package loose

import (
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// mostMended is how many of a mail's unknown words are tried as typing slips.
const mostMended = 200

// strangeWord reads a word that no dictionary has: by its shape, as a short form, or as a typing slip.
func (r *reader) strangeWord(typed string) phrase {
	p := phrase{typed: typed, meaning: r.figure(strings.ToLower(typed))}
	if padded := r.figure("0" + typed); p.isNumber() && padded.fills(r.Places) {
		p.meaning = p.with(padded) // 506 is also the hex 0506
	}
	if p.ofTheGame() || r.mendsTried == mostMended {
		return p
	}
	r.mendsTried++
	if name, found := r.abbreviated(key(typed)); found {
		p.meaning = name
		return p
	}
	return r.mended(p)
}

// mended returns an unknown word as the word of the game that it is a slip for, if there is one.
func (r *reader) mended(p phrase) phrase {
	// Shorter words are too easily other words.
	const (
		shortestWord = 4
		shortestName = 5
	)
	k := key(p.typed)
	if len(k) < shortestWord || hasDigit(k) {
		return p
	}
	meant, found := orders.Nearest(k, r.mendable())
	if !found {
		return p
	}
	m, _ := r.meaningOf(meant)
	switch {
	case m.isName && len(k) < shortestName:
	case !m.isName && surelySlip(k, meant):
		p.meaning = m
	case k[0] == meant[0] && (m.isName || m.isVerb() || len(k) > shortestName):
		p.meaning = m
		p.doubt = slipf("%q was read as %q.", p.typed, meant)
	}
	return p
}

// abbreviated returns the one long word of the game that starts with another, as Kuznetsov does with kuz.
func (r *reader) abbreviated(k string) (m meaning, found bool) {
	const (
		shortest  = 3
		leastLeft = 3
	)
	matches := only(r.mendable(), func(full string) bool {
		return len(full) >= len(k)+leastLeft && strings.HasPrefix(full, k)
	})
	if len(k) < shortest || len(matches) == 0 {
		return m, false
	}
	// The shortest of several spellings of one word comes first.
	isAnother := func(full string) bool { return !strings.HasPrefix(full, matches[0]) }
	m, _ = r.meaningOf(matches[0])
	// Sam is a person, and not the start of "same again".
	mayBeShortened := m.fills(r.Places) || len(k) == shortest && (len(m.senses) > 0 || m.ownVerb || !m.isVerb())
	return m, mayBeShortened && !slices.ContainsFunc(matches, isAnother)
}

// surelySlip reports whether typed is no other English word: it has two of the word's letters
// swapped, or it is a long word with a letter missing or added.
func surelySlip(typed, word string) bool {
	const long = 8
	for i := range len(typed) - 1 {
		swapped := []byte(typed)
		swapped[i], swapped[i+1] = swapped[i+1], swapped[i]
		if string(swapped) == word {
			return true
		}
	}
	oneLetterOff := len(typed) == len(word)+1 || len(typed) == len(word)-1
	return len(word) >= long && oneLetterOff && typed[:2] == word[:2]
}

// mendable returns the words that a slip may be mended to: those of the game, but for figures.
func (r *reader) mendable() []string {
	if r.gameWords != nil {
		return r.gameWords
	}
	for _, d := range []dictionary{r.names, r.topicWords[r.Question.Topic], r.words} {
		for _, k := range slices.Sorted(maps.Keys(d)) {
			m, _ := r.meaningOf(k)
			if m.ofTheGame() && m.roles == 0 && !m.isNumber() && !hasDigit(k) {
				r.gameWords = append(r.gameWords, k)
			}
		}
	}
	return r.gameWords
}
