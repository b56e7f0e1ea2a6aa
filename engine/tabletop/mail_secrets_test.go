package tabletop

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

const (
	head = "=== SORTIE abcd-12ef-gh34: write above this line ===\n"
	foot = "=== END SORTIE abcd-12ef-gh34 ===\n"

	headline    = "Tabletop, turn 1. North: YOUR MOVE.\nDue Sun 3 Jan, 07:19 UTC.\n\n"
	sealed      = "YOUR SEALED ORDERS\n  CHOOSE ambush\n\n"
	yourHand    = "YOUR HAND\n  events: #3 \"Ambush\" Ops: 2; Text: Combat card: the defender\n      fires first.\n\n"
	longPrivate = `> (To you) You get "Truce", "Storms at Sea", "Elephants",` + "\n"
	longComment = "ROLL d6 # I hold Ambush so this is a feint, and I do not want him to\n"
)

// expectReadings checks how north's mails are read, and whether they are held.
func (g *mailGame) expectReadings(held bool, readings map[string]string) {
	g.t.Helper()
	for mail, want := range readings {
		u, problems := g.read("north", mail)
		if got := shown(u); got != want || (len(u.Doubts) > 0) != held || orders.Refuses(problems) {
			g.t.Errorf("%q\nis read as %q\n       not %q\n%v %v", mail, got, want, u.Doubts, problems)
		}
	}
}

func TestSortiesOwnMailIsNeverProse(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectReadings(false, map[string]string{
		"Hi\n\n" + head + headline + sealed + yourHand + foot:                    "<Hi>",
		"Hi\n\n" + head + "YOUR ORDERS, AS UNDERSTOOD\nDRAW\nDONE\n" + foot:      "<Hi>",
		"Hi\n\n> " + head + longPrivate + "\"Epidemic\",\n> \"Spy\".\n> " + foot: "<Hi>",
		"Hi\n\n" + longPrivate + "\"Epidemic\",\n> \"Spy\".":                     "<Hi>",
		"> " + head + "> Do you intercept?\n\nNo.\nDONE\n\n> " + foot:            "<No.> done",
		"My orders are below.\nDONE\n\n" + head + foot:                           "<My orders are below.> done",
	})
	g.expectReadings(true, map[string]string{
		"Hi\n\n" + headline + sealed + yourHand + foot:                             "<Hi>",
		"Hi\n\n" + headline + sealed + "Game test, step 6, rules revision 2.":      "<Hi>",
		"Hi\n\n" + yourHand + "ROLL d6":                                            "<Hi> roll d6",
		"Hi\n(To you) You get \"Truce\",\n\"Spy\".":                                "<Hi>",
		"Hi\n\n> " + head + "> (To you) You get\n\"Spy\",\n> \"Truce\"\n> " + foot: "<Hi>",
	})
}

func TestWhatIsWrittenInAQuoteIsAskedAbout(t *testing.T) {
	newMailGame(t, engine.Setup{}).expectReadings(true, map[string]string{
		"Hi\n\n" + head + "THE MOVE\n  With: north\n\nROLL 2d6\nDONE\n" + yourHand + foot: "<Hi>",
		"Hi\n\n" + head + sealed + "DRAW":                                                 "<Hi>",
		"Answers below.\n\n" + head + "I retreat.\n" + foot:                               "<Answers below.>",
		"Hi\n\n> " + head + longPrivate + "DONE\n> " + foot:                               "<Hi>",
		"Hi\n\n> " + head + longPrivate + "Retreating now.\n\n> " + foot:                  "<Hi>",
		"Odds are\n>3:1 so I get a shift\nROLL d6":                                        "<Odds are> roll d6",
	})
}

func TestProseThatListsTheHandIsAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for mail, held := range map[string]bool{
		`events: #3 "Ambush"`:                    true,
		`"Ambush" Ops: 2; and so on`:             true,
		"#1 \"Forced March\", #3\n\"Ambush\".":   true,
		`Beware: I may hold "Ambush".`:           false,
		"A forced march, and then an ambush!":    false,
		`You may hold "Lull", "Fresh Troops"...`: false,
	} {
		if u, _ := g.read("north", mail); (len(u.Doubts) > 0) != held {
			t.Errorf("%q has the doubts %v", mail, u.Doubts)
		}
	}
}

