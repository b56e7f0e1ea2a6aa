package pbem_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/transport"
)

// Each test here has a host that would default Pakistan before its time.

// editRow changes the game's line in the host's database.
func (o *office) editRow(edit func(*ledger.Game)) {
	must(o.t, o.Ledger.Update(o.t.Context(), func(tx *ledger.Tx) error {
		row, err := tx.Game(o.name)
		edit(&row)
		row.Wake = o.clock
		must(o.t, err)
		return tx.PutGame(row)
	}))
}

// bringForward moves the deadline as if it had been signed so.
func bringForward(by time.Duration) func(*ledger.Game) {
	return func(row *ledger.Game) {
		row.Due = row.Due.Add(-by)
		row.SignedDue = row.Due
	}
}

func (o *office) ruleOn(action engine.Action, args ...string) {
	must(o.t, o.Ledger.Update(o.t.Context(), func(tx *ledger.Tx) error {
		_, err := o.Rule(tx, pbem.Ruling{Game: o.name, Action: action, Args: args, Reason: "as asked"})
		return err
	}))
	o.flush()
}

// delayQuestions has the next questions leave two days late.
func (o *office) delayQuestions() {
	o.reply("india", "DEFAULT", ledger.Accepted)
	o.reject = func(string) error { return &transport.Rejection{Cause: fmt.Errorf("452 later")} }
	o.deliver("pakistan", "DEFAULT")
	o.tick(2 * day)
	o.reject = nil
	o.tick(2 * time.Hour)
}

// The ways in which a deadline comes to be what it is.
var deadlineMoves = map[string]func(*office){
	"as it was set": func(*office) {},
	"an absence":    func(o *office) { o.reply("pakistan", "ABSENT for 10 days", ledger.Accepted) },
	"an absence from an earlier step": func(o *office) {
		o.reply("india", "ABSENT for 10 days\nDEFAULT", ledger.Accepted)
		o.reply("pakistan", "ABSENT for 10 days\nDEFAULT", ledger.Accepted)
	},
	"an extension": func(o *office) { o.ruleOn(engine.Extend, "5d") },
	"a pause": func(o *office) {
		o.ruleOn(engine.Pause)
		o.tick(10 * day)
		o.ruleOn(engine.Resume)
	},
	"a substitute": func(o *office) {
		o.tick(2 * day)
		o.ruleOn(engine.Substitute, "pakistan", "newcomer@example.org")
	},
	"late sending": (*office).delayQuestions,
}

// defaultNow lets the game's deadline and grace pass, as the database has them.
func (o *office) defaultNow() {
	o.t.Helper()
	row := o.game()
	o.clock = row.Due.Add(row.Grace)
	must(o.t, o.ConfirmClock(o.t.Context()))
	o.tick(0)
	if o.game().Step == row.Step {
		o.t.Fatal("nobody was defaulted")
	}
}

func TestAnEarlyDefaultIsCaughtByTheLedgerAlone(t *testing.T) {
	t.Parallel()
	cheats := map[string]func(*ledger.Game){
		"an unsigned deadline": bringForward(time.Second),
		"a signed deadline":    func(row *ledger.Game) { row.Due = row.Due.Add(-time.Second) },
		"less grace":           func(row *ledger.Game) { row.Grace -= time.Second },
	}
	for moved, move := range deadlineMoves {
		t.Run(moved, func(t *testing.T) {
			t.Parallel()
			honest := kashmir(t)
			move(honest)
			honest.defaultNow()
			r := honest.audit()
			if !r.Passed || !strings.Contains(fmt.Sprint(r.Checked), "had signed (1 in all)") {
				t.Errorf("an honest host: %v", r)
			}
			for name, cheat := range cheats {
				o := kashmir(t)
				move(o)
				o.editRow(cheat)
				o.defaultNow()
				x, _ := o.export()
				f := audit.Game(rulesets, audit.Evidence{Export: x}).Findings
				if len(f) != 1 || f[0].Kind != audit.Fault || !strings.HasSuffix(f[0].Expected, " or later") {
					t.Errorf("with %s, the audit finds %v", name, f)
				}
			}
		})
	}
}

func TestADeadlineMustKeepTheTerms(t *testing.T) {
	t.Parallel()
	for want, cheat := range map[string]func(*ledger.Game){
		"earlier than the seats are owed": func(row *ledger.Game) { row.Deadline = day },
		"not the one in the terms":        func(row *ledger.Game) { row.Grace = 0 },
		"the game is not paused":          func(row *ledger.Game) { row.Paused = true },
	} {
		o := kashmir(t)
		o.reply("india", "DEFAULT", ledger.Accepted)
		o.editRow(cheat)
		o.reply("pakistan", "DEFAULT", ledger.Accepted)
		x, _ := o.export()
		o.caught(x, audit.Mail{}, want)
	}
}

