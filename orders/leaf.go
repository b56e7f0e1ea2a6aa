package orders

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A leaf matches one word of a pattern.
type leaf struct {
	name    string
	about   string
	choices []string // for suggestions
	// read returns the value at the start of tokens and how many it takes, or 0.
	read func(tokens []token) (value string, taken int)
}

func oneWord(read func(word string) (string, bool)) func([]token) (string, int) {
	return func(tokens []token) (string, int) {
		if value, ok := read(tokens[0].text); ok {
			return value, 1
		}
		return "", 0
	}
}

func literal(word string) *leaf {
	return &leaf{
		name:    word,
		about:   strconv.Quote(word),
		choices: []string{word},
		read:    oneWord(func(w string) (string, bool) { return word, w == word }),
	}
}

// wordList matches the longest spelling of any of the term's words.
func wordList(t Term) *leaf {
	const longestSpelling = 4 // in words, when typed with spaces
	choices := t.Choices()
	meaning := map[string]string{}
	for i, spellings := range t.Words {
		for spelling := range strings.SplitSeq(spellings, "|") {
			meaning[spelling] = choices[i]
		}
	}
	read := func(tokens []token) (value string, taken int) {
		typed := ""
		for i, tok := range tokens[:min(len(tokens), longestSpelling)] {
			if i > 0 && tok.afterComma {
				break
			}
			typed += tok.text
			word, known := meaning[typed]
			if !known {
				word, known = meaning[strings.TrimSuffix(typed, "s")]
			}
			if known {
				value = word
				taken = i + 1
			}
			typed += "-"
		}
		return value, taken
	}
	return &leaf{name: t.Name, about: t.About, choices: choices, read: read}
}

var (
	// Three digits at most keep a count apart from a hex number, and sums small.
	countShape  = regexp.MustCompile(`^([0-9]{1,3})[x×]?$`)
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
)

func count(word string) (string, bool) {
	if m := countShape.FindStringSubmatch(word); m != nil {
		return m[1], true
	}
	n := slices.Index(numberWords, word)
	return strconv.Itoa(n), n >= 0
}

func quotedText(word string) (string, bool) {
	if len(word) < 2 || word[0] != '"' || word[len(word)-1] != '"' {
		return "", false
	}
	text := strings.TrimSpace(word[1 : len(word)-1])
	return text, text != ""
}
