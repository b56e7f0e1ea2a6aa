package orders

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file finds the lines of a journal that are the player's own. Elsewhere a line
// that is wrongly taken for a client's heading costs nothing. Here it would be lost.

// A journalLine is a line that is not empty.
type journalLine struct {
	line
	typed       string // not folded
	aboveQuote  bool
	isSignature bool // by its looks, as it is not below "-- "
}

func (l journalLine) normal() string {
	order, _, _ := cut(l.text, false)
	return normalize(order)
}

func (l journalLine) firstWord() string { return firstWord(l.text) }

var wordAtStart = regexp.MustCompile(`^\s*(?:[-*_•]+|[0-9]+[.)])?\s*([\pL\pN']+(?:-[\pL\pN]+)*)`)

// firstWord returns the word that a line starts with, after any mark of a list.
func firstWord(text string) string {
	if m := wordAtStart.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}

func (l journalLine) opensInCapitals() bool {
	return !strings.ContainsFunc(l.firstWord(), unicode.IsLower)
}

// runsOnInto reports whether a client seems to have wrapped a sentence from this line to the next.
func (l journalLine) runsOnInto(next journalLine) bool {
	isLong := utf8.RuneCountInString(l.typed) >= wrapWidth
	return next.number == l.number+1 && isLong && !strings.ContainsAny(l.typed[len(l.typed)-1:], ".!?:")
}

var sentFrom = regexp.MustCompile(`^(Sent (from|with|via) (my |Mail|Outlook|Yahoo|Proton|Gmail)|Get Outlook for |` +
	`Von meinem .* gesendet|Envoyé de mon |Enviado desde mi |Inviato da ).{0,40}$`)

// typedLines returns the lines of all the parts, numbered as ownLines does.
func typedLines(parts []string) (typed []string) {
	for _, part := range parts {
		typed = append(typed, strings.Split(strings.TrimSuffix(lineEnds.Replace(part), "\n"), "\n")...)
	}
	return typed
}

// journalLines returns the player's own lines, less those whose indexes are left out.
func journalLines(parts []string, leftOut map[int]bool) (kept []journalLine, tooLong bool) {
	own, tooLong := ownLines(parts)
	if tooLong {
		return nil, true
	}
	own = slices.DeleteFunc(own, func(l line) bool { return leftOut[l.number-1] })
	typed := typedLines(parts)

	var paragraph []journalLine
	belowDashes := false // a client has trimmed the space of "-- "
	for i, l := range own {
		text := strings.TrimSpace(strings.Map(legibleOnly, typed[l.number-1]))
		belowDashes = belowDashes || text == "--"
		if text != "" {
			paragraph = append(paragraph, journalLine{
				line:        l,
				typed:       text,
				aboveQuote:  opensQuote(typed[l.number:]),
				isSignature: belowDashes || sentFrom.MatchString(text),
			})
		}
		if len(paragraph) > 0 && (i+1 == len(own) || own[i+1].number > l.number+1) {
			kept = append(kept, withoutHeading(paragraph)...)
			paragraph = nil
		}
	}
	return kept, false
}

func legibleOnly(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case isLegible(r):
		return r
	}
	return -1
}

// opensQuote reports whether the first of some lines that is not empty is quoted, or starts a copy of Sortie's mail.
func opensQuote(lines []string) bool {
	for _, text := range lines {
		if text = strings.TrimSpace(text); text != "" {
			return text[0] == '>' || startMarker.MatchString(text)
		}
	}
	return false
}

var (
	// Such as "On 5 Jan 2027, at 09:00," and "Am 05.01.2027 um 09:00".
	dateLine = regexp.MustCompile(`\b[0-9]{1,2}:[0-9]{2}\b|\b20[0-9]{2}\b|\b[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{2}\b`)
	ruleLine = regexp.MustCompile(`^[-_]{4}`)
	// Outlook names the sender first, in any language.
	senderLine = regexp.MustCompile(`(?i)^\*?[\pL\pM ]{1,12}:\*? (.*@|"?sortie\b)`)
)

func (l journalLine) isClientsRule() bool { return l.heading && ruleLine.MatchString(l.typed) }

// withoutHeading drops from a paragraph's end what a client put above a quote.
func withoutHeading(paragraph []journalLine) []journalLine {
	const longestWrote = 3 // lines
	last := paragraph[len(paragraph)-1]
	if !last.aboveQuote {
		return slices.DeleteFunc(paragraph, journalLine.isClientsRule)
	}
	if strings.HasSuffix(last.typed, ":") {
		tail := max(0, len(paragraph)-longestWrote)
		for _, marks := range []*regexp.Regexp{dateLine, wroteLine} {
			for i := len(paragraph) - 1; i >= tail; i-- {
				if marks.MatchString(paragraph[i].text) {
					return paragraph[:i]
				}
			}
		}
	}
	start := slices.IndexFunc(paragraph, func(l journalLine) bool {
		return senderLine.MatchString(l.typed) || l.isClientsRule()
	})
	if start < 0 {
		return paragraph
	}
	return paragraph[:start]
}
