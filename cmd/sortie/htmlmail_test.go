package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/emersion/go-message/mail"
)

// An htmlMail is what a mail client shows of a mail.
type htmlMail struct {
	html     string
	pictures map[string][]byte // by Content-ID
}

func latestHTML(t *testing.T, home, seat string) (m htmlMail) {
	t.Helper()
	file, _ := latestMail(t, home, seat)
	raw, err := os.ReadFile(file)
	must(t, err)
	reader, err := mail.CreateReader(bytes.NewReader(raw))
	must(t, err)
	m.pictures = map[string][]byte{}
	for {
		part, err := reader.NextPart()
		if err != nil {
			return m
		}
		body, err := io.ReadAll(part.Body)
		must(t, err)
		switch kind := part.Header.Get("Content-Type"); {
		case strings.HasPrefix(kind, "text/html"):
			m.html = string(body)
		case strings.HasPrefix(kind, "image/png"):
			m.pictures[strings.Trim(part.Header.Get("Content-Id"), "<>")] = body
		}
	}
}

func (m htmlMail) page() string {
	page := m.html
	for id, picture := range m.pictures {
		page = strings.ReplaceAll(page, "cid:"+id, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(picture))
	}
	return page
}

var buttonTag = regexp.MustCompile(`<a href="(mailto:[^"]*)"[^>]*>([^<]*)</a>`)

func (m htmlMail) labels() (labels []string) {
	for _, found := range buttonTag.FindAllStringSubmatch(m.html, -1) {
		labels = append(labels, found[2])
	}
	return labels
}

// tap sends the mail that a button of red's latest mail opens, and returns what became of it.
func tap(t *testing.T, home, label string) string {
	t.Helper()
	const seat = "red"
	m := latestHTML(t, home, seat)
	at := slices.Index(m.labels(), label)
	if at < 0 {
		t.Fatalf("there is no button %q among %q", label, m.labels())
	}
	link, err := url.Parse(html.UnescapeString(buttonTag.FindAllStringSubmatch(m.html, -1)[at][1]))
	must(t, err)
	if strings.Contains(link.RawQuery, "+") {
		t.Errorf("in a mailto: link, a plus is no space: %s", link)
	}
	file := filepath.Join(t.TempDir(), "tapped.eml")
	raw := fmt.Sprintf("From: %s@example.org\nTo: %s\nSubject: %s\n\n%s\n",
		seat, link.Opaque, link.Query().Get("subject"), link.Query().Get("body"))
	must(t, os.WriteFile(file, []byte(raw), 0o600))
	return strings.TrimSpace(sortie(t, home, "deliver", file))
}

// startGame starts a game in a new home, with the first seat a player's and the others bots'.
func startGame(t *testing.T, scenario string, seats ...string) (home string) {
	t.Helper()
	home = t.TempDir()
	args := []string{"new", "g", "--scenario", scenario, "--player", seats[0] + "=" + seats[0] + "@example.org"}
	for _, seat := range seats[1:] {
		args = append(args, "--player", seat+"=bot")
	}
	sortie(t, home, args...)
	return home
}

func TestAButtonsMailIsObeyed(t *testing.T) {
	home := startGame(t, "border-war", "red", "blue")
	answer(t, home, "red", "JOIN")
	if got := tap(t, home, "PASS"); got != "accepted" {
		t.Fatalf("PASS was %s", got)
	}

	send := func(text string) { replyExpecting(t, "unconfirmed", home, "red", text) }
	send("DEFAULT\nHang on, let me think.")
	tap(t, home, "No")
	if _, m := latestMail(t, home, "red"); !strings.Contains(m.Text, "That mail is dropped") {
		t.Errorf("after No:\n%s", m.Text)
	}
	send("DEFAULT\nHang on, let me think about it.")
	if got := tap(t, home, "Yes, play these"); got != "accepted" {
		t.Errorf("yes was %s", got)
	}
	send("RESIGN")
	tap(t, home, "CONFIRM")
	if _, m := latestMail(t, home, "red"); !strings.Contains(m.Text, "GAME OVER") {
		t.Errorf("after CONFIRM:\n%s", m.Text)
	}
}

