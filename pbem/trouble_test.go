package pbem_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
)

func TestABounceIsShownAndToldButNeverAnswered(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.Referee = "referee@example.org"
	report := func(action string) []byte {
		return fmt.Appendf(o.write("mailer-daemon",
			"Content-Type: multipart/report; report-type=delivery-status; boundary=broken\n",
			"DEFAULT"),
			"Action: %s\nStatus: 5.1.1\n\n%s", action, o.last("india").raw)
	}
	expect(t, o.receive(report("delayed"), ledger.Ignored))
	expect(t, o.receive(o.write("india", replyTo(o.last("india"))+"Return-Path: <>\n", "I am away."), ledger.Ignored))
	expect(t, o.receive(report("failed"), ledger.Ignored),
		"referee: step 2 to india@example.org was not delivered: it bounced with status 5.1.1")
	expect(t, o.receive(report("failed"), ledger.Ignored))
	must(t, o.Ledger.View(t.Context(), func(tx *ledger.Tx) error {
		unsent, err := tx.Unsent()
		leaksTicket := strings.Contains(o.log.String()+o.last("referee").text, o.last("india").ticket())
		if len(unsent) != 1 || unsent[0].Seat != "india" || leaksTicket {
			t.Errorf("undelivered: %d; log: %s", len(unsent), &o.log)
		}
		return err
	}))
}

func TestSendingKeepsWithinItsRates(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.clock = o.clock.Add(2 * time.Hour)
	o.Rates = []pbem.Rate{{Mails: 2, Per: time.Minute}, {Mails: 3, Per: time.Hour}}
	var counts []int
	for range 5 {
		counts = append(counts, len(o.reply("india", "STATUS", ledger.Answered)))
	}
	for _, wait := range []time.Duration{time.Minute, time.Minute, time.Hour} {
		counts = append(counts, len(o.tick(wait)))
	}
	if fmt.Sprint(counts) != "[1 1 0 0 0 1 0 2]" {
		t.Error(counts)
	}
}

func TestRepliesAreCappedInAll(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.RepliesADay = 1
	replies := 0
	for i := range 4 {
		o.name = fmt.Sprint("g", i)
		o.suffix = fmt.Sprint(i)
		o.start("kashmir")
		for _, player := range []string{"india" + o.suffix, "pakistan" + o.suffix} {
			replies += len(o.reply(player, "Away", ledger.Refused))
		}
	}
	if replies != 6 {
		t.Errorf("eight players got %d replies", replies)
	}
}

func TestOnePlayerCannotUseUpTheRepliesOfOthers(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.RepliesADay = 1
	replies := 0
	for i := range 8 {
		o.name = fmt.Sprint("g", i)
		o.start("kashmir")
		replies += len(o.reply("india", "Away", ledger.Refused))
	}
	if replies != 1 {
		t.Errorf("one player got %d replies in eight games", replies)
	}
	expect(t, o.reply("pakistan", "HELP", ledger.Answered), "pakistan: ALLOCATE")
}

func TestManyQueriesGetOneReply(t *testing.T) {
	t.Parallel()
	queries := strings.Repeat("HELP\n", 30) + "HELP roll\nHISTORY\nHISTORY 1\nSTANDING list"
	o := kashmir(t)
	expect(t, o.reply("india", queries, ledger.Answered), "india: Lines of standing orders that you have: 0")
	expect(t, o.reply("india", "STATUS\nHELP roll", ledger.Answered), "india: Roll in public")
	expect(t, o.reply("india", "DEFAULT\nHELP roll", ledger.Accepted), "india: Roll in public")
}

func TestAFormEditedInsideTheQuoteNeedsConfirming(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	m := o.last("india")
	quoted := "> " + strings.ReplaceAll(m.text, "\n", "\n> ")
	expect(t, o.reply("india", quoted, ledger.Refused), "india: No orders were found")
	for _, c := range []struct{ headers, body string }{
		{"", quoted},
		{"", m.text},
		{"Content-Type: text/html\n", "<blockquote>" + m.html + "</blockquote>"},
	} {
		edited := strings.Replace(c.body, "ALLOCATE 3 tac air-superiority", "ALLOCATE 2 TAC bombardment", 1)
		mails := o.receive(o.write("india", replyTo(m)+c.headers, edited), ledger.Unconfirmed)
		expect(t, mails, "india: > allocate 2 tac bombardment")
		confirm := regexp.MustCompile(`CONFIRM\s+\w+`).FindString(mails[0].text)
		expect(t, o.reply("india", confirm, ledger.Accepted), "india: ALLOCATE 2 tac bombardment")
	}
}

// These are built as the clients lay a reply out, around a real report.
func TestRepliesAsClientsWriteThem(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	m := o.last("india")
	const (
		first  = "Allocate two TACs to air superiority."
		second = "ALLOCATE 1x TAC bombardment"
		html   = "Content-Type: text/html; charset=utf-8\n"
	)
	quoted := "> " + strings.ReplaceAll(m.text, "\n", "\n> ")
	const heading = "> THE WAR SO FAR"
	top, rest, found := strings.Cut(quoted, heading)
	if !found {
		t.Fatalf("the mail has no %q to answer under", heading)
	}
	for name, c := range map[string]struct{ headers, body string }{
		"Gmail": {
			html,
			`<div dir="ltr">` + first + `<div>` + second + `</div></div><br><div class="gmail_quote">` +
				`<div class="gmail_attr">On Tue, Jan 5, 2027 at 6:00 PM Sortie &lt;game@example.org&gt; wrote:` +
				`<br></div><blockquote>` + m.html + `</blockquote></div>`,
		},
		"Outlook": {
			html,
			`<p class=MsoListParagraph><![if !supportLists]>` +
				`<span style='mso-list:Ignore'>·<span>&nbsp;&nbsp;</span></span><![endif]>` +
				first + `<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p><p>` + second + `</p>` +
				`<div id="divRplyFwdMsg"><b>De :</b> Sortie<br><b>Envoyé :</b> mardi 5 janvier 2027 18:00<br>` +
				`<b>Objet :</b> ` + m.subject + `</div>` + m.html,
		},
		"Yahoo": {
			html,
			`<div>` + first + `</div><div>` + second + `</div><div class="yahoo_quoted">` +
				`<div>El martes, 5 de enero de 2027, Sortie escribió:</div><div>` + m.html + `</div></div>`,
		},
		"Apple Mail": {
			"",
			first + "\n" + second + "\n\nSent from my iPhone\n\n" +
				"> On 5 Jan 2027, at 18:00, Sortie <game@example.org> wrote:\n> \n" + quoted,
		},
		"Thunderbird": {
			"Content-Type: text/plain; format=flowed\n",
			"Am 05.01.27 um 18:00 schrieb Sortie:\n" + top + "\n" + first + "\n\n" +
				heading + rest + "\n\n" + second + "\n\n-- \nPASS",
		},
		"Japanese": {"", first + "\n\n2027年1月5日(火) 18:00 Sortie <game@example.org>：\n" + quoted + "\n" + second},
		"no blank": {"", first + "\n" + second + "\nOn 5 Jan 2027 at 18:00, Sortie wrote:\n" + quoted},
	} {
		raw := o.write("india", replyTo(m)+c.headers, c.body)
		if r := pbem.ReadFile(rulesets[0], raw); len(r.Orders) != 2 || r.Problems() != nil {
			t.Errorf("%s: check reads %v, with %v", name, r.Orders, r.Problems())
		}
		expect(t, o.receive(raw, ledger.Accepted),
			"india: ALLOCATE two tacs to air superiority ALLOCATE 1x tac bombardment")
	}
}
