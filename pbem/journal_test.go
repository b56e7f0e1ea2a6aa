package pbem_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-message"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/transport"
)

// startJournal starts a game of Tabletop in which ann has the move, and bo waits.
func startJournal(t *testing.T) *office {
	o := inviteToJournal(t)
	o.reply("ann", "JOIN", ledger.Accepted)
	o.reply("bo", "JOIN", ledger.Accepted)
	return o
}

func mimePart(headers, content string) string {
	return headers + "\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(content))
}

func namedPart(name, content string) string {
	const headers = "Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="
	return mimePart(headers+`"`+name+`"`, content)
}

// multipart returns the seat's reply to its latest mail.
func (o *office) multipart(seat, kind string, parts ...string) []byte {
	headers := replyTo(o.last(seat)) + "Content-Type: multipart/" + kind + "; boundary=b\n"
	return o.write(seat, headers, "--b\n"+strings.Join(parts, "\n--b\n")+"\n--b--")
}

func (o *office) attach(seat, text string, want ledger.Outcome, parts ...string) []sent {
	o.t.Helper()
	return o.receive(o.multipart(seat, "mixed", append([]string{"\n" + text}, parts...)...), want)
}

// filesOf returns the players' files in a mail, by name.
func filesOf(t *testing.T, m sent) map[string]string {
	files := map[string]string{}
	entity, err := message.Read(bytes.NewReader(m.raw))
	must(t, err)
	must(t, entity.Walk(func(_ []int, part *message.Entity, _ error) error {
		_, params, _ := part.Header.ContentDisposition()
		if name := params["filename"]; name != "" && name != "proof.txt" && name != "receipt.txt" {
			content, err := io.ReadAll(part.Body)
			files[name] = string(content)
			return err
		}
		return nil
	}))
	return files
}

func expectFiles(t *testing.T, m sent, names ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(filesOf(t, m))); !slices.Equal(got, names) {
		t.Errorf("%s got the files %q, want %q", m.to, got, names)
	}
}

func pictureOf(t *testing.T, side int) string {
	var b strings.Builder
	must(t, png.Encode(&b, image.NewGray(image.Rect(0, 0, side, side))))
	return b.String()
}

func TestAFileIsPassedOnUnderASafeName(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	long := strings.Repeat("é", 200)
	for parameter, want := range map[string]string{
		`filename="Zug 1.VLOG"`:                            "Zug 1.VLOG",
		`filename="../../.ssh/a.vlog"`:                     "a.vlog",
		`filename="C:\Games\b.gmv"`:                        "b.gmv",
		`filename="con.vsav"`:                              "_con.vsav",
		`filename*=iso-8859-1''f%FCr.vlog`:                 "für.vlog",
		`filename*0*=utf-8''%D0%A5; filename*1="od.vlog"`:  "Хod.vlog",
		`filename="=?koi8-r?B?6M/E?=.vlog"`:                "Ход.vlog",
		`filename*=utf-8''a%0D%0ABcc:%20x%E2%80%AE%00.gam`: "a Bcc_ x_.gam",
		`filename*=UTF-8''move%20(1).vlog`:                 "move (1).vlog",
		`filename="turn-1914-fall.vlog"`:                   "turn-1914-fall.vlog",
		`filename="IMG20270101123456.vlog"`:                "IMG20270101123456.vlog",
		`filename="proof.txt.vlog"`:                        "proof.txt.vlog",
		`filename="` + o.last("ann").ticket() + `.vlog"`:   "[left out].vlog",
		`filename="` + long + `.vlog"`:                     long[:150] + ".vlog",
	} {
		// Neither its type nor its content may get it read as text, or as Sortie's own evidence.
		content := "sortie/1 proof\r\nDONE\n\x00\xff" + want
		part := mimePart("Content-Type: text/plain\nContent-Disposition: attachment; "+parameter, content)
		o.attach("ann", "", ledger.Accepted, part)
		if got := filesOf(t, o.last("bo")); len(got) != 1 || got[want] != content {
			t.Errorf("%s: got %q", parameter, got)
		}
		expectFiles(t, o.last("ann"))
	}
	if r := o.audit(); !r.Passed || !o.saved().Verify().Passed {
		t.Error(r.Findings)
	}
}

