package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/orders"
)

func (b tab) press(button, output string, fields map[string]string) string {
	b.Helper()
	for id, value := range fields {
		b.do(chromedp.SetJavascriptAttribute(chromedp.CSS("#"+id), "value", value))
	}
	b.eval("show('" + output + "')")
	b.do(chromedp.Click(chromedp.CSS("#"+button)), chromedp.WaitReady(chromedp.CSS("#"+output+" p")))
	return b.eval("(document.querySelector('#" + output + " pre') ?? byID('" + output + "')).innerText")
}

func TestAPlayerNeedsOnlyTheSealingPage(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	home := t.TempDir()
	b.open(sortie(t, home, "seal", "--page"))
	sortie(t, home, "new", "g", "--scenario", "freeform", "--dice", "shared",
		"--player", "north=north@example.org", "--player", "south=south@example.org")
	invitation, _ := latestMail(t, home, "north")
	answer(t, home, "north", b.press("chain", "chained", nil))
	answer(t, home, "south", sortie(t, home, "seal", "--chain"))
	answer(t, home, "north", `ROLL 1d6 "weather"`)
	lastLink := func(seat string) string {
		_, m := latestMail(t, home, seat)
		return regexp.MustCompile(`--luck\s+(\w+)`).FindStringSubmatch(m.Text)[1]
	}
	answer(t, home, "south", sortie(t, home, "seal", "--luck", lastLink("south")))
	b.do(chromedp.Reload())
	answer(t, home, "north", b.press("luck", "lucky", map[string]string{"last": lastLink("north")}))
	rolled, _ := latestMail(t, home, "north")

	commit := b.press("seal", "sealed", map[string]string{
		"game":     "g",
		"step":     "2",
		"seat":     "North",
		"scenario": "freeform",
		"orders":   "• Secret “Köln;  " + hostile + "”.",
	})
	answer(t, home, "north", commit)
	answer(t, home, "south", "PASS")
	answer(t, home, "north", b.press("reveal", "revealed", map[string]string{"commitment": commit[7:19]}))
	opened, _ := latestMail(t, home, "north")

	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{invitation, rolled, opened}))
	b.press("verify", "verified", nil)
	for _, want := range []string{
		"PASSED",
		"dice: 1; opened commitments: 0; its text is as the host signed it",
		"opened commitments: 2",
		"a mail of north for step 2",
	} {
		b.shows("verified", want)
	}
	if strings.Contains(b.text("verified"), "name your invitation") || b.eval("document.images.length") != "0" {
		t.Error(b.text("verified"))
	}
	b.fits("seal")

	parts := keepMail(t, home, rolled).parts
	for text, fields := range map[string][]string{
		parts[inProof]:   {"link ", "seed ", "die d6 ", "> ", "head "},
		parts[inReceipt]: {"arrived ", "> ", "signed "},
	} {
		for _, field := range fields {
			forged := strings.Replace(text, "\n"+field, "\n"+field+"1", 1)
			got := b.press("verify", "verified", map[string]string{"pasted": forged})
			if !strings.HasPrefix(got, "FAILED") || !strings.HasPrefix(b.text("findings"), "the pasted text") {
				t.Errorf("with %q changed: %s", field, got)
			}
		}
	}
}

// byPage fills in the sealing page, and presses its button.
func (c sealCase) byPage(b tab) (v verdict, said string) {
	b.Helper()
	const seal = `(async c => {
		const fields = { game: 'g', step: '2', seat: c.Seat, scenario: c.Scenario, orders: c.Text };
		for (const [id, value] of Object.entries(fields)) fieldByID(id).value = value;
		await byID('seal').onclick();
		return JSON.stringify({
			Said: byID('sealed').textContent,
			Reveal: document.querySelectorAll('#sealed pre')[1]?.textContent,
			Warnings: document.querySelectorAll('#sealed .warning').length,
		});
	})`
	quoted, err := json.Marshal(c)
	must(b, err)
	var shown struct {
		Said, Reveal string
		Warnings     int
	}
	must(b, json.Unmarshal([]byte(b.eval(seal+"("+string(quoted)+")")), &shown))
	if shown.Reveal != "" {
		v = verdict{Orders: ordersIn(shown.Reveal), Warnings: shown.Warnings}
	}
	return v, shown.Said
}

