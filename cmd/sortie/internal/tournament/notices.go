package tournament

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/pbem/audit"
)

// subject returns the subject of one of the tournament's announcements.
func (t *Tournament) subject(what string) string {
	return fmt.Sprintf("Tournament %s: %s", t.Name, what)
}

// An announcement has these titles above its rounds.
var roundTitle = regexp.MustCompile(`^ROUND [0-9]+$`)

// CheckNotices checks that each pairing and result which the host has announced is still the tournament's.
// It returns how many of the notices are its announcements.
func (t *Tournament) CheckNotices(notices []audit.Notice) (checked int, err error) {
	recorded := map[string][]string{} // the ways to give each pairing, by the title of its round
	for _, table := range t.Page().Tables {
		title := strings.ToUpper(table.Title)
		for _, row := range table.Rows {
			unfinished := append(slices.Clone(row[:len(row)-1]), playing)
			recorded[title] = append(recorded[title], oneLine(row...), oneLine(unfinished...))
		}
	}
	for _, notice := range notices {
		if !strings.HasPrefix(notice.Subject, t.subject("")) {
			continue
		}
		checked++
		for table := range strings.SplitSeq(notice.Text, "\n\n") {
			lines := strings.Split(strings.TrimSpace(table), "\n")
			const titleAndHead = 2
			if len(lines) < titleAndHead || !roundTitle.MatchString(lines[0]) {
				continue
			}
			for _, row := range lines[titleAndHead:] {
				if !slices.Contains(recorded[lines[0]], oneLine(row)) {
					return checked, fmt.Errorf("%s announces %q in %s, which the tournament's record does not have",
						notice.File, oneLine(row), strings.ToLower(lines[0]))
				}
			}
		}
	}
	return checked, nil
}

// oneLine joins texts with single spaces.
func oneLine(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}
