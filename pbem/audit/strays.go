package audit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem/internal/shown"
)

// A host chooses what its statement declares. This file looks at what a mail shows beyond that.

// likeResult matches a line that a player would take for narration, a die or opened orders.
var likeResult = regexp.MustCompile(`(?m)^([0-9]+\.[0-9]+ +\pL| {0,2}[0-9]+ on a d[0-9]|(OPENED|Opened): \pL).*`)

// noteStrays names a line of a copy that looks like a result, and is in none of its passages.
// That is no fault, as a reply may repeat a player's own words, and the player can lay those out anew.
func (c *toldChecker) noteStrays(head mailedHead, signed signedCopy, passages []shown.Passage) {
	declared := shown.WordsOfAll(passages)
	hasOpenings := slices.ContainsFunc(head.proof.Seals, func(o engine.Opening) bool { return len(o.Orders) > 0 })
	for _, line := range signed.results {
		isHeading := strings.HasPrefix(strings.ToLower(line), "opened")
		if declared.Hold(shown.WordsOf(line)) || isHeading && hasOpenings {
			continue
		}
		c.firstStray = cmp.Or(c.firstStray, strings.TrimSpace(line))
		c.gaps.add(head.mail.name, strayResults(c.firstStray))
	}
}

// checkZone checks that a deadline is shown in the zone in which it is signed.
func (c *toldChecker) checkZone(head mailedHead, signed signedCopy) error {
	due := head.proof.Statement.Due
	if due.IsZero() {
		return nil
	}
	zone := signed.words.After(shown.OfDeadline(due))
	offset := due.Format("-0700")
	isUniversal := zone == "utc" || zone == "gmt"
	isOffset := strings.HasPrefix(zone, "+") || strings.HasPrefix(zone, "-")
	switch {
	case zone == "", isUniversal && offset == "+0000", zone == offset, zone+"00" == offset:
	case isUniversal, isOffset:
		return fmt.Errorf("it shows its deadline in the zone %s, but signs it in %s", strings.ToUpper(zone), offset)
	default:
		c.gaps.add(head.mail.name, namedZone(offset))
	}
	return nil
}
