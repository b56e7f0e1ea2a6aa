package tabletop

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

// expectDoubt checks that north's mails are held with those words or, for "", not held.
func (g *mailGame) expectDoubt(want string, mails ...string) {
	g.t.Helper()
	for _, mail := range mails {
		u, problems := g.read("north", mail)
		isHeld := len(u.Doubts) > 0
		if isHeld != (want != "") || !strings.Contains(fmt.Sprint(u.Doubts), want) || orders.Refuses(problems) {
			g.t.Errorf("%q has the doubts %v and the problems %v, not %q", mail, u.Doubts, problems, want)
		}
	}
}

func TestACardShownBeforeASealedAnswerIsAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectDoubt("", "PLAY Ambush", "PLAY Ambush\nSEAL")
	g.expectDoubt("CHOOSE", "SEAL\nPLAY Ambush")
	g.send("south", "SEAL")
	g.expectDoubt("CHOOSE", "PLAY Ambush", "LEAVE 3", "SHOW Ambush", "DISCARD Ambush")
	g.expectDoubt("", "CHOOSE Ambush", "DISCARD Ambush face down")
	g.send("north", "PASS")
	g.expectDoubt("", "PLAY Ambush")
}

func TestProseThatNamesAFaceDownCardIsAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectDoubt("names a card of your hand", "I discard Ambush face down.", "Discarding Ambush face down",
		"Hi.\nI put forced march\nface-down.", "I drop #3 facedown", "I discard Amubsh face down.")
	g.expectDoubt("", "I put 3 units face down.", "What an ambush! My units stay face down.", "Lull is face down.")
}

func TestFaceDownBesideAnOrderIsAskedAbout(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectDoubt("discards face up", "DISCARD Ambush # face down", "DISCARD Ambush\n\nFace down, of course.",
		"DISCARD Ambush\n# facedown", "This one goes face down:\nDISCARD Ambush", "DISCARD at random # face down")
	g.expectDoubt("shows the card", "REMOVE Ambush # face down")
	g.expectDoubt("", "DISCARD 1 face down\nDISCARD 3", "DISCARD 3 face up # not face down",
		"DISCARD 3 face down\n\nFace down, of course.")
}

func TestANumberWithItsNameIsOneCard(t *testing.T) {
	for mail, want := range map[string]string{
		`PLAY #3 "Ambush" for ops`:               `plays #3 "Ambush", for`,
		"PLAY 1 Forced March for ops":            `plays #1 "Forced March", for`,
		`DISCARD #1 "Forced March", #3 "Ambush"`: `discards #1 "Forced March", #3 "Ambush".`,
		`DISCARD 1 "Ambush"`:                     `discards #3 "Ambush", #1 "Forced March".`,
	} {
		g := newMailGame(t, engine.Setup{})
		g.send("north", mail)
		g.expectJournal(want)
	}
	g := newMailGame(t, engine.Setup{})
	g.send("north", `DECK cp "Guns of August" number cp1`)
	g.send("north", "DRAW from cp")
	g.send("north", `PLAY #CP1 "Guns of August"`)
	g.expectJournal(`plays #CP1 "Guns of August".`)
}

func TestASentenceThatNamesNoCardIsProse(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectDoubt("", "Remove 2 CU from Pisa.", "Remove 3 CU from Pisa.", "Return Mago to Carthage.",
		"Return Mago to south.", "Give my regards to Tom.", "Discard pile looks right to me.")
	g.expectDoubt("looks like the order", "Discard Amubsh.", "Return Frsh Troops.", "Give Xyz to south.",
		"Discard my Ambush, please.", "Return it to the events deck.", "Discard 3 and then some.")
}

func TestOtherSpellingsOfAnOrderAreTaken(t *testing.T) {
	g := newMailGame(t, engine.Setup{})
	g.expectReadings(false, map[string]string{
		"DISCARD Ambush facedown":     "discard ambush face down",
		"DISCARD Ambush (face down)":  "discard ambush face down",
		"PLAY Ambush (event)":         "play ambush for event",
		`PLAY "Forced March" - ops`:   `play "Forced March" for ops`,
		"ASK south Do you intercept?": `ask south "Do you intercept?"`,
	})
	g.send("south", "SEAL")
	g.expectReadings(false, map[string]string{"SECRET Storm at Sea": `secret "Storm at Sea"`})
}
