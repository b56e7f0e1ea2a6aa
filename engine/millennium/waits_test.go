package millennium

import (
	"testing"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

// The bot has no map in kashmir, so it is made to move and attack in every impulse, as players would.
var landWar = []string{"move 1-arm to 1210", "attack 3010 raid 12 v 4 on plain"}

func TestWishesSaveMail(t *testing.T) {
	for _, c := range []struct {
		duel ruletest.Duel
		most int
	}{
		{ruletest.Duel{Scenario: "long-summer"}, 12},
		{ruletest.Duel{Scenario: "kashmir", Extra: map[string][]string{"turn": landWar, "impulse": landWar}}, 9},
	} {
		t.Run(c.duel.Scenario, func(t *testing.T) {
			if testing.Short() && c.duel.Scenario == "long-summer" {
				t.Skip("it plays several long games")
			}
			t.Parallel()
			without, _ := medianWaits(t, c.duel)
			c.duel.Wishes = true
			with, _ := medianWaits(t, c.duel)
			t.Logf("the median turn waits %d times with wishes, and %d without", with, without)
			if with > c.most {
				t.Errorf("that is more than %d", c.most)
			}
		})
	}
}

func TestStandingAutoSavesMail(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays several long games")
	}
	t.Parallel()
	waits, surplus := medianWaits(t, ruletest.Duel{Scenario: "long-summer", Auto: true})
	t.Logf("the median turn waits %d times; median waits beyond the impulses: %d", waits, surplus)
	if surplus > 2 {
		t.Error("that is more than 2")
	}
}

// medianWaits returns how often a turn waits for mail, in all and apart from its impulses.
func medianWaits(t *testing.T, duel ruletest.Duel) (all, beyondImpulses int) {
	var waits, surplus []int
	for duel.Seed = range ruletest.Duels() {
		_, turns := ruletest.Run(t, definition(), duel)
		for _, topics := range turns {
			others := rules.Where(topics, func(topic string) bool { return topic != "turn" && topic != "impulse" })
			waits = append(waits, len(topics))
			surplus = append(surplus, len(others))
		}
	}
	return median(waits), median(surplus)
}
