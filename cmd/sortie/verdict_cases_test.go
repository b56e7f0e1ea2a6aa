package main

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// A verdictCase is some files, with the verdict that the protocol gives them.
type verdictCase struct {
	name      string
	files     []string
	fault     string    // a pattern for the finding, if they fail
	unchecked []gapKind // all that is listed, if they pass
}

// A gapKind is a pattern for one kind of thing that a verdict lists as not checked.
type gapKind string

const (
	theKey       gapKind = `has the key .*name your invitation`
	theAnchor    gapKind = `has the anchor .*name your invitation`
	theNoticeKey gapKind = `which signs a notice`
	theRolls     gapKind = `you know your own words|by the rules`
	thePictures  gapKind = `any pictures and links`
	absentText   gapKind = `the text that came with the attachments`
	absentProof  gapKind = `its proof.txt is not there`
	absentRest   gapKind = `the rest of .* cut off`
	sentReceipt  gapKind = `the receipt that was sent`
	addedWords   gapKind = `before or after Sortie's own`
	unsignedText gapKind = `it has no signature`
)

func passing(name, file string, unchecked ...gapKind) verdictCase {
	return verdictCase{name: name, files: []string{file}, unchecked: unchecked}
}

func failing(name, file, fault string) verdictCase {
	return verdictCase{name: name, files: []string{file}, fault: fault}
}

// beside adds other files to a case.
func (c verdictCase) beside(files ...string) verdictCase {
	c.files = slices.Concat(c.files, files)
	return c
}

// A keptGame is some mail of one game.
type keptGame struct {
	invitation keptMail
	report     keptMail // with dice, opened orders and a receipt
	other      keptMail // with another receipt
	// text is what is never checked of a body of this release's mail.
	text gapKind
}

func keepGame(t *testing.T, home, game string, text gapKind) keptGame {
	t.Helper()
	mails := slices.DeleteFunc(keepAll(t, home), func(m keptMail) bool {
		return !strings.Contains(m.parts[inProof], "\ngame "+game+"\n")
	})
	return keptGame{
		invitation: firstWith(t, mails, `\ninvitation\n`),
		report:     firstWith(t, mails, `(?s)\nsalt .*\ndie d6 .*sortie/1 receipt`),
		other:      firstWith(t, mails, `sortie/1 receipt`),
		text:       text,
	}
}

// todaysGame plays a round, with any templates of the host's own.
func todaysGame(t *testing.T, templates fstest.MapFS) keptGame {
	t.Helper()
	home := t.TempDir()
	must(t, os.CopyFS(filepath.Join(home, "templates"), templates))
	sortie(t, home, "new", "g", "--scenario", "freeform",
		"--player", "north=north@example.org", "--player", "south=south@example.org")
	answer(t, home, "north", "JOIN Grüße")
	answer(t, home, "south", "JOIN")
	answer(t, home, "north", `SECRET "Hold Köln with 2 corps, `+strings.ReplaceAll(hostile, ";", "")+`"`)
	answer(t, home, "south", "ROLL 2d6 \"weather at A-6, -1\"\nSECRET \"Attack from the café\"")
	return keepGame(t, home, "g", thePictures)
}

func fixtureHome(t *testing.T, name string) string {
	t.Helper()
	archive, err := zip.OpenReader("testdata/formats/" + name + ".zip")
	must(t, err)
	home := t.TempDir()
	must(t, errors.Join(os.CopyFS(home, archive), archive.Close()))
	return home
}

func releasedGame(t *testing.T) keptGame {
	t.Helper()
	return keepGame(t, fixtureHome(t, "1-millennium"), "g", unsignedText)
}

// pairing returns a tournament's first notice.
func pairing(t *testing.T) keptMail {
	t.Helper()
	home := t.TempDir()
	roster := filepath.Join(home, "roster.csv")
	must(t, os.WriteFile(roster, []byte("name,email\nNorth,north@example.org\nSüd,south@example.org\n"), 0o600))
	sortie(t, home, "tournament", "new", "cup", "--roster", roster, "--scenario", "freeform")
	return firstWith(t, keepAll(t, home), `sortie/1 notice`)
}