func TestButtonsPlayTheSuggestionAndWhatWasChecked(t *testing.T) {
	home := startGame(t, "border-war", "red", "blue")
	answer(t, home, "red", "JOIN")
	if got := tap(t, home, "Play the suggestion"); got != "accepted" {
		t.Errorf("the suggestion was %s", got)
	}

	_, report := latestMail(t, home, "red")
	replyExpecting(t, "answered", home, "red", "CHECK\nDEFAULT\nPRESS \"Ready & waiting\"")
	tap(t, home, "Play these")
	if _, m := latestMail(t, home, "red"); m.Step <= report.Step || !strings.Contains(m.Text, "Ready & waiting") {
		t.Errorf("after the checked orders:\n%s", m.Text)
	}
}

func TestEachPictureHasItsOwnContentID(t *testing.T) {
	for scenario, want := range map[string]int{"border-war": 1, "long-summer": 2} {
		home := startGame(t, scenario, "red", "blue")
		invitation := latestHTML(t, home, "red")
		answer(t, home, "red", "JOIN")
		seen := map[string]bool{}
		for _, m := range []htmlMail{invitation, latestHTML(t, home, "red")} {
			if shown := strings.Count(m.html, "cid:"); len(m.pictures) != want || shown != want {
				t.Errorf("%s: a mail has %d pictures, and shows %d", scenario, len(m.pictures), shown)
			}
			for id, picture := range m.pictures {
				if len(picture) == 0 || !strings.Contains(m.html, `src="cid:`+id+`"`) {
					t.Errorf("%s: the HTML does not show the picture %q", scenario, id)
				}
				if seen[id] {
					t.Errorf("%s: two pictures are %s", scenario, id)
				}
				seen[id] = true
			}
		}
	}
}

// hardToRead lists what scrolls sideways, and the text that has less contrast than WCAG's 4.5 to 1.
const hardToRead = `(() => {
	const channels = (colour) => colour.match(/[0-9.]+/g).map(Number);
	const over = (top, alpha, below) => below.map((c, i) => top[i] * alpha + c * (1 - alpha));
	const linear = (c) => (c <= 10 ? c / 3294 : (c / 269 + 0.0521) ** 2.4);
	const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
	const faults = [];
	const walk = (element, paper, opacity) => {
		const style = getComputedStyle(element);
		const fill = channels(style.backgroundColor);
		paper = over(fill, fill[3] ?? 1, paper);
		opacity *= style.opacity;
		const ratio = light(over(channels(style.color), opacity, paper)) / light(paper);
		const hasText = [...element.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim());
		const isFaint = hasText && Math.max(ratio, 1 / ratio) < 4.5;
		const isWide = element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
		if (isFaint || isWide || element.getBoundingClientRect().right > 375) {
			faults.push(element.tagName + " " + element.innerText.slice(0, 30));
		}
		[...element.children].forEach((child) => walk(child, paper, opacity));
	};
	walk(document.body, matchMedia("(prefers-color-scheme: dark)").matches ? [18, 18, 18] : [255, 255, 255], 1);
	return faults.slice(0, 5).join("; ");
})()`

func TestMailReadsOnAPhoneInLightAndDark(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile))
	look := func(name string, m htmlMail) {
		for _, scheme := range []string{"light", "dark"} {
			feature := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: scheme}
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia,
				emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{feature}})
			must(t, err)
			b.open(m.page())
			if faults := b.eval(hardToRead); faults != "" {
				t.Errorf("%s, %s: %s", name, scheme, faults)
			}
			b.photograph(name + "-" + scheme)
		}
	}
	for scenario, seats := range map[string][]string{
		"long-summer":   {"red", "blue"},
		"kashmir":       {"india", "pakistan"},
		"channel-front": {"intruder", "interceptor"},
		"four-powers":   {"alliance", "bloc", "concord", "dominion"},
		"north-cape":    {"nato", "soviet"},
	} {
		home := startGame(t, scenario, seats...)
		look(scenario+"-invitation", latestHTML(t, home, seats[0]))
		for _, text := range []string{"JOIN", "DEFAULT", "DEFAULT"} {
			answer(t, home, seats[0], text)
		}
		look(scenario+"-report", latestHTML(t, home, seats[0]))
		replyExpecting(t, "answered", home, seats[0], "CHECK\nDEFAULT\nHELP")
		look(scenario+"-help", latestHTML(t, home, seats[0]))
	}
}