func TestAWrappedCommentStaysPrivate(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectReadings(true, map[string]string{
		longComment + "know it\nHello":                    "roll d6 <Hello>",
		longComment + longLine + "\nwin\n\nHello":         "roll d6 <Hello>",
		longComment + "DISCARD Ambush":                    "roll d6 discard ambush",
		"# DISCARD " + longLine + "\n3 face down\nHello":  "<Hello>",
		"# " + longLine + "\nbe time for Ambush\n\nHello": "<Hello>",
	})
	g.expectReadings(false, map[string]string{
		longComment + "\nHello":                       "roll d6 <Hello>",
		"ROLL d6 # a feint\nHello":                    "roll d6 <Hello>",
		"# note to self: keep Ambush\nHello":          "<Hello>",
		"ROLL d6 # " + longLine + longLine + "\nDONE": "roll d6 done",
	})
}

func TestAMisspeltVerbIsAskedAboutInAnyCase(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectReadings(true, map[string]string{
		"Dicsard Ambush face down":    "discard ambush face down",
		"disard Ambush":               "discard ambush",
		`Pres to south "secret deal"`: `press to south "secret deal"`,
		"Giev Ambush to south":        "give ambush to south",
		"Dnoe":                        "done",
		"Dicsard Amubsh face down":    "<Dicsard Amubsh face down>",
	})
	for _, line := range []string{
		"Give me a day to think about Serbia.", "Show me what you have!", "Press on, then.", "None.", "Drew", "Sean",
		"Gone to lunch.", "Slow going in the west.", "Plan ahead next time.", "Make of that what you will.",
		"Real luck, that.", "Live and learn.", "Toll of the week: two corps.", "Task force to Midway.",
		"What happened?", "Your hand must be awful.", "Waiting for spring.", "Say hello to Bo.",
	} {
		g.expectReadings(false, map[string]string{line: "<" + line + ">"})
	}
}

func TestDiceInALabelAreAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for mail, held := range map[string]bool{
		"ROLL d6 x2":                         true,
		"ROLL d6 three times":                true,
		"ROLL d6 for Metz, d8 for Verdun":    true,
		"ROLL 1d6 -1 for river +2 for flank": true,
		`ROLL d6 "Metz at +2"`:               true,
		`ROLL d6+1 "river -1, flank +2"`:     false,
		`ROLL d6 "2 x infantry"`:             false,
		"ROLL d6 for 2nd Army at 3-1":        false,
	} {
		if u, problems := g.read("north", mail); (len(u.Doubts) > 0) != held || orders.Refuses(problems) {
			t.Errorf("%q has the doubts %v, and %v", mail, u.Doubts, problems)
		}
	}
}

func TestAnOrderMayBePunctuated(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectReadings(false, map[string]string{
		"DONE. Your go!":              "done <Your go!>",
		"DONE, over to you Bo":        "done <over to you Bo>",
		"DONE to south – good luck":   "done to south <good luck>",
		"ROLL: 2d6":                   "roll 2d6",
		"ROLL 1d6 - attack on Metz":   `roll 1d6 "attack on Metz"`,
		"ROLL 1d6 +1: defence of Ulm": `roll 1d6 +1 "defence of Ulm"`,
		"ROLL 2d6 - 1":                "roll 2d6 - 1",
		"ROLL 2d6 - d4":               "roll 2d6 - d4",
	})
	g.expectReadings(true, map[string]string{"DONE. Discard Ambush face down": "done discard ambush face down"})
}

func TestATableIsFoundByItsFirstWords(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.send("north", `TABLE fire-table d6 columns "1|2" 1-6 "miss|hit"`)
	g.send("north", "ROLL on fire table column 2\nROLL on fire column 2\nROLL on the fire table +1 column 2")
	if n := strings.Count(g.journal, `On fire-table, column 2, that is "hit"`); n != 3 {
		t.Error(g.journal)
	}
	g.send("north", `TABLE fire-spread d6 1-6 "none"`)
	if _, problems := g.read("north", "ROLL on fire"); !orders.Refuses(problems) {
		t.Error("one of two tables is guessed")
	}
}
