package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
)

// vectorFile is the part of docs/vectors.json that needs a whole audit. docs/protocol-checks.md explains it.
type vectorFile struct {
	Key     struct{ Private, Public, Text, Note string }
	Exports map[string][]exportLine
	Mail    map[string][]string
	Audits  []auditCase
}

// An exportLine keeps its fields as they are written, as a case may set one to anything.
type exportLine map[string]json.RawMessage

type auditCase struct {
	About  string
	Passes []string
	Fails  string
	Entry  int
	Kind   audit.Kind

	Export string
	Mail   []string
	Pinned string

	Keep  int
	Edits []struct {
		Entry    int
		Set      exportLine
		Old, New string
	}
	Sign  bool
	Lines []struct {
		File string
		Line int
		Text string
	}
}

func (c auditCase) name() string { return cmp.Or(c.Fails, "passes") + ": " + c.About }

func readVectors(t *testing.T) (v vectorFile) {
	t.Helper()
	must(t, json.Unmarshal([]byte(readPage(t, "docs/vectors.json")), &v))
	return v
}

// files returns the texts of a case: each mail by its name, and the export as "export".
func (v vectorFile) files(t *testing.T, c auditCase) map[string]string {
	t.Helper()
	lines := map[string][]string{}
	for _, name := range c.Mail {
		lines[name] = slices.Clone(v.Mail[name])
	}
	if c.Export != "" {
		var text strings.Builder
		must(t, v.export(t, c).Write(&text))
		lines["export"] = strings.Split(strings.TrimSpace(text.String()), "\n")
	}
	for _, change := range c.Lines {
		lines[change.File][change.Line-1] = change.Text
	}
	texts := map[string]string{}
	for name, file := range lines {
		texts[name] = strings.Join(file, "\n") + "\n"
	}
	return texts
}

func (v vectorFile) export(t *testing.T, c auditCase) (x chain.Export) {
	t.Helper()
	lines := v.Exports[c.Export]
	last := len(lines) - 1
	must(t, json.Unmarshal(lines[last]["head"], &x.Head))
	for i, line := range lines[:cmp.Or(c.Keep, last)] {
		x.Entries = append(x.Entries, c.edited(t, i+1, line))
	}
	if !c.Sign {
		return x
	}

	previous := chain.Origin("")
	for i := range x.Entries {
		e := &x.Entries[i]
		if e.Body != nil {
			e.Digest = dice.Hash(e.Salt + "|" + *e.Body)
		}
		e.Hash = dice.Hash(fmt.Sprintf("sortie/1 entry|%s|%d|%s|%s|%s|%s|%s",
			e.Game, e.Seq, e.Time, e.Kind, e.Audience, e.Digest, previous.Hash))
		previous = *e
	}
	head, err := previous.SignHead(v.Key.Private)
	must(t, err)
	x.Head = head
	return x
}

// edited returns an entry with the case's changes to it.
func (c auditCase) edited(t *testing.T, seq int, line exportLine) (e chain.Entry) {
	t.Helper()
	line = maps.Clone(line)
	for _, edit := range c.Edits {
		if edit.Entry == seq {
			maps.Copy(line, edit.Set)
		}
	}
	encoded, err := json.Marshal(line)
	must(t, err)
	must(t, json.Unmarshal(encoded, &e))
	for _, edit := range c.Edits {
		if edit.Entry != seq || edit.Old == "" {
			continue
		}
		if !strings.Contains(*e.Body, edit.Old) {
			t.Fatalf("entry %d does not have %s", seq, edit.Old)
		}
		e.Body = new(strings.Replace(*e.Body, edit.Old, edit.New, 1))
	}
	return e
}

func (v vectorFile) audit(t *testing.T, c auditCase) audit.Result {
	t.Helper()
	files := v.files(t, c)
	var mail audit.Mail
	for _, name := range c.Mail {
		mail.Add(name, []byte(files[name]))
	}
	if c.Export == "" {
		return mail.Verify()
	}
	x, err := chain.ParseExport(files["export"])
	if err != nil {
		return audit.Unreadable(c.Export, err)
	}
	return audit.Game(rulesets, audit.Evidence{Export: x, Key: c.Pinned, Mail: mail})
}

