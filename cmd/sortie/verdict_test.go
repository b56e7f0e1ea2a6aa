package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// The sealing page and "sortie verify" must give the same verdict on any file.

var changes = flag.Int("changes", 200, "how many randomly changed files to put to the sealing page")

// A mailVerdict is what the page or the command says of some files.
type mailVerdict struct {
	Outcome                      string
	Checked, Unchecked, Findings []string
}

// saveFiles returns the paths of files named 1, 2 and so on.
func saveFiles(t *testing.T, contents []string) (paths []string) {
	t.Helper()
	folder := t.TempDir()
	for i, content := range contents {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i+1)))
		must(t, os.WriteFile(paths[i], []byte(content), 0o600))
	}
	return paths
}

func verdictOfCommand(t *testing.T, paths []string) (v mailVerdict) {
	t.Helper()
	var out, failure bytes.Buffer
	a := &app{in: strings.NewReader(""), raw: &out, out: &terminal{w: &out}, err: &terminal{w: &failure}}
	status := run(t.Context(), a, append([]string{"verify"}, paths...))
	linesOf := func(b bytes.Buffer) []string {
		text := strings.ReplaceAll(b.String(), filepath.Dir(paths[0])+string(filepath.Separator), "")
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	}
	for _, line := range linesOf(out) {
		switch label, sentence, _ := strings.Cut(line, ": "); label {
		case "Checked":
			v.Checked = append(v.Checked, sentence)
		case "Not checked":
			v.Unchecked = append(v.Unchecked, sentence)
		default:
			v.Outcome = line
		}
	}
	for _, line := range linesOf(failure) {
		_, finding, _ := strings.Cut(line, "fault: ")
		v.Findings = append(v.Findings, finding)
	}
	if (status == 0) != (v.Outcome == "PASSED") {
		t.Errorf("the command says %q, and exits with %d: %s", v.Outcome, status, &failure)
	}
	return v
}

func (b tab) verdictOfPage(paths []string) (v mailVerdict) {
	b.Helper()
	const verify = `byID('verify').onclick().then(() => {
		const list = id => Array.from(document.querySelectorAll('#' + id + ' li'), item => item.textContent);
		return JSON.stringify({
			Outcome: (byID('outcome') ?? byID('verified')).textContent,
			Checked: list('checked'),
			Unchecked: list('unchecked'),
			Findings: list('findings'),
		});
	})`
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), paths))
	must(b, json.Unmarshal([]byte(b.eval(verify)), &v))
	return v
}

// agrees reports whether two verdicts are the same, but for the words in which they tell of a fault.
func (v mailVerdict) agrees(other mailVerdict) bool {
	blamesSameFile := func(a, b string) bool { return strings.Fields(a)[0] == strings.Fields(b)[0] }
	return v.Outcome == other.Outcome &&
		slices.Equal(v.Checked, other.Checked) &&
		slices.Equal(v.Unchecked, other.Unchecked) &&
		slices.EqualFunc(v.Findings, other.Findings, blamesSameFile)
}

func (c verdictCase) expect(t *testing.T, who string, got mailVerdict) {
	t.Helper()
	if c.fault != "" {
		if got.Outcome != "FAILED" || !regexp.MustCompile(c.fault).MatchString(strings.Join(got.Findings, "\n")) {
			t.Errorf("%s: %s should find %q, but gives %q", c.name, who, c.fault, got)
		}
		return
	}
	unexpected := slices.Clone(got.Unchecked)
	for _, want := range c.unchecked {
		before := len(unexpected)
		unexpected = slices.DeleteFunc(unexpected, regexp.MustCompile(string(want)).MatchString)
		if len(unexpected) == before {
			t.Errorf("%s: %s should list %q as not checked", c.name, who, want)
		}
	}
	if got.Outcome != "PASSED" || len(unexpected) > 0 {
		t.Errorf("%s: %s gives %s, finds %q, and has not checked %q",
			c.name, who, got.Outcome, got.Findings, unexpected)
	}
}

