package orders

import (
	"iter"
	"strings"
	"unicode/utf8"
)

const unclosedQuote = `A double quote is opened here and never closed. Add the closing " mark.`

// A line is one line of folded text.
type line struct {
	number  int
	text    string
	heading bool // a mail client wrote it, above a quote
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// eachLine folds line by line, and no more of one than a mail may hold: folding
// can make a text eleven times as long.
func eachLine(text string, number int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for s := range strings.SplitSeq(strings.TrimSuffix(lineEnds.Replace(text), "\n"), "\n") {
			if !yield(line{number: number, text: fold(s[:min(len(s), 2*MaxOwnBytes)])}) {
				return
			}
			number++
		}
	}
}

// A piece is the text between two separators: an order, or some prose.
type piece struct {
	line, lastLine int
	raw, text      string // as typed, and in normal form
	heading        bool
	opensLine      bool
	closesLine     bool     // neither ";" nor a comment follows it
	width          int      // of its last line, in characters
	unclosed       bool     // a double quote in it never closes
	spansLines     bool     // a double quote in it closes on a later line
	joined         []piece  // the pieces that it was unwrapped from, if any
	comments       []string // those between it and the next piece
}

// split cuts lines into pieces. Quotes hide separators, but only an order's
// quotes run on past a line end: prose may hold a stray one. isOrder is shown the
// normal form so far with its quote closed.
func split(lines []line, isOrder func(string) bool) []piece {
	var pieces []piece
	runaway := -1 // a quote is known to stay open from here to the line at this index
	for i := 0; i < len(lines); i++ {
		rest := lines[i].text
		for first := true; len(pieces) <= MaxLines; first = false {
			p := piece{line: lines[i].number, opensLine: first, heading: lines[i].heading}
			raw, tail, open := cut(rest, false)
			if open && isOrder(normalize(raw+`"`)) {
				p.unclosed = true
				if i > runaway {
					more, moreTail, last, closed := closeQuote(lines, i)
					if closed {
						raw += more
						tail = moreTail
						i = last
						p.unclosed = false
						p.spansLines = true
					} else {
						runaway = last
					}
				}
			}
			p.raw = strings.Join(strings.Fields(raw), " ")
			p.text = normalize(raw)
			p.lastLine = lines[i].number
			p.closesLine = tail == ""
			if p.closesLine {
				p.width = utf8.RuneCountInString(lines[i].text)
			}
			if p.text != "" {
				pieces = append(pieces, p)
			}
			if last := len(pieces) - 1; last >= 0 && strings.HasPrefix(tail, "#") {
				pieces[last].comments = append(pieces[last].comments, tail)
			}
			var more bool
			rest, more = strings.CutPrefix(tail, ";")
			if !more {
				break
			}
		}
	}
	return pieces
}

// closeQuote follows a quote left open on lines[i] through the lines directly
// below. It returns the rest of the order, what follows it, and its last line.
func closeQuote(lines []line, i int) (more, tail string, last int, closed bool) {
	var b strings.Builder
	for last = i; last+1 < len(lines) && lines[last+1].number == lines[last].number+1; {
		last++
		head, tail, open := cut(lines[last].text, true)
		b.WriteString(" " + head)
		if !open {
			return b.String(), tail, last, true
		}
	}
	return "", "", last, false
}

// cut splits s before its first ";" or "#" outside quotes.
func cut(s string, quoted bool) (head, tail string, open bool) {
	for i, r := range s {
		switch {
		case r == '"':
			quoted = !quoted
		case !quoted && (r == ';' || r == '#'):
			return s[:i], s[i:], false
		}
	}
	return s, "", quoted
}
