package millennium

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

// rejectedChallenge returns a game in which an attack waits for its defender, and the attack's number.
func rejectedChallenge(t *testing.T) (g testGame, ref string) {
	t.Helper()
	g = kashmirAtIndiasTurn(t)
	ref, _, _ = strings.Cut(g.send("india", "attack 1310 assault 16 v 4 on plain", "reassess"), " ")
	g.send("pakistan", "challenge "+ref+" 16 v 8 on town")
	g.send("india", "reject "+ref)
	return g, ref
}

func (g testGame) correct(ref, facts string) (told string) {
	g.t.Helper()
	ruling := engine.Ruling{Action: engine.Correct, Result: ref, Facts: facts, Reason: "a photograph"}
	return g.decide(engine.Input{Kind: engine.Ruled, Ruling: &ruling})
}

var dieShown = regexp.MustCompile(`Die \d`)

func TestTheRefereeCorrectsAnAttackBeforeItsDie(t *testing.T) {
	g, ref := rejectedChallenge(t)
	if told := g.correct(ref, "16 v 8 on town"); dieShown.MatchString(told) {
		t.Errorf("a die is rolled before the defender has answered:\n%s", told)
	}
	const want = "16 v 8 is 2/1, town -1, defender's fleet -1: 1/1."
	if told := g.send("pakistan", "resist fleet"); !strings.Contains(told, want) {
		t.Errorf("%q is missing from:\n%s", want, told)
	}
}

func TestTheRefereeCorrectsARejectedResultWithItsDie(t *testing.T) {
	g, ref := rejectedChallenge(t)
	die := dieShown.FindString(g.send("pakistan", "resist fleet"))
	told := g.correct(ref, "16 v 8 on town")
	want := "16 v 8 is 2/1, town -1, defender's fleet -1: 1/1. " + die + ":"
	if !strings.Contains(told, want) {
		t.Errorf("%q is missing from:\n%s", want, told)
	}
}
