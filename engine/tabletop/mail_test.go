package tabletop

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

// A mailGame is played as the host plays one: each mail is understood, checked and decided.
type mailGame struct {
	*engine.Game
	t       testing.TB
	journal string // all the public narration
	chains  map[seat]*dice.Chain
}

// newMailGame returns a game of north and south in which north holds "Forced March" and "Ambush".
func newMailGame(t testing.TB, setup engine.Setup) *mailGame {
	t.Helper()
	all := engine.Rulesets{Ruleset()}
	scenario, err := all.Scenario("tabletop")
	must(t, err)
	must(t, all.AddSheet(scenario, fixture(t, "events.csv")))
	setup.Game = "test"
	setup.Scenario = scenario
	game, err := all.Open(setup)
	must(t, err)

	g := &mailGame{Game: game, t: t, chains: map[seat]*dice.Chain{}}
	g.decide(engine.Input{Kind: engine.Anchor, Anchor: "anchor"})
	for _, who := range g.Seats() {
		g.chains[who] = &dice.Chain{Last: dice.Hash(string(who)), Length: 20}
		g.send(who, "Hello all,\nJOIN "+g.chains[who].Link(0))
	}
	g.send("north", "RETRIEVE 1, 3")
	g.journal = ""
	return g
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(t testing.TB, name string) engine.Attachment {
	content, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return engine.Attachment{Name: name, Content: content}
}

func (g *mailGame) read(who seat, text string, files ...engine.Attachment) (engine.Understanding, []orders.Problem) {
	g.t.Helper()
	u, err := g.Understand(who, []string{text})
	must(g.t, err)
	u = g.Attach(who, u, files)
	problems, err := g.Check(who, u.Reading)
	must(g.t, err)
	return u, problems
}

func (g *mailGame) send(who seat, text string, files ...engine.Attachment) {
	g.t.Helper()
	u, problems := g.read(who, text, files...)
	if orders.Refuses(problems) || len(u.Doubts) > 0 {
		g.t.Fatalf("%s: %q is not played: %v %v", who, text, problems, u.Doubts)
	}
	g.decide(engine.Input{Kind: engine.Orders, Seat: who, Orders: orders.Texts(u.Orders)})
}

func (g *mailGame) decide(in engine.Input) {
	g.t.Helper()
	d, err := g.Decide(in, engine.Secrets{Link: fmt.Sprint(g.NextRoll()), Hidden: "hidden"})
	must(g.t, err)
	for _, line := range d.Public.Lines {
		g.journal += line.Text + " " + line.Quote + "\n"
	}
}

func (g *mailGame) expectJournal(parts ...string) {
	g.t.Helper()
	rest := g.journal
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			g.t.Fatalf("the journal lacks %q in its place:\n%s", part, g.journal)
		}
	}
}

func (g *mailGame) expectWaiting(seats ...seat) {
	g.t.Helper()
	if !slices.Equal(g.Waiting(), seats) {
		g.t.Fatalf("the game waits for %v, not %v", g.Waiting(), seats)
	}
}

// shown writes a reading with its prose as it will be told, in angle brackets.
func shown(u engine.Understanding) string {
	var parts []string
	for _, o := range u.Orders {
		if o.Prose {
			parts = append(parts, "<"+orders.Unescape(o.Word("text"))+">")
		} else {
			parts = append(parts, o.Text)
		}
	}
	return strings.Join(parts, " ")
}

const longLine = "The second army crosses the river at dawn, and with luck it will then"

