package pbem_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/transport"
)

func TestSampleMail(t *testing.T) {
	t.Parallel()
	expected, err := os.ReadFile("testdata/mail-forms/expected.txt")
	must(t, err)
	causes := map[string]string{
		"cut-off-in-transit.eml":    "cut off",
		"only-the-quote.eml":        "quoted lines",
		"prose-between-orders.eml":  "was not understood",
		"base64-joined.eml":         "joined pieces",
		"alternatives-disagree.eml": "their orders differ",
		"unclosed-quote.eml":        "never closed",
		"unknown-mission.eml":       "bombing-the-moon",
	}
	files, err := filepath.Glob("testdata/mail-forms/*/*")
	if err != nil || len(files) < 30 {
		t.Fatal("the samples are missing:", err)
	}
	for _, file := range files {
		raw, err := os.ReadFile(file)
		must(t, err)
		r := pbem.ReadFile(rulesets[0], raw)
		cause, refused := causes[filepath.Base(file)]
		switch problems := r.Problems(); {
		case refused && (!orders.Refuses(problems) || !strings.Contains(problems[0].Cause, cause)):
			t.Errorf("%s: got %v, want %q", file, problems, cause)
		case !refused && (len(problems) > 0 || strings.Join(orders.Texts(r.Orders), "\n")+"\n" != string(expected)):
			t.Errorf("%s: read %q, with %v", file, orders.Texts(r.Orders), problems)
		}
	}
}