// withEvidence returns a host's own templates, which show that in place of the dice and the opened orders.
func withEvidence(evidence string) fstest.MapFS {
	file := &fstest.MapFile{Data: []byte(`{{define "evidence"}}` + evidence + `{{end}}`)}
	return fstest.MapFS{"parts.txt": file, "parts.html": file}
}

var terseTemplates = withEvidence(`{{range .Rolls}}Dice: {{range .Dice}}{{.Value}} {{end}}{{end}}`)

func verdictCases(t *testing.T) []verdictCase {
	t.Helper()
	today, released := todaysGame(t, nil), releasedGame(t)
	cases := slices.Concat(
		today.signedCases(t), released.unsignedCases(), templateCases(t), noticeCases(t), otherLanguageCases(t))
	for release, g := range map[string]keptGame{"today": today, "the first release": released} {
		for _, c := range slices.Concat(g.honestCases(t), g.forgedCases(), g.damagedCases()) {
			c.name = release + ": " + c.name
			cases = append(cases, c)
		}
	}
	return cases
}

func (g keptGame) honestCases(t *testing.T) []verdictCase {
	m, invitation := g.report, g.invitation.raw
	proof, receipt := m.parts[inProof], m.parts[inReceipt]
	inUTF16 := func(text string) string { return inCharset(t, "utf-16le", "\ufeff"+text) }
	cases := []verdictCase{
		passing("an invitation", invitation, g.text),
		passing("a report alone", m.raw, theKey, theAnchor, theRolls, g.text),
		passing("a proof alone", proof, theKey, theAnchor, theRolls, absentText),
		passing("a receipt alone", receipt, theKey),
		passing("an mbox", mbox(invitation, mailHeader("Lunch")+"\nFrom noon on.\n", m.raw), theRolls, g.text),
		passing("an mbox in UTF-16", inUTF16(mbox(invitation, m.raw)), theRolls, g.text),
		passing("two mails attached", attachedAs("message/rfc822", "8bit", invitation, m.raw), theRolls, g.text),
	}
	for name, file := range map[string]string{
		"as it was sent":               m.raw,
		"with line feeds alone":        strings.ReplaceAll(m.raw, "\r\n", "\n"),
		"with mixed line ends":         strings.ReplaceAll(m.raw, "\r\n--", "\n--"),
		"with doubled returns":         strings.ReplaceAll(m.raw, "\r\n", "\r\r\n"),
		"an encoding misspelt":         strings.ReplaceAll(m.raw, ": quoted-printable", `: "Quoted Printable";`),
		"with a byte order mark":       "\ufeff" + m.raw,
		"saved in UTF-16":              inUTF16(m.raw),
		"quoted-printable attachments": m.encoded("quoted-printable", "utf-8"),
		"all in base64":                m.encoded("base64", "utf-8"),
		"all in 8 bits":                m.encoded("8bit", "utf-8"),
		"in Latin-1":                   m.encoded("quoted-printable", "iso-8859-1"),
		"in Mac Roman":                 m.encoded("8bit", "macintosh"),
		"its parts in UTF-16":          m.encoded("base64", "utf-16be"),
		"its text alone":               m.without(inHTML).eml(),
		"its HTML alone":               m.without(inText).eml(),
		"wrapped anew":                 m.with(inText, strings.ReplaceAll(m.parts[inText], ": ", ":\n")).eml(),
		"flowed": strings.Replace(m.change(inText, `YOUR`, "YO \nUR").eml(),
			"text/plain", "text/plain; format=flowed; delsp=yes", 1),
		"with a script and a picture": m.change(inHTML, `</body>`,
			`<script>document.title = 'owned'</script><img src="x.png"><link rel=stylesheet href="x.css">`).eml(),
		"attached":             attachedAs("message/rfc822", "8bit", m.raw),
		"attached in base64":   attachedAs("message/rfc822", "base64", m.raw),
		"attached as a file":   attachedAs(`application/octet-stream; name="Turn 1.EML"`, "base64", m.raw),
		"attached twice over":  attachedAs("message/rfc822", "base64", attachedAs("message/rfc822", "8bit", m.raw)),
		"attached, in UTF-16":  inUTF16(attachedAs("message/rfc822", "8bit", m.raw)),
		"attached, with a BOM": "\ufeff" + attachedAs("message/rfc822", "8bit", m.raw),
	} {
		cases = append(cases, passing(name, file, theRolls, g.text).beside(invitation))
	}
	for _, c := range []verdictCase{
		passing("forwarded in line", m.forwardedInLine().eml(), addedWords),
		passing("its HTML unmarked", m.change(inHTML, `=== SORTIE`, "").eml(), `such as its HTML`),
		passing("forwarded in base64", m.forwardedInLine().encoded("base64", "utf-8"), addedWords),
		passing("its attachments sent on", m.without(inHTML).with(inText, "As you asked.").eml(), absentText),
		passing("its attachments saved", proof, absentText).beside(receipt),
		passing("its proof in UTF-16", inUTF16(strings.ReplaceAll(proof, "\n", "\r\n")), absentText),
		passing("its proof in Windows-1252", inCharset(t, "windows-1252", proof), absentText),
		passing("its proof pasted in a mail", mailHeader("Proof")+mimeEntity("text/plain", "8bit", proof), absentText),
	} {
		c.unchecked = append(c.unchecked, theRolls, g.text)
		cases = append(cases, c.beside(invitation))
	}
	return append(cases, passing("without its proof", m.without(inProof).eml(), absentProof, g.text).beside(invitation))
}

