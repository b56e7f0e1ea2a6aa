package picture

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// longWord matches a word that can be cut, and its first three letters. Numbers and numerals have no small letters.
var longWord = regexp.MustCompile(`(\pL{3})\p{Ll}+`)

// abridge cuts the words of a long name to three letters, from the last, until it has no more than most.
// The first word stays whole, as it tells the most.
func abridge(name string, most int) string {
	firstBreak := strings.IndexAny(name, " -")
	words := longWord.FindAllStringSubmatchIndex(name, -1)
	for i := len(words) - 1; i >= 0 && utf8.RuneCountInString(name) > most; i-- {
		start, end, endOfStem := words[i][0], words[i][1], words[i][3]
		if firstBreak >= 0 && start > firstBreak {
			name = name[:endOfStem] + name[end:]
		}
	}
	return name
}
