package orders

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// This file reads what people put beside an order in a journal: comments, punctuation and a parting word.

var noteToSelf = regexp.MustCompile(`^\s*# +\pL`)

// isComment reports whether a whole line is private: a note, or an order that has been struck out with #.
func (r *journalReader) isComment(l journalLine) bool {
	rest, hasMark := strings.CutPrefix(strings.TrimSpace(l.text), "#")
	_, isVerb := r.formOf(firstWord(strings.TrimLeft(rest, "# ")))
	return hasMark && isVerb || noteToSelf.MatchString(l.text)
}

func endsInComment(text string) bool {
	rest := withoutNumberSigns(text)
	for {
		_, tail, _ := cut(rest, false)
		if !strings.HasPrefix(tail, ";") {
			return tail != ""
		}
		rest = tail[1:]
	}
}

// mayWrapOnto reports whether a client may have broken one line into these two.
func (l journalLine) mayWrapOnto(next journalLine) bool {
	const widestWrap = 80
	return next.number == l.number+1 && utf8.RuneCountInString(l.typed) <= widestWrap &&
		overflows(l.typed, next.typed, wrapWidth)
}

// skipRestOfComment leaves out the lines from i on, if they may be the rest of the comment above them.
func (r *journalReader) skipRestOfComment(i int) (next int) {
	for next = i; next < len(r.lines) && r.lines[next-1].mayWrapOnto(r.lines[next]); next++ {
		l := r.lines[next]
		if r.isComment(l) {
			break
		}
		if r.opensOrder(l) {
			r.doubt(l, "This is taken for an order, but may be the rest of the # comment above it. "+
				"An empty line between them shows that it is not.")
			break
		}
		r.Unread = append(r.Unread, clip(l.typed))
		if next == i {
			r.doubt(l, "This may be the rest of the # comment above it, so it is left out. "+
				"If it is for everybody, put an empty line above it.")
		}
	}
	return next
}

var (
	cardNumber = regexp.MustCompile(`([ ,])#([0-9])`)
	// As in #CP7 "Guns of August".
	letteredNumber = regexp.MustCompile(`([ ,])#([A-Z]{1,4}-?[0-9]{1,5}[A-Z]? ")`)
	colonAfterVerb = regexp.MustCompile(`^(\s*[A-Z]+): *`)
	// A dash before a number or more dice is a minus.
	dashBeforeLabel = regexp.MustCompile(`^(\s*ROLL(?: [^\s"]*[0-9%][^\s":]*)+)(?: -+|:) ([^\PLdD]|[dD][^0-9%fF])`)
)

// withoutNumberSigns keeps the 12 of PLAY #12 from being a comment.
func withoutNumberSigns(text string) string {
	text = letteredNumber.ReplaceAllString(text, "$1$2")
	return outsideQuotes(text, func(part string) string { return cardNumber.ReplaceAllString(part, "$1$2") })
}

// withoutPunctuation drops the marks of "ROLL: 2d6" and "ROLL 2d6 - Metz".
func withoutPunctuation(text string) string {
	return dashBeforeLabel.ReplaceAllString(colonAfterVerb.ReplaceAllString(text, "$1 "), "$1 $2")
}

// respellings turn other ways of writing an order into its form.
var respellings = []struct {
	typed *regexp.Regexp
	exact string
}{
	{regexp.MustCompile(`^(\s*DISCARD [^#;]*?)[ ,-]+\(?(?i:face[- ]?(down|up))\)?\.?\s*($|[#;])`), "$1 face $2$3"},
	// Only these purposes, as a card's own name may have brackets or a dash.
	{
		regexp.MustCompile(`^(\s*PLAY (?:[^#;" ]+ ){1,9}?|\s*PLAY (?:\S+ )?"[^"]+" )(?:\(|-+ )(?i:for |as )?` +
			`((?i:event|ops|operations))\)?\.?\s*($|[#;])`),
		"${1}for $2$3",
	},
	{regexp.MustCompile(`^(\s*ASK [\w-]+)[,:]? +(\pL[^"#;\\]*\?)\s*$`), `$1 "$2"`},
	{regexp.MustCompile(`^(\s*SECRET) +([\pL\pN][^"#;\\]*?)\s*$`), `$1 "$2"`},
}

func respelt(text string) string {
	for _, r := range respellings {
		text = r.typed.ReplaceAllString(text, r.exact)
	}
	return text
}

var doneAndMore = regexp.MustCompile(`^(DONE(?: (?i:to) [\w-]+)?)(?:[.,:!]+| ?\p{Pd}+) +(\pL[^#]*)$`)

// takeDone takes the order of a line such as "DONE. Your go!", and leaves the rest of the line to be read.
func (r *journalReader) takeDone(i int) bool {
	l := &r.lines[i]
	m := doneAndMore.FindStringSubmatch(l.typed)
	if m == nil || r.g.match(l.normal()).fits {
		return false
	}
	r.endProse()
	r.take(piece{line: l.number, raw: m[1], text: normalize(m[1])})
	l.typed = m[2]
	l.text = fold(m[2])
	return true
}
