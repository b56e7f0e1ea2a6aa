package pbem_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
	"github.com/sortie/sortie/pbem/transport/mailtest"
)

// A postOffice is an office that fetches from an IMAP server.
type postOffice struct {
	*office
	server  *mailtest.Server
	mailbox *transport.Mailbox
}

func withServer(o *office) *postOffice {
	server, err := mailtest.Start(o.t.Context(), hostAddress)
	must(o.t, err)
	p := &postOffice{office: o, server: server}
	p.mailbox, _ = server.Clients(hostAddress)
	o.t.Cleanup(func() {
		p.mailbox.Close()
		must(o.t, server.Close())
	})
	return p
}

// post files a seat's reply on the server.
func (p *postOffice) post(seat, body string, how mailtest.Filing) {
	must(p.t, p.server.File(hostAddress, p.write(seat, replyTo(p.last(seat)), body), how))
}

func (p *postOffice) inboxNow() mailtest.Filing {
	return mailtest.Filing{Folder: "INBOX", Arrived: p.clock}
}

// fetch moves the clock on, ticks, and returns the mail that is sent.
func (p *postOffice) fetch(d time.Duration) []sent {
	p.t.Helper()
	before := len(p.tray)
	p.clock = p.clock.Add(d)
	must(p.t, p.Tick(p.t.Context(), p.mailbox, tray{office: p.office}))
	return p.tray[before:]
}

func TestMailIsTakenInOrderOfArrivalAcrossFolders(t *testing.T) {
	t.Parallel()
	p := withServer(kashmir(t))
	p.post("india", "ALLOCATE 3 TAC bombardment", p.inboxNow())
	p.post("india", "ALLOCATE 3 TAC interdiction", mailtest.Filing{Folder: "Junk", Arrived: p.clock.Add(time.Minute)})
	expect(t, p.fetch(time.Hour), "india: 3 tac bombardment", "india: 3 tac interdiction")
}

func TestAMailThatTheServerCannotReturnHoldsUpNothing(t *testing.T) {
	t.Parallel()
	p := withServer(kashmir(t))
	p.withReferee()
	lost := p.inboxNow()
	lost.Unreadable = true
	p.post("india", "DEFAULT", lost)
	p.post("pakistan", "DEFAULT", p.inboxNow())
	expect(t, p.fetch(time.Hour), "referee: cannot return mail 1 of INBOX", "pakistan: accepted")
	expect(t, p.fetch(pastTheGrace), "india: lost a mail, which may have been yours")
	expect(t, p.fetch(pastTheGrace), "india: india sent nothing", "pakistan: india sent nothing")
}

func TestFailedFetchesRaiseOneAlarm(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.withReferee()
	before := len(o.tray)
	noPassword := func() (string, error) { return "", errors.New("no password") }
	for range 10 {
		o.clock = o.clock.Add(day)
		_ = o.Tick(t.Context(), &transport.Mailbox{Account: transport.Account{Password: noPassword}}, tray{office: o})
	}
	expect(t, o.tray[before:], "referee: no password")
}

func TestANewMailboxIsReadFromItsStart(t *testing.T) {
	t.Parallel()
	old := withServer(kashmir(t))
	old.post("india", "STATUS", old.inboxNow())
	expect(t, old.fetch(time.Minute), "india: Turn 1")
	// The new server numbers its folders and its mail just as the old one did.
	p := withServer(old.office)
	p.post("pakistan", "DEFAULT", p.inboxNow())
	expect(t, p.fetch(time.Minute), "pakistan: accepted")
}

func TestPlayersAreToldOfANewAddress(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	expect(t, o.tick(time.Hour))
	o.Address = "war@example.org"
	expect(t, o.tick(time.Hour), "india: moved to war@example.org", "pakistan: moved to war@example.org")
	expect(t, o.tick(time.Hour))
}

func TestAnArrivalInTheFutureIsNotSigned(t *testing.T) {
	t.Parallel()
	p := withServer(kashmir(t))
	p.post("india", "DEFAULT", mailtest.Filing{Folder: "INBOX", Arrived: p.clock.AddDate(1, 0, 0)})
	p.fetch(time.Hour)
	x, _ := p.export()
	for _, e := range x.Entries {
		if e.Body != nil && strings.Contains(*e.Body, "2028-") {
			t.Errorf("entry %d has a time to come: %s", e.Seq, *e.Body)
		}
	}
}

func TestAConfirmationCountsFromTheAddressThatSentTheMail(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.suffix = "+war"
	o.start("kashmir")
	fromBareAddress := func(body string, want ledger.Outcome) []sent {
		return o.receive(o.write("india", replyTo(o.last("india+war")), body), want)
	}
	fromBareAddress("JOIN", ledger.Unconfirmed)
	code := regexp.MustCompile(`CONFIRM\s+\w+`).FindString(o.last("india+war").text)
	expect(t, fromBareAddress("CONFIRM 00000000", ledger.Ignored))
	expect(t, fromBareAddress(code, ledger.Accepted), "india+war: accepted")
}

func TestMailThatMachinesHaveHandled(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file, about string
		outcome     ledger.Outcome
		want        []string
	}{
		{file: "bounce-new-id", about: "india", outcome: ledger.Ignored, want: []string{"referee: status 5.1.1"}},
		{file: "bounce-postmaster", about: "india", outcome: ledger.Ignored, want: []string{"referee: it bounced"}},
		{file: "delay-warning", about: "india", outcome: ledger.Ignored},
		{file: "observer-autoreply", about: "fan", outcome: ledger.Ignored},
		{file: "redirected", about: "india", outcome: ledger.Unconfirmed, want: []string{"india: reply with: CONFIRM"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			o := kashmir(t)
			o.withReferee()
			must(t, o.Observe(t.Context(), o.name, "fan@example.org"))
			o.flush()
			raw, err := os.ReadFile("testdata/machine-mail/" + c.file + ".eml")
			must(t, err)
			ours := o.last(c.about)
			text := strings.NewReplacer(
				"<k7m2-q9xd-4hfa.0123456789abcdef@example.org>", ours.id,
				"k7m2-q9xd-4hfa", ours.ticket(),
				"c2gm-fv8w-i5ty", ours.ticket(),
				"asha@", "india@",
			).Replace(string(raw))
			expect(t, o.receive([]byte(text), c.outcome), c.want...)

			if c.outcome == ledger.Unconfirmed {
				code := regexp.MustCompile(`CONFIRM\s+\w+`).FindString(o.last("india").text)
				expect(t, o.reply("india", code, ledger.Accepted), "india: ALLOCATE 2 tac air-superiority")
			}
			expect(t, o.reply("pakistan", `PRESS "Hello"`, ledger.Accepted),
				"india: Hello", "fan: Hello", "pakistan: accepted")
		})
	}
}

func TestAnAnswerThatIsFetchedLateAndRefusedStillHasTheGrace(t *testing.T) {
	t.Parallel()
	p := withServer(kashmir(t))
	p.reply("pakistan", "DEFAULT", ledger.Accepted)
	p.post("india", "ALLOCATE 9 TAC interdiction", p.inboxNow())
	expect(t, p.fetch(10*day), "india: Not allowed", "india: deadline moves", "pakistan: deadline moves")
	p.fetch(day - time.Minute)
	p.reply("india", "ALLOCATE 3 TAC interdiction", ledger.Accepted)
}
