package orders

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file keeps what Sortie wrote out of a journal, however a client or a player has mangled
// its mail, and notices what a player wrote inside that mail.

// A sieve goes over all the lines of a mail, quoted or not, before they are read.
type sieve struct {
	g     *Grammar
	lines []string // through all the parts. The index is the line's number less one

	leftOut map[int]bool // by index
	unread  []string
	doubts  []Problem
}

func (g *Grammar) sift(parts []string) *sieve {
	s := &sieve{g: g, lines: typedLines(parts), leftOut: map[int]bool{}}
	var loose []int // the lines that are in no quote and no copy
	checked := 0    // how many of those stand above an earlier copy
	inQuotedCopy := false
	for i := 0; i < len(s.lines); i++ {
		text := s.lines[i]
		switch {
		case isQuoted(text):
			inQuotedCopy = inQuotedCopy || startMarker.MatchString(text) || isSign(strings.TrimLeft(text, "> "))
			if !inQuotedCopy {
				s.checkComparison(i)
			}
			inQuotedCopy = inQuotedCopy && !endMarker.MatchString(text)
		case startMarker.MatchString(text):
			s.checkPointers(loose[checked:])
			i = s.checkCopy(i)
			checked = len(loose)
		case strings.TrimSpace(text) == "":
		case inQuotedCopy && s.isTailOfQuote(i):
			s.leaveOut(i)
			// After a true tail, the quote goes on.
			if s.isSoundOrder(text) && !s.lacksOrder(i-1) || strings.TrimSpace(s.at(i+1)) == "" {
				s.doubt(i, insideCopy)
			}
		case inQuotedCopy && isQuoted(s.at(i-1)) && isQuoted(s.at(i+1)):
			s.leaveOut(i)
			s.doubt(i, insideCopy)
		default:
			loose = append(loose, i)
		}
	}
	s.leaveOutPasted(loose)
	return s
}

func isQuoted(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), ">") }

// at returns the line at an index, or "" beyond the mail.
func (s *sieve) at(i int) string {
	if i < 0 || i >= len(s.lines) {
		return ""
	}
	return s.lines[i]
}

func (s *sieve) leaveOut(i int) {
	if !s.leftOut[i] {
		s.leftOut[i] = true
		s.unread = append(s.unread, clip(strings.TrimSpace(s.lines[i])))
	}
}

func (s *sieve) doubt(i int, cause string) {
	const mostDoubts = 10
	if len(s.doubts) < mostDoubts {
		s.doubts = append(s.doubts, Order{Line: i + 1, Raw: strings.TrimSpace(s.lines[i])}.problem(Slip, cause))
	}
}

// narrowestWrap is the least width at which a client wraps a quote.
const narrowestWrap = 50

// overflows reports whether the first word of a line would have taken the line above past a width.
func overflows(above, below string, width int) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(below), " ")
	return utf8.RuneCountInString(above+" "+word) > width
}

// isTailOfQuote reports whether a client seems to have wrapped a quoted line onto this one, and left it unmarked.
func (s *sieve) isTailOfQuote(i int) bool {
	above := s.lines[i-1]
	return (isQuoted(above) || s.leftOut[i-1]) && overflows(above, s.lines[i], narrowestWrap)
}

// lacksOrder reports whether a line of Sortie's stops where an order was to follow.
func (s *sieve) lacksOrder(i int) bool { return beforeOrder.MatchString(strings.TrimSpace(s.lines[i])) }

var beforeOrder = regexp.MustCompile(`(?i)(:|\b(send|reply|with|or|as|then))$`)

func (s *sieve) isSoundOrder(text string) bool {
	word := firstWord(text)
	if len(text) > MaxOrderBytes || word != strings.ToUpper(word) {
		return false
	}
	order, _, _ := cut(fold(text), false)
	m := s.g.match(normalize(order))
	return m.fits && m.verb() != "join" // an invitation shows that at the margin
}

const insideCopy = "This stands inside the copy of Sortie's mail, where nothing is read, so it is left out. " +
	"If you wrote it, send your mail again with all of your text above that copy."

// A heading is in capitals. Those with the word ORDERS have Sortie's own lists of orders below them.
var (
	heading     = regexp.MustCompile(`^[A-Z]{3,}[A-Z0-9 ,:]*( \(.*)?$`)
	listsOrders = regexp.MustCompile(`(?i)\borders\b`)
)

