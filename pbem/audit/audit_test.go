package audit_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/millennium"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/record"
)

var rulesets = engine.Rulesets{millennium.Ruleset()}

// The game begins at start, and has an input and a deadline each second.
var start = time.Date(2027, 1, 5, 18, 0, 0, 0, time.UTC)

// bodies returns those of a game's first few inputs.
func bodies(f *testing.F, key string) (all []record.Body) {
	must := func(err error) {
		if err != nil {
			f.Fatal(err)
		}
	}
	s, err := rulesets.Scenario("kashmir")
	must(err)
	setup := engine.Setup{Game: "g", Scenario: s, SecretHash: dice.Hash("hidden")}
	game, err := rulesets.Open(setup)
	must(err)
	links := dice.Chain{Last: "last", Length: 5}
	charter := &record.Charter{Format: record.Format, Key: key, Seats: game.Seats(), Setup: setup}
	charter.Terms = &record.Terms{Deadline: 1}
	for i, in := range []engine.Input{
		{Kind: engine.Anchor, Anchor: links.Link(0)},
		{Kind: engine.Orders, Seat: "india", Orders: []string{"join"}},
		{Kind: engine.Orders, Seat: "pakistan", Orders: []string{"join"}},
		{Kind: engine.Deadline},
		{Kind: engine.Orders, Seat: "india", Orders: []string{"resign"}},
	} {
		d, err := game.Decide(in, engine.Secrets{Link: links.Link(game.NextRoll()), Hidden: "hidden"})
		must(err)
		d.Public.Clock = &engine.Clock{}
		if d.Public.Phase != engine.Joining {
			due := engine.Time(start.Add(time.Duration(i+1) * time.Second).Format(time.RFC3339))
			d.Public.Clock = &engine.Clock{Due: due, Expires: due}
		}
		more, err := record.Bodies(d, charter)
		must(err)
		all = append(all, more...)
		charter = nil
	}
	return all
}

// FuzzExport reads any text as an export. So as to get past the hashes, it also
// writes the text into one body of a true game, as a dishonest host could.
func FuzzExport(f *testing.F) {
	private, public, _ := chain.NewKey()
	honest := bodies(f, public)
	f.Add(`{"game":"g","seq":1,"salt":"s","body":"{}"}`+"\n"+`{"head":"x"}`, uint8(0), uint16(0), uint8(0))
	f.Add("", uint8(0), uint16(0), uint8(0))
	f.Add("9", uint8(15), uint16(90), uint8(1))
	f.Fuzz(func(t *testing.T, text string, entry uint8, at uint16, cut uint8) {
		if x, err := chain.ParseExport(text); err == nil && audit.Game(rulesets, audit.Evidence{Export: x}).Passed {
			t.Error("an unsigned export passes")
		}
		var x chain.Export
		last := chain.Origin("g")
		changed := false
		for i, body := range honest {
			if i == int(entry)%len(honest) {
				from := int(at) % len(body.Text)
				body.Text = body.Text[:from] + text + body.Text[min(from+int(cut), len(body.Text)):]
				changed = body != honest[i]
			}
			kind := map[bool]chain.Kind{true: chain.Game, false: chain.Input}[i < 4]
			written := start.Add(time.Duration(i/4) * time.Second)
			last = last.Next(written, kind, body.Audience, strings.Repeat("0", 32), body.Text)
			x.Entries = append(x.Entries, last)
		}
		x.Head, _ = last.SignHead(private)
		if f := audit.Game(rulesets, audit.Evidence{Export: x}).Findings; !changed && len(f) > 0 {
			t.Errorf("an honest game has findings: %v", f)
		}
		if h, err := history.Read(x.Entries); err == nil {
			h.Dice()
			_, _ = h.Snapshot(rulesets, h.Last(), "india") // it may fail, but not panic
		}
	})
}
