package orders_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/orders"
)

func TestCommitmentVectors(t *testing.T) {
	var vectors struct {
		Commitments []struct {
			Game, Seat, Salt, Text, Commitment string
			Step                               int
			Normal                             []string
		}
	}
	raw, err := os.ReadFile("../docs/vectors.json")
	if err == nil {
		err = json.Unmarshal(raw, &vectors)
	}
	if err != nil || len(vectors.Commitments) == 0 {
		t.Fatal("no vectors:", err)
	}
	for _, v := range vectors.Commitments {
		if normal, err := orders.Normalize(v.Text); err != nil || !slices.Equal(normal, v.Normal) {
			t.Errorf("Normalize(%q) = %q, %v; want %q", v.Text, normal, err, v.Normal)
		}
		if got := orders.Commitment(v.Game, v.Step, v.Seat, v.Salt, v.Normal); got != v.Commitment {
			t.Errorf("commitment to %q = %s, want %s", v.Normal, got, v.Commitment)
		}
		if orders.Commitment(v.Game, v.Step+1, v.Seat, v.Salt, v.Normal) == v.Commitment {
			t.Error("a commitment holds for another step")
		}
	}
}

var grammar = orders.MustCompile([]orders.Form{
	{Pattern: "allocate <n> <type> [to] <mission>", Example: "ALLOCATE 2 TAC reserve"},
	{Pattern: "strike <hex> with (<n> <type>)... [on <terrain>...]", Example: "STRIKE 1412 with 1 TAC"},
	{Pattern: "pass", Example: "PASS"},
	{Pattern: "press <text>", Attempt: "press <text> <words>", Common: true},
	{Pattern: "check", Common: true},
	{Pattern: "join [<words>]", Common: true, Asked: true},
}, []orders.Term{
	{Name: "type", About: "a type", Words: []string{"tac", "sac"}},
	{Name: "mission", About: "a mission", Words: []string{"air-superiority|as", "reserve"}},
	{Name: "terrain", About: "a terrain", Words: []string{"rough", "fort"}},
	{Name: "hex", About: "a hex", Shape: regexp.MustCompile(`^[0-9]{4}$`)},
})

const (
	start = "=== SORTIE aaaa-bbbb-cccc: write above this line ===\n"
	end   = "=== END SORTIE aaaa-bbbb-cccc ===\n"
	long  = "STRIKE 1412 with 1 TAC, 1 SAC, 1 TAC, 1 SAC, 1 TAC, 1 SAC, 1 TAC"
)

