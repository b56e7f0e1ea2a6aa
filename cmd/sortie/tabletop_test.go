package main

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sortie/sortie/engine/dice"
)

// A mailClient lays out a reply's two forms, from what was typed and the two forms of the mail that it answers.
type mailClient func(typed, text, page string) (string, string)

func eachLine(text, format, empty string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			line = empty
		}
		fmt.Fprintf(&b, format, line)
	}
	return b.String()
}

var longLine = regexp.MustCompile(`(?m)^(.{60,75}) (.{8})`)

func gmail(typed, text, page string) (string, string) {
	const wrote = "On Tue, Jan 5, 2027 at 6:00\u202fPM Sortie <sortie@localhost> wrote:"
	return longLine.ReplaceAllString(typed, "$1\n$2") + "\n\n" + wrote + "\n\n" + eachLine(text, "> %s\n", ""),
		eachLine(html.EscapeString(typed), "<div>%s</div>", "<br>") + `<br><div class="gmail_quote"><div>` +
			html.EscapeString(wrote) + "<br></div><blockquote>" + page + "</blockquote></div>"
}

func outlook(typed, text, page string) (string, string) {
	const heading = "From: Sortie <sortie@localhost>\nSent: Tuesday, January 5, 2027 6:00 PM\nSubject: [g] Turn 1"
	return eachLine(typed, "%s\n\n", "") + heading + "\n\n" + text,
		eachLine(html.EscapeString(typed)+"\n", "<p class=MsoNormal>%s<o:p></o:p></p>", "<o:p>&nbsp;</o:p>") +
			"<div><p class=MsoNormal>" + eachLine(html.EscapeString(heading), "%s<br>", "") + "</p></div>" + page
}

func iPhone(typed, text, page string) (string, string) {
	const wrote = "On 5 Jan 2027, at 18:00, Sortie <sortie@localhost> wrote:"
	return typed + "\n\nSent from my iPhone\n\n" + eachLine(wrote+"\n\n"+text, "> %s\n", ""),
		eachLine(html.EscapeString(typed), "%s<br>", "") + "<br><div>Sent from my iPhone</div>" +
			`<blockquote type="cite">` + html.EscapeString(wrote) + "<br><br>" + page + "</blockquote>"
}

type attached struct{ name, kind, content string }

// post replies to the seat's latest mail as a client would, and expects to be obeyed.
func post(t *testing.T, home, seat string, layOut mailClient, typed string, files ...attached) {
	t.Helper()
	_, m := latestMail(t, home, seat)
	text, page := layOut(typed, m.Text, latestHTML(t, home, seat).html)
	var b strings.Builder
	part := func(boundary, headers, content string) {
		encoded := base64.StdEncoding.EncodeToString([]byte(content))
		fmt.Fprintf(&b, "--%s\n%s\nContent-Transfer-Encoding: base64\n\n%s\n", boundary, headers, encoded)
	}
	fmt.Fprintf(&b, "From: %s@example.org\nTo: sortie@localhost\nMessage-ID: <%s@x>\n", seat, rand.Text())
	fmt.Fprintf(&b, "Subject: Re: %s\nIn-Reply-To: %s\n", m.Subject, m.ID)
	b.WriteString("Content-Type: multipart/mixed; boundary=all\n\n")
	b.WriteString("--all\nContent-Type: multipart/alternative; boundary=forms\n\n")
	part("forms", "Content-Type: text/plain; charset=UTF-8", text)
	part("forms", "Content-Type: text/html; charset=UTF-8", page)
	b.WriteString("--forms--\n")
	for _, f := range files {
		headers := fmt.Sprintf("Content-Type: %s\nContent-Disposition: attachment; filename=%q", f.kind, f.name)
		part("all", headers, f.content)
	}
	b.WriteString("--all--\n")
	if outcome := sortie(t, home, "deliver", saved(t, b.String())); outcome != "accepted\n" {
		_, m = latestMail(t, home, seat)
		t.Fatalf("%q was %s%s", typed, outcome, m.Text)
	}
}

func saved(t *testing.T, content string) (file string) {
	file = filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, []byte(content), 0o600))
	return file
}