// forgedCases fail whether or not the host signs its mail's text.
func (g keptGame) forgedCases() []verdictCase {
	m := g.report
	const unsigned = `not the one that the host signed|`
	const otherDice = unsigned + `other dice than its proof|its text says`
	editedDie := m.change(inText, `\d on a d6`, "7 on a d6")
	inItsProof := func(pattern, replacement string) string { return m.change(inProof, pattern, replacement).eml() }
	return []verdictCase{
		failing("a die in the text", editedDie.eml(), otherDice),
		failing("a die in the HTML", m.change(inHTML, `\d</b> on a d6`, "7</b> on a d6").eml(), otherDice),
		failing("a die, indented", m.change(inText, `\d on a d6`, " 7 on a d6").eml(), otherDice),
		failing("a die, struck out", m.change(inHTML, `(\d)</b> on a d6`, "<s>$1</s>7</b> on a d6").eml(), otherDice),
		failing("a die, forwarded in line", editedDie.forwardedInLine().eml(), otherDice),
		failing("a die, attached in base64", attachedAs("message/rfc822", "base64", editedDie.eml()), otherDice),
		failing("a die, in an mbox", mbox(g.invitation.raw, editedDie.eml(), m.raw), otherDice),
		failing("a die, in an mbox in UTF-16", inCharset(m.t, "utf-16be", mbox(m.raw, editedDie.eml())), otherDice),
		failing("a seed in the text", m.change(inText, `seed\n`, "seed\nf").eml(), unsigned+`shows a seed`),

		failing("a die in the proof", inItsProof(`\ndie d6 \d`, "\ndie d6 7"), unsigned+`other dice`),
		failing("a die with a fraction", inItsProof(`\ndie d6 \d`, "$0.9"), `line \d+ of the proof is damaged`),
		failing("a link", inItsProof(`\nlink `, "\nlink 0"), unsigned+`does not lead back`),
		failing("a seat's words", inItsProof(`\nwords \w+\n>`, "$0 x"), unsigned+`seed`),
		failing("opened orders in the proof", inItsProof(`\nsalt \w+\n>`, "$0 x"), unsigned+`commitment`),
		failing("the game", inItsProof(`\ngame g`, "\ngame h"), unsigned+`of another game`),
		failing("a false secret", inItsProof(`\nhead `, "\nsecret 00$0"), unsigned+`promised hash`),
		failing("the head", inItsProof(`\nhead c29y`, "\nhead d29y"), unsigned+`not signed`),
		failing("the key's name", inItsProof(`\nkey sortie`, "\nkey other"), `key that is not well formed`),
		failing("an unknown line", inItsProof(`\nhead `, "\nbonus 3$0"), `line \d+ of the proof is damaged`),
		failing("a line twice", inItsProof(`\nanchor \w+`, "$0$0"), `line \d+ of the proof is damaged`),
		failing("a wrong anchor", inItsProof(`\nanchor `, "\nanchor 0"),
			unsigned+`no invitation among these files gave`).beside(g.invitation.raw),
		failing("a roll's anchor", inItsProof(`\nroll \d+ `, "${0}0"), unsigned+`does not lead back`),

		failing("orders in the receipt", m.change(inReceipt, `\n> `, "\n> x").eml(), `does not say what was signed`),
		failing("a receipt's time", m.change(inReceipt, `arrived 2`, "arrived 1").eml(),
			`does not say what was signed`),
		failing("a receipt for other orders", m.with(inReceipt, g.other.parts[inReceipt]).eml(),
			`not the one that was sent with it|signs an order that the mail does not show`),
	}
}