// checkCopy asks about the orders that were typed into an unmarked copy of Sortie's mail.
// It returns the index of the copy's last line.
func (s *sieve) checkCopy(start int) (last int) {
	ticket := startMarker.FindStringSubmatch(s.lines[start])[1]
	inList := false
	for i := start + 1; i < len(s.lines); i++ {
		text := s.lines[i]
		if m := endMarker.FindStringSubmatch(text); m != nil && m[1] == ticket {
			return i
		}
		above := s.lines[i-1]
		switch {
		case strings.TrimSpace(text) == "":
			inList = inList && listsOrders.MatchString(above)
		case !s.isSoundOrder(text):
			inList = listsOrders.MatchString(text) || s.lacksOrder(i) || inList && !heading.MatchString(text)
		case inList, text != strings.TrimLeft(text, " \t\u00a0-*•"): // Sortie indents its own
		case !overflows(above, text, wrapWidth) || strings.HasSuffix(above, "."):
			s.doubt(i, insideCopy)
		}
	}
	return len(s.lines) - 1
}

var pointsBelow = regexp.MustCompile(`(?i)\b(answers?|comments?|repl(y|ies)|responses?|orders?)( are| is)? ` +
	`(below|in-?line)\b|^\W*(see below|in-?line)\W*$`)

// checkPointers asks about words such as "answers below" above an unmarked copy, as prose in one cannot be found.
func (s *sieve) checkPointers(above []int) {
	// With orders above the copy, "below" means those.
	if slices.ContainsFunc(above, func(i int) bool { return s.isSoundOrder(s.lines[i]) }) {
		return
	}
	for _, i := range above {
		if pointsBelow.MatchString(s.lines[i]) {
			s.doubt(i, "Nothing that you wrote inside the copy of Sortie's mail is read or passed on. "+
				"If you wrote there, send your mail again with all of your text above that copy.")
		}
	}
}

var comparison = regexp.MustCompile(`^\s*>=?[0-9]`)

// checkComparison asks about a line such as ">3:1", which stands in no quote but is taken for one.
func (s *sieve) checkComparison(i int) {
	isAlone := !isQuoted(s.at(i-1)) && !isQuoted(s.at(i+1))
	if isAlone && comparison.MatchString(s.lines[i]) {
		s.doubt(i, "A line that starts with > is taken for a quote, so this is left out. "+
			"If you wrote it, start it with a word.")
	}
}

// These are lines that only Sortie writes. Some headings are not in capitals in its HTML.
var (
	openingSign = regexp.MustCompile(`^(\(To you\)|WHAT HAPPENED|WHAT YOU ARE ASKED|PRESS FROM |KEEP THIS MAIL|` +
		`Your mail is HELD\.|` +
		`Your orders are sealed with the salt|.{1,120}(: YOUR MOVE|\. Waiting for [^.]{1,80})\.\nDue |` +
		`(?i:your (hand|sealed orders|standing orders|orders, as understood))(\n|$))`)
	closingSign = regexp.MustCompile(`^(=== +END +SORTIE|Reply HELP for all the orders|Game \S+, step [0-9]+, rules)`)
)

func isSign(text string) bool { return openingSign.MatchString(text) }

// leaveOutPasted leaves out what is left of a mail of Sortie's that has lost its first line: all from
// the first sign of it to its foot, and any other paragraph from such a sign on.
func (s *sieve) leaveOutPasted(loose []int) {
	trimmed := func(i int) string { return strings.Trim(s.at(i), " \t\u00a0*") }
	foot := -1
	for _, i := range slices.Backward(loose) {
		if closingSign.MatchString(trimmed(i)) {
			foot = i
			break
		}
	}
	first := -1
	reach := -1 // the next line is a part of what was pasted, if its index is no more than this
	for _, i := range loose {
		switch {
		case isSign(trimmed(i) + "\n" + trimmed(i+1)):
			reach = max(foot, i+2) // an empty line may follow a heading
		case i <= reach, closingSign.MatchString(trimmed(i)):
			reach = max(foot, i+1)
		default:
			continue
		}
		s.leaveOut(i)
		if first < 0 {
			first = i
		}
	}
	if first >= 0 {
		s.doubt(first, "This seems to be copied from Sortie's mail to you, which may hold your secrets. "+
			"It is left out, with the lines that belong to it. To show cards, use SHOW.")
	}
}
