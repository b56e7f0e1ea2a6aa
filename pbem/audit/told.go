package audit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/news"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/pbem/internal/shown"
	"github.com/sortie/sortie/templates"
)

// A toldChecker checks what the players read against the ledger. A host could sign a false text as well as a true one.
type toldChecker struct {
	*auditor
	decisions []engine.Decision

	gaps       gapList
	firstStray string
	mails      int
	// told has, for each reader of a signed mail, the moments whose narration it has in one.
	told map[engine.Seat]map[int]bool
}

func (a *auditor) newToldChecker() *toldChecker {
	return &toldChecker{auditor: a, decisions: news.Decisions(a.Moments), told: map[engine.Seat]map[int]bool{}}
}

// check checks the mail that came with a head which the ledger has.
func (c *toldChecker) check(head mailedHead) error {
	c.gaps.add(head.mail.name, head.mail.gaps...)
	s := head.proof.Statement
	if s == nil {
		return c.checkUnsigned(head)
	}
	if err := c.checkComplete(head); err != nil {
		return chain.Faultf(head.Seq, "%s: %v", head.mail.name, err)
	}
	copies := slices.DeleteFunc(slices.Clone(head.mail.copies), func(signed signedCopy) bool {
		return signed.proof.Statement != s
	})
	if len(copies) == 0 {
		return nil
	}
	c.mails++
	if c.told[s.Seat] == nil {
		c.told[s.Seat] = map[int]bool{}
	}

	expected := c.expectedMail(head)
	passages := shown.OfMail(expected)
	withAttached := slices.Concat(passages, head.proof.Passages(s.Due, nil))
	for _, signed := range copies {
		if !c.isWithheld(s.Seat) {
			c.noteStrays(head, signed, withAttached)
		}
		if err := cmp.Or(c.compare(head, signed, passages), c.checkZone(head, signed)); err != nil {
			return chain.Faultf(head.Seq, "%s: %v", head.mail.name, err)
		}
	}
	return nil
}

// checkUnsigned catches a mail that poses as the first release's, which signed no text.
func (c *toldChecker) checkUnsigned(head mailedHead) error {
	if c.decisions[c.momentOf(head.Seq)].Public.Revision > 1 {
		return chain.Faultf(head.Seq, "%s: its proof has no statement, though the Sortie that wrote this entry "+
			"signs every mail", head.mail.name)
	}
	return nil
}

// checkComplete catches a statement that leaves out what its mail must show, so as to escape the comparison.
func (c *toldChecker) checkComplete(head mailedHead) error {
	s := head.proof.Statement
	last := c.momentOf(head.Seq)
	now := c.decisions[last].Public
	if now.Clock != nil && now.Clock.Due != "" && s.Due.IsZero() {
		return errors.New("its statement has no deadline, though one was running")
	}
	before := c.momentOf(s.New) - 1
	tellsNewStep := s.Turn == nil && 0 <= before && before < last && c.decisions[before].Public.Step != now.Step
	repeatsNews := s.Turn == nil && s.From > 0 && c.momentOf(s.From) < c.momentOf(s.New)
	if (tellsNewStep || repeatsNews) && s.Page == "" {
		return errors.New("its statement has no position, though it is that of a report")
	}
	tellsLatest := s.From > 0 && s.From <= head.Seq && (s.Turn == nil || *s.Turn == now.Turn)
	if s.Page != "" && !tellsLatest {
		return errors.New("its statement has no narration, though it is that of a report")
	}
	return nil
}

func (c *toldChecker) compare(head mailedHead, signed signedCopy, passages []shown.Passage) error {
	omits := signed.omits
	if c.isWithheld(signed.proof.Statement.Seat) {
		// A seat's own lines may stand among the public ones, or in place of some.
		omits = append(slices.Clone(omits), shown.Narration, shown.MapChanges)
		c.gaps.add(head.mail.name, withheldText)
	}
	left, err := compareWords(signed.words, passages, omits, "the ledger")
	for _, topic := range left {
		if slices.Contains(signed.omits, topic) {
			c.gaps.add(head.mail.name, reworded(topic))
		} else {
			c.gaps.add(head.mail.name, unmatchedLines)
		}
	}
	return err
}

func (c *toldChecker) isWithheld(seat engine.Seat) bool {
	return seat != "" && !c.Shows(chain.Seat(string(seat)))
}

// expectedMail returns what the ledger gives for the part of it that a mail says it tells.
func (c *toldChecker) expectedMail(head mailedHead) (m templates.Mail) {
	s := head.proof.Statement
	end := c.momentOf(head.Seq) + 1
	if s.From > 0 {
		from := min(c.momentOf(s.From), end)
		fresh := min(max(c.momentOf(s.New), from), end)
		if s.Turn != nil {
			m.Lines, m.Press = news.OfTurn(s.Seat, c.decisions[from:end], *s.Turn)
		} else {
			repeated := news.Repeated(s.Seat, c.decisions[from:fresh])
			m.Lines = slices.Concat(repeated, news.Lines(s.Seat, c.decisions[fresh:end]))
			m.Press = news.Press(s.Seat, c.decisions[fresh:end])
			c.markTold(s.Seat, from, end)
		}
	}
	if s.Page != "" {
		m.Page.Tables = c.expectedTables(head, c.decisions[:end])
	}
	if head.proof.Invitation && c.terms != nil {
		m.Terms = &templates.Terms{Deadline: c.terms.Deadline.Duration(), Grace: c.terms.Grace.Duration()}
	}
	return m
}

// expectedTables returns the position that a report should show, if the ledger has it.
func (c *toldChecker) expectedTables(head mailedHead, decisions []engine.Decision) []report.Table {
	s := head.proof.Statement
	for _, d := range slices.Backward(decisions) {
		page := d.Private[s.Seat].Page
		if s.Seat == "" {
			page = d.Public.Page
		}
		switch {
		case page == nil:
		case d.Public.Revision != s.Wording:
			c.gaps.add(head.mail.name, olderPage)
			return nil
		case s.Page == proof.BriefPage:
			return news.Brief(page.Tables)
		default:
			return page.Tables
		}
	}
	return nil
}

func (c *toldChecker) markTold(seat engine.Seat, from, end int) {
	for moment := from; moment < end; moment++ {
		c.told[seat][moment] = true
	}
}

// tally says what was compared, and what no mail has told.
func (c *toldChecker) tally() {
	if c.mails > 0 {
		c.checked("%d saved mails are as the host signed them, and what they tell of the game is this ledger's",
			c.mails)
		c.unchecked("the pictures and links in those mails, with their descriptions, and any other words there, " +
			"such as a question, or a table that is not signed as the position")
	}
	c.gaps.report(&c.Result)
	for _, seat := range sortedKeys(c.told) {
		var untold []string
		for moment, d := range c.decisions {
			for _, line := range d.Public.Lines {
				if !c.told[seat][moment] {
					untold = append(untold, line.Ref)
				}
			}
		}
		if untold != nil {
			c.unchecked("how %d lines of narration, from %s on, were told to %s, as no signed mail here has them",
				len(untold), untold[0], cmp.Or(seat, "an observer"))
		}
	}
}