func TestNobodyIsDefaultedInAPause(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.ruleOn(engine.Pause)
	o.editRow(func(row *ledger.Game) { row.Paused = false })
	o.defaultNow()
	x, _ := o.export()
	o.caught(x, audit.Mail{}, "no signed deadline was running")
}

func TestTheTermsAndTheClocksCannotBeLeftOut(t *testing.T) {
	t.Parallel()
	o := finished(t, nil, "")
	x, _ := o.forge(`,"terms":\{.*?\}`, "")
	o.caught(x, audit.Mail{}, "lacks the terms")

	x, _ = o.export()
	for i, e := range x.Entries {
		body, _, _ := strings.Cut(*e.Body, `,"clock":`)
		if body != *e.Body {
			x.Entries[i].Body = new(body + "}")
		}
	}
	o.caught(o.resign(x.Entries), audit.Mail{}, "stored without a clock")
}

// The host tells Pakistan of a later deadline than it signs in the ledger.
func TestADefaultMustKeepTheDeadlineInSavedMail(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", "DEFAULT", ledger.Accepted)
	o.clock = o.clock.Add(time.Minute)
	o.editRow(bringForward(-3 * day))
	refusal := o.reply("pakistan", "ALLOCATE 99 TAC reserve", ledger.Refused)[0]
	o.editRow(bringForward(3 * day))
	o.defaultNow()

	x, _ := o.export()
	if r := audit.Game(rulesets, audit.Evidence{Export: x}); !r.Passed {
		t.Fatalf("the ledger alone shows %v", r.Findings)
	}
	for _, file := range []string{"proof.txt", "receipt.txt"} {
		o.caught(x, keep(sent{raw: attachment(t, refusal, file)}), "signs a deadline whose grace had not run out")
	}
}

func TestAClockPutForwardShowsInThePlayersMailbox(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	trueTime := o.clock.Add(time.Hour)
	o.defaultNow()
	x, _ := o.export()
	deliveredAt := func(at time.Time) audit.Mail {
		trace := "Received: by mx.example.org;\r\n " + at.Format(time.RFC1123Z) + " (UTC)\r\n"
		return keep(sent{raw: append([]byte(trace), o.last("pakistan").raw...)})
	}
	o.caught(x, deliveredAt(trueTime), "was delivered at 2027-01-05T19:00:00Z")
	if r := audit.Game(rulesets, audit.Evidence{Export: x, Mail: deliveredAt(o.clock)}); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestADeadlineThatIsBroughtForwardHonestlyIsReported(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("pakistan", "ABSENT for 10 days", ledger.Accepted)
	o.reply("pakistan", "ABSENT until today\nPRESS \"I am back\"", ledger.Accepted)
	o.defaultNow()
	if r := o.audit(); !r.Passed || !strings.Contains(fmt.Sprint(r.Unchecked), "end an absence early") {
		t.Error(r)
	}

	// A host could only say that its clock was ahead, so that is no pass.
	o = kashmir(t)
	o.tick(time.Hour)
	o.clock = o.clock.Add(10 * day)
	o.reply("india", "DEFAULT", ledger.Accepted)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	o.tick(-10 * day)
	o.defaultNow()
	if f := o.audit().Findings; len(f) != 1 || f[0].Kind != audit.Unverified {
		t.Error(f)
	}
}

func TestAnAbsenceThatIsGrantedMustBeInTheClock(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("pakistan", "ABSENT for 10 days", ledger.Accepted)
	const clock = `"clock":{"due":"2027-01-08T18:00:00Z","expires":"2027-01-09T18:00:00Z"}`
	x, _ := o.forge(`"clock":[^}]*"away":.*?\}\}`, clock)
	o.caught(x, audit.Mail{}, "absence that was granted")

	x, _ = o.forge(`is absent until`, "may be away until")
	receipt := keep(sent{raw: attachment(t, o.last("pakistan"), "receipt.txt")})
	r := audit.Game(rulesets, audit.Evidence{Export: x, Mail: receipt})
	if !strings.Contains(fmt.Sprint(r.Unchecked), "has no note of one") {
		t.Error(r)
	}
}

func TestWhatRestsOnTheHostsWordIsListed(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("pakistan", "ABSENT for 1 day", ledger.Accepted)
	o.defaultNow()
	o.finish(func() {})
	unchecked := fmt.Sprint(o.audit().Unchecked)
	for _, want := range []string{"own notes are true", "are the lines 1.2", "given when the host says"} {
		if !strings.Contains(unchecked, want) {
			t.Errorf("%q is not in %s", want, unchecked)
		}
	}
}
