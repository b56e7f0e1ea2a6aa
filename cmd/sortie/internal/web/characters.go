package web

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/rangetable"
)

// unknownCharacters returns a script that declares a pattern for each character that Unicode 15.0 lacks.
// A mail's words are defined by that version, and a browser cannot be asked a character's age.
func unknownCharacters() string {
	type span struct{ first, last rune }
	var spans []span
	rangetable.Visit(rangetable.Assigned("15.0.0"), func(r rune) {
		if n := len(spans); n > 0 && spans[n-1].last == r-1 {
			spans[n-1].last = r
		} else {
			spans = append(spans, span{first: r, last: r})
		}
	})
	var known strings.Builder
	for _, s := range spans {
		fmt.Fprintf(&known, `\u{%x}-\u{%x}`, s.first, s.last)
	}
	return "const unknownCharacters = /[^" + known.String() + "]/gu;\n"
}
