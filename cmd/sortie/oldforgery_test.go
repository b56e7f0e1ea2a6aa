package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/transport"
)

// forge changes the first body that matches, hashes and signs the chain anew with the
// host's own key, and returns the number of the changed entry.
func (g recordedGame) forge(t *testing.T, honest chain.Export, pattern, replacement string) (chain.Export, int) {
	t.Helper()
	re := regexp.MustCompile(pattern)
	var forged chain.Export
	changed := 0
	last := chain.Origin("g")
	for _, e := range honest.Entries {
		body := *e.Body
		if at := re.FindStringSubmatchIndex(body); changed == 0 && at != nil {
			body = body[:at[0]] + string(re.ExpandString(nil, replacement, body, at)) + body[at[1]:]
			changed = e.Seq
		}
		when, err := time.Parse(time.RFC3339, e.Time)
		must(t, err)
		last = last.Next(when, e.Kind, e.Audience, e.Salt, body)
		forged.Entries = append(forged.Entries, last)
	}
	if changed == 0 {
		t.Fatalf("no entry matches %s", pattern)
	}

	var keys pbem.Keys
	must(t, toml.Unmarshal(g.read(t, "keys.toml"), &keys))
	var err error
	forged.Head, err = last.SignHead(keys.Private)
	must(t, err)
	return forged, changed
}

func firstReleaseGame(t *testing.T, name string) recordedGame {
	return openRecordedGame(t, "testdata/formats/games-1/"+name+".zip")
}

func TestAForgeryInAnOldGameIsAFault(t *testing.T) {
	for _, c := range []struct{ name, game, pattern, replacement string }{
		{"the winner", "ukraine", `"outcome":\{.*?\}`, `"outcome":{"void":true}`},
		{"a die", "ukraine", `"value":[1-5],"for"`, `"value":6,"for"`},
		{"an event", "ukraine", `("type":"index-moved","data":\{"\w+":)`, `${1}1`},
		{"who is asked", "ukraine", `("phase":"answering","waiting":\[)"russia"`, `$1"ukraine"`},
		{"a key that a lax reader takes for a fact", "ukraine", `"phase":"ended"`, `$0,"Outcome":{"void":true}`},
		{"a result that wording 1 never stored", "ukraine", `"lines":\[`, `"results":[{"ref":"1.1"}],$0`},
		{"the number of a line", "ukraine", `"ref":"1.2"`, `"ref":"1.1"`},
		{"the number of a result", "ukraine", `"ref":"1.14","text"`, `"ref":"1.99","text"`},
		{"a combat result", "ukraine", `(Die \d): [AD][1DER],`, `$1: NE,`},
		{"a combat's column", "ukraine", `4/1\. Die`, `6/1. Die`},
		{"a strike's result", "ukraine", `(strength \d+\..*?Die [^:]*): (N|D|DD),`, `$1: TD,`},
		{"a map instruction", "ukraine", `"map":\["1310: `, `"map":["1311: `},
		{"a dropped map instruction", "ukraine", `,"map":\[[^\]]*\]`, ``},
		{"an added map instruction", "ukraine", `("text":"Turn 1 ends[^"]*")`, `$1,"map":["1310: eliminate all"]`},
		{"a combat result on Sortie's map", "border-war", `(Die \d): [AD][1DER],`, `$1: NE,`},
		{"a player's own roll", "kashmir", `, total \d+`, `, total 99`},
		{"a strike's value", "fleet-board", `with a value of `, `${0}1`},
		{"what a territory holds", "own-board", `("map":\["[^:]*: )\d`, `${1}99`},
		{"the rules of the game", "harbour", `"scenario":\{`, `$0"rules":2,`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := firstReleaseGame(t, c.game)
			forged, seq := g.forge(t, g.finished, c.pattern, c.replacement)
			isInput := func(e chain.Entry) bool { return e.Kind == chain.Input }
			entriesPerInput := slices.IndexFunc(forged.Entries, isInput)
			sameInput := func(other int) bool { return (other-1)/entriesPerInput == (seq-1)/entriesPerInput }

			found := audit.Game(rulesets, audit.Evidence{Export: forged}).Findings
			if len(found) != 1 || found[0].Kind != audit.Fault || !sameInput(found[0].Seq) {
				t.Errorf("entry %d is forged, and the audit finds %v", seq, found)
			}
		})
	}
}

func TestOldTellingIsSaidNotToBeCompared(t *testing.T) {
	g := firstReleaseGame(t, "ukraine")
	reworded, _ := g.forge(t, g.finished, `"title":"Tracks"`, `"title":"Markers"`)
	verdict := audit.Game(rulesets, audit.Evidence{Export: reworded})
	if !verdict.Passed || !strings.Contains(strings.Join(verdict.Unchecked, "\n"), "an earlier Sortie worded") {
		t.Error(verdict)
	}
}

// The harbour game has a special weapon fall on two fleets, which revision 2 plays
// differently. This shows that its audit passes only because it keeps revision 1.
func TestAnOldGameFailsUnderTodaysRules(t *testing.T) {
	g := firstReleaseGame(t, "harbour")
	h, err := history.Read(g.finished.Entries)
	must(t, err)
	h.Setup.Scenario.Revision = rulesets[0].Revision
	game, err := rulesets.Open(h.Setup)
	must(t, err)

	secrets := engine.Secrets{Hidden: h.Moments[h.Last()].Public.Secret}
	for _, m := range h.Moments {
		if m.Public.Roll != nil {
			secrets.Link = m.Public.Roll.Link
		}
		d, err := game.Decide(m.Record.Input, secrets)
		if err != nil || courseOf(t, history.Moment{Decision: d}) != courseOf(t, m) {
			return
		}
	}
	t.Error("today's rules play the game as revision 1 did")
}

// The first release signed no deadline in its ledger, but its receipts have one.
func TestAnEarlyDefaultInAnOldGameIsCaughtByAReceipt(t *testing.T) {
	for _, early := range []time.Duration{0, time.Hour} {
		r := firstReleaseGame(t, "ukraine").resume(t)
		seat := r.game().Waiting()[0]
		address := string(seat) + "@example.org"
		r.askForMissingTicket(seat)
		r.clock = r.clock.Add(time.Minute)
		refused := r.read(address).Reply(address, r.host.Address, "ALLOCATE 99 TAC nowhere")
		_, err := r.host.Receive(t.Context(), transport.Mail{Raw: refused})
		must(t, err)
		r.sendMail()
		var saved audit.Mail
		saved.Add("refusal.eml", r.latest[address])

		must(t, r.host.Ledger.Update(t.Context(), func(tx *ledger.Tx) error {
			row, err := tx.Game("g")
			must(t, err)
			row.Due = row.Due.Add(-early)
			r.clock = row.Due.Add(row.Grace)
			return tx.PutGame(row)
		}))
		must(t, r.host.Expire(t.Context(), r.clock))

		alone := audit.Game(rulesets, audit.Evidence{Export: r.export()})
		if !alone.Passed || !strings.Contains(strings.Join(alone.Unchecked, "\n"), "deadlines were not signed") {
			t.Errorf("%v early, the ledger alone gives %v", early, alone)
		}
		verdict := audit.Game(rulesets, audit.Evidence{Export: r.export(), Mail: saved})
		if verdict.Passed != (early == 0) {
			t.Errorf("%v early, the audit finds %v", early, verdict.Findings)
		}
	}
}
