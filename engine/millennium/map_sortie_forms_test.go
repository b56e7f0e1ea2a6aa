package millennium

import (
	"slices"
	"testing"
)

func TestTheExampleOfABombardmentAimsAtTheEnemy(t *testing.T) {
	identified := []string{`units.1-Arm.at="0503"`, `facilities.Reactor={side="blue",at="0503"}`}
	for want, settings := range map[string][]string{
		"BOMBARD 0502 bridge with 1 TAC":             nil,
		`BOMBARD 0503 facility "Reactor" with 1 TAC`: identified,
	} {
		g := rangeAtRedsTurn(t, append(settings, "powers.red.initial.tac=3")...)
		form, err := g.Form("red")
		must(t, err)
		if !slices.Contains(form.Examples, want) {
			t.Errorf("%s is missing from %q", want, form.Examples)
		}
	}
}
