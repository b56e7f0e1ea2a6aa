package templates_test

import (
	"bytes"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/templates"
)

func render(t *testing.T, overrides fstest.MapFS, m templates.Mail) (text, html string) {
	t.Helper()
	set, err := templates.Load(overrides)
	if err == nil {
		m.Ticket = "aaaa-bbbb-cccc"
		m.Terms = &templates.Terms{}
		text, html, err = set.Render(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text, html
}

func TestPlayersTextStaysText(t *testing.T) {
	words := strings.Repeat("<script>RESIGN ", 20)
	quote := []templates.Quote{{From: "india", Lines: []string{words}}}
	for _, kind := range []templates.Kind{
		templates.Invitation,
		templates.Receipt,
		templates.Refusal,
		templates.Report,
		templates.Notice,
	} {
		text, html := render(t, nil, templates.Mail{
			Kind:   kind,
			Press:  quote,
			Opened: quote,
			Unread: []string{words},
			Lines:  []report.Line{{Quote: words}},
		})
		for line := range strings.Lines(text) {
			if strings.Contains(line, "RESIGN") && !strings.HasPrefix(line, "> ") || len(line) > 72 {
				t.Errorf("%s: %q", kind, line)
			}
		}
		if strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;RESIGN") {
			t.Errorf("%s: %s", kind, html)
		}
	}
}

func TestAReportSaysWhoseMoveThenWhatChangedThenWhy(t *testing.T) {
	text, html := render(t, nil, templates.Mail{
		Kind:     templates.Report,
		Seat:     "north-korea",
		YourMove: true,
		Lines:    []report.Line{{Ref: "2.3", Text: "Die 6", Map: []string{"1412: disrupt"}, House: true}},
		Form:     &report.Form{Prompt: "Choose"},
		Rolls:    []templates.Roll{{N: 1, Seed: "5eed"}},
	})
	for _, body := range []string{text, html} {
		rest := body
		for _, want := range []string{
			"write above this line",
			"North Korea: YOUR MOVE",
			"1412: disrupt (2.3)",
			"Die 6",
			"[house]",
			"Choose",
			"ORDERS aaaa-bbbb-cccc",
			"5eed",
			"END SORTIE",
		} {
			var found bool
			_, rest, found = strings.Cut(rest, want)
			if !found {
				t.Fatalf("%q is missing or out of place in:\n%s", want, body)
			}
		}
	}
}

func TestATablesLastColumnWrapsOnlyInMail(t *testing.T) {
	table := report.Table{Title: "Results", Head: []string{"Result", "Means"}}
	table.Add("DD", "Every defender is disrupted, and must then retreat two hexes or be eliminated.")
	table.Add("A note stands outside the columns.")
	const want = `RESULTS
  Result  Means
  DD      Every defender is disrupted, and must then retreat two hexes
          or be eliminated.
  A note stands outside the columns.
`
	mail, _ := render(t, nil, templates.Mail{Kind: templates.Receipt, Tables: []report.Table{table}})
	if !strings.Contains(mail, want) {
		t.Errorf("the mail is\n%s", mail)
	}
	if got := templates.Table(table); !strings.Contains(got, "two hexes or be eliminated.") {
		t.Errorf("a command would print\n%s", got)
	}
}

func TestOverrides(t *testing.T) {
	text, html := render(t, fstest.MapFS{
		"report.txt": {Data: []byte("\ufeffClub report\r\n{{template \"footer\" .}}")},
		"parts.txt":  {Data: []byte(`{{define "footer"}}Bye{{end}}`)},
	}, templates.Mail{Kind: templates.Report})
	const want = "=== SORTIE aaaa-bbbb-cccc: write above this line ===\nClub report\nBye\n\n" +
		"=== END SORTIE aaaa-bbbb-cccc ===\n"
	if text != want || !strings.Contains(html, "Reply HELP") {
		t.Errorf("got %q", text)
	}
	for name, source := range map[string]string{
		"reprot.txt":  "x",
		"report.txt":  "{{if}}",
		"notice.html": "{{.Nothing}}",
	} {
		_, err := templates.Load(fstest.MapFS{name: {Data: []byte(source)}})
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMapIsDrawnAndTold(t *testing.T) {
	board := report.Board{
		Sides:    []string{"West", "East"},
		Rows:     []string{"PFp", "MPs"},
		Rivers:   [][2]report.Hex{{"0201", "0301"}},
		Roads:    [][]report.Hex{{"0101", "0201"}},
		Counters: []report.Counter{{At: "0101"}},
	}
	text, html := render(t, nil, templates.Mail{Kind: templates.Report, Page: report.Page{Board: &board}})
	for _, want := range []string{"01 P F p", "f forest", "Capitals are West", "0201/0301", "Road: 0101 0201"} {
		showsPicture := strings.Contains(html, "cid:"+templates.PictureID)
		if !strings.Contains(text, want) || !strings.Contains(html, want) || !showsPicture {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	// The sides must differ even to somebody who sees no colour.
	var greys [2]uint8
	for side := range greys {
		board.Counters[0].Side = side
		raw, err := templates.Picture(report.Page{Board: &board})
		if err != nil {
			t.Fatal(err)
		}
		drawn, err := png.Decode(bytes.NewReader(raw))
		if err != nil {
			t.Fatal(err)
		}
		grey, _ := color.GrayModel.Convert(drawn.At(35, 53)).(color.Gray)
		greys[side] = grey.Y
	}
	if int(greys[1])-int(greys[0]) < 128 {
		t.Errorf("the counters' greys are %v", greys)
	}
	if _, err := templates.Picture(report.Page{Board: &report.Board{}}); err == nil {
		t.Error("an empty board was drawn")
	}
}

func TestAPlaceThatIsRestatedIsListedOnce(t *testing.T) {
	m := templates.Mail{Lines: []report.Line{
		{Ref: "1.1", Map: []string{"Kenya: no units", "Kenya-2: 1 army"}, Restates: true},
		{Ref: "1.2", Map: []string{"Kenya: 2 air units"}, Restates: true},
		{Ref: "1.3", Map: []string{"0605: remove a unit", "0605: add a marker"}},
	}}
	const want = "Kenya-2: 1 army (1.1). Kenya: 2 air units (1.2). 0605: remove a unit (1.3). 0605: add a marker (1.3)."
	if got := strings.Join(m.MapChanges(), " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARunOfOneMapChangeIsListedOnce(t *testing.T) {
	m := templates.Mail{Lines: []report.Line{
		{Ref: "1.1", Map: []string{"1412: disrupt"}},
		{Ref: "1.2", Map: []string{"1412: disrupt", "1412: retreat"}},
		{Ref: "1.3", Map: []string{"1412: disrupt"}},
	}}
	const want = "1412: disrupt; 2 times over (1.1, 1.2). 1412: retreat (1.2). 1412: disrupt (1.3)."
	if got := strings.Join(m.MapChanges(), " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