func TestTheCommandsVerdictOnSavedMail(t *testing.T) {
	t.Parallel()
	for _, c := range verdictCases(t) {
		c.expect(t, "the command", verdictOfCommand(t, saveFiles(t, c.files)))
	}
}

func openSealingPage(t *testing.T) tab {
	t.Helper()
	b := newTab(t)
	b.open(sortie(t, t.TempDir(), "seal", "--page"))
	return b
}

func TestThePagesVerdictOnSavedMail(t *testing.T) {
	t.Parallel()
	b := openSealingPage(t)
	cases := verdictCases(t)
	for _, c := range cases {
		paths := saveFiles(t, c.files)
		got := b.verdictOfPage(paths)
		c.expect(t, "the page", got)
		if want := verdictOfCommand(t, paths); !got.agrees(want) {
			t.Errorf("%s:\nthe page gives    %q\nthe command gives %q", c.name, got, want)
		}
	}
	t.Logf("%d cases", len(cases))
	if got := b.eval("[document.images.length, document.title]"); got != "0,Sortie: seal and verify" {
		t.Errorf("a mail's HTML has reached the page: %s", got)
	}
	b.fits("verdict")
}

func TestBothVerdictsPassEveryReleasedMail(t *testing.T) {
	t.Parallel()
	b := openSealingPage(t)
	for name := range fixtures {
		var files []string
		for _, m := range keepAll(t, fixtureHome(t, name)) {
			if m.parts[inProof] != "" {
				files = append(files, m.raw)
			}
		}
		paths := saveFiles(t, files)
		got, want := b.verdictOfPage(paths), verdictOfCommand(t, paths)
		if got.Outcome != "PASSED" || !got.agrees(want) {
			t.Errorf("%s:\nthe page gives    %q\nthe command gives %q", name, got, want)
		}
		if all := strings.Join(got.Unchecked, "\n"); strings.Contains(all, "could not be matched") {
			t.Errorf("%s: %s", name, all)
		}
	}
}

// slips are what a random change may put in a text.
var slips = []string{
	"", " ", "\n", "\n\n", "\r", "\t", "\x00", "\x1b[0m", "\u00a0", "\u0085", "\u2028", "\ufeff", "\xe9",
	"0", "7", "-", "+", ".", "=", "#", ">", "> ", ":", ";", `"`, "a", "Z", "é", "İ", "Σ", "ﬁ", "²", "\u0301",
	"<", "<s>", "</div>", "<br/>", "<!--", "<style>", "<pre>", "<td>", "&amp", "&#x37;", "<p style='display: none'>",
	"http://", "[image: x]", "<a.png>", "===", "--",
}

func changeAtRandom(r *rand.Rand, text string) string {
	lines := strings.SplitAfter(text, "\n")
	i, j := r.IntN(len(lines)), r.IntN(len(lines))
	at := r.IntN(len(lines[i]) + 1)
	slip := slips[r.IntN(len(slips))]
	switch r.IntN(12) {
	case 0:
		lines[i] = ""
	case 1:
		lines[i] += lines[j]
	case 2:
		lines[i], lines[j] = lines[j], lines[i]
	case 3:
		lines = append(lines[:i], lines[i][:at])
	case 4, 5:
		lines[i] = slip + lines[i]
	case 6, 7, 8:
		lines[i] = lines[i][:at] + slip + lines[i][at:]
	default:
		lines[i] = lines[i][:at] + slip + lines[i][min(at+1, len(lines[i])):]
	}
	return strings.Join(lines, "")
}

// randomFile returns a mail with a change to one of its texts or to its encoding, saved in one of several ways.
func randomFile(r *rand.Rand, m keptMail) string {
	part := mailPart(r.IntN(int(partCount)))
	hasPart := m.parts[part] != ""
	if hasPart {
		m = m.with(part, changeAtRandom(r, m.parts[part]))
	}
	transfer := []string{"8bit", "base64", "quoted-printable"}[r.IntN(3)]
	file := m.encoded(transfer, "utf-8")
	if !hasPart {
		file = changeAtRandom(r, file)
	}
	switch r.IntN(6) {
	case 0:
		return attachedAs("message/rfc822", "base64", file)
	case 1:
		return mbox(m.raw, file)
	case 2:
		if hasPart {
			return m.parts[part]
		}
	}
	return file
}