// vassalLog returns a file that is laid out as VASSAL's are.
func vassalLog(t *testing.T, name string) attached {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, member := range []string{"savedGame", "moduledata", "savedata"} {
		w, err := archive.Create(member)
		must(t, err)
		_, err = w.Write([]byte("!VCSK" + name))
		must(t, err)
	}
	must(t, archive.Close())
	return attached{name: name, kind: "application/octet-stream", content: b.String()}
}

// has checks that the seat's latest mail holds each text, and returns that mail's.
func has(t *testing.T, home, seat string, texts ...string) string {
	t.Helper()
	_, m := latestMail(t, home, seat)
	for _, text := range texts {
		if !strings.Contains(m.Text, text) {
			t.Errorf("the mail to %s lacks %q:\n%s", seat, text, m.Text)
		}
	}
	return m.Text
}

func newTabletop(t *testing.T, flags ...string) (home string) {
	home = t.TempDir()
	sortie(t, home, append([]string{
		"new", "g", "--scenario", "tabletop", "--set", "first=red",
		"--player", "red=red@example.org", "--player", "blue=blue@example.org",
	}, flags...)...)
	return home
}

const longLetter = "2nd Army goes by Liège to Namur, leaving a corps behind to mask the forts, and attacks.\n\n" +
	"You’ll say \"<b>that</b>\" is rash."

func TestACardDrivenGameIsPlayedByMail(t *testing.T) {
	t.Parallel()
	home := newTabletop(t)
	post(t, home, "red", outlook, "JOIN iron")
	post(t, home, "blue", iPhone, "JOIN poppies")
	deck := attached{
		name:    "events.csv",
		kind:    "application/vnd.ms-excel",
		content: "Number;Name;Copies\r\n1;Rain, Then Mud;1\r\n2;G\xe9n\xe9ral;1\r\n3;Ambush;1\r\n4;Lull;4\r\n",
	}
	table := attached{name: "combat.csv", kind: "text/plain", content: "d6,1:1,3:1\n1-3,AR,DE\n4-6,EX,DE\n"}
	post(t, home, "red", outlook, "TURN \"August 1914\"\nLEAVE Ambush in play\nRETRIEVE 1, 2", deck, table)
	has(t, home, "red", "You still have the move", `events: #2 "Général"`)
	if text := has(t, home, "blue", "Waiting for Red", "August 1914"); strings.Contains(text, "YOUR MOVE") {
		t.Error("a seat that is not on the clock is told to move")
	}
	post(t, home, "blue", iPhone, "RETRIEVE Ambush\nDEAL up to 3")

	log := vassalLog(t, "Zug für 1914.vlog")
	post(t, home, "red", outlook, "PLAY rain for ops\n"+longLetter+"\nASK blue \"Combat card?\"", log)
	has(t, home, "blue", "YOUR MOVE", "> forts, and attacks.\n>\n> You’ll say \"<b>that</b>\" is rash.\n")
	_, m := latestMail(t, home, "blue")
	if string(m.Files[log.name]) != log.content || len(m.Files) != 1 {
		t.Errorf("the log was passed on as %q", m.Files)
	}
	post(t, home, "blue", iPhone, "Of course.\nPLAY Ambush\nDONE")
	post(t, home, "red", gmail, "ROLL on combat +1 column 3:1 \"Namur\"\n"+longLetter+"\nDONE", vassalLog(t, "2.vlog"))
	has(t, home, "blue", "DE", "mask the\n> forts, and attacks.\n>\n")

	post(t, home, "blue", gmail, "TURN \"Fall 1914\"\nSEAL \"Opening card\"")
	post(t, home, "red", iPhone, "A hard choice.\n\nHere’s mine.\nCHOOSE Général")
	if strings.Contains(has(t, home, "blue"), "hard choice") {
		t.Error("the prose beside a sealed answer is out")
	}
	post(t, home, "blue", outlook, "CHOOSE Lull")
	has(t, home, "blue", `Red chose #2 "Général"`, `remark "A hard choice. Here’s mine."`)
	post(t, home, "blue", gmail, "DISCARD Lull face down\nRESHUFFLE events\nDONE")
	has(t, home, "red", "events: 4 to draw, 0 discarded")

	// A running game's public export is enough to check a file by.
	export := saved(t, sortie(t, home, "export", "g"))
	if got := sortie(t, home, "file", "check", export, saved(t, log.content)); !strings.Contains(got, "red attached") {
		t.Error(got)
	}
	a := &app{out: &terminal{w: new(bytes.Buffer)}, err: &terminal{w: new(bytes.Buffer)}}
	if run(t.Context(), a, []string{"file", "check", export, saved(t, log.content+"x")}) != exitFailed {
		t.Error("a changed file passes")
	}

	post(t, home, "red", gmail, "TURN \"Winter 1914\"\nDRAW up to 4\nREMOVE Général\nWINNER blue\nDONE")
	post(t, home, "blue", iPhone, "Thanks for the game!\nWINNER blue")
	has(t, home, "red", "GAME OVER", "> Thanks for the game!")
	passes(t, home, "g", filepath.Join(home, "outbox"))

	move := filepath.Join(t.TempDir(), "move.db")
	sortie(t, home, "handover", move)
	moved := t.TempDir()
	sortie(t, moved, "restore", move)
	if sortie(t, moved, "file", "get", "g", "1", "-o", "-") != log.content {
		t.Error("the log has not moved house")
	}
}

