package letter

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sortie/sortie/orders"
)

// decodeCharset turns a part's bytes into text. A legacy charset is decoded as
// labelled. All else is left to [orders.Decode], as clients often mislabel Unicode.
func decodeCharset(raw []byte, label string) string {
	encoding, err := htmlindex.Get(label) // reads ISO-8859-1 as Windows-1252
	name, _ := htmlindex.Name(encoding)
	isLegacy := err == nil && name != "replacement" && !strings.HasPrefix(name, "utf-")
	isUTF8 := utf8.Valid(raw) && !strings.HasPrefix(name, "iso-2022") // which is all ASCII, and so valid UTF-8
	if !isLegacy || isUTF8 || isUTF16(raw) {
		return orders.Decode(raw)
	}
	text, _ := encoding.NewDecoder().Bytes(raw) // it replaces what it cannot read
	return string(text)
}

func isUTF16(raw []byte) bool {
	start := string(raw[:min(len(raw), 2)])
	return start == "\xff\xfe" || start == "\xfe\xff" || strings.Contains(start, "\x00")
}

// clean leaves nothing that a terminal or a mail header would take for a command.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return utf8.RuneError
		}
		return r
	}, colour.ReplaceAllString(text, ""))
}

// colour matches what comes with text that is copied from a terminal.
var colour = regexp.MustCompile(`\x1b\[[0-9;]*[mK]`)

// unflow undoes format=flowed (RFC 3676, section 4).
func unflow(text string, deleteSpace bool) string {
	var b strings.Builder
	flowing := -1 // the quote depth of a paragraph that goes on
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		rest := strings.TrimLeft(line, ">")
		depth := len(line) - len(rest)
		rest = strings.TrimPrefix(rest, " ")
		if flowing >= 0 && (depth != flowing || rest == "-- ") {
			b.WriteByte('\n')
			flowing = -1
		}
		if flowing < 0 && depth > 0 {
			b.WriteString("> ")
		}
		if !strings.HasSuffix(rest, " ") || rest == "-- " {
			b.WriteString(rest + "\n")
			flowing = -1
			continue
		}
		flowing = depth
		if deleteSpace {
			rest = rest[:len(rest)-1]
		}
		b.WriteString(rest)
	}
	return b.String()
}