func (g keptGame) damagedCases() []verdictCase {
	raw, invitation := g.report.raw, g.invitation.raw
	proofAt := strings.Index(raw, "filename=proof.txt")
	beforeProof := raw[:proofAt+300]
	badBase64 := raw[:proofAt+300] + "!" + raw[proofAt+300:]
	const unreadable = `cut off, damaged or too large`
	return []verdictCase{
		failing("an empty file", "", `holds no proof`),
		failing("another mail", mailHeader("Lunch")+"\r\nAt noon?", `holds no proof`).beside(invitation),
		failing("its text alone, as a file", g.report.parts[inText], `holds no proof`),
		failing("cut off in its proof", beforeProof, unreadable),
		failing("with a boundary twice", replaceFirst(g.report.t, raw, `\n--.*`, "$0$0"), unreadable),
		failing("with a garbled boundary", replaceFirst(g.report.t, raw, `(\n--\w+)--`, "$1-"), unreadable),
		failing("with a header indented", replaceFirst(g.report.t, raw, `\n--.*\n`, "$0 "), unreadable),
		failing("with bad quoted-printable", replaceFirst(g.report.t, raw, `=\r?\n`, "=$0"), unreadable),
		failing("with bad base64", badBase64, unreadable),
		failing("with too much text", g.report.with(inText, strings.Repeat("la ", 1<<20)).eml(), unreadable),
		failing("with HTML too deep", g.report.with(inHTML, strings.Repeat("<b>", 10_001)).eml(), unreadable),
		passing("an mbox with a mail cut off", mbox(invitation, beforeProof), absentRest, g.text),
	}
}