func TestThePageSealsWhatTheCommandSeals(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	home := t.TempDir()
	b.open(sortie(t, home, "seal", "--page"))
	for _, c := range sealCases() {
		got, said := c.byPage(b)
		c.expect(t, got, said)
	}
	b.fits("seal-warning")
	sealCase{Scenario: "kashmir", Seat: "inda", Text: "Hi Sam,\nALLOCATE 2 TAC bombing run\nALLOCATE 1 TAC"}.byPage(b)
	b.fits("seal-refusal")

	r := rand.New(rand.NewPCG(3, 4))
	for _, rs := range rulesets {
		sealed := 0
		for _, text := range garbledExamples(r, rs, 3) {
			c := sealCase{Scenario: rs.Name, Seat: "north", Text: text}
			want, _ := c.byCommand(t, home)
			if got, said := c.byPage(b); !got.equal(want) {
				t.Errorf("%s, %q: the command gives %v, and the page %v: %s", rs.Name, text, want, got, said)
			}
			if want.Orders != nil {
				sealed++
			}
		}
		if sealed == 0 {
			t.Errorf("no text of %s was sealed", rs.Name)
		}
	}
}

func TestThePagesPassTheProtocolsVectors(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	b.open(sortie(t, t.TempDir(), "seal", "--page"))
	vectors, err := os.ReadFile("../../docs/vectors.json")
	must(t, err)
	const check = `(v => {
		let n = 0;
		const is = (want, got) => { n++; same('a vector', JSON.stringify(want), JSON.stringify(got)); };
		for (const c of v.commitments) {
			is(c.normal, normalForm(c.text));
			is(c.commitment, commitment(c.game, c.step, c.seat, c.salt, normalForm(c.text)));
		}
		const shares = Object.entries(v.dice.words).map(([seat, words]) => ({ seat, words })).reverse();
		for (const r of v.dice.rolls) {
			is(v.dice.anchor, linkBefore(r.link, r.n));
			is(r.seed, seedOf(v.dice.game, { ...r, shares }));
			is(r.d6, r.d6.map((_, k) => die(r.seed, k + 1, 6)));
			is(r.d10, r.d10.map((_, k) => die(r.seed, k + 1, 10)));
			is(r.hidden_d18, r.hidden_d18.map((_, k) => die(hiddenSeed(v.dice.secret, r.seed), k + 1, 18)));
		}
		v.entries.forEach((e, i) => {
			is(e.digest, entryDigest(e));
			is(e.hash, entryHash(e, v.entries[i - 1]?.hash ?? '0'.repeat(64)));
		});
		return n;
	})`
	if got := b.eval(check + "(" + string(vectors) + ")"); got != "29" {
		t.Errorf("%s values were checked", got)
	}
	// A page that differed from the host here would spoil a reveal.
	for _, text := range []string{
		"1. Move  A.\r- b ; c#d;\"e",
		"* -x..\n\n12.y",
		"a \"b\nc\" # \"d\ne",
		"İ É \"É\" ß\u0085z\u2028y\ufeff.",
		"a .",
		" • a\u00a0\"#;\"",
		"«A» – ‘B’ ½",
		strings.Repeat("x", 55),
		strings.Repeat("x", 56),
		strings.Repeat("é", 32),
	} {
		quoted, _ := json.Marshal(text) // a string always encodes
		normal, err := orders.Normalize(text)
		must(t, err)
		got := b.eval(fmt.Sprintf("commitment('g', 1, 's', 't', normalForm(%s))", quoted))
		if got != orders.Commitment("g", 1, "s", "t", normal) {
			onPage := b.eval(fmt.Sprintf("JSON.stringify(normalForm(%s))", quoted))
			t.Errorf("%q: the page has %s, and the host %q", text, onPage, normal)
		}
	}
}
