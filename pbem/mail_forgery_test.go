package pbem_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/pbem/internal/shown"
	"github.com/sortie/sortie/templates"
)

// Each test here has a mail that says something else than the ledger.

// withReport returns a finished game, and India's report of the first allocations, which has dice and opened orders.
func withReport(t *testing.T, own fstest.MapFS) (*office, letter.Draft) {
	o := newOffice(t)
	o.turns = 1
	var err error
	o.Templates, err = templates.Load(own)
	must(t, err)
	o.start("kashmir")
	o.reply("india", "JOIN monsoon", ledger.Accepted)
	o.reply("pakistan", "JOIN", ledger.Accepted)
	o.reply("pakistan", "ALLOCATE 1 TAC air-superiority", ledger.Accepted)
	o.reply("india", threeTAC, ledger.Accepted)
	m := o.last("india")
	o.finish(func() {})
	return o, draftOf(t, m)
}

func draftOf(t *testing.T, m sent) letter.Draft {
	d := letter.Draft{From: hostAddress, To: hostAddress, MessageID: "1@x", Text: m.text, HTML: m.html, Proof: m.proof}
	if bytes.Contains(m.raw, []byte("filename=receipt.txt")) {
		d.Receipt = string(attachment(t, m, "receipt.txt"))
	}
	return d
}

func saveDraft(t *testing.T, d letter.Draft) audit.Mail {
	raw, err := d.Bytes()
	must(t, err)
	return keep(sent{raw: raw})
}

// signAgain gives a changed mail a true signature, as its host could.
func (o *office) signAgain(d letter.Draft, edit func(*proof.Statement)) letter.Draft {
	p, err := proof.Parse(d.Proof)
	must(o.t, err)
	s := *p.Statement
	for i, text := range d.Readings() {
		words, _ := shown.Copy(text)
		s.Bodies[i].Words = words.Fingerprint()
	}
	edit(&s)
	d.Proof, err = p.Sign(s, o.Keys.Private)
	must(o.t, err)
	return d
}

// change replaces the first match, and fails if there is none.
func change(t *testing.T, text, pattern, replacement string) string {
	t.Helper()
	re := regexp.MustCompile(pattern)
	at := re.FindStringSubmatchIndex(text)
	if at == nil {
		t.Fatalf("%s is not in:\n%s", pattern, text)
	}
	return text[:at[0]] + string(re.ExpandString(nil, replacement, text, at)) + text[at[1]:]
}

func (o *office) auditWith(mail audit.Mail) audit.Result {
	x, _ := o.export()
	return audit.Game(rulesets, audit.Evidence{Export: x, Mail: mail})
}

func TestAMailThatContradictsTheLedgerIsCaught(t *testing.T) {
	t.Parallel()
	o, honest := withReport(t, nil)
	for _, lie := range []struct {
		topic, pattern, replacement string
	}{
		{"narration", `(India fires[^.]*?)\d`, "${1}9"},
		{"narration", `India fires`, "India misses"},
		{"dice", `\d(</b>)? on a d6`, "0$1 on a d6"},
		{"opened orders", `((?:OPENED|Opened)[\s\S]*?allocate) 3`, "$1 2"},
		{"position", `C4I 2`, "C4I 3"},
		{"deadline", `Due Fri 8`, "Due Fri 15"},
	} {
		inText := honest
		inText.Text = change(t, honest.Text, lie.pattern, lie.replacement)
		inHTML := honest
		inHTML.HTML = change(t, honest.HTML, lie.pattern, lie.replacement)
		for _, forged := range []letter.Draft{inText, inHTML} {
			saved := saveDraft(t, forged)
			for _, r := range []audit.Result{saved.Verify(), o.auditWith(saved)} {
				if !strings.Contains(fmt.Sprint(r.Findings), "not the one that the host signed") {
					t.Errorf("with its %s changed: %v", lie.topic, r.Findings)
				}
			}
			signed := saveDraft(t, o.signAgain(forged, func(*proof.Statement) {}))
			if f := o.auditWith(signed).Findings; !strings.Contains(fmt.Sprint(f), "in its "+lie.topic) {
				t.Errorf("with its %s changed and signed: %v", lie.topic, f)
			}
		}
	}
}

