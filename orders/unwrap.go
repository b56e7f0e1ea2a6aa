package orders

import (
	"slices"
	"strings"
)

// unwrap joins orders that a mail client broke over lines.
func (r *reader) unwrap(pieces []piece) []piece {
	var joined []piece
	for _, p := range pieces {
		if n := len(joined); n > 0 && r.continues(joined[n-1], p) {
			above := &joined[n-1]
			if above.joined == nil {
				above.joined = []piece{*above}
			}
			above.joined = append(above.joined, p)
			above.raw += " " + p.raw
			above.text += " " + p.text
			above.lastLine = p.lastLine
			above.closesLine = p.closesLine
			above.width = p.width
			above.comments = p.comments
			continue
		}
		joined = append(joined, p)
	}
	return joined
}

// continues reports whether p is the rest of the order above it.
func (r *reader) continues(above, p piece) bool {
	if !directlyBelow(above, p) || above.unclosed || len(above.text) > MaxOrderBytes || p.text == "end" {
		return false
	}
	m := r.g.match(above.text)
	both := above.text + " " + p.text
	if len(r.g.formsOf(m.verb())) == 0 || r.isOrder(p.text) {
		return false
	}
	if m.fits && slices.ContainsFunc(m.parts, func(p part) bool { return p.name == "words" }) {
		return false // free words would swallow any line
	}
	if m.incomplete() && r.isOrder(above.text) {
		return true
	}
	return (m.incomplete() || above.width >= wrapWidth) && r.isOrder(both) && r.g.match(both).fits
}

func directlyBelow(above, p piece) bool {
	return above.closesLine && p.opensLine && p.line == above.lastLine+1
}

// looksLikeTail reports whether p is made of the words that orders are: mostly, if
// it is directly below one, and otherwise wholly. Figures alone could be a telephone
// number, so those must fit the order.
func (r *reader) looksLikeTail(above Order, p piece, adjoins bool) bool {
	if strings.ContainsAny(p.text, ":@") { // such as "On 5 Jan at 09:00, Sortie wrote:"
		return false
	}
	tokens, _ := tokenize(p.text)
	known := 0
	figures := 0
	for _, t := range tokens {
		if strings.Trim(t.text, "0123456789") == "" {
			figures++
		} else if r.g.knows(t.text) {
			known++
		}
	}
	if known == 0 {
		return figures == len(tokens) && !above.Common && r.g.match(above.Text+" "+p.text).fits
	}
	return known+figures == len(tokens) || adjoins && 2*(known+figures) > len(tokens)
}

func (g *Grammar) knows(word string) bool {
	return g.vocabulary[word] || g.vocabulary[strings.TrimSuffix(word, "s")]
}