func TestBothVerdictsAgreeOnRandomChanges(t *testing.T) {
	t.Parallel()
	b := openSealingPage(t)
	mails := []keptMail{
		todaysGame(t, nil).report, todaysGame(t, terseTemplates).report, releasedGame(t).report, pairing(t),
	}
	r := rand.New(rand.NewPCG(5, 6))
	outcomes := map[string]int{}
	for i := range *changes {
		file := randomFile(r, mails[r.IntN(len(mails))])
		paths := saveFiles(t, []string{file})
		got, want := b.verdictOfPage(paths), verdictOfCommand(t, paths)
		if !got.agrees(want) {
			t.Errorf("change %d:\nthe page gives    %q\nthe command gives %q\non %q", i, got, want, file)
		}
		outcomes[want.Outcome]++
	}
	if outcomes["PASSED"] == 0 || outcomes["FAILED"] == 0 {
		t.Errorf("the changes gave only %v", outcomes)
	}
	t.Log(outcomes)
}

// browsersWithoutSignatures has a script that makes Chromium like each kind.
var browsersWithoutSignatures = map[string]string{
	"no secure context": `Object.defineProperty(crypto, 'subtle', { value: undefined })`,
	"no Ed25519":        `crypto.subtle.importKey = () => Promise.reject(new DOMException('', 'NotSupportedError'))`,
}

func TestNoVerdictIsGreenWithoutASignature(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	g := todaysGame(t, nil)
	for name, script := range browsersWithoutSignatures {
		b.open(sortie(t, t.TempDir(), "seal", "--page"))
		b.eval(script)
		got := b.verdictOfPage(saveFiles(t, []string{g.invitation.raw, g.report.raw}))
		isGreen := b.eval("document.querySelector('.good')") != "null"
		if got.Outcome != "NOT VERIFIED" || len(got.Checked) > 0 || isGreen {
			t.Errorf("%s: %q", name, got)
		}
		b.shows("verified", "cannot check signatures")
		b.shows("verified", "up-to-date browser")
		b.fitsInLightAndDark("verdict-unverified")

		forged := g.report.change(inText, `\d on a d6`, "7 on a d6")
		if got := b.verdictOfPage(saveFiles(t, []string{forged.eml()})); got.Outcome != "FAILED" {
			t.Errorf("%s: a changed die gives %q", name, got)
		}

		page := sortie(t, g.report.home, "export", "g", "--html")
		b.open(page)
		b.verdict()
		b.eval(script)
		b.eval("replay()")
		if style := b.eval("byID('verdict').className"); style != "warning" {
			t.Errorf("%s: the replay page is %s, and says %s", name, style, b.text("summary"))
		}
		b.shows("summary", "NOT VERIFIED")
	}
}

func TestAVerdictFitsAPhone(t *testing.T) {
	t.Parallel()
	b := openSealingPage(t)
	g := todaysGame(t, nil)
	b.verdictOfPage(saveFiles(t, []string{g.invitation.raw, g.report.raw}))
	b.shows("verified", "PASSED")
	b.fitsInLightAndDark("verdict-passed")
	b.verdictOfPage(saveFiles(t, []string{g.report.change(inText, `\d on a d6`, "7 on a d6").eml(), "A shopping list"}))
	b.shows("verified", "FAILED")
	b.fitsInLightAndDark("verdict-failed")
}

func (b tab) fitsInLightAndDark(name string) {
	b.Helper()
	for _, scheme := range []string{"light", "dark"} {
		feature := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: scheme}
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{feature}})
		must(b, err)
		b.fits(name + "-" + scheme)
	}
}