func TestAHostCannotSignItsWayOutOfTheComparison(t *testing.T) {
	t.Parallel()
	o, forged := withReport(t, nil)
	forged.Text = change(t, forged.Text, `(India fires[^.]*?)\d`, "${1}9")

	ownTemplate := o.signAgain(forged, func(s *proof.Statement) { s.Bodies[0].Omits = []shown.Topic{shown.Narration} })
	if f := o.auditWith(saveDraft(t, ownTemplate)).Findings; !strings.Contains(fmt.Sprint(f), "but in the ledger") {
		t.Errorf("as a template of its own: %v", f)
	}

	for want, leaveOut := range map[string]func(*proof.Statement){
		"has no deadline": func(s *proof.Statement) { s.Due = time.Time{} },
		"has no position": func(s *proof.Statement) { s.Page = "" },
	} {
		f := o.auditWith(saveDraft(t, o.signAgain(forged, leaveOut))).Findings
		if !strings.Contains(fmt.Sprint(f), want) {
			t.Errorf("got %v, want %q", f, want)
		}
	}

	unsigned := forged
	unsigned.Proof = change(t, forged.Proof, `# statement .*`, "")
	if f := o.auditWith(saveDraft(t, unsigned)).Findings; !strings.Contains(fmt.Sprint(f), "has no statement") {
		t.Errorf("as the first release's: %v", f)
	}
	if r := saveDraft(t, unsigned).Verify(); !strings.Contains(fmt.Sprint(r.Unchecked), "has no signature") {
		t.Errorf("as the first release's: %v", r)
	}

	for name, hide := range map[string]func(*proof.Statement){
		"nothing":      func(s *proof.Statement) { s.From = 0 },
		"another turn": func(s *proof.Statement) { s.Turn = new(99) },
	} {
		f := o.auditWith(saveDraft(t, o.signAgain(forged, hide))).Findings
		if !strings.Contains(fmt.Sprint(f), "has no narration") {
			t.Errorf("as a report that tells %s: %v", name, f)
		}
	}
	r := o.auditWith(saveDraft(t, o.signAgain(forged, func(s *proof.Statement) { s.Told = proof.Told{} })))
	if !strings.Contains(fmt.Sprint(r.Unchecked), "look like results") {
		t.Errorf("as a mail that tells nothing: %v", r)
	}
}

func TestResultsThatAHostAddsToAMailAreNamed(t *testing.T) {
	t.Parallel()
	o, honest := withReport(t, nil)
	if r := o.audit(); strings.Contains(fmt.Sprint(r.Unchecked), "look like results") {
		t.Error(r.Unchecked)
	}
	for _, added := range []string{"1.99 Pakistan loses 100% of its air force.", "6 on a d6: a second shot"} {
		forged := honest
		forged.Text = change(t, honest.Text, `WHAT YOU ARE ASKED`, added+"\n$0")
		r := o.auditWith(saveDraft(t, o.signAgain(forged, func(*proof.Statement) {})))
		if !strings.Contains(fmt.Sprint(r.Unchecked), `such as "`+added) {
			t.Errorf("with %q: %v", added, r)
		}
	}
}

func TestADeadlineIsSignedInTheZoneThatIsShown(t *testing.T) {
	t.Parallel()
	o, honest := withReport(t, nil)
	const ahead = 14 * time.Hour
	earlier := func(s *proof.Statement) { s.Due = s.Due.Add(-ahead).In(time.FixedZone("", int(ahead.Seconds()))) }
	f := o.auditWith(saveDraft(t, o.signAgain(honest, earlier))).Findings
	if !strings.Contains(fmt.Sprint(f), "+1400") {
		t.Error(f)
	}
}

func TestAMailsAttachmentsMustBeItsOwn(t *testing.T) {
	t.Parallel()
	o, honest := withReport(t, nil)
	anchor := honest
	anchor.Proof = change(t, honest.Proof, `\nanchor ..`, "\nanchor xx")
	receipt := honest
	receipt.Receipt = draftOf(t, o.mailTo("india")[1]).Receipt
	for want, forged := range map[string]letter.Draft{"proof is not the": anchor, "receipt is not the": receipt} {
		if f := saveDraft(t, forged).Verify().Findings; !strings.Contains(fmt.Sprint(f), want) {
			t.Errorf("got %v, want %q", f, want)
		}
	}

	p, err := proof.Parse(honest.Proof)
	must(t, err)
	p.Anchor = p.SecretHash
	anchor.Proof, err = p.Sign(*p.Statement, o.Keys.Private)
	must(t, err)
	if f := o.auditWith(saveDraft(t, anchor)).Findings; !strings.Contains(fmt.Sprint(f), "anchor is not this") {
		t.Error(f)
	}
}

