package pbem_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/history"
)

// rule makes a ruling, written as on the command line, and returns its mail.
func (o *office) rule(line string) ([]sent, error) {
	words := strings.Fields(line)
	before := len(o.tray)
	err := o.Ledger.Update(o.t.Context(), func(tx *ledger.Tx) error {
		_, err := o.Rule(tx, pbem.Ruling{
			Action: engine.Action(words[0]),
			Game:   o.name,
			Args:   words[1:],
			Reason: "for the test",
		})
		return err
	})
	o.flush()
	return o.tray[before:], err
}

func (o *office) mustRule(line string) []sent {
	o.t.Helper()
	mails, err := o.rule(line)
	must(o.t, err)
	return mails
}

func (o *office) pageAt(step int) string {
	x, _ := o.export()
	h, err := history.Read(x.Entries)
	must(o.t, err)
	moment, err := h.AtStep(step)
	must(o.t, err)
	s, err := h.Snapshot(rulesets, moment, "india")
	must(o.t, err)
	return fmt.Sprint(s.Page)
}

// attacked returns a game in which India has declared an assault, and that result's number.
func attacked(t *testing.T) (*office, string) {
	t.Helper()
	o := kashmir(t)
	for _, seat := range []string{"india", "pakistan"} {
		o.reply(seat, "DEFAULT\nSTANDING auto", ledger.Accepted)
	}
	o.reply("india", "ATTACK 1310 assault 16 v 4 on plain\nREASSESS", ledger.Accepted)
	return o, regexp.MustCompile(`(\S+) Assault at`).FindStringSubmatch(o.last("pakistan").text)[1]
}

func TestAGameWithEveryKindOfRulingPasses(t *testing.T) {
	t.Parallel()
	o, result := attacked(t)
	due := o.game().Due
	expect(t, o.mustRule("extend 2d"),
		"india: extends the deadline to 2027-01-10 18:00:00 UTC, for this reason: > for the test",
		"pakistan: extends")
	if got := o.game().Due.Sub(due); got != 48*time.Hour {
		t.Errorf("the deadline has moved by %v", got)
	}
	o.mustRule("pause")
	if mails := o.tick(1000 * time.Hour); len(mails) > 0 {
		t.Error("the clock ran during a pause")
	}
	o.mustRule("resume")
	must(t, o.Look(t.Context(), "g", "india"))
	for o.game().Turn < 3 {
		o.reply(o.game().Waiting[0], "DEFAULT", ledger.Accepted)
	}
	if !strings.Contains(fmt.Sprint(o.mailTo("pakistan")), "has looked at what only india may see") {
		t.Error("the look was not told")
	}
	rolls := fmt.Sprint(o.rolls())
	expect(t, o.mustRule("correct "+result+" 16 v 8 on mountain"), "india: 16 v 8 is 2/1, mountain -2: 1/1",
		"pakistan: take back the changes of "+result)
	if fmt.Sprint(o.rolls()) != rolls {
		t.Error("a correction changed the dice")
	}
	o.mustRule("amend matrix.bombardment.tac 2")
	o.mustRule("rewind 2")
	o.reply("india", "REWIND 2", ledger.Accepted)
	o.reply("pakistan", "REWIND 2", ledger.Accepted)
	o.mustRule("substitute pakistan meera@example.org")
	expect(t, o.mustRule("adjudicate india"), "india: a win for india, by adjudication", "meera: GAME OVER")
	if r := o.audit(); !r.Passed || len(r.Unconfirmed) > 0 || fmt.Sprint(o.game().Winners) != "[india]" {
		t.Error(r)
	}
}