// signedCases rest on the statement in the proof.
func (g keptGame) signedCases(t *testing.T) []verdictCase {
	m, invitation := g.report, g.invitation.raw
	const changed = `its text is not the one that the host signed`
	stripped := m.change(inProof, `# statement .*`, "")
	otherHost := todaysGame(t, nil)
	_, otherStatement, _ := strings.Cut(otherHost.report.parts[inProof], "# statement ")

	copied := t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(m.home)))
	rollIn := func(home, order string) string {
		answer(t, home, "north", order)
		file, _ := latestMail(t, home, "north")
		return keepMail(t, home, file).raw
	}
	return []verdictCase{
		failing("the narration", m.change(inText, `north wrote`, "south wrote").eml(), changed),
		failing("opened orders in the text", m.change(inText, `(?s)(OPENED.*)Attack`, "${1}Retreat").eml(), changed),
		failing("opened orders in the HTML", m.change(inHTML, `(?s)(Opened.*)Attack`, "${1}Retreat").eml(), changed),
		failing("HTML that has a name", strings.Replace(m.change(inHTML, `Attack`, "Retreat").eml(),
			"text/html", "text/html; name=x.html", 1), changed),
		failing("a number's sign", m.change(inText, `, -1`, ", +1").eml(), changed),
		failing("an invitation's anchor", g.invitation.change(inProof, `\nanchor `, "${0}0").eml(), `the proof is not`),
		failing("an indented statement", m.change(inProof, `# statement`, " $0").change(inText, `north`, "x").eml(),
			changed),
		failing("another host's statement", m.change(inProof, `(# statement ).*`, "${1}"+otherStatement).eml(),
			`statement is not signed by the host's key`),
		passing("no statement", stripped.eml(), theKey, theAnchor, theRolls, unsignedText),
		failing("no statement, after a mail with one", stripped.eml(), `has no statement`).beside(invitation),
		passing("no receipt", m.without(inReceipt).eml(), sentReceipt, theRolls, thePictures).beside(invitation),
		passing("cut off in its receipt", m.raw[:len(m.raw)-200], absentRest, sentReceipt, theRolls, thePictures).
			beside(invitation),

		failing("another host's invitation", m.raw, `disagrees .* on the host's key`).beside(otherHost.invitation.raw),
		failing("another host's receipt", invitation, `on the host's key`).beside(otherHost.report.parts[inReceipt]),
		failing("two histories", rollIn(m.home, `ROLL 1d6 "a"`), `disagrees .* on entry`).
			beside(rollIn(copied, `ROLL 1d6 "b"`)),

		passing("the host signs the same again", m.signAgain(`^`, "").eml(), theRolls, thePictures).beside(invitation),
		failing("the host signs a false die",
			m.change(inProof, `\ndie d6 \d`, "\ndie d6 7").signAgain(`^`, "").parts[inProof], `die 1`),
		failing("the host signs another deadline", m.signAgain(`"due":"\d+`, `"due":"2001`).signAgain(
			`-\d\d-\d\dT`, "-02-28T").eml(), `in its deadline, and lacks: Due Wed 28 Feb`),
		failing("the host signs another anchor", m.change(inProof, `\nanchor `, "${0}0").signAgain(`^`, "").eml(),
			`no invitation among these files gave`).beside(invitation),
		failing("the host signs a key twice", m.signAgain(`"seat":`, `"seat":"x","seat":`).eml(), `not in the form`),
		failing("the host signs no date", m.signAgain(`"due":"\d+-\d+-\d+`, `"due":"2027-02-30`).eml(),
			`not in the form`),
		failing("the host signs a wrong type", m.signAgain(`"seat":"\w+"`, `"seat":1`).eml(), `not in the form`),
	}
}

// unsignedCases show how far the first release's mail can be checked.
func (g keptGame) unsignedCases() []verdictCase {
	m, invitation := g.report, g.invitation.raw
	opened := `(?s)(OPENED: THE SEALED ORDERS OF \w+\n> )`
	return []verdictCase{
		passing("old narration", m.change(inText, `WHAT HAPPENED`, "$0\nAll is lost.").eml(), theRolls, unsignedText).
			beside(invitation),
		passing("old opened orders, reworded", m.change(inText, opened, "${1}never ").eml(),
			`the opened orders in 1, which could not be matched`, theRolls, unsignedText).beside(invitation),
		failing("old opened orders, with another number", m.change(inText, opened+`(\D*)\d`, "${1}${2}99").eml(),
			`its text says`),
		passing("an old invitation's anchor", g.invitation.change(inProof, `\nanchor `, "${0}0").eml(),
			`the anchor in 1, which could not be matched`, unsignedText),
	}
}