func TestNoAttachmentIsDroppedInSilence(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	_, err := archive.Create("Main.class")
	must(t, errors.Join(err, archive.Close()))

	for _, c := range []struct {
		name, content, says string
		outcome             ledger.Outcome
	}{
		{"a.vlog", "MZ\x90", "is a program", ledger.Refused},
		{"a.gmv", "#!/bin/sh", "is a program", ledger.Refused},
		{"a.vsav", jar.String(), "is a program", ledger.Refused},
		{"a.png", "\ufeff <svg onload=x>", "is a program", ledger.Refused},
		{"a.html", "Hello", "is a program", ledger.Refused},
		{"a.vmod", "PK", "is a program", ledger.Refused},
		{"a\u202egnp.exe. ", "x", "is a program", ledger.Refused},
		{"big.vlog", strings.Repeat("x", 10_000_001), "A file may have 10 MB", ledger.Refused},
		{"a.csv", "name,copies\nLull,some\n", "is no number of copies", ledger.Refused},
		{"a.jpg", "words", "is not a picture", ledger.Unconfirmed},
		{"a.vlog", "", "is empty", ledger.Unconfirmed},
		{"a.eml", "From: x", "is not passed on", ledger.Unconfirmed},
		{"a.xlsx", "PK", "save it as CSV", ledger.Unconfirmed},
		{"plans.txt", "My plan", "its prose goes to everybody", ledger.Unconfirmed},
	} {
		expect(t, o.attach("ann", "Here.\nDONE", c.outcome, namedPart(c.name, c.content)), "ann: "+c.says)
	}
	o.reply("ann", "No", ledger.Answered)
	mails := o.attach("ann", "Here.", ledger.Accepted, namedPart("proof.txt", "sortie/1 x"), namedPart("me.vcf", "x"))
	expect(t, mails, `ann: "proof.txt" is not passed on. Note: The attached "me.vcf" is not`, "bo: Here.")
	expectFiles(t, mails[1])

	var many []string
	for i := range 11 {
		many = append(many, namedPart(fmt.Sprint(i, ".vlog"), "x"))
	}
	expect(t, o.attach("ann", "", ledger.Refused, many...), "ann: A mail may have 10 files")
	expect(t, o.attach("ann", "", ledger.Refused, namedPart("a.pdf", "%PDF")), `ann: "a.pdf" is not passed on`)
}

func TestOnlyTheWritersOwnPicturesArePassedOn(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	embedded := func(id string, side int) string {
		return mimePart("Content-Type: image/png\nContent-ID: <"+id+">", pictureOf(t, side))
	}
	page := `<p>The front.</p><img src="cid:front"><img src="cid:logo"><blockquote><img src="cid:map"></blockquote>`
	mails := o.receive(o.multipart("ann", "related", mimePart("Content-Type: text/html", page),
		embedded("front", 400), embedded("logo", 80), embedded("map", 500)), ledger.Accepted)
	expect(t, mails, "ann: taken for a logo", "bo: The front.")
	expect(t, mails[:1], "ann: part of the mail that you quote")
	if got := filesOf(t, mails[1]); len(got) != 1 || got["file.png"] != pictureOf(t, 400) {
		t.Errorf("bo got %d files", len(got))
	}
	expect(t, o.attach("bo", "I see.", ledger.Accepted, namedPart("file.png", pictureOf(t, 400))),
		"ann: I see.", "bo: not passed on again")
}

