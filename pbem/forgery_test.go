package pbem_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
)

// Each test here is a dishonest host that holds the signing key.

// resign hashes entries anew, and signs them.
func (o *office) resign(entries []chain.Entry) (x chain.Export) {
	last := chain.Origin("g")
	for _, e := range entries {
		when, err := time.Parse(time.RFC3339, e.Time)
		must(o.t, err)
		last = last.Next(when, e.Kind, e.Audience, e.Salt, *e.Body)
		x.Entries = append(x.Entries, last)
	}
	var err error
	x.Head, err = last.SignHead(o.Keys.Private)
	must(o.t, err)
	return x
}

// forge changes the first body that matches, and returns the number of its entry.
func (o *office) forge(pattern, replacement string) (x chain.Export, seq int) {
	x, _ = o.export()
	re := regexp.MustCompile(pattern)
	for i, e := range x.Entries {
		body := *e.Body
		if at := re.FindStringSubmatchIndex(body); seq == 0 && at != nil {
			x.Entries[i].Body = new(body[:at[0]] + string(re.ExpandString(nil, replacement, body, at)) + body[at[1]:])
			seq = e.Seq
		}
	}
	return o.resign(x.Entries), seq
}

// finished returns a game in which India's first allocation and its press are as given.
// All such games have the same keys and secrets, so each is a forgery of the others.
func finished(t *testing.T, honest *office, allocation string) *office {
	t.Helper()
	o := newOffice(t)
	o.turns = 1
	if honest != nil {
		o.Keys = honest.Keys
	}
	o.start("kashmir")
	o.reply("india", "JOIN monsoon", ledger.Accepted)
	o.reply("pakistan", "JOIN", ledger.Accepted)
	o.reply("india", `PRESS "I offer peace"`, ledger.Accepted)
	o.reply("pakistan", "ALLOCATE 1 TAC air-superiority", ledger.Accepted)
	if allocation == "" {
		o.tick(97 * time.Hour)
	} else {
		o.reply("india", allocation, ledger.Accepted)
	}
	o.finish(func() {})
	return o
}

const threeTAC = "ALLOCATE 3 TAC air-superiority"

func (o *office) mailTo(seat string) []sent {
	return slices.DeleteFunc(slices.Clone(o.tray), func(m sent) bool { return m.to != seat })
}

func TestTheRulesCatchAForgedBody(t *testing.T) {
	t.Parallel()
	o := finished(t, nil, threeTAC)
	for _, c := range []struct{ pattern, replacement, want string }{
		{`"value":[1-5],"for"`, `"value":6,"for"`, "its seed makes die"},
		{`"link":"`, `"link":"0`, "next link"},
		{`"shares":\[\{"seat":"india","words":"`, `${0}x`, "words that the seats joined with"},
		{`("openings":.*?"allocate) 3`, `$1 2`, "do not match its commitment"},
		{`"secret":"`, `"secret":"0`, "promised hash"},
		{`India fires`, `India misses`, "gives something else"},
		{`"outcome":\{.*?\}`, `"outcome":{"void":true}`, "gives something else"},
		{`"type":"allocated"`, `"type":"x"`, "gives something else"},
	} {
		x, seq := o.forge(c.pattern, c.replacement)
		f := audit.Game(rulesets, audit.Evidence{Export: x}).Findings
		oneFault := seq != 0 && len(f) == 1 && f[0].Seq == seq
		if !oneFault || !strings.Contains(f[0].Cause, c.want) || f[0].Expected == f[0].Found {
			t.Errorf("%s at entry %d: got %v, want %q with what was expected and found", c.pattern, seq, f, c.want)
		}
	}
	x, _ := o.export()
	o.caught(o.resign(slices.Delete(slices.Clone(x.Entries), 20, 24)), audit.Mail{}, "fault at entry 21")
	o.caught(o.resign(slices.Delete(slices.Clone(x.Entries), 21, 22)), audit.Mail{}, "fault at entry 22")
	o.caught(x.For(chain.Public), audit.Mail{}, "withheld")
}

func TestADefaultBeforeTheGraceHasRunOutIsCaught(t *testing.T) {
	t.Parallel()
	o := finished(t, nil, "")
	if r := o.audit(); !r.Passed {
		t.Fatal(r)
	}
	x, _ := o.forge(`("default":.*?"expires":")2027`, `${1}2028`)
	o.caught(x, audit.Mail{}, "before the grace had run out")
}

// These forgeries keep every rule, so only the players' mail can show them.
func TestReceiptsCatchAForgedHistory(t *testing.T) {
	t.Parallel()
	honest := finished(t, nil, threeTAC)
	x, _ := honest.export()
	other := finished(t, honest, "ALLOCATE 3 TAC reserve")
	defaulted := finished(t, honest, "")
	otherOrder, _ := other.export()
	noOrder, _ := defaulted.export()
	const press = 12 // the entries before it
	receipt := attachment(t, honest.mailTo("india")[4], "receipt.txt")
	for name, c := range map[string]struct {
		forged chain.Export
		mail   []sent
		want   string
	}{
		"another order": {otherOrder, honest.tray, "the ledger was rewritten"},
		"by a receipt alone": {
			otherOrder,
			[]sent{{raw: receipt}},
			`expected "allocate 3 tac air-superiority", arrived 2027-01-05T18:00:00Z`,
		},
		"an order passed over": {noOrder, []sent{{raw: receipt}}, "found    the default for [india]"},
		"a dropped input": {
			honest.resign(slices.Delete(slices.Clone(x.Entries), press, press+4)),
			honest.tray,
			"fault at entry 13",
		},
		"a history cut short": {honest.resign(x.Entries[:len(x.Entries)-4]), honest.tray, "cut short"},
		"a second history":    {otherOrder, slices.Concat(honest.mailTo("india"), other.mailTo("pakistan")), "forked"},
	} {
		t.Run(name, func(t *testing.T) {
			if r := audit.Game(rulesets, audit.Evidence{Export: c.forged}); !r.Passed {
				t.Fatalf("the rules alone find %v", r.Findings)
			}
			f := audit.Game(rulesets, audit.Evidence{Export: c.forged, Mail: keep(c.mail...)}).Findings
			if !strings.Contains(fmt.Sprint(f), c.want) {
				t.Errorf("got %v, want %q", f, c.want)
			}
		})
	}
}