func templateCases(t *testing.T) []verdictCase {
	const (
		openings = `{{range .Opened}} {{.From}}: {{range .Lines}}{{.}} {{end}}{{end}}`
		reversed = `{{range .Rolls}}{{range .Dice}} Next, ` +
			`{{.Value}} on a d{{.Sides}}: {{.For}}.{{end}} By {{.Seed}}{{end}}`
		reworded = `which the host's own templates leave out or reword`
	)
	rearranged := todaysGame(t, withEvidence(openings+reversed))
	terse := todaysGame(t, terseTemplates)
	lying := todaysGame(t, withEvidence(openings+strings.Replace(reversed, "{{.Value}}", "7", 1))).report
	return []verdictCase{
		passing("templates that rearrange", rearranged.report.raw, theRolls, thePictures).
			beside(rearranged.invitation.raw),
		passing("templates that leave out", terse.report.raw,
			"the dice in 1, "+reworded, "the opened orders in 1, "+reworded, theRolls, thePictures).
			beside(terse.invitation.raw),
		failing("a die in a host's own layout", terse.report.change(inText, `Dice: \d`, "Dice: 7").eml(),
			`not the one`),
		failing("the host signs a false text", lying.raw, `its text says "7 on a d 6`),
		failing("the host signs a false text as the built-in one", lying.signAgain(`,"omits":\[.*?\]`, "").eml(),
			`differs from its attachments in its dice`),
	}
}

func noticeCases(t *testing.T) []verdictCase {
	m := pairing(t)
	invitation := firstWith(t, keepAll(t, m.home), `\ninvitation\n`).raw
	renamed := m
	renamed.subject = "Look"
	return []verdictCase{
		passing("a pairing", m.raw, theNoticeKey),
		passing("a pairing and an invitation", m.raw, thePictures).beside(invitation),
		passing("a pairing in Latin-1", m.encoded("8bit", "iso-8859-1"), theNoticeKey),
		passing("a pairing, forwarded", m.forwardedInLine().eml(), theNoticeKey, addedWords),
		passing("a pairing under another subject", renamed.eml(), theNoticeKey, absentText),
		passing("a notice alone", m.parts[inNotice], theNoticeKey, absentText),
		failing("a pairing's text", m.change(inText, `North`, "West").eml(), `not the one that the host signed`),
		failing("a pairing's notice", m.change(inNotice, `North`, "West").eml(), `does not say what was signed`),
		failing("a notice's time", m.change(inNotice, `time 2`, "time 1").eml(), `does not say what was signed`),
	}
}

// otherLanguageCases have the characters that Go and JavaScript are most likely to treat differently.
func otherLanguageCases(t *testing.T) (cases []verdictCase) {
	home := freeformGame(t)
	for _, c := range []struct{ charset, press string }{
		{"utf-8", "İSTANBUL ΟΔΟΣ ǅ ẞ ٣ 𐐀 x-1 é-2 (-3) 4-5 +6 🎲 e" + strings.Repeat("\u0301\u0323", 20)},
		{"utf-8", "Letters of Unicode 16: \u1c89 \U00010d50 \U0001ccd6"},
		{"utf-8", "http://example.org/a) [image: 7] <b.png> &amp Ⅷ ½"},
		{"koi8-r", "Наступление на рассвете"},
		{"shift_jis", "夜明けに攻撃"},
		{"iso-2022-jp", "夜明けに攻撃する"},
	} {
		answer(t, home, "north", `PRESS "`+c.press+`"`)
		file, _ := latestMail(t, home, "north")
		encoded := keepMail(t, home, file).encoded("base64", c.charset)
		cases = append(cases, passing(c.press, encoded, theKey, theAnchor, thePictures))
	}
	return cases
}
