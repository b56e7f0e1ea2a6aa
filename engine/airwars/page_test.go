package airwars

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

func TestAReportKeepsWhatOrdersNeed(t *testing.T) {
	all := engine.Rulesets{Ruleset()}
	scenario, err := all.Scenario("channel-front")
	if err != nil {
		t.Fatal(err)
	}
	game, err := all.Open(engine.Setup{Game: "test", Scenario: scenario})
	if err != nil {
		t.Fatal(err)
	}
	var brief string
	for _, table := range game.Page(intruder).Tables {
		switch {
		case table.Reference:
		case table.Digest != nil:
			brief += fmt.Sprintln(table.Digest)
		default:
			brief += fmt.Sprintln(table.Rows)
		}
	}
	for _, needed := range []string{"needs a lead of 11", "Heron-1", "B2 for 6", "J4 Capital (6)", "H2 4 hidden"} {
		if !strings.Contains(brief, needed) {
			t.Errorf("a report lacks %q:\n%s", needed, brief)
		}
	}
	for _, unchanging := range []string{"~", "radar over", "Reinforcement Box"} {
		if strings.Contains(brief, unchanging) {
			t.Errorf("a report repeats %q:\n%s", unchanging, brief)
		}
	}
}