func TestOrdersThatASeatNeverSentAreUnconfirmed(t *testing.T) {
	t.Parallel()
	o := finished(t, nil, threeTAC)
	x, _ := o.export()
	// The host wrote India's allocation itself, and kept the receipt.
	mail := slices.Concat(slices.Delete(o.mailTo("india"), 4, 5), o.mailTo("pakistan"))
	r := audit.Game(rulesets, audit.Evidence{Export: x, Mail: keep(mail...)})
	if fmt.Sprint(r.Unconfirmed) != "map[india:[22]]" || !r.Passed {
		t.Error(r)
	}
}

func TestAnotherKeyIsCaught(t *testing.T) {
	t.Parallel()
	honest := finished(t, nil, threeTAC)
	other := finished(t, nil, threeTAC)
	x, _ := other.export()
	other.caught(x, honest.saved(), "not signed for this game by the key")
	r := audit.Game(rulesets, audit.Evidence{Export: x, Key: honest.Keys.Public})
	if r.Passed || r.Findings[0].Found != other.Keys.Public {
		t.Error(r)
	}
}

func attachment(t *testing.T, m sent, name string) []byte {
	t.Helper()
	found := regexp.MustCompile(`(?s)filename=` + name + `.*?\r\n\r\n(.*?)\r\n--`).FindSubmatch(m.raw)
	if found == nil {
		t.Fatalf("there is no %s with:\n%s", name, m.text)
	}
	text, err := base64.StdEncoding.DecodeString(string(found[1]))
	must(t, err)
	return text
}

func TestAReceiptCannotBeChanged(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.clock = o.clock.Add(time.Hour)
	m := o.reply("india", threeTAC, ledger.Accepted)[0]
	receipt := attachment(t, m, "receipt.txt")
	const want = "india for step 2 arrived at 2027-01-05T19:00:00Z and was accepted, " +
		"with the deadline 2027-01-08T18:00:00Z"
	if r := keep(sent{raw: receipt}).Verify(); !r.Passed || !strings.Contains(r.Checked[0], want) {
		t.Error(r)
	}
	for _, field := range []string{
		"game ",
		"seat ",
		"step ",
		"outcome ",
		"entry ",
		"arrived ",
		"due ",
		"orders ",
		"> ",
		"key ",
		"signed ",
	} {
		if keep(sent{raw: bytes.Replace(receipt, []byte("\n"+field), []byte("\n"+field+"1"), 1)}).Verify().Passed {
			t.Errorf("a receipt verifies with %q changed", field)
		}
	}
	if keep(sent{raw: bytes.ReplaceAll(m.raw, []byte("3 tac"), []byte("2 tac"))}).Verify().Passed {
		t.Error("a mail verifies that shows other orders than it signs")
	}
	refusal := attachment(t, o.reply("pakistan", "ALLOCATE 99 TAC reserve", ledger.Refused)[0], "receipt.txt")
	if r := keep(sent{raw: refusal}).Verify(); !r.Passed || !strings.Contains(r.Checked[0], "was refused") {
		t.Error(r)
	}
}

func TestSavedMailIsReadInEveryWrapping(t *testing.T) {
	t.Parallel()
	o := finished(t, nil, threeTAC)
	x, _ := o.export()
	var mbox, forward, asFiles strings.Builder
	for _, m := range o.tray {
		fmt.Fprintf(&mbox, "From game@example.org Tue Jan  5 18:00:00 2027\n%s\n",
			strings.ReplaceAll(string(m.raw), "\r", ""))
		fmt.Fprintf(&forward, "--b\r\nContent-Type: message/rfc822\r\n\r\n%s\r\n", m.raw)
		fmt.Fprintf(&asFiles,
			"--b\r\nContent-Type: application/octet-stream; name=\"Turn 1.eml\"\r\n"+
				"Content-Transfer-Encoding: base64\r\n\r\n%s\r\n",
			base64.StdEncoding.EncodeToString(m.raw))
	}
	const head = "From: asha@example.org\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n" +
		"--b\r\n\r\nHere is all that I have.\r\n"
	for name, file := range map[string]string{
		"mbox":      mbox.String(),
		"forwarded": head + forward.String() + "--b--\r\n",
		"as files":  head + asFiles.String() + "--b--\r\n",
	} {
		r := audit.Game(rulesets, audit.Evidence{Export: x, Mail: keep(sent{raw: []byte(file)})})
		want := fmt.Sprint(len(o.tray), " heads")
		if !r.Passed || len(r.Unconfirmed) > 0 || !strings.Contains(fmt.Sprint(r.Checked), want) {
			t.Errorf("%s: got %v, want %s", name, r, want)
		}
	}
}
