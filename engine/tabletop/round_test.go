package tabletop

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

func TestAMailMayAnswerTheRoundThatItCalls(t *testing.T) {
	for _, c := range []struct{ more, mover string }{{"", "north"}, {"\nDONE", "south"}} {
		g := newMailGame(t, engine.Setup{})
		g.send("north", "SEAL \"Headline\"\nCHOOSE Ambush\nI lie in wait."+c.more)
		if strings.Contains(g.journal, "Ambush") || strings.Contains(g.journal, "in wait") {
			t.Errorf("the answer is out: %s", g.journal)
		}
		if !slices.Equal(g.Waiting(), []seat{"south"}) {
			t.Fatalf("the round waits for %v", g.Waiting())
		}
		g.send("south", "PASS")
		for _, want := range []string{`North chose #3 "Ambush"`, "I lie in wait.", c.mover + " has the move"} {
			if !strings.Contains(g.journal, want) {
				t.Errorf("no %q in %s", want, g.journal)
			}
		}
		g.send("south", "SEAL")
		if len(g.Waiting()) != 2 {
			t.Errorf("the next round waits for %v", g.Waiting())
		}
	}
}

func TestASeatWithoutTheMoveMayCallAndAnswerARound(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.send("south", "SEAL\nSECRET \"3 VP\"")
	if !slices.Equal(g.Waiting(), []seat{"north"}) {
		t.Errorf("the round waits for %v", g.Waiting())
	}
}

func TestAnAnswerToOnesOwnRoundIsCheckedWithItsMail(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	for _, mail := range []string{"SEAL\nCHOOSE Lull", "SEAL\nCHOOSE Ambush\nPLAY Ambush"} {
		if _, problems := g.read("north", mail); !orders.Refuses(problems) {
			t.Errorf("%q is not refused", mail)
		}
	}
}

func TestAFileBesideThatAnswerIsAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	log := engine.Attachment{Name: "a.vlog", Content: []byte("one")}
	if u, _ := g.read("north", "SEAL\nCHOOSE Ambush", log); len(u.Doubts) == 0 {
		t.Error("the file would go out unasked")
	}
}
