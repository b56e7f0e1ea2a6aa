package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// This file checks the defaults against the deadlines that the players were mailed.

// A givenDefault is a moment at which seats were counted as silent.
type givenDefault struct {
	seq        int
	step       int
	closesStep bool
	seats      []engine.Seat

	at      time.Time
	expires time.Time // the end of the grace, by the ledger
	grace   time.Duration
	signed  bool // the deadline is in an earlier entry, and not only in this one
	// promised is the end of a grace that the host took back, as its clock had gone back.
	promised time.Time
	// backdated says that the deadline was set in an entry that is dated before an earlier one.
	backdated bool
	// set is the last place at which the deadline could be brought forward. Any that was mailed after it binds.
	set mark
}

// keeps checks that the default waited for a deadline that a file gives, and for the grace after it.
func (d givenDefault) keeps(file string, due time.Time) error {
	expires := due.Add(d.grace)
	if !d.at.Before(expires) {
		return nil
	}
	return &chain.Fault{
		Seq:      d.seq,
		Cause:    file + " signs a deadline whose grace had not run out when this default was given",
		Expected: format(expires) + " or later",
		Found:    format(d.at),
	}
}

// follows reports whether the receipt was written while the deadline of this default ran.
func (d givenDefault) follows(r proof.Receipt, arrived time.Time) bool {
	if r.Entry > 0 {
		return d.set.seq < r.Entry && r.Entry < d.seq
	}
	// With no entry, only its step can show that the receipt was written before the default.
	return r.Step == d.step && d.closesStep && arrived.After(d.set.at) && arrived.Before(d.at)
}

// checkReceiptsDeadline checks that no default came before the deadline in a receipt.
func (a *auditor) checkReceiptsDeadline(file string, r proof.Receipt) error {
	due, errDue := parseTime(r.Deadline())
	arrived, errArrived := parseTime(r.Arrived)
	if err := errors.Join(errDue, errArrived); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for _, d := range a.defaults {
		if d.follows(r, arrived) {
			return d.keeps(file, due)
		}
	}
	return nil
}

// deliverySlack allows for a mail server whose clock is behind.
const deliverySlack = time.Hour

// checkMailsDeadline checks that no default came before the deadline that a mail gave.
func (a *auditor) checkMailsDeadline(head mailedHead) error {
	s := head.proof.Statement
	if s == nil {
		return nil
	}
	for _, d := range a.defaults {
		if d.set.seq <= head.Seq && head.Seq < d.seq {
			return d.keeps(head.mail.name, s.Due)
		}
	}
	return nil
}

// findPostdatedDefaults looks for a host that has put its clock forward, by the dates that the players' servers gave
// its mail. Nobody signs those, so they can only cast doubt.
func (a *auditor) findPostdatedDefaults(heads []mailedHead) {
	var undated []string
	for _, d := range a.defaults {
		dated := slices.DeleteFunc(slices.Clone(heads), func(head mailedHead) bool {
			follows := head.Seq > d.seq && head.proof.Statement != nil && a.ledgerHas(head)
			return !follows || head.mail.received.IsZero()
		})
		isEarly := func(head mailedHead) bool { return head.mail.received.Add(deliverySlack).Before(d.expires) }
		if len(dated) == 0 {
			undated = append(undated, fmt.Sprintf("entry %d (%s)", d.seq, format(d.at)))
		} else if i := slices.IndexFunc(dated, isEarly); i >= 0 {
			mail := dated[i].mail
			a.find(Unverified, d.seq, "the grace of %v ran until %s, yet %s, which follows their default, says that "+
				"it was delivered at %s; ask to see it in the mailbox", d.seats, format(d.expires), mail.name,
				format(mail.received))
		}
	}
	if undated != nil {
		a.unchecked("that these defaults were given when the host says, as no later mail here shows when it was "+
			"delivered: %s", strings.Join(undated, ", "))
	}
}