func TestAJournalWaitsForLuck(t *testing.T) {
	t.Parallel()
	chains := map[string]dice.Chain{"red": {Last: dice.Hash("r"), Length: 9}, "blue": {Last: dice.Hash("b"), Length: 9}}
	for flag, givers := range map[string][]string{"--host-plays=red": {"blue"}, "--dice=shared": {"blue", "red"}} {
		home := newTabletop(t, flag)
		for seat, chain := range chains {
			post(t, home, seat, gmail, "JOIN "+chain.Link(0))
		}
		log := vassalLog(t, "1.vlog")
		post(t, home, "red", gmail, "Before.\nROLL 2d6 \"Metz\"\nAfter.\nDONE", log)
		if _, m := latestMail(t, home, "blue"); string(m.Files[log.name]) != log.content {
			t.Errorf("%s: the log does not come with the request for LUCK", flag)
		}
		for _, seat := range givers {
			has(t, home, seat, "YOUR LUCK")
			post(t, home, seat, iPhone, "LUCK "+chains[seat].Link(1))
		}
		text := has(t, home, "blue", "Red rolls 2d6", "> After.", "YOUR MOVE")
		if strings.Index(text, "> After.") < strings.Index(text, "Red rolls") {
			t.Errorf("%s: the roll is not in its place:\n%s", flag, text)
		}
		for _, seat := range slices.Backward([]string{"red", "blue"}) {
			post(t, home, seat, outlook, "WINNER none\nDONE")
		}
		has(t, home, "red", "GAME OVER")
		passes(t, home, "g", filepath.Join(home, "outbox"))
	}
}

func TestAJournalReadsLikeALetterOnAPhone(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	home := newTabletop(t)
	answer(t, home, "red", "JOIN")
	answer(t, home, "blue", "JOIN")
	post(t, home, "red", gmail, longLetter+"\nROLL 2d6 \"Namur\"\nSo be it.\nDONE", vassalLog(t, "1.vlog"))
	b.open(latestHTML(t, home, "blue").page())
	b.fits("journal-mail")

	b.open(sortie(t, home, "export", "g", "--html", "--as", "red"))
	b.verdict()
	b.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowRight))
	b.shows("story", `You’ll say "<b>that</b>" is rash.`)
	if got := b.eval("document.querySelectorAll('.letter p').length"); got != "3" {
		t.Errorf("the letter has %s paragraphs", got)
	}
	b.fits("journal-replay")
	b.eval("(byID('seat').value = 'seat:red', byID('seat').onchange())")
	b.shows("story", `and attacks. You’ll say`)
}

func TestTheSealingPageKnowsWhereAListOfCardsEnds(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	b.open(sortie(t, t.TempDir(), "seal", "--page"))
	for text, isSound := range map[string]bool{"CHOOSE ambush from events": true, "CHOOSE ambush from": false} {
		got, said := sealCase{Scenario: "tabletop", Seat: "north", Text: text}.byPage(b)
		if (got.Orders != nil) != isSound {
			t.Errorf("%s: the page gives %v: %s", text, got, said)
		}
	}
}
