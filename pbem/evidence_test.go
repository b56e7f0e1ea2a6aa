package pbem_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

func TestEveryStepIsRebuiltAsItWasLive(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("iraq")
	readers := []engine.Seat{"", "iraq", "coalition"}
	live := map[int][]history.Snapshot{}
	mailed := map[int]string{}
	o.finish(func() {
		x, game := o.export()
		if live[game.Step] != nil {
			return
		}
		h, err := history.Read(x.Entries)
		must(t, err)
		now := h.Moments[h.Last()]
		// These pages were written by the live game, before anything was rebuilt.
		for i, page := range []*report.Page{
			now.Public.Page,
			now.Private[readers[1]].Page,
			now.Private[readers[2]].Page,
		} {
			s := history.Snapshot{
				Game:    "g",
				Step:    game.Step,
				Turn:    game.Turn,
				Over:    game.Over,
				Waiting: []engine.Seat{},
				Page:    *page,
			}
			for _, seat := range game.Waiting {
				s.Waiting = append(s.Waiting, engine.Seat(seat))
			}
			live[game.Step] = slices.Insert(live[game.Step], i, s)
		}
		o.clock = o.clock.Add(time.Hour) // only so many mails a day are answered
		mailed[game.Step] = o.reply("iraq", "STATUS", ledger.Answered)[0].text
	})
	x, game := o.export()
	if len(live) != game.Step {
		t.Fatalf("saw %d of %d steps", len(live), game.Step)
	}
	stored := func(s history.Snapshot) string {
		data, err := json.Marshal(s)
		must(t, err)
		return string(data)
	}
	for _, export := range []chain.Export{x, x.For(chain.Public, chain.Seat("iraq"), chain.Seat("coalition"))} {
		h, err := history.Read(export.Entries)
		must(t, err)
		for step, want := range live {
			moment, err := h.AtStep(step)
			must(t, err)
			for i, seat := range readers {
				if got, err := h.Snapshot(rulesets, moment, seat); err != nil || stored(got) != stored(want[i]) {
					t.Errorf("step %d as %q: got %+v, %v; want %+v", step, seat, got, err, want[i])
				}
			}
			for _, table := range want[1].Page.Tables {
				if !strings.Contains(mailed[step], templates.Table(table)) {
					t.Errorf("step %d: the report lacks %v", step, table)
				}
			}
		}
	}
}

func TestAuditNamesAnyChangedEntry(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.finish(func() {})
	x, _ := o.export()
	if r := o.audit(); !r.Passed || len(r.Unchecked) != 1 || !strings.Contains(r.Unchecked[0], "pictures and links") {
		t.Fatal(r)
	}
	for i := range x.Entries {
		for name, change := range map[string]func(e []chain.Entry) []chain.Entry{
			"changed": func(e []chain.Entry) []chain.Entry {
				e[i].Body = new(*e[i].Body + " ")
				return e
			},
			"redated": func(e []chain.Entry) []chain.Entry {
				e[i].Time = "2020-01-01T00:00:00Z"
				return e
			},
			"removed": func(e []chain.Entry) []chain.Entry { return slices.Delete(e, i, i+1) },
			"withheld": func(e []chain.Entry) []chain.Entry {
				e[i].Body = nil
				e[i].Salt = ""
				return e
			},
		} {
			if name == "withheld" && i%5 != 0 {
				continue // it is found only by decoding, which is slow
			}
			twin := chain.Export{Entries: change(slices.Clone(x.Entries)), Head: x.Head}
			if f := audit.Game(rulesets, audit.Evidence{Export: twin}).Findings; len(f) != 1 || f[0].Seq != i+1 {
				t.Errorf("entry %d %s: %v", i+1, name, f)
			}
		}
	}
}

func TestVerifyMail(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", "DEFAULT", ledger.Accepted)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	r := o.saved().Verify()
	namesTheWords := strings.Contains(r.Unchecked[0], `india gave g the words "monsoon"`)
	if !r.Passed || !namesTheWords || len(r.Checked) != len(o.tray)+4 {
		t.Fatal(r)
	}
	m := o.last("india")
	r = keep(sent{raw: []byte(m.proof)}).Verify()
	if !r.Passed || !strings.Contains(r.Unchecked[0], "name your invitation") {
		t.Error(r)
	}
	for _, pattern := range []string{
		`(?m)^game `,
		`(?m)^key `,
		`(?m)^link `,
		`(?m)^seed `,
		`(?m)^salt `,
		`(?m)^die d6 `,
		`(?m)^head `,
		`> mons`,
		`> def`,
		`(?m)^roll `,
	} {
		forged := regexp.MustCompile(pattern).ReplaceAllString(m.proof, "${0}1")
		if keep(sent{raw: []byte(forged)}).Verify().Passed {
			t.Errorf("a proof verifies with %s changed", pattern)
		}
	}
	lied := regexp.MustCompile(`\d on a d6`).ReplaceAll(m.raw, []byte("0 on a d6"))
	f := keep(sent{raw: lied}).Verify().Findings
	if !strings.Contains(fmt.Sprint(f), "not the one that the host signed") {
		t.Error(f)
	}
	other := newOffice(t)
	other.Keys = o.Keys
	other.Links = 100
	other.start("kashmir")
	if f := keep(append(other.tray, m)...).Verify().Findings; !strings.Contains(fmt.Sprint(f), "no invitation") {
		t.Error(f)
	}
}

func TestTheProofsShellLinesGiveTheDie(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sha256sum"); err != nil {
		t.Skip("sha256sum is not installed")
	}
	o := newOffice(t).start("kashmir")
	o.reply("india", `JOIN '$(exit 1)`, ledger.Accepted)
	o.reply("pakistan", "JOIN", ledger.Accepted)
	x, _ := o.export()
	h, err := history.Read(x.Entries)
	must(t, err)
	roll := h.Dice().Rolls[0]
	script := strings.Join(regexp.MustCompile(`(?m)^(printf|echo) .*`).FindAllString(o.last("india").proof, -1), "\n")
	out, err := exec.CommandContext(t.Context(), "sh", "-ec", script).Output()
	if want := fmt.Sprintf("%s  -\n%d\n", roll.Seed, roll.Dice[0].Value); err != nil || string(out) != want {
		shown, _ := json.Marshal(roll)
		t.Errorf("%s\ngave %q, %v for %s", script, out, err, shown)
	}
}