func TestAMailIsProseWithOrdersAmongIt(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for mail, want := range map[string]string{
		"Hi Bo,\n\nI’m at “Köln”; it's #1… \"really\" \\n ½\nROLL 2d6 \"Metz\" # mine\n\n\nOuch.\nDONE": "" +
			"<Hi Bo,\n\nI’m at “Köln”; it's #1… \"really\" \\n ½> roll 2d6 \"Metz\" <Ouch.> done",
		"1. PLAY #1 for ops\n- DRAW 2; done":                  "play 1 for ops draw 2 done",
		"ROLL 2d6 attack on Metz.":                            `roll 2d6 "attack on Metz"`,
		"DONE!":                                               "done",
		"ASK south \"Do you\nintercept?\"\nThanks":            `ask south "Do you intercept?" <Thanks>`,
		"PLAY\n\"Ambush\"":                                    `play "Ambush"`,
		"Fine.\nORDERS abcd-12ef-gh34\ndraw 2\ndone\nEND\nBo": "<Fine.> draw 2 done <Bo>",
		"# DISCARD 1 face down\n#3 is spent":                  "<#3 is spent>",

		// Prose that only starts like an order.
		"Take that!\nPlay resumes.\nTurn the flank.": "<Take that!\nPlay resumes.\nTurn the flank.>",
		"ASW ships sail.\nPLAN B is to wait it out.": "<ASW ships sail.\nPLAN B is to wait it out.>",
		longLine + "\ngive way, as it\nmust.":        "<" + longLine + "\ngive way, as it\nmust.>",

		// What a client adds.
		"Losses: 2\nDONE\n\nOn 5 Jan 2027, at 09:00, Sortie <s@example.org> wrote:\n\n> DRAW": "<Losses: 2> done",
		"The sortie fails.\nOn 5 Jan 2027, Our Club <\ns@example.org> wrote:\n> old":          "<The sortie fails.>",
		"VP: 3\n\n________\nFrom: Sortie <s@example.org>\nSent: Monday\nSubject: x\n\n" +
			"=== SORTIE abcd-12ef-gh34: write above this line ===\n  DRAW": "<VP: 3>",
		"My reply:\n> Do you intercept?\nNo.": "<My reply:\n\nNo.>",
		"Go.\n\nSent from my iPhone":          "<Go.>",
		"Go.\n-- \nAnn\nROLL d6":              "<Go.>",
		"Go.\n--\nAnn, 555 0100":              "<Go.>",

		// What is never passed on.
		"Mine is (ABCD-12EF-GH34), or abcd‑efgh‑ijkl.":      "<Mine is ([left out]), or [left out].>",
		"re:abcd-12ef-\ngh34 via 0304-0405-0506 north-east": "<re:[left out] via 0304-0405-0506 north-east>",
		"ticket 1234-5678-9012":                             "<ticket [left out]>",
		"With 0f1e2d3c4b5a6978, salt: correcthorsebattery":  "<With [left out], salt: [left out]>",
		"Write to ann@example.org.":                         "<Write to [left out].>",
		"See https://example.org/s/0f1e2d3c4b5a6978":        "<See https://example.org/s/0f1e2d3c4b5a6978>",
		"ROLL d6 \"abcd-12ef-gh34\"\nPLAY 1 for abcd-12ef-gh34": "" +
			`roll d6 "[left out]" play 1 for [left out]`,
		"HELP\nHow do I discard Ambush unseen?": "help",
		"CONFIRM 4f2a9c1e\nThanks":              "confirm 4f2a9c1e",
	} {
		u, problems := g.read("north", mail)
		if got := shown(u); got != want || len(u.Doubts) > 0 || orders.Refuses(problems) {
			t.Errorf("%q\nis read as %q\n       not %q\n%v %v", mail, got, want, u.Doubts, problems)
		}
	}
}

func TestALineLikeAnOrderIsAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for mail, want := range map[string]string{
		"discard Ambush face down":            "discard ambush face down",
		"Hi.\nDone.":                          "<Hi.> done",
		"Roll 2d6 for the attack":             "roll 2d6 for the attack",
		"DISCRAD \"Ambush\" face down":        `discard "Ambush" face down`,
		"discrad \"Ambush\" face down":        `discard "Ambush" face down`,
		"DNOE":                                "done",
		"press to south \"Attack him\"":       `press to south "Attack him"`,
		longLine + "\ndiscard 3 face down":    "<" + longLine + "> discard 3 face down",
		"discard Amubsh face down":            "<discard Amubsh face down>",
		"play Amubsh for ops":                 "<play Amubsh for ops>",
		"draw 50":                             "<draw 50>",
		"GIEV Amubsh to south":                "<GIEV Amubsh to south>",
		"Secret: 2nd Army to Metz":            "<Secret: 2nd Army to Metz>",
		"I pay, and DISCARD Ambush face down": "<I pay, and DISCARD Ambush face down>",
		"Attack on Metz: ROLL 2d6":            "<Attack on Metz: ROLL 2d6>",
	} {
		if u, _ := g.read("north", mail); shown(u) != want || len(u.Doubts) != 1 {
			t.Errorf("%q is read as %q, not %q, with the doubts %v", mail, shown(u), want, u.Doubts)
		}
	}
}

func TestAFaultyOrderRefusesTheMail(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for mail, want := range map[string]string{
		"DISCARD 3\nface down":        "the end of the order above",
		"ASK south \"Well?\n\nDONE":   "never closed",
		"ROLL d6\nplease check this":  "write CHECK alone",
		"> only a quote":              "no text of your own",
		strings.Repeat("x\n", 2001):   "2000 lines",
		strings.Repeat("DRAW\n", 201): "200 orders",
	} {
		_, problems := g.read("north", mail)
		if !orders.Refuses(problems) || !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%.40q gets %v, not %q", mail, problems, want)
		}
	}
}

func TestLongProseIsKeptWhole(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.send("south", strings.Repeat("“Vorwärts” über den Fluß.\n", 1000))
	if n := strings.Count(g.journal, "“Vorwärts” über den Fluß."); n != 1000 {
		t.Errorf("%d of 1000 lines are told", n)
	}
}

func TestAShortReplyIsYesOrNo(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for mail, want := range map[string][2]bool{
		"YES":                      {true, false},
		"Yes please.\n\nAnn":       {true, false},
		"no":                       {false, true},
		"Yes, but I meant Ambush.": {false, false},
		"Yes\nDONE":                {false, false},
	} {
		if u, _ := g.read("north", mail); [2]bool{u.OnlyYes, u.OnlyNo} != want {
			t.Errorf("%q: yes is %t and no is %t", mail, u.OnlyYes, u.OnlyNo)
		}
	}
}

func TestProseDoesNotGiveASealedAnswerAway(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.send("south", "SEAL")
	if u, _ := g.read("north", "2nd Army to Metz"); len(u.Doubts) != 1 {
		t.Error("prose alone is not asked about")
	}
	if u, _ := g.read("north", "PASS", engine.Attachment{Name: "plot.vlog"}); len(u.Doubts) != 1 {
		t.Error("a file is not asked about")
	}

	const salt = "0f1e2d3c4b5a6978"
	commitment := orders.Commitment("test", g.Step(), "south", salt, []string{`secret "Hold"`})
	g.send("north", "I like Ambush best.\nCHOOSE Ambush")
	g.send("south", "I mean to hold. My salt is "+salt+"\nCOMMIT "+commitment)
	if strings.Contains(g.journal, "Ambush") {
		t.Fatal(g.journal)
	}
	g.send("south", "Here it is.\nREVEAL "+salt+"\nsecret \"Hold\"")
	g.expectJournal("I like Ambush best.", `North chose #3 "Ambush"`, "South sealed: Hold", "north has the move")
	if strings.Contains(g.journal, salt) || strings.Contains(g.journal, "I mean to hold") {
		t.Error(g.journal)
	}
}

func TestSilenceNeverPassesTheMove(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	deadline := engine.Input{Kind: engine.Deadline}
	g.send("north", `ASK south "Do you intercept?"`)
	g.send("south", "SEAL")
	g.decide(deadline) // both pass
	g.expectWaiting("south")
	for range 300 {
		g.decide(deadline)
		g.expectWaiting("north")
	}
	g.expectJournal("South hands the move back", "north has let the deadline pass")
}