func TestRead(t *testing.T) {
	for name, c := range map[string]struct{ mail, want, unread string }{
		"greetings":              {"Hi Sam,\n\nPASS\n\nJohn", "pass", "Hi Sam,|John"},
		"comment and semicolon":  {"pass; CHECK # try it; PASS", "pass|check", ""},
		"quotes hide separators": {`PRESS "A; b #1"`, `press "A; b #1"`, ""},
		"press over two lines":   {"PRESS \"Good\nluck\"", `press "Good luck"`, ""},
		"a stray quote in prose": {"a 6\" gun\nPASS", "pass", `a 6" gun`},
		"common verbs in prose": {
			"Check this out\nPress on!\nJoin us\nPASS",
			"pass",
			"Check this out|Press on!|Join us",
		},
		"a name like a verb": {"PASS\n\nBass", "pass", "Bass"},
		"quoted lines":       {"> ALLOCATE 1 TAC as\n  >> CHECK\nPASS", "pass", ""},
		"a quote's heading":  {"PASS\nOn 5 1 2027 to 09:00", "pass", "On 5 1 2027 to 09:00"},
		"above and below a quote": {
			"PASS\n\nLe 5 janv. 2027, Sortie <\ngame@example.org> a écrit :\n\n> hello\n\nCHECK",
			"pass|check",
			"",
		},
		"above and below a copy": {
			"PASS\n________\nVon: Sortie\nAn: Asha\nBetreff: [g] Turn 1\n\n" + start + end + "CHECK",
			"pass|check",
			"",
		},
		"an order above a quote": {"Dear Sortie:\nALLOCATE 1 TAC as\nAsha\n> hello", "allocate 1 tac as", "Asha"},
		"signature":              {"PASS\n-- \nCHECK", "pass", ""},
		"below an unquoted copy": {start + "CHECK\n" + end + "PASS", "pass", ""},
		"a false end marker":     {"PASS\n" + start + "=== END SORTIE zzzz-bbbb-cccc ===\nCHECK\n" + end, "pass", ""},
		"block": {
			"Pass the salt.\nORDERS aaaa-bbbb-cccc\nPASS\nEND\nCHECK",
			"pass",
			"Pass the salt.|CHECK",
		},
		"incomplete, so joined": {"ALLOCATE 2 TAC\nair-superiority", "allocate 2 tac air-superiority", ""},
		"long, so joined":       {long + "\non rough", strings.ToLower(long) + " on rough", ""},
		"no alias is resolved": {
			"Allocate two TACs to air superiority.",
			"allocate two tacs to air superiority",
			"",
		},
		"a telephone number":       {"ALLOCATE 2 TAC as\n555 1234", "allocate 2 tac as", "555 1234"},
		"old Mac line ends":        {"PASS\rCHECK\r", "pass|check", ""},
		"full-width and invisible": {"ＰＡ\u200bＳＳ", "pass", ""},
	} {
		r := grammar.Read([]string{c.mail})
		got := strings.Join(orders.Texts(r.Orders), "|")
		unread := strings.Join(r.Unread, "|")
		if got != c.want || unread != c.unread || len(r.Problems()) > 0 {
			t.Errorf("%s: got %q, unread %q, problems %v; want %q, unread %q",
				name, got, unread, r.Problems(), c.want, c.unread)
		}
	}
}

func TestRefusals(t *testing.T) {
	for mail, want := range map[string]string{
		"Hello":        "No orders were found",
		start + "PASS": "No orders were found",
		"PASS\nALOCATE 1 TAC as": "Line 2: ALOCATE 1 TAC as\n" +
			"  \"alocate\" is not an order. " +
			"Did you mean: ALLOCATE 1 tac as",
		"1) PASS\n2) ALLOCATE 1 TAC as":             "Did you mean: ALLOCATE 1 tac as",
		"ALLOCATE 1 TAC reserv":                     "Did you mean: ALLOCATE 1 tac reserve",
		"ALLOCATE 1 TAC moon":                       "Choose from: air-superiority, reserve",
		"ALLOCATE 1 TAC":                            "it needs \"to\" or a mission next",
		"ALLOCATE -1 TAC as":                        "Expected a number",
		strings.Repeat("la;", 3000):                 "2000 lines",
		"PASS now":                                  `should end before "now"`,
		"PASS\nand then\nCHECK":                     "Line 2: and then\n  This text stands between two orders",
		"STRIKE 1412 with 1 TAC\non rough":          "looks like the end of the order above",
		"STRIKE 1412 with 1 TAC on rough; fort":     "looks like the end",
		"STRIKE 1412 with 1 TAC on rough\n\nfort":   "looks like the end",
		"Check please:\nPASS":                       "write CHECK alone",
		"PRESS \"Good luck":                         "never closed",
		`PRESS "Good" luck`:                         `should end before "luck"`,
		"ORDERS\nPASS\nthanks\nEND":                 `"thanks" is not an order`,
		strings.Repeat("PASS\n", 201):               "may hold 200 orders",
		`PRESS "` + strings.Repeat("x", 4000) + `"`: "4000 bytes",
	} {
		problems := grammar.Read([]string{mail}).Problems()
		if got := fmt.Sprint(problems); !orders.Refuses(problems) || !strings.Contains(got, want) {
			t.Errorf("%.60q: got %.300s, want %q", mail, got, want)
		}
	}
}

