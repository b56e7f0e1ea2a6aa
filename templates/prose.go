package templates

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var listItem = regexp.MustCompile(`^([-*•]|[0-9]+[.)]) `)

// paragraphs returns a player's prose as paragraphs of lines. It joins the lines that a mail client has wrapped.
func paragraphs(prose string) [][]string {
	const shortestWrapped, longestWrapped = 60, 80

	var all [][]string
	for paragraph := range strings.SplitSeq(prose, "\n\n") {
		var lines []string
		runsOn := false
		for line := range strings.SplitSeq(paragraph, "\n") {
			if runsOn && !listItem.MatchString(line) {
				lines[len(lines)-1] += " " + line
			} else {
				lines = append(lines, line)
			}
			length := utf8.RuneCountInString(line)
			runsOn = shortestWrapped <= length && length <= longestWrapped && !strings.HasSuffix(line, ".")
		}
		all = append(all, lines)
	}
	return all
}

// quotedProse returns a player's prose with "> " before each line.
func quotedProse(prose string) string {
	var quoted []string
	for _, lines := range paragraphs(prose) {
		for i, line := range lines {
			lines[i] = wrap("> ", "> ", line)
		}
		quoted = append(quoted, strings.Join(lines, "\n"))
	}
	return strings.Join(quoted, "\n>\n")
}