func TestResultsKeepTheirPlacesWhileARollWaitsForLuck(t *testing.T) {
	for name, setup := range map[string]engine.Setup{
		"the host plays": {HostPlays: "north"},
		"shared dice":    {SharedDice: true},
	} {
		t.Run(name, func(t *testing.T) {
			g := newMailGame(t, setup)
			g.send("south", "Anybody may write.")
			g.send("north", "First.\nROLL d6\nSecond.\nDRAW\nDONE\nThird.")
			if g.Phase() != engine.Lucking || strings.Contains(g.journal, "Second") {
				t.Fatal(g.Phase(), g.journal)
			}
			if _, problems := g.read("north", "PLAY 1"); !orders.Refuses(problems) {
				t.Error("a card is played while the roll waits")
			}
			for _, who := range g.Waiting() {
				g.send(who, "Here you are.\nLUCK "+g.chains[who].Link(1))
			}
			g.expectJournal("Anybody", "First.", "rolls d6", "Second.", "draws 1 card", "passes the move", "Third.")
			g.expectJournal("draws 1 card", "Here you are.")
			g.expectWaiting("south")
		})
	}
}

func TestAttachmentsBecomeOrders(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.send("south", "", engine.Attachment{Name: `Turn "1"; #2.vlog`, Content: []byte("abc")})
	g.send("north", "ROLL on combat column 3:1", fixture(t, "combat.csv"))
	g.expectJournal(`South attaches a file of 1 kB: Turn "1"; #2.vlog`, "makes the table combat",
		"On combat, column 3:1")

	// The hash is that of "abc" in FIPS 180-2.
	want := engine.File{
		Seat:   "south",
		Name:   `Turn "1"; #2.vlog`,
		Size:   3,
		SHA256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
	}
	if !slices.Equal(g.Files(), []engine.File{want}) || !strings.Contains(fmt.Sprint(g.Page("")), "ba7816bf8f01") {
		t.Errorf("the files are %v, and the page is %v", g.Files(), g.Page(""))
	}

	large := engine.Attachment{Name: "large.vsav", Content: make([]byte, 10_000_000)}
	for want, files := range map[string][]engine.Attachment{
		"A file may have 10 MB":          {{Name: "larger.vsav", Content: make([]byte, 10_000_001)}},
		"or 200 MB":                      slices.Repeat([]engine.Attachment{large}, 20),
		"There is a deck events already": {fixture(t, "events.csv")},
		`"odd.csv" cannot be read`:       {{Name: "odd.csv", Content: []byte("a,b\n1,2\n")}},
	} {
		if _, problems := g.read("north", "DONE", files...); !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("got %v, not %q", problems, want)
		}
	}
}

// FuzzMail checks that any mail is refused or played, and that its orders are stored as they were read.
func FuzzMail(f *testing.F) {
	for _, form := range forms {
		f.Add("Some prose; \"quoted\".\n" + form.Example + "\n" + strings.ToLower(form.Example) + "\n> quote")
	}
	f.Add("ROLL 3x4d6!kh3+2d%*2-dF>=-3\nDRAW 2\nDISCARD at random\nRESHUFFLE\nPEEK 2\nDEAL up to 3")
	f.Fuzz(func(t *testing.T, mail string) {
		g := newMailGame(t, engine.Setup{})
		u, problems := g.read("north", mail)
		for _, o := range u.Orders {
			again, _ := orders.Normalize(o.Text)
			if o.Prose && (o.Fault != nil || !slices.Equal(again, []string{o.Text})) {
				t.Fatalf("the prose %q is not in normal form: %v", o.Text, o.Fault)
			}
		}
		if orders.Refuses(problems) {
			return
		}
		g.decide(engine.Input{Kind: engine.Orders, Seat: "north", Orders: orders.Texts(u.Orders)})
		for _, who := range g.Waiting() {
			_, err := g.Bot(who, rand.New(rand.NewPCG(0, 0)))
			must(t, err)
		}
	})
}
