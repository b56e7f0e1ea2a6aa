package orders

import (
	"regexp"
	"strings"
)

const ticketShape = `[a-z0-9]{4}-[a-z0-9]{4}-[a-z0-9]{4}`

var (
	startMarker = regexp.MustCompile(`=== +SORTIE +(` + ticketShape + `):`)
	endMarker   = regexp.MustCompile(`=== +END +SORTIE +(` + ticketShape + `)`)
	ordersLine  = regexp.MustCompile(`^orders(?: (` + ticketShape + `))?$`)
)

// Ticket returns the ticket on the mail's own ORDERS line, or "".
func Ticket(parts []string) string {
	own, _ := ownLines(parts)
	for _, l := range own {
		order, _, _ := cut(l.text, false)
		if m := ordersLine.FindStringSubmatch(normalize(order)); m != nil && m[1] != "" {
			return m[1]
		}
	}
	return ""
}

// ownLines returns what the player wrote: no quoted line, no signature and no
// copy of Sortie's mail. Lines are numbered through all the parts.
func ownLines(parts []string) (own []line, tooMany bool) {
	next := 1
	size := 0
	copyOf := "" // the ticket of the unquoted copy being skipped; clients split one over parts
	for _, text := range parts {
		signature := false
		for l := range eachLine(text, next) {
			next++
			switch {
			case copyOf != "":
				if m := endMarker.FindStringSubmatch(l.text); m != nil && m[1] == copyOf {
					copyOf = ""
				}
			case strings.HasPrefix(strings.TrimSpace(l.text), ">"):
				markHeading(own, l.number)
			case startMarker.MatchString(l.text):
				markHeading(own, l.number)
				copyOf = startMarker.FindStringSubmatch(l.text)[1]
			case l.text == "-- ": // RFC 3676, section 4.3
				signature = true
			case !signature && strings.TrimSpace(l.text) != "":
				size += len(l.text)
				if len(own) == MaxLines || size > MaxOwnBytes {
					return own, true
				}
				own = append(own, l)
			}
		}
	}
	return own, false
}

var (
	// A client's words for "wrote:" and "From:" are in any language, but these shapes hold.
	wroteLine  = regexp.MustCompile(`(?i)sortie|@`)
	headerLine = regexp.MustCompile(`^\s*(\*?[\pL\pM -]{1,24}:|[-_]{4})`)
)

// markHeading marks the lines that a mail client put above a quote, which starts on that line.
func markHeading(own []line, quote int) {
	const (
		longestHeading = 8 // lines
		longestWrote   = 3 // the lines over which a client may wrap "On Monday, Sortie wrote:"
	)
	for i := len(own) - 1; i >= 0; i-- {
		if own[i].heading || quote-own[i].number > longestHeading {
			return
		}
		fromQuote := len(own) - i
		endsInColon := strings.HasSuffix(strings.TrimSpace(own[len(own)-1].text), ":")
		own[i].heading = headerLine.MatchString(own[i].text)
		switch {
		case endsInColon && fromQuote <= longestWrote && wroteLine.MatchString(own[i].text):
			for j := i; j < len(own); j++ {
				own[j].heading = true
			}
		case !own[i].heading && fromQuote >= longestWrote:
			return
		}
	}
}

// QuotedForm returns the first ORDERS block that the mail only quotes, or "". A
// player may have filled it in where it stood.
func QuotedForm(parts []string) string {
	var block []string
	size := 0
	for l := range eachLine(strings.Join(parts, "\n"), 1) {
		text := strings.TrimLeft(l.text, ">| \t")
		switch word := strings.ToLower(strings.TrimSpace(text)); {
		case block == nil && !ordersLine.MatchString(word):
		case size > MaxOwnBytes:
			return ""
		case word == "end":
			return strings.Join(append(block, text), "\n")
		default:
			block = append(block, text)
			size += len(text) + 1
		}
	}
	return ""
}
