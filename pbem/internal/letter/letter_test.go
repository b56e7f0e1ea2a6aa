package letter

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const from = "From: Asha <Asha@Example.org>\n"

func TestText(t *testing.T) {
	const html = "Content-Type: text/html\n\n"
	for name, c := range map[string]struct{ mail, want string }{
		"UTF-8 labelled Latin-1": {"Content-Type: text/plain; charset=iso-8859-1\n\nKöln", "Köln"},
		"Latin-1 labelled UTF-8": {"Content-Type: text/plain; charset=utf-8\n\nK\xf6ln", "Köln"},
		"unknown charset":        {"Content-Type: text/plain; charset=x-mac-what\n\nPASS", "PASS"},
		"Cyrillic":               {"Content-Type: text/plain; charset=koi8-r\n\n\xc4\xc1", "да"},
		"Japanese":               {"Content-Type: text/plain; charset=ISO-2022-JP\n\n\x1b$B$O$$\x1b(B", "はい"},
		"malformed parameters":   {"Content-Type: TEXT/PLAIN; charset=koi8-r; charset=koi8-r; x\n\n\xc4\xc1", "да"},
		"control characters":     {"\na\x1b[2Jb\x00", "a\ufffd[2Jb\ufffd"},
		"flowed, with a quote": {
			"Content-Type: text/plain; format=flowed\n\na \nb \n>c \n>d\n-- \ne",
			"a b \n> c d\n-- \ne",
		},
		"flowed, with DelSp": {
			"Content-Type: text/plain; format=flowed; delsp=yes\n\nair-su \nperiority",
			"air-superiority",
		},
		"HTML lines": {
			html + "a<br>b<div>c</div><p>d\ne</p><table><tr><td>f<td>g</table>",
			"a\nb\nc\nd e\nf g",
		},
		"HTML quotes": {
			html + "<blockquote><div>a<blockquote>b</blockquote>c</div></blockquote>d",
			"> a\n> b\n> c\nd",
		},
		"HTML that is not seen": {
			html + `<style>a</style><div style="display: none"><b>b</b></div><s>c</s>d<!-- e -->`,
			"d",
		},
		"HTML with kept lines": {
			html + "<div style='white-space:pre-wrap'>a\nb</div><pre>c\nd</pre>",
			"a\nb\nc\nd",
		},
		"HTML signature":           {html + "a<br>--&nbsp;<br>b", "a\n-- \nb"},
		"HTML with stray end tags": {html + strings.Repeat("<b>", 5000) + "a" + strings.Repeat("</i>", 100_000), "a"},
	} {
		l := Parse([]byte(from + c.mail))
		if got := strings.TrimSpace(strings.Join(l.Parts, "|")); got != c.want || l.From != "asha@example.org" {
			t.Errorf("%s: got %q from %q (%s), want %q", name, got, l.From, l.Fault, c.want)
		}
	}
}

func multipart(kind string, parts ...string) string {
	boundary := fmt.Sprint("b", len(strings.Join(parts, "")), "x")
	return fmt.Sprintf("Content-Type: multipart/%s; boundary=%s\n\n--%[2]s\n%s\n--%[2]s--\n",
		kind, boundary, strings.Join(parts, "\n--"+boundary+"\n"))
}

func TestAttachments(t *testing.T) {
	l := Parse([]byte(from + multipart("mixed",
		"\nbody",
		"Content-Type: image/jpeg; name=map.jpg\n\n"+strings.Repeat("photo\n", 1<<20),
		"Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=ORDERS.TXT\n\nattached",
		"Content-Type: text/plain; name=\"proof (1).txt\"\n\nproof",
		"Content-Type: application/msword; name=orders.doc\n\nx",
	)))
	if got := fmt.Sprint(l.Parts, l.Proofs, l.Skipped, l.Fault); got != "[body attached] [proof] [orders.doc]" {
		t.Error(got)
	}
}

func TestHalfAMailIsNeverRead(t *testing.T) {
	whole := from + multipart("alternative", "\nPASS", "Content-Type: text/html\n\n<p>PASS</p>")
	for end := strings.Index(whole, "\n\n") + 2; end < len(whole)-1; end++ {
		if l := Parse([]byte(whole[:end])); l.Parts != nil {
			t.Errorf("read %q from %q", l.Parts, whole[:end])
		}
	}
}

