package orders

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Quote puts any text in double quotes, so that the normal form keeps it as it is. It writes
// \n for a line end, \' for a double quote, \\ for a backslash, and \uXXXX or \UXXXXXXXX for
// a character that folding would change. Only runs of spaces are closed up.
func Quote(text string) string {
	var b strings.Builder
	afterEscape := false
	for _, r := range norm.NFC.String(text) {
		written := string(r)
		switch {
		case r == '\n':
			written = `\n`
		case r == '"':
			written = `\'`
		case r == '\\':
			written = `\\`
		case unicode.IsSpace(r):
			written = " "
		case !isLegible(r):
			continue
		case fold(written) != written, afterEscape && unicode.IsMark(r): // a mark could join the escape's last letter
			written = codeOf(r)
		}
		afterEscape = written[0] == '\\'
		b.WriteString(written)
	}
	return `"` + strings.Join(strings.Fields(b.String()), " ") + `"`
}

func codeOf(r rune) string {
	if r > 0xffff {
		return fmt.Sprintf(`\U%08x`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

// isLegible is false for the characters that steer a terminal or the direction of a text, or hide in one.
func isLegible(r rune) bool {
	return unicode.Is(unicode.Join_Control, r) || !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

var escape = regexp.MustCompile(`\\([n'\\]|u[0-9a-f]{4}|U000[0-9a-f]{5})`)

// Unescape undoes [Quote] for the text between the quotes. Any other backslash stays as it is.
func Unescape(text string) string {
	return escape.ReplaceAllStringFunc(text, func(written string) string {
		switch written {
		case `\n`:
			return "\n"
		case `\'`:
			return `"`
		case `\\`:
			return `\`
		}
		code, _ := strconv.ParseInt(written[2:], 16, 32) // the pattern allows only what fits
		if !isLegible(rune(code)) {
			return ""
		}
		return string(rune(code))
	})
}