func TestARewindAcrossARollNeedsEveryConsent(t *testing.T) {
	t.Parallel()
	o, _ := attacked(t)
	step := o.game().Step
	rolls := o.rolls()
	o.reply("india", "REWIND 2", ledger.Refused)
	expect(t, o.mustRule("rewind 2"), "india: > REWIND 2", "pakistan: > REWIND 2")
	o.reply("india", "REWIND 3", ledger.Refused)
	o.reply("india", "REWIND 2", ledger.Accepted)
	if o.game().Step != step {
		t.Fatal("one consent was enough")
	}
	expect(t, o.reply("pakistan", "REWIND 2", ledger.Accepted), "india: ALLOCATE", "pakistan: rewound to step 2")
	if now := o.game().Step; now != step+1 || o.pageAt(now) != o.pageAt(2) {
		t.Errorf("step %d shows %s", now, o.pageAt(now))
	}
	o.finish(func() {})
	if after := o.rolls(); fmt.Sprint(after[:len(rolls)]) != fmt.Sprint(rolls) || after[len(rolls)].N != len(rolls)+1 {
		t.Error("the dice did not go on from where they were")
	}
	x, _ := o.export()
	h, err := history.Read(x.Entries)
	must(t, err)
	numbers := map[string]bool{}
	for _, m := range h.Moments {
		for _, l := range m.Public.Lines {
			if numbers[l.Ref] {
				t.Errorf("the number %s is given twice", l.Ref)
			}
			numbers[l.Ref] = true
		}
	}
	if r := o.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestConsentToARewindCannotWaitForTheDice(t *testing.T) {
	t.Parallel()
	o, _ := attacked(t)
	o.mustRule("rewind 2")
	o.reply("india", "REWIND 2", ledger.Accepted)
	expect(t, o.reply("pakistan", `ROLL 1d6 "x"`, ledger.Accepted), "india: lapses", "pakistan: lapses")
	o.reply("pakistan", "REWIND 2", ledger.Refused)
}

func TestARewindAcrossNothingDisclosedNeedsNoConsent(t *testing.T) {
	t.Parallel()
	o, _ := attacked(t)
	step := o.game().Step
	o.reply("india", "PASS", ledger.Accepted)
	o.mustRule(fmt.Sprint("rewind ", step))
	if o.game().Step != step+2 || o.pageAt(step+2) != o.pageAt(step) {
		t.Errorf("the game stands at step %d:\n%s", o.game().Step, o.last("india").text)
	}
}

func TestFaultyRulingsChangeNothing(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	head := o.game().Head
	for line, want := range map[string]string{
		"extend soon":                   "like 90s",
		"resume":                        "that way already",
		"substitute iran a@example.org": "no seat",
		"substitute india nobody":       "not a mail address",
		"correct 1.1 on plain":          "not a strike",
		"correct 1.1 on mars":           "mars",
		"correct 1.1 void":              "stands until it is corrected",
		"amend turns 9":                 "only house values",
		"rewind 1":                      "only asked the seats to join",
		"rewind 2":                      "no step 2 before",
		"adjudicate iran":               "no seat",
		"adjudicate":                    "write it as",
		"look india":                    "not a ruling",
	} {
		mails, err := o.rule(line)
		if err == nil || !strings.Contains(err.Error(), want) || len(mails) > 0 || o.game().Head != head {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestARulingByMailNeedsTheRefereesMailbox(t *testing.T) {
	t.Parallel()
	o, result := attacked(t)
	o.Referee = "ref@example.org"
	head := o.game().Head
	ruling := fmt.Sprintf("Hello,\n\nREFEREE correct g %s 16 v 8 on mountain \"The photo shows\na mountain\"", result)
	o.receive(o.write("eve", "", ruling), ledger.Ignored)
	expect(t, o.receive(o.write("ref", "", "REFEREE correct g 1.1 on plain"), ledger.Refused),
		"ref: your reason in double quotes")
	expect(t, o.receive(o.write("ref", "", `REFEREE extnd g 2d "late"`), ledger.Refused), "ref: extend")
	trial := o.receive(o.write("ref", "", ruling), ledger.Unconfirmed)
	expect(t, trial, "ref: AS IT STANDS "+result+" Assault at 1310: 16 v 4 is 4/1")
	expect(t, trial, "ref: 16 v 8 is 2/1, mountain -2: 1/1")
	o.receive(o.write("ref", "", "I am away.\n\n"+trial[0].text), ledger.Ignored)
	o.receive(o.write("ref", "", "CONFIRM 0123456789abcdef"), ledger.Refused)
	if o.game().Head != head {
		t.Fatal("the ledger changed before the ruling was confirmed")
	}
	confirm := regexp.MustCompile(`CONFIRM \w+`).FindString(trial[0].text)
	expect(t, o.reply("ref", confirm, ledger.Accepted),
		"india: > The photo shows a mountain", "pakistan: mountain -2", "ref: This is done")
	o.reply("ref", confirm, ledger.Refused)
}
