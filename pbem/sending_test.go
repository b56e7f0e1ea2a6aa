package pbem_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/transport"
)

const day = 24 * time.Hour

// withReferee gives the host a referee, and returns the subjects of the alarms that it raises without mail.
func (o *office) withReferee() *[]string {
	var alarms []string
	o.Referee = "referee@example.org"
	o.Alarm = func(_ context.Context, subject, _ string) error {
		alarms = append(alarms, subject)
		return nil
	}
	return &alarms
}

// days ticks twice a day, whatever fails, and returns the mail that is sent.
func (o *office) days(n int) []sent {
	before := len(o.tray)
	for range 2 * n {
		o.clock = o.clock.Add(day / 2)
		_ = o.Tick(o.t.Context(), nil, tray{office: o})
	}
	return o.tray[before:]
}

// deliver hands the host a seat's reply, and sends nothing.
func (o *office) deliver(seat, body string) {
	o.t.Helper()
	_, err := o.Receive(o.t.Context(), transport.Mail{Raw: o.write(seat, replyTo(o.last(seat)), body)})
	must(o.t, err)
}

// execute changes the ledger behind the host's back.
func (o *office) execute(statements string) {
	o.t.Helper()
	db, err := sql.Open("sqlite3", o.path+"?_busy_timeout=10000")
	must(o.t, err)
	_, err = db.ExecContext(o.t.Context(), statements)
	must(o.t, errors.Join(err, db.Close()))
}

// These stand in for a full disk: every write that a tick begins with fails.
const (
	fillDisk = `CREATE TRIGGER full1 BEFORE UPDATE ON outbox BEGIN SELECT RAISE(ABORT, 'the disk is full'); END;
		CREATE TRIGGER full2 BEFORE INSERT ON inbox BEGIN SELECT RAISE(ABORT, 'the disk is full'); END;
		CREATE TRIGGER full3 BEFORE INSERT ON home BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`
	clearDisk = `DROP TRIGGER full1; DROP TRIGGER full2; DROP TRIGGER full3`
)

func TestWhileTheAccountIsRefusedMailWaitsAndNoClockRuns(t *testing.T) {
	t.Parallel()
	for name, refusal := range map[string]error{
		"554 to every mail":  &transport.Rejection{Cause: errors.New("554 message refused")},
		"550 to every rcpt":  &transport.Rejection{Permanent: true, Cause: errors.New("550 5.1.1")},
		"550 to the account": errors.New("550 5.1.8 bad sender"),
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t).start("kashmir")
			alarms := o.withReferee()
			o.reply("india", "JOIN", ledger.Accepted)
			o.clock = o.clock.Add(time.Minute)
			o.reject = func(string) error { return refusal }
			o.deliver("pakistan", "JOIN")
			expect(t, o.days(20))
			if o.game().Step != 2 || strings.Join(*alarms, "; ") != "Mail cannot be sent" {
				t.Errorf("the game is at step %d, and the alarms are %q", o.game().Step, *alarms)
			}

			o.reject = nil
			// The alarm, both questions, and both notices of the new deadline.
			if mails := o.tick(time.Hour); len(mails) != 5 || !o.game().Due.Equal(o.clock.Add(3*day)) {
				t.Errorf("%d mails were sent, and the answer is due at %v", len(mails), o.game().Due)
			}
		})
	}
}

func TestASeatThatCannotBeReachedIsNotDefaulted(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("kashmir")
	o.withReferee()
	o.reply("india", "JOIN", ledger.Accepted)
	o.reject = func(to string) error {
		if to == "india@example.org" {
			return &transport.Rejection{Permanent: true, Cause: errors.New("550 5.1.1 no such user")}
		}
		return nil
	}
	o.clock = o.clock.Add(time.Minute)
	expect(t, o.reply("pakistan", "JOIN", ledger.Accepted), "pakistan: YOUR MOVE")
	expect(t, o.tick(time.Minute), "referee: no such user")
	expect(t, o.days(20))
	o.reject = nil
	expect(t, o.days(1), "india: YOUR MOVE", "india: deadline moves", "pakistan: deadline moves")
}

// sizeLimit is a server that takes no picture.
type sizeLimit struct{ tray }

func (s sizeLimit) Send(ctx context.Context, from, to string, raw []byte) error {
	if bytes.Contains(raw, []byte("image/png")) {
		return &transport.Rejection{TooBig: true, Cause: errors.New("552 too big")}
	}
	return s.tray.Send(ctx, from, to, raw)
}

func TestAMailThatIsTooBigGoesWithoutItsPicture(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("long-summer", "blue")
	if !bytes.Contains(o.last("red").raw, []byte("image/png")) {
		t.Fatal("the invitation has no picture")
	}
	o.deliver("red", "JOIN")
	must(t, o.Send(t.Context(), sizeLimit{tray: tray{office: o}}))
	if m := o.last("red"); !strings.Contains(m.text, "YOUR MOVE") || strings.Contains(m.html, "cid:") {
		t.Errorf("the report is:\n%s", m.html)
	}
	if n := strings.Count(o.last("red").html, "The map could not be sent"); n != 1 {
		t.Errorf("the report tells of the missing map %d times", n)
	}
}

func TestAMailThatDropsTheLineHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reject = func(to string) error {
		if to == "india@example.org" {
			return errors.New("the connection dropped")
		}
		return nil
	}
	o.deliver("india", "STATUS")
	o.deliver("pakistan", "STATUS")
	expect(t, o.days(1), "pakistan: Turn 1")
}

func TestWithAFullDiskNothingIsSentTwice(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.deliver("india", "STATUS")
	o.execute(fillDisk)
	expect(t, o.days(1))
	o.execute(clearDisk)
	expect(t, o.tick(0), "india: Turn 1")
}

func TestALatePlayerGainsNoTimeByAskingForHelp(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	o.clock = o.clock.Add(pastTheGrace)
	o.deliver("india", "HELP")
	expect(t, o.tick(0), "india: ALLOCATE", "india: india sent nothing", "pakistan: india sent nothing")
}
