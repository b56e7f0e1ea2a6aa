package shown

import (
	"cmp"
	"slices"
	"strings"
)

// A Passage is phrases that a mail shows one after another, with no other word between them.
type Passage struct {
	Topic   Topic
	Phrases []Phrase
}

// A Phrase is one statement, such as a line of narration or a row of a table.
type Phrase struct {
	Label string // such as a line's number, which a host's own template may leave out
	Text  string
}

func (p Phrase) String() string { return strings.TrimSpace(p.Label + " " + p.Text) }

// Lacks returns the first phrase of the passage that is not in its place among the words.
func (w Words) Lacks(p Passage) (missing Phrase, lacks bool) {
	var wanted Words
	var ends []int // of each phrase
	for _, phrase := range p.Phrases {
		wanted = append(wanted, WordsOf(phrase.String())...)
		ends = append(ends, len(wanted))
	}
	found := w.longestStartOf(wanted)
	if found == len(wanted) {
		return Phrase{}, false
	}
	return p.Phrases[slices.IndexFunc(ends, func(end int) bool { return end > found })], true
}

// longestStartOf returns how many of the wanted words, from the first on, stand together among these.
func (w Words) longestStartOf(wanted Words) int {
	longest := 0
	for at := 0; at < len(w) && longest < len(wanted); at++ {
		n := 0
		for n < len(wanted) && at+n < len(w) && w[at+n] == wanted[n] {
			n++
		}
		longest = max(longest, n)
	}
	return longest
}

// Omits returns the topics of the passages that the words do not show whole.
func (w Words) Omits(passages []Passage) []Topic {
	var topics []Topic
	for _, p := range passages {
		if _, lacks := w.Lacks(p); lacks && !slices.Contains(topics, p.Topic) {
			topics = append(topics, p.Topic)
		}
	}
	return topics
}

// A Misquote is a phrase that a mail gives with other numbers.
type Misquote struct {
	Phrase Phrase
	Shown  Words
}

// Search looks for each phrase by itself, as a host's own template may lay them out in any way. It reports
// whether all are there and, of those that are not, the first that is there with other numbers.
func (w Words) Search(phrases []Phrase) (all bool, wrong *Misquote) {
	// A short phrase may be the start of a long one, so the long ones take their words first.
	phrases = slices.Clone(phrases)
	slices.SortStableFunc(phrases, func(a, b Phrase) int { return cmp.Compare(len(b.Text), len(a.Text)) })

	rest := slices.Clone(w)
	var missing []Phrase
	for _, phrase := range phrases {
		wanted := WordsOf(phrase.Text)
		if at := rest.index(wanted, isSame); at >= 0 {
			clear(rest[at : at+len(wanted)])
		} else {
			missing = append(missing, phrase)
		}
	}
	for _, phrase := range missing {
		wanted := WordsOf(phrase.Text)
		if at := rest.index(wanted, isSameButForNumbers); at >= 0 && wanted.areTelling() {
			return false, &Misquote{Phrase: phrase, Shown: rest[at : at+len(wanted)]}
		}
	}
	return missing == nil, nil
}

// areTelling reports whether there are enough words, apart from numbers, not to be met by chance.
func (w Words) areTelling() bool {
	const enough = 3
	return len(slices.DeleteFunc(slices.Clone(w), isNumber)) >= enough
}

// index returns where the wanted words first stand, or -1.
func (w Words) index(wanted Words, matches func(found, wanted string) bool) int {
	for at := 0; at+len(wanted) <= len(w); at++ {
		if slices.EqualFunc(w[at:at+len(wanted)], wanted, matches) {
			return at
		}
	}
	return -1
}

func isSame(found, wanted string) bool { return found == wanted }

func isSameButForNumbers(found, wanted string) bool {
	return found == wanted || found != "" && isNumber(found) && isNumber(wanted)
}

// WordsOfAll returns the words of the passages, one after another.
func WordsOfAll(passages []Passage) Words {
	var words Words
	for _, p := range passages {
		for _, phrase := range p.Phrases {
			words = append(words, WordsOf(phrase.String())...)
		}
	}
	return words
}

// Hold reports whether the wanted words stand together among these.
func (w Words) Hold(wanted Words) bool { return w.index(wanted, isSame) >= 0 }

// After returns the word that follows a passage, or "".
func (w Words) After(p Passage) string {
	wanted := WordsOfAll([]Passage{p})
	at := w.index(wanted, isSame)
	if at < 0 || at+len(wanted) == len(w) {
		return ""
	}
	return w[at+len(wanted)]
}
