// Package shown compares what a mail shows with what it should. It goes by words alone,
// so that a host's templates and a client's wrapping, quoting and markup make no difference.
package shown

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"

	"github.com/sortie/sortie/engine/dice"
)

// Words are a text's runs of letters, in lower case, and its numbers, with their signs.
type Words []string

// links matches what clients add to a text, or rewrite in it: a link, and the mark of a picture.
var links = regexp.MustCompile(`(?:https?://|mailto:|cid:)[^\s>\])]*|\[image:[^\]]{0,200}\]|<[\w.-]{1,100}\.png>`)

// known keeps a text's words the same when a later Unicode, in a later Go or in a browser, has new letters.
var known = rangetable.Assigned("15.0.0")

func ifKnown(r rune) rune {
	if r <= unicode.MaxASCII || unicode.Is(known, r) {
		return r
	}
	return ' '
}

// WordsOf returns the words of a text.
func WordsOf(text string) Words {
	if strings.ContainsAny(text, ":<") {
		text = links.ReplaceAllString(text, " ")
	}
	runes := []rune(strings.ToLower(norm.NFKC.String(strings.Map(ifKnown, text))))
	var words Words
	for start := 0; start < len(runes); {
		end := endOfWord(runes, start)
		if end > start {
			words = append(words, string(runes[start:end]))
		}
		start = max(end, start+1)
	}
	return words
}

// endOfWord returns the end of the word that starts there, or start if none does.
func endOfWord(runes []rune, start int) int {
	belongs := isLetter
	end := start
	if isSign(runes, start) {
		end++
	}
	if isDigit(runes[end]) {
		belongs = isDigit
	}
	for end < len(runes) && belongs(runes[end]) {
		end++
	}
	return end
}

// isSign leaves out the hyphen in "A-6", as a client may break the line after it.
func isSign(runes []rune, at int) bool {
	beforeDigit := at+1 < len(runes) && isDigit(runes[at+1])
	afterWord := at > 0 && (isLetter(runes[at-1]) || isDigit(runes[at-1]))
	return beforeDigit && (runes[at] == '+' || runes[at] == '-' && !afterWord)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsNumber(r) && !isDigit(r)
}

func isNumber(word string) bool { return isDigit(rune(word[len(word)-1])) }

// Fingerprint returns the hash of the words, run together, as a client may break a long one.
func (w Words) Fingerprint() string { return dice.Hash("sortie/1 words|" + strings.Join(w, "")) }

// The marks around Sortie's own words. A client may have wrapped and quoted them.
var (
	startMark = regexp.MustCompile(`===[\s>]+SORTIE[\s>]+([0-9a-z-]+):`)
	endMark   = regexp.MustCompile(`===[\s>]+END[\s>]+SORTIE[\s>]+([0-9a-z-]+)[\s>]+===`)
)

// Copy returns the words of the first copy of Sortie's mail in a text, or nil, and whether the text has other words.
// The copy includes its marks. Their ticket keeps anybody else from guessing the text by its fingerprint.
func Copy(text string) (words Words, hasMore bool) {
	start := startMark.FindStringSubmatchIndex(text)
	if start == nil {
		return nil, len(WordsOf(text)) > 0
	}
	ticket := text[start[2]:start[3]]
	before := text[:start[0]]
	within := text[start[0]:]
	after := ""
	for _, end := range endMark.FindAllStringSubmatchIndex(within, -1) {
		if within[end[2]:end[3]] == ticket {
			after = within[end[1]:]
			within = within[:end[1]]
			break
		}
	}
	return WordsOf(within), len(WordsOf(before+" "+after)) > 0
}
