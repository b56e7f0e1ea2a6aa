package pbem_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/ledger"
)

func TestAJournalsReportTellsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.reply("ann", "TURN \"Fall 1914\"\nOld news.\nROLL 2d6", ledger.Accepted)
	for _, m := range o.reply("ann", "Fresh news.\nDONE", ledger.Accepted) {
		if strings.Contains(m.text, "Old news") || !strings.Contains(m.text, "> Fresh news") {
			t.Errorf("%s got:\n%s", m.to, m.text)
		}
	}
	if subject := o.last("bo").subject; !strings.Contains(subject, "] Fall 1914: your move") {
		t.Error(subject)
	}
	r := o.audit()
	if !r.Passed || strings.Contains(strings.Join(r.Unchecked, " "), "lines of narration") {
		t.Error(r.Findings, r.Unchecked)
	}
	expect(t, o.reply("bo", "STATUS", ledger.Answered), "bo: > Old news")
}

func TestALateAnswerIsToldOfTheDeadline(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.reply("ann", `ASK bo "Help?"`, ledger.Accepted)
	asked := replyTo(o.last("bo"))
	o.tick(pastTheGrace)
	mails := o.receive(o.write("bo", asked, "I do help.\nDONE"), ledger.Refused)
	expect(t, mails, "bo: came after the deadline")
	expect(t, mails, "bo: Leave this line out")
}

func TestASetUpBeforeAllHaveJoinedIsRefusedOnce(t *testing.T) {
	t.Parallel()
	o := inviteToJournal(t)
	expect(t, []sent{o.last("bo")}, "bo: please JOIN.")
	mails := o.attach("bo", "TURN \"August\"\nDEAL 1", ledger.Refused, namedPart("d.csv", "name,copies\nLull,4\n"))
	if n := strings.Count(mails[0].text, "Play starts once"); n != 1 {
		t.Errorf("it is said %d times:\n%s", n, mails[0].text)
	}
}