func TestAllProblemsAreListedAtOnce(t *testing.T) {
	var lines []int
	for _, p := range grammar.Read([]string{"ALLOCATE 1 TAC moon\nPASS", "PASS now\nSTRIKE 12 with 1 TAC"}).Problems() {
		lines = append(lines, p.Line)
	}
	if !slices.Equal(lines, []int{1, 3, 4}) {
		t.Errorf("problems on lines %v, want 1, 3 and 4", lines)
	}
}

func TestArgs(t *testing.T) {
	o := grammar.Parse("strike 1412 with 2x tacs and one sac on rough, fort")[0]
	var units []string
	for _, item := range o.Each("type") {
		units = append(units, fmt.Sprint(item.Int("n", 0), item.Word("type")))
	}
	got := fmt.Sprint(o.Fault, " ", o.Word("hex"), units, o.Words("terrain"))
	if got != "<nil> 1412[2tac 1sac] [rough fort]" {
		t.Error(got)
	}
}

func TestTicketComesOnlyFromTheOwnOrdersLine(t *testing.T) {
	for mail, want := range map[string]string{
		"Orders AAAA-bbbb\u2011cccc\nPASS\nEND": "aaaa-bbbb-cccc",
		"> ORDERS aaaa-bbbb-cccc":               "",
		start + "ORDERS aaaa-bbbb-cccc\n" + end: "",
	} {
		if got := orders.Ticket([]string{mail}); got != want {
			t.Errorf("Ticket(%q) = %q, want %q", mail, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, raw := range []string{
		"Köln",
		"\ufeffKöln",
		"K\xf6ln",
		"\xff\xfeK\x00\xf6\x00l\x00n\x00",
		"\x00K\x00\xf6\x00l\x00n",
		"Köln\x1a",
	} {
		if got := orders.Decode([]byte(raw)); got != "Köln" {
			t.Errorf("Decode(%q) = %q", raw, got)
		}
	}
}

// The ledger stores only normal forms, so they must parse as the mail did.
func TestNormalFormsParseAlike(t *testing.T) {
	words := strings.Fields(`ALLOCATE STRIKE PASS PRESS check 1412 2 TAC sac as with on rough " ; # , and - . 1. Hi`)
	word := rapid.SampledFrom(append(words, "\n", "\n"))
	rapid.Check(t, func(t *rapid.T) {
		r := grammar.Read([]string{strings.Join(rapid.SliceOfN(word, 1, 12).Draw(t, "words"), " ")})
		for _, o := range r.Orders {
			again := grammar.Parse(o.Text)[0]
			if o.Fault == nil && (again.Fault != nil || fmt.Sprint(again.Args) != fmt.Sprint(o.Args)) {
				t.Fatalf("%q parses differently from %q", o.Text, o.Raw)
			}
		}
	})
}

func TestMain(m *testing.M) {
	os.Args = append(os.Args, "-rapid.seed=1", "-rapid.checks=2000")
	m.Run()
}

func TestJoinTakesOnlyItsOwnLine(t *testing.T) {
	r := grammar.Read([]string{"JOIN " + strings.Repeat("words ", 12) + "\nAsha, asha@example.org"}, "join")
	if len(r.Orders) != 1 || strings.Contains(r.Orders[0].Text, "@") {
		t.Error(r)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"Hi\nALLOCATE 2 TAC\nas; PRESS \"a\nb\" # c\n-- \nx",
		"ORDERS aaaa-bbbb-cccc\n" + long + "\non rough\nEND",
		"a@b:\n" + start + end + "1. JOIN x.",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := grammar.Read([]string{text, orders.QuotedForm([]string{text})}, "join")
		if len(r.Orders) == 0 && !orders.Refuses(r.Problems()) {
			t.Error("no orders, and no refusal")
		}
		for _, o := range r.Orders {
			if o.Fault == nil && (strings.ContainsAny(o.Text, "\r\n") || grammar.Parse(o.Text)[0].Fault != nil) {
				t.Errorf("%q cannot be stored and read again", o.Text)
			}
		}
	})
}