func TestHonestMailPassesWithAHostsOwnTemplates(t *testing.T) {
	t.Parallel()
	const question = `{{template "question" .}}`
	for name, c := range map[string]struct{ report, unchecked string }{
		"another layout": {
			`{{range .Lines}}* {{.Text}} [{{.Ref}}]{{"\n"}}{{end}}` + question,
			"the position in mail",
		},
		"no narration": {question, "the narration in mail"},
		"lines cut short": {
			`{{range .Lines}}{{.Ref}} {{printf "%.20s" .Text}}{{"\n"}}{{end}}` + question,
			"the narration in mail",
		},
	} {
		o, _ := withReport(t, fstest.MapFS{"report.txt": {Data: []byte(c.report)}})
		r := o.audit()
		unchecked := fmt.Sprint(r.Unchecked)
		comparesLines := !strings.Contains(unchecked, "the narration")
		if !r.Passed || !strings.Contains(unchecked, c.unchecked) || comparesLines != (name == "another layout") {
			t.Errorf("%s: %v", name, r)
		}
		if r := o.saved().Verify(); !r.Passed {
			t.Errorf("%s: %v", name, r.Findings)
		}
	}
}

func TestHonestMailPassesAsClientsSaveIt(t *testing.T) {
	t.Parallel()
	o, honest := withReport(t, nil)
	edited := func(text, html string) letter.Draft {
		d := honest
		d.Text = text
		d.HTML = html
		return d
	}
	fromHTML := strings.NewReplacer("\n3", "\n * 3", "Dice", "DICE <mailto:game@example.org?subject=1>").
		Replace(honest.Readings()[1])
	for name, c := range map[string]struct {
		draft    letter.Draft
		hasAdded bool
	}{
		"wrapped anew":        {draft: edited(strings.ReplaceAll(honest.Text, " ", "\r\n"), honest.HTML)},
		"text made from HTML": {draft: edited(fromHTML, honest.HTML)},
		"no HTML":             {draft: edited(honest.Text, "")},
		"with a banner":       {draft: edited("EXTERNAL\n"+honest.Text, "<p>EXTERNAL</p>"+honest.HTML), hasAdded: true},
		"forwarded in line": {
			draft: edited("See this.\n> "+strings.ReplaceAll(honest.Text, "\n", "\n> "),
				"<blockquote>"+honest.HTML+"</blockquote>"),
			hasAdded: true,
		},
	} {
		saved := saveDraft(t, c.draft)
		for _, r := range []audit.Result{saved.Verify(), o.auditWith(saved)} {
			compared := strings.Contains(fmt.Sprint(r.Checked), "as the host signed")
			if !r.Passed || !compared || strings.Contains(fmt.Sprint(r.Unchecked), "before or after") != c.hasAdded {
				t.Errorf("%s: %v", name, r)
			}
		}
	}
}

func TestAPlainMailIsSigned(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	const text = "ROUND 1\n  cup-1-1  Ann\tBo  playing \n\nGood luck."
	must(t, o.Ledger.Update(t.Context(), func(tx *ledger.Tx) error {
		return o.Write(tx, "ann@example.org", "Tournament cup: round 1", text)
	}))
	o.flush()
	m := o.last("ann")
	if r := keep(m, o.tray[0]).Verify(); !r.Passed || strings.Contains(fmt.Sprint(r.Unchecked), "notice") {
		t.Error(r)
	}
	notice := attachment(t, m, "notice.txt")
	if r := keep(sent{raw: notice}).Verify(); !r.Passed || !strings.Contains(fmt.Sprint(r.Unchecked), "host's key") {
		t.Error(r)
	}
	if keep(sent{raw: bytes.Replace(m.raw, []byte("Bo "), []byte("Cy "), 1)}).Verify().Passed {
		t.Error("a mail verifies with another pairing")
	}
	for _, field := range []string{"time ", "subject ", "text ", "> ", "key ", "signed "} {
		if keep(sent{raw: bytes.Replace(notice, []byte("\n"+field), []byte("\n"+field+"1"), 1)}).Verify().Passed {
			t.Errorf("a notice verifies with %q changed", field)
		}
	}
}
