package tabletop

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

func TestASheetIsReadAsSpreadsheetsSaveIt(t *testing.T) {
	const deck = `deck late-war "Rain, Then Mud" number 2 notes "Ops: 1", 3 x "Général"`
	const table = `table late-war 2d6 columns "Dry|Wet" 3- "a|b", 4-9 "c|-", 10+ "d\u007ce|f"`
	for text, want := range map[string]string{
		"number,name,copies,Ops\n2,\"Rain, Then Mud\",,1\n,Général,3,\n":                    deck,
		"\ufeffNo.;Card Name;Qty;Ops\r\n02;Rain, Then Mud;1,0;1\r\n;;;\r\n;Général;3\r\n":   deck,
		"sep=;\nCards;;\n\n;Title;#;Ops;Count\n;Rain, Then Mud;2.0;1\n;G\xe9n\xe9ral;;;3\n": deck,
		"#\tName\tCopies\tOps\n#2\tRain, Then Mud\t1\t1\n9\tSpare\t0\n\tGénéral\t3\n":       deck,

		"Deck,Name\nEarly,A\nMid War,B\n": `deck early "A"` + "\n" + `deck mid-war "B"`,

		"Weather,,\n2D6,Dry,Wet,\n≤3,a,b,\n4–9,c,,\n10 or more,d|e,f,\n": table,
		"2d6;Dry;Wet\n<4;a;b\n4 to 9;c\n>9;d|e;f\n":                      table,
		"no,name,copies\n１２,A,1E+01\n```\n":                              `deck late-war 10 x "A" number 12`,
		"name,copies\nA,many\n":                                          `line 2: "many" is no number of copies`,
		"number,name\n1,Rain, Then Mud\n":                                "line 2 has more cells",
		"number,name\n1,\"Rain\n2,Mud\n":                                 "line 2: a double quote runs on",
		"number,name\n1,\n":                                              "line 2: give the card a name",
		"1,Rain\n2,Mud\n":                                                "no row has the headings",
		"d6,Result\n02-Mar,Rain\n":                                       "write 2 to 6",
		"name\n" + strings.Repeat("x", largestSheet):                     "may have 500 kB",
	} {
		list, err := readSheet("Late War.CSV", []byte(text))
		got := strings.Join(list, "\n")
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %s (%v), not %s", text, got, err, want)
		}
	}
}

func TestALargeDeckTakesSeveralOrders(t *testing.T) {
	text := "number,name,text\n"
	for n := range 300 {
		text += fmt.Sprintf("%d,Card %[1]d,%s\n", n+1, strings.Repeat("word ", 40))
	}
	g := newMailGame(t, engine.Setup{})
	g.send("north", "RETRIEVE 300 from big", engine.Attachment{Name: "big.csv", Content: []byte(text)})
	page := fmt.Sprint(g.Page("north"))
	if !strings.Contains(page, "big 299 to draw") || !strings.Contains(page, "Card 300") {
		t.Error(page)
	}
}

// FuzzSheet checks that any file is refused with a cause, or becomes orders in normal form.
func FuzzSheet(f *testing.F) {
	f.Add(fixture(f, "events.csv").Content)
	f.Add(fixture(f, "combat.csv").Content)
	f.Fuzz(func(t *testing.T, content []byte) {
		list, err := readSheet("any.csv", content)
		if err != nil {
			return
		}
		for _, text := range list {
			if again, _ := orders.Normalize(text); len(again) != 1 || again[0] != text {
				t.Fatalf("%q is not in normal form", text)
			}
		}
		newMailGame(t, engine.Setup{}).read("north", "RULES", engine.Attachment{Name: "any.csv", Content: content})
	})
}

// FuzzDice checks that any text is refused as dice, or rolls a bounded number of sound ones.
func FuzzDice(f *testing.F) {
	for _, text := range []string{"2d6+1", "d%", "4d6kh3", "3d6>=5", "2d6+1d4-1", "2d6!", "5x2d6", "d66*2", "4df"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, refusal := parseDice(text)
		if refusal != "" {
			return
		}
		thrown := 0
		e.roll(func(sides int) int {
			thrown++
			if sides < 2 || sides > mostSides {
				t.Fatalf("a die has %d sides", sides)
			}
			return sides
		})
		if thrown == 0 || thrown*e.repeats > 2*mostDice*(mostExplosions+1) {
			t.Fatalf("%d dice are thrown", thrown)
		}
	})
}