func TestTheAuditAgreesWithEveryVector(t *testing.T) {
	t.Parallel()
	v := readVectors(t)
	for _, c := range v.Audits {
		t.Run(c.name(), func(t *testing.T) {
			r := v.audit(t, c)
			if r.Passed != (c.Fails == "") {
				t.Fatalf("passed is %v, with %v", r.Passed, r.Findings)
			}
			if r.Passed {
				return
			}
			f := r.Findings[0]
			isThatCheck := regexp.MustCompile(causes[c.Fails]).MatchString(f.Cause)
			if !isThatCheck || f.Seq != c.Entry || f.Kind != cmp.Or(c.Kind, audit.Fault) {
				t.Errorf("want entry %d, and got %v", c.Entry, f)
			}
		})
	}
}

func TestEveryCheckHasAPassingAndAFailingVector(t *testing.T) {
	t.Parallel()
	var named []string
	for _, table := range regexp.MustCompile(`\| Check \|.*\n(\|.*\n)+`).FindAllString(
		readPage(t, "docs/protocol-checks.md"), -1) {
		for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)`").FindAllStringSubmatch(table, -1) {
			named = append(named, row[1])
		}
	}
	var passing, failing []string
	for _, c := range readVectors(t).Audits {
		if c.Fails == "" {
			passing = append(passing, c.Passes...)
		} else {
			failing = append(failing, c.Fails)
		}
	}
	for what, list := range map[string][]string{
		"a passing vector": passing,
		"a failing vector": failing,
		"a known cause":    slices.Collect(maps.Keys(causes)),
	} {
		for _, check := range slices.Concat(named, list) {
			if !slices.Contains(list, check) {
				t.Errorf("%s lacks %s", check, what)
			} else if !slices.Contains(named, check) {
				t.Errorf("%s has %s, but the protocol does not name it", check, what)
			}
		}
	}
}

func TestTheVectorsKeySignsItsNote(t *testing.T) {
	key := readVectors(t).Key
	if note, err := chain.Sign(key.Text, key.Private); err != nil || note != key.Note {
		t.Errorf("it signs %s, %v", note, err)
	}
	if text, err := chain.Open(key.Note, key.Public); err != nil || text != key.Text {
		t.Errorf("it opens %q, %v", text, err)
	}
}

// A host could escape the comparison of its narration by signing that a mail tells nothing.
func TestNarrationThatNoMailOwnsToIsNotChecked(t *testing.T) {
	r := readVectors(t).audit(t, auditCase{Export: "plain", Mail: []string{"after-default"}})
	if want := "how 5 lines of narration, from 1.1 on, were told to north"; !strings.Contains(fmt.Sprint(r), want) {
		t.Errorf("the audit leaves out only %q", r.Unchecked)
	}
}

func TestADefaultAfterABackdatedDeadlineIsNotChecked(t *testing.T) {
	v := readVectors(t)
	const doubt = "had their full time before the default in entry 25"
	for name, edits := range map[string]string{
		"it is set so": `[{"entry": 17, "set": {"time": "2027-01-01T12:00:00Z"}}]`,
		// That would free the host of any later deadline which it has mailed.
		"it is brought forward so": `[{"entry": 21, "set": {"time": "2027-01-04T11:59:59Z"}},
			{"entry": 21, "old": "07T12", "new": "07T11"}, {"entry": 21, "old": "08T12", "new": "08T11"}]`,
	} {
		c := auditCase{Export: "plain", Sign: true}
		must(t, json.Unmarshal([]byte(edits), &c.Edits))
		if r := v.audit(t, c); !r.Passed || !strings.Contains(fmt.Sprint(r.Unchecked), doubt) {
			t.Errorf("if %s, the audit gives %v", name, r)
		}
	}
	if r := v.audit(t, auditCase{Export: "plain"}); strings.Contains(fmt.Sprint(r.Unchecked), doubt) {
		t.Errorf("an honest game leaves out %q", r.Unchecked)
	}
}