func TestTheLatestFilesAreSentAgain(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	must(t, o.Observe(t.Context(), "g", "fan@example.org"))
	o.attach("ann", "", ledger.Accepted, namedPart("0.vsav", "start"), namedPart("1.vlog", "one"))
	o.attach("ann", "DONE", ledger.Accepted, namedPart("2.vlog", "two"), namedPart("a.png", pictureOf(t, 9)))
	expectFiles(t, o.last("fan"))
	expectFiles(t, o.reply("bo", "STATUS", ledger.Answered)[0], "0.vsav", "2.vlog", "a.png")

	must(t, o.Ledger.Update(t.Context(), func(tx *ledger.Tx) error {
		args := []string{"bo", "cy@example.org"}
		_, err := o.Rule(tx, pbem.Ruling{Action: engine.Substitute, Game: "g", Args: args, Reason: "Moved away"})
		return err
	}))
	o.flush()
	expectFiles(t, o.last("cy"), "0.vsav", "2.vlog", "a.png")
}

func TestFilesThatDoNotFitOneMailTakeTwo(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.attach("ann", "", ledger.Accepted, namedPart("a.vsav", strings.Repeat("a", 6_100_000)))
	o.attach("ann", "", ledger.Accepted, namedPart("b.vlog", strings.Repeat("b", 6_100_000)))
	mails := o.reply("bo", "STATUS", ledger.Answered)
	expect(t, mails, "bo: attached again", "bo: no room")
	expectFiles(t, mails[0], "b.vlog")
	expectFiles(t, mails[1], "a.vsav")
}

func TestAHeldMailKeepsItsFile(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	log := namedPart("1.vlog", "one")
	mails := o.attach("ann", "CHECK\nHere.\nDONE", ledger.Answered, log)
	expect(t, mails, "ann: would be accepted")
	if strings.Contains(mails[0].html, "mailto:") {
		t.Error("a button would play the mail without its file")
	}
	expect(t, o.attach("ann", "Here.\nroll 2d6\nDONE", ledger.Unconfirmed, log), "ann: nothing will be unless you")
	expect(t, o.reply("ann", "Yes, that is just what I meant to send.", ledger.Answered), "ann: no more than yes or no")
	o.reply("ann", "Yes", ledger.Accepted)
	expectFiles(t, o.last("bo"), "1.vlog")
}

func TestAParkedMailKeepsItsFile(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	raw := o.multipart("ann", "mixed", "\nDONE", namedPart("1.vlog", "one"))
	o.Rulesets = nil
	o.receive(raw, ledger.Parked)
	o.Rulesets = rulesets
	o.tick(day)
	expectFiles(t, o.last("bo"), "1.vlog")
	o.receive(raw, ledger.Duplicate)
}

func TestMailsThatDifferOnlyInAFileAreTwo(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	first := o.multipart("ann", "mixed", "\nHere.", namedPart("1.vlog", "one"))
	o.receive(first, ledger.Accepted)
	o.receive(first, ledger.Duplicate)
	o.receive(bytes.Replace(first, []byte("b25l"), []byte("dHdv"), 1), ledger.Accepted)
	if got := filesOf(t, o.last("bo"))["1.vlog"]; got != "two" {
		t.Errorf("bo got %q", got)
	}
}

// A smallServer takes no mail with a player's file.
type smallServer struct{ tray }

func (s smallServer) Send(ctx context.Context, from, to string, raw []byte) error {
	if bytes.Contains(raw, []byte("application/octet-stream")) {
		return &transport.Rejection{TooBig: true, Cause: errors.New("552 too big")}
	}
	return s.tray.Send(ctx, from, to, raw)
}

