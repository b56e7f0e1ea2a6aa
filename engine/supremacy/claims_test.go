package supremacy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

// claimed returns a game in which south is asked about north's one order, which is claim 1.1.
func claimed(t *testing.T, order string) *engine.Game {
	t.Helper()
	game := joined(t, "scenarios/own-board.toml")
	send(t, game, "north", order)
	send(t, game, "south", "pass")
	return game
}

func correction(result, facts string) engine.Ruling {
	return engine.Ruling{Action: engine.Correct, Result: result, Facts: facts, Reason: "See the photo"}
}

func TestSilenceGivesWay(t *testing.T) {
	game := claimed(t, "declare conquest of south")
	decide(t, game, engine.Input{Kind: engine.Deadline})
	if !game.Over() {
		t.Error("a silent seat holds up its conquest")
	}

	game = claimed(t, "declare conquest of south")
	send(t, game, "south", "challenge 1.1")
	decide(t, game, engine.Input{Kind: engine.Deadline})
	if game.Over() || game.Turn() != 2 {
		t.Errorf("a silent claimant leaves the game at turn %d; over: %t", game.Turn(), game.Over())
	}
}

func TestTheRefereeSettlesAClaimWhoeverIsAsked(t *testing.T) {
	for _, rejected := range []bool{false, true} {
		for facts, want := range map[string]string{
			"stands":   "[Kenya 1 army]",
			"Void":     "",
			"8 armies": "[Kenya 8 armies]",
		} {
			game := claimed(t, "declare 1 army in kenya for south")
			send(t, game, "south", "challenge 1.1")
			if rejected {
				send(t, game, "north", "reject")
			}
			decide(t, game, engine.Input{Kind: engine.Ruled, Ruling: new(correction("1.1", facts))})
			page := fmt.Sprint(game.Page("south").Tables)
			if game.Turn() != 2 || !strings.Contains(page, want) || want == "" && strings.Contains(page, "Kenya") {
				t.Errorf("%q leaves turn %d, with %s", facts, game.Turn(), page)
			}
		}
	}
}

func TestALoserCannotBlockTheEnd(t *testing.T) {
	game := claimed(t, "declare conquest of south")
	for range 3 {
		send(t, game, "south", "challenge 1.1")
		send(t, game, "north", "reject 1.1")
	}
	ruled := decide(t, game, engine.Input{Kind: engine.Ruled, Ruling: new(correction("1.1", "stands"))})
	if outcome := ruled.Public.Outcome; outcome == nil || !slices.Equal(outcome.Winners, []seat{"north"}) {
		t.Errorf("the outcome is %v", outcome)
	}
}

func TestAFaultyRulingSaysWhatToWrite(t *testing.T) {
	for want, ruling := range map[string]engine.Ruling{
		"those open now: 1.1":             correction("1.2", "void"),
		"write stands, void or":           correction("1.1", "upheld"),
		"rule that it stands, or is void": correction("1.1", "3 armies"),
	} {
		if _, err := claimed(t, "declare conquest of south").Try(ruling); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v gives %v, want %q", ruling, err, want)
		}
	}
}

func TestClaimsAreAnsweredInPlainWords(t *testing.T) {
	game := claimed(t, "declare 1 army in kenya for south")
	checkReadings(t, game, "south", map[string]string{
		"yes":                   "accept",
		"Agreed.":               "accept",
		"I accept the claim":    "accept",
		"I dispute 1.1":         "challenge 1.1",
		"challenge":             "challenge 1.1",
		"dispute 1.1: 8 armies": "challenge 1.1 8 army",
	})
	send(t, game, "south", "challenge 1.1")
	checkReadings(t, game, "north", map[string]string{"I insist": "reject", "I withdraw 1.1": "accept 1.1"})
}