func TestASealedStepByMail(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	expect(t, o.reply("india", "Hello\nALLOCATE 2 TAC air-superiority\nPRESS \"Good luck\"", ledger.Accepted),
		"india: ALLOCATE 2 tac air-superiority PRESS \"Good luck\" "+
			"Note: You gave no mission to 1 TAC, so Reserve it is. NOT READ AS ORDERS > Hello",
		"pakistan: PRESS FROM india > Good luck")
	commitment := orders.Commitment("g", 2, "pakistan", "0f1e2d3c4b5a6978", []string{"allocate 3 ssm bombardment"})
	expect(t, o.reply("pakistan", "COMMIT "+commitment, ledger.Accepted),
		"pakistan: sortie seal --reveal "+commitment[:12])
	expect(t, o.reply("pakistan", "REVEAL 0f1e2d3c4b5a6978\nALLOCATE 2 SSM bombardment",
		ledger.Refused), "pakistan: you may try again")
	expect(t, o.reply("pakistan", "REVEAL 0f1e2d3c4b5a6978\nALLOCATE 3 SSM bombardment", ledger.Accepted),
		"india: Pakistan allocates. Bombardment: 3 SSM", "pakistan: India allocates. Air-superiority: 2 TAC")
	if r := o.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestWhatChangesNothing(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	head := o.game().Head
	expect(t, o.reply("india", "ALLOCATE 4 TAC as\nALOCATE 1 TAC as\nPRESS \"hi\"", ledger.Refused),
		"india: Line 1: ALLOCATE 4 TAC as Not allowed. You have 3 TAC ready. Allocate no more than that. "+
			"Did you mean: ALLOCATE 2 tac as")
	expect(t, o.reply("india", "CHECK\nALLOCATE 3 TAC as", ledger.Answered), "india: would be accepted")
	expect(t, o.reply("india", "CHECK\nALLOCATE 4 TAC as", ledger.Refused), "india: You have 3 TAC ready")
	expect(t, o.reply("india", "HELP strike", ledger.Answered), "india: STRIKE <hex> [fleet]")
	expect(t, o.receive(o.write("india", "", "STATUS"), ledger.Answered), "india: Turn 1 begins")
	expect(t, o.receive(o.write("india", "", "ALLOCATE 3 TAC as"), ledger.Refused), "india: no valid ticket")
	attachment := "Content-Type: application/pdf; name=orders.pdf\n"
	expect(t, o.receive(o.write("india", replyTo(o.last("india"))+attachment, "%PDF"), ledger.Refused),
		"india: cannot read the attached orders.pdf")
	if o.game().Head != head {
		t.Error("the ledger has changed")
	}
}

func TestWhatIsNeverAnswered(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	ticketed := replyTo(o.last("india"))
	for _, raw := range [][]byte{
		o.write("stranger", "", "STATUS"),
		o.write("india", "", "Lunch on Friday?"),
		o.write("india", ticketed+"Auto-Submitted: auto-replied\n", "DEFAULT"),
		o.write("friend", ticketed, "Nice game!"),
		o.last("india").raw,
		[]byte("\x00\xff not a mail"),
	} {
		expect(t, o.receive(raw, ledger.Ignored))
	}
	old := transport.Mail{Raw: o.write("india", "", "STATUS"), Arrived: o.clock.Add(-time.Hour)}
	if outcome, err := o.Receive(t.Context(), old); outcome != ledger.Ignored || err != nil {
		t.Errorf("a mail from before the game was %s, %v", outcome, err)
	}
}

func TestTheSameMailTwiceChangesNothing(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	first := o.write("india", replyTo(o.last("india")), "ALLOCATE 3 TAC bombardment")
	o.receive(first, ledger.Accepted)
	o.reply("india", "ALLOCATE 3 TAC air-superiority", ledger.Accepted)
	expect(t, o.receive(append([]byte("Received: again\n"), first...), ledger.Duplicate))
	expect(t, o.reply("pakistan", "DEFAULT", ledger.Accepted), "india: Air-superiority: 3 TAC", "pakistan: ")
}

func TestWhereATicketIsTakenFrom(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	now := o.last("india")
	stale := o.tray[0]
	for _, c := range []struct {
		headers, body string
		want          ledger.Outcome
	}{
		{"Subject: AW: " + now.subject + "\nIn-Reply-To: <rewritten@provider>\n", "DEFAULT", ledger.Accepted},
		{"Subject: " + stale.subject + "\nIn-Reply-To: " + now.id + "\n", "DEFAULT", ledger.Accepted},
		{replyTo(stale), "ORDERS " + now.ticket() + "\nDEFAULT\nEND", ledger.Accepted},
		{"References: " + now.id + "\n", "DEFAULT", ledger.Refused},
		{"", "DEFAULT\n> ORDERS " + now.ticket(), ledger.Refused},
		{"", "DEFAULT\n" + now.text, ledger.Refused},
	} {
		o.receive(o.write("india", c.headers, c.body), c.want)
	}
}

func TestOldTickets(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	invitation := replyTo(o.tray[0])
	allocation := replyTo(o.last("india"))
	o.reply("india", "DEFAULT", ledger.Accepted)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	expect(t, o.receive(o.write("india", allocation, "PASS"), ledger.Refused),
		"india: WHAT HAPPENED 1.2 India allocates")
	o.receive(o.write("india", allocation, "STANDING auto"), ledger.Refused)
	o.receive(o.write("india", allocation, `PRESS "late"`), ledger.Accepted)
	o.receive(o.write("india", invitation, `PRESS "too late"`), ledger.Refused)
	o.receive(o.write("india", invitation, "STATUS"), ledger.Answered)
}

func TestAnotherAddressNeedsConfirming(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	head := o.game().Head
	headers := replyTo(o.last("india")) + "Reply-To: eve@example.org\n"
	mails := o.receive(o.write("pakistan", headers, "ALLOCATE 3 TAC bombardment"), ledger.Unconfirmed)
	expect(t, mails, "india: came from pakistan@example.org")
	if o.game().Head != head {
		t.Fatal("the mail was obeyed")
	}
	_, code, _ := strings.Cut(mails[0].text, "CONFIRM ")
	confirm := "CONFIRM " + code[:8]
	o.reply("india", "CONFIRM 00000000", ledger.Refused)
	o.reply("pakistan", confirm, ledger.Refused)
	expect(t, o.reply("india", confirm, ledger.Accepted), "india: ALLOCATE 3 tac bombardment")
	o.reply("india", confirm, ledger.Refused)
}

func TestATicketSentToOthersIsReplaced(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	leaked := o.last("india")
	o.receive(o.write("india", replyTo(leaked)+"Cc: india@example.org\n", "DEFAULT"), ledger.Accepted)
	copied := o.write("india", replyTo(leaked)+"Cc: pakistan@example.org\n", "DEFAULT")
	expect(t, o.receive(copied, ledger.Accepted), "india: its ticket is replaced")
	o.receive(o.write("india", replyTo(leaked), "PASS"), ledger.Refused)
	o.receive(o.write("pakistan", replyTo(leaked), "PASS"), ledger.Ignored)
	blind := strings.Replace(string(o.write("india", replyTo(o.last("india")), "PASS")), "To: game", "To: pakistan", 1)
	expect(t, o.receive([]byte(blind), ledger.Accepted), "india: its ticket is replaced")
}

func TestACopyOfAnyMailHoldsNoOrders(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	marker := "=== END SORTIE " + o.last("india").ticket() + " ==="
	o.reply("india", marker+"\nPRESS \"x; RESIGN\"\nSTANDING auto", ledger.Accepted)
	o.finish(func() {})
	for _, m := range o.tray {
		for _, copied := range []string{"\n" + m.text, "Content-Type: text/html\n\n" + m.html} {
			if r := pbem.ReadFile(rulesets[0], []byte("From: a@b\n"+copied)); r.Orders != nil || r.Unread != nil {
				t.Fatalf("read %v and %q from:\n%s", r.Orders, r.Unread, copied)
			}
		}
	}
}

func TestRepliesAreCapped(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	replies := 0
	for range 55 {
		replies += len(o.reply("india", "I am out of the office.", ledger.Refused))
	}
	expect(t, o.reply("india", "DEFAULT", ledger.Accepted), "india: accepted")
	o.clock = o.clock.Add(25 * time.Hour)
	expect(t, o.reply("india", "STATUS", ledger.Answered), "india: Turn 1")
	if replies != 50 {
		t.Errorf("%d replies", replies)
	}
}

func TestBots(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("korea", "north-korea")
	o.finish(func() {})
	if r := o.audit(); !r.Passed || slices.ContainsFunc(o.tray, func(m sent) bool { return m.to != "south-korea" }) {
		t.Error(r.Findings)
	}
	if !newOffice(t).start("iraq", "iraq", "coalition").game().Over {
		t.Error("two bots did not finish")
	}
}

func TestWhenTheLinksRunOut(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.Links = 2
	o.start("kashmir").finish(func() {})
	r := o.audit()
	mail := o.saved().Verify()
	invitations := slices.DeleteFunc(slices.Clone(o.tray), func(m sent) bool {
		return !strings.Contains(m.text, "with a new dice chain")
	})
	if !r.Passed || !mail.Passed || len(invitations) < 2 {
		t.Error(r.Findings, mail.Findings, len(invitations))
	}
}

func TestAnOldCopyOfTheDatabaseHaltsTheGame(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	must(t, o.Ledger.Close())
	backup := filepath.Join(t.TempDir(), "home")
	must(t, os.CopyFS(backup, os.DirFS(filepath.Dir(o.path))))
	o.open(o.path)
	before := o.game()
	o.reply("india", "ALLOCATE 3 TAC air-superiority", ledger.Accepted)
	o.reply("pakistan", "ALLOCATE 1 TAC air-superiority", ledger.Accepted)

	o.open(filepath.Join(backup, "ledger.db"))
	expect(t, o.reply("india", "DEFAULT", ledger.Refused), "india: not carried out", "pakistan: old copy")
	if now := o.game(); now.Anchor == before.Anchor || now.Step != 4 {
		t.Errorf("the game goes on at step %d", now.Step)
	}
	o.finish(func() {})
	f := o.audit().Findings
	if len(f) != 2 || f[0].Kind != audit.Restored || !strings.Contains(f[1].Cause, "has lost: mail 5, mail 6, mail 7") {
		t.Error(f)
	}
}