func TestLimits(t *testing.T) {
	deep := "\nPASS"
	for range maxDepth + 1 {
		deep = multipart("mixed", deep)
	}
	for mail, want := range map[string]string{
		"Content-Type: text/html\n\n" + strings.Repeat("<b>", 500_000): "10000 tags deep",
		deep: "more than 12 deep",
		multipart("mixed", slices.Repeat([]string{"\nx"}, maxParts)...):       "more than 200 parts",
		"\n" + strings.Repeat("x", maxText+1):                                 "2 MB of text",
		"Content-Type: image/png\n\n" + strings.Repeat("x", MaxSize):          "larger than 36 MB",
		strings.Repeat("X: y\n", maxHeader):                                   "far too long",
		multipart("mixed", strings.Repeat("X: y\n", maxHeader)):               "far too long",
		multipart("alternative", slices.Repeat([]string{"\nx"}, maxParts)...): "more than 200 parts",
	} {
		if l := Parse([]byte(from + mail)); !strings.Contains(l.Fault, want) || l.From == "" {
			t.Errorf("got %q from %q, want %q", l.Fault, l.From, want)
		}
	}
}

func TestAutomatic(t *testing.T) {
	for header, want := range map[string]bool{
		"Auto-Submitted: auto-replied; owner=x":     true,
		"Return-Path: <>":                           true,
		"Content-Type: multipart/report; boundary=": true,
		"List-Id: <games.example.org>":              true,
		"Precedence: Bulk":                          true,
		"From MAILER-DAEMON Tue Jan  5 18:00 2027":  true,
		"Auto-Submitted: No (a person)":             false,
		"X-Auto-Response-Suppress: All":             false,
	} {
		if got := Parse([]byte(header + "\n" + from + "\nPASS")).Automatic; got != want {
			t.Errorf("%s: automatic is %t", header, got)
		}
	}
}

func TestSender(t *testing.T) {
	for header, want := range map[string]string{
		"From: Rao, Asha <asha@example.org>":                "asha@example.org",
		"From: =?x-odd?Q?Asha?= <asha@example.org>":         "asha@example.org",
		"From: \"asha@example.org\" <eve@example.org>":      "eve@example.org",
		"From: asha@example.org\nFrom: eve@example.org":     "",
		"From: eve@example.org\nReply-To: asha@example.org": "eve@example.org",
	} {
		if got := Parse([]byte(header + "\n\nPASS")).From; got != want {
			t.Errorf("%q: from %q, want %q", header, got, want)
		}
	}
}

func TestKeyIgnoresTheRoute(t *testing.T) {
	const mail = from + "Message-ID: <1@x>\n\nPASS\nCHECK\n"
	key := Parse([]byte(mail)).Key()
	if Parse([]byte("Received: by another\r\n"+strings.ReplaceAll(mail, "\n", "\r\n"))).Key() != key {
		t.Error("a copy has another key")
	}
	if Parse([]byte(mail+"STATUS")).Key() == key {
		t.Error("a reused Message-ID makes another mail a copy")
	}
}

func TestDraftKeepsAPlayersHeaderOut(t *testing.T) {
	raw, err := Draft{
		From:      "a@x",
		To:        "b@x",
		MessageID: "1@x",
		InReplyTo: "<1@x>\r\nBcc: eve@x",
		Text:      "text",
		HTML:      "html",
		Proof:     "proof",
	}.Bytes()
	l := Parse(raw)
	parts := fmt.Sprint(l.Parts, l.Proofs)
	if err != nil || strings.Contains(string(raw), "eve") || !l.Automatic || parts != "[text] [proof]" {
		t.Errorf("%v: %s", err, raw)
	}
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("../../testdata/mail-forms/*/*")
	for _, file := range files {
		raw, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		for _, l := range []Letter{Parse(raw), ParseFile(raw)} {
			text := strings.Join(slices.Concat(l.Parts, l.Skipped, []string{l.From, l.Subject}), "")
			if l.Fault != "" && l.Parts != nil || !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\x1b") {
				t.Errorf("read %q, with the fault %q", text, l.Fault)
			}
		}
	})
}