func TestBothSidesLearnThatAFileWasTooBig(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	before := len(o.tray)
	raw := o.multipart("ann", "mixed", "\nDONE", namedPart("1.vlog", "one"))
	_, err := o.Receive(t.Context(), transport.Mail{Raw: raw})
	must(t, errors.Join(err, o.Send(t.Context(), smallServer{tray{office: o}})))
	const excuse = `goes without "1.vlog", as the mail server finds it too big`
	expect(t, o.tray[before:], "ann: Waiting for", "bo: YOUR MOVE", "ann: "+excuse, "bo: "+excuse)
	if r := o.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestProseIsTakenAsItsWriterSawIt(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	both := func(text, page string, want ledger.Outcome) []sent {
		t.Helper()
		return o.receive(o.multipart("ann", "alternative", "\n"+text, "Content-Type: text/html\n\n"+page), want)
	}
	expect(t, both("See *this* <https://example.org/x>\nnow.", "See <b>this</b> now.", ledger.Accepted),
		"ann: accepted", "bo: > See this now.")
	expect(t, both("I hold the ace go north.", "I <s>hold the ace</s> go north.", ledger.Accepted),
		"ann: accepted", "bo: > I go north.")
	expect(t, both("I hold the ace.", "<s>I hold the ace.</s>", ledger.Refused), "ann: no text of your own")
	expect(t, both("Here.\nROLL 2d6", "Here.<br>ROLL 3d6", ledger.Refused), "ann: their orders differ")
}

func TestAReplyToAnOlderMail(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.reply("ann", `DECK d "Ace"`, ledger.Accepted)
	older := replyTo(o.last("bo"))
	o.reply("ann", "DONE", ledger.Accepted)
	o.receive(o.write("bo", older, "Nice move."), ledger.Accepted)
	expect(t, o.receive(o.write("bo", older, "Mine.\nDRAW 1"), ledger.Unconfirmed), "bo: the game has moved on")
	expect(t, o.reply("bo", "yes", ledger.Accepted), "ann: > Mine.", "bo: Ace")

	// Whoever was sent a copy may well write back.
	o.receive(o.write("stranger", replyTo(o.last("bo")), "Looks like fun."), ledger.Ignored)
}

func TestAnOutOfOfficeReplyIsNotProse(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	reply := func(prefix, text string, want ledger.Outcome) []sent {
		t.Helper()
		m := o.last("bo")
		return o.receive(o.write("bo", "In-Reply-To: "+m.id+"\nSubject: "+prefix+m.subject+"\n", text), want)
	}
	reply("Automatic reply: ", "Back on Monday.", ledger.Ignored)
	for prefix, text := range map[string]string{"Re: ": "I am out of the office.", "Poissa toimistolta: ": "Palaan."} {
		o.reply("bo", "STATUS", ledger.Answered)
		expect(t, reply(prefix, text, ledger.Unconfirmed), "bo: may be an automatic reply")
		reply(prefix, text, ledger.Ignored)
	}
	expect(t, o.reply("bo", "Yes", ledger.Accepted), "ann: writes", "bo: accepted")

	away := o.attach("bo", "I am on holiday.", ledger.Unconfirmed, namedPart("logo.png", pictureOf(t, 9)))
	expect(t, away, "bo: may be an automatic reply")
	o.reply("bo", "No", ledger.Answered)

	// One that nothing gives away still comes to an end, though it never says the same twice.
	for i := range 100 {
		before := len(o.tray)
		raw := o.write("bo", replyTo(o.last("bo")), fmt.Sprint("Case ", i, " is open."))
		_, err := o.Receive(t.Context(), transport.Mail{Raw: raw})
		must(t, err)
		o.flush()
		if len(o.tray) == before {
			return
		}
	}
	t.Error("the loop does not end")
}

func TestAnAbandonedGameFallsSilent(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.Referee = "referee@example.org"
	o.tick(pastTheGrace)
	expect(t, o.tick(pastTheGrace), "referee: open for a substitute", "ann: no more reminders", "bo: no more reminders")
	for range 3 {
		expect(t, o.tick(pastTheGrace))
	}
	o.reply("ann", "Sorry!\nDONE", ledger.Accepted)
	expect(t, o.tick(2*day+1), "bo: This is a reminder")
	if r := o.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}
