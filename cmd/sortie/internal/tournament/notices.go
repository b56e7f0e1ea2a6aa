package tournament

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem/audit"
)

const finalStandings = "final standings"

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
		if !strings.HasPrefix(notice.Subject, t.subject("round ")) && notice.Subject != t.subject(finalStandings) {
			continue
		}
		checked++
		if err := t.checkTitle(notice); err != nil {
			return checked, err
		}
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

var roundOfLength = regexp.MustCompile(`, round [0-9]+ of ([0-9]+)$`)

// checkTitle checks that the scenario, the format and the number of rounds are still those announced.
func (t *Tournament) checkTitle(notice audit.Notice) error {
	title, _, _ := strings.Cut(notice.Text, "\n")
	length := roundOfLength.FindStringSubmatch(title)
	if !strings.HasPrefix(title, t.event()+",") || length != nil && length[1] != strconv.Itoa(t.Length) {
		return fmt.Errorf("%s announces %q, but the tournament's record has %q, of %d rounds",
			notice.File, title, t.event(), t.Length)
	}
	return nil
}

// CheckResult checks that a game is scored as its ledger ends. The outcome is nil if that has not ended.
func (t *Tournament) CheckResult(game string, outcome *engine.Outcome) error {
	for _, p := range slices.Concat(t.Rounds...) {
		switch {
		case p.Game != game || !p.Done:
		case outcome == nil:
			return fmt.Errorf("%s is scored, though its ledger has not ended", game)
		case p.Halves != t.halvesFor(*outcome):
			return fmt.Errorf("%s is scored %s, but its ledger ends in %s", game, p.score(), outcome)
		}
	}
	return nil
}

// oneLine joins texts with single spaces.
func oneLine(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}
