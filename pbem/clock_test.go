package pbem_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

// tick moves the clock on, and returns the mail that is then sent.
func (o *office) tick(d time.Duration) []sent {
	before := len(o.tray)
	o.clock = o.clock.Add(d)
	must(o.t, o.Tick(o.t.Context(), nil, tray{office: o}))
	return o.tray[before:]
}

func TestTheDefaultComesAfterDeadlineAndGrace(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("kashmir")
	o.reply("india", "JOIN", ledger.Accepted)
	expect(t, o.tick(48*time.Hour), "pakistan: This is a reminder")
	expect(t, o.tick(300*time.Hour)) // joining has no deadline
	o = kashmir(t)
	expect(t, o.reply("india", "DEFAULT", ledger.Accepted), "india: Due Fri 8 Jan, 18:00 UTC")
	expect(t, o.tick(48*time.Hour-time.Second))
	expect(t, o.tick(time.Second), "pakistan: reminder")
	reminder := o.last("pakistan").subject
	expect(t, o.tick(48*time.Hour-time.Second), "india: deadline has passed", "pakistan: You are late")
	if late := o.last("pakistan").subject; !strings.Contains(reminder, "Reminder") || !strings.Contains(late, "Late") {
		t.Errorf("the subjects are %q and %q", reminder, late)
	}
	expect(t, o.tick(time.Second), "india: pakistan sent nothing", "pakistan: pakistan sent nothing")
	if due := o.game().Due; !due.Equal(o.clock.Add(72 * time.Hour)) {
		t.Errorf("the next answer is due at %v", due)
	}
}

func TestAFailedFetchExpiresNothing(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.clock = o.clock.Add(1000 * time.Hour)
	noPassword := func() (string, error) { return "", errors.New("no password") }
	locked := &transport.Mailbox{Account: transport.Account{Password: noPassword}}
	if err := o.Tick(t.Context(), locked, tray{office: o}); err == nil || o.game().Step != 2 {
		t.Errorf("step %d, %v", o.game().Step, err)
	}
}

func TestALateSendExtendsTheDeadlineAndHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("kashmir")
	o.reply("india", "JOIN", ledger.Accepted)
	o.reject = func(to string) error {
		if to == "india@example.org" {
			return &transport.Rejection{Cause: errors.New("452 mailbox full")}
		}
		return nil
	}
	expect(t, o.reply("pakistan", "JOIN", ledger.Accepted), "pakistan: YOUR MOVE")
	expect(t, o.tick(100*time.Hour))
	o.reject = nil
	expect(t, o.tick(time.Second)) // it backs off
	expect(t, o.tick(time.Hour), "india: YOUR MOVE", "india: moves to Tue 12 Jan", "pakistan: moves to Tue 12 Jan")
	if game := o.game(); game.Step != 2 || !game.Due.Equal(o.clock.Add(72*time.Hour)) {
		t.Errorf("step %d is due at %v", game.Step, game.Due)
	}
}

func TestMailOutlastsAServerThatIsDown(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reject = func(string) error { return errors.New("connection refused") }
	_, err := o.Receive(t.Context(), transport.Mail{Raw: o.write("india", "", "STATUS")})
	must(t, err)
	if o.Send(t.Context(), tray{office: o}) == nil {
		t.Error("the failure was not reported")
	}
	o.reject = nil
	expect(t, o.tick(0), "india: YOUR MOVE")
}

func TestAnUnknownRecipientIsGivenUp(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reject = func(string) error {
		return &transport.Rejection{Permanent: true, Cause: errors.New("550 no such user")}
	}
	o.reply("india", "STATUS", ledger.Answered)
	must(t, o.Ledger.View(t.Context(), func(tx *ledger.Tx) error {
		unsent, err := tx.Unsent()
		if len(unsent) != 1 || unsent[0].State != ledger.Failed || unsent[0].Error != "550 no such user" {
			t.Errorf("unsent: %d", len(unsent))
		}
		return err
	}))
}

func TestAbsencesOverlap(t *testing.T) {
	t.Parallel()
	o := kashmir(t) // on 5 January at 18:00, with three days to answer
	for _, c := range []struct{ seat, order, due string }{
		{"india", "ABSENT until 15 Jan", "Jan 18"},
		{"pakistan", "ABSENT for 5 days", "Jan 18"},
		{"india", "ABSENT till today", "Jan 13"},
		{"pakistan", "ABSENT until today", "Jan 8"},
	} {
		o.reply(c.seat, c.order, ledger.Accepted)
		if o.game().Due.Format("Jan 2") != c.due {
			t.Errorf("after %s of %s, the answer is due at %v", c.order, c.seat, o.game().Due)
		}
	}
	expect(t, o.reply("india", "ABSENT from 7 to 9 Jan", ledger.Refused), "india: ABSENT until 5 Jan")
}
