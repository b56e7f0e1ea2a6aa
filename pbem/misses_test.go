package pbem_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
)

// misses returns each seat's run of missed deadlines, in order of name.
func (o *office) misses() string {
	var counts []int
	must(o.t, o.Ledger.View(o.t.Context(), func(tx *ledger.Tx) error {
		seats, err := tx.Seats(o.name)
		for _, seat := range seats {
			counts = append(counts, seat.Misses)
		}
		return err
	}))
	return fmt.Sprint(counts)
}

// startRounds starts a game of Freeform between ann and bo.
func startRounds(t *testing.T) *office {
	o := newOffice(t)
	s, err := rulesets.Scenario("freeform")
	must(t, err)
	must(t, s.Set(`seats=["ann", "bo"]`))
	players := map[engine.Seat]string{"ann": "ann@example.org", "bo": "bo@example.org"}
	must(t, o.Start(t.Context(), pbem.Plan{Name: "g", Scenario: s, Players: players, Deadline: 3 * day, Grace: day}))
	o.flush()
	o.reply("ann", "JOIN", ledger.Accepted)
	o.reply("bo", "JOIN", ledger.Accepted)
	return o
}

func TestOnlyAnAnswerEndsARunOfMisses(t *testing.T) {
	t.Parallel()
	for mail, want := range map[string]string{
		`PRESS "Soon"`:                      "[0 1]",
		`ROLL 1d6 "luck"`:                   "[0 1]",
		"TIMEZONE Europe/Paris":             "[0 1]",
		"STANDING cancel":                   "[0 1]",
		"PASS":                              "[0 0]",
		"DEFAULT":                           "[0 0]",
		"STANDING round THEN PASS":          "[0 0]",
		"COMMIT " + fmt.Sprintf("%064d", 0): "[0 0]",
	} {
		o := startRounds(t)
		o.reply("ann", "PASS", ledger.Accepted)
		o.tick(pastTheGrace)
		o.reply("bo", mail, ledger.Accepted)
		if got := o.misses(); got != want {
			t.Errorf("after %s the misses are %s, want %s", mail, got, want)
		}
	}
}

func TestARoundThatNobodyAnswersIsHeldAgainstNobody(t *testing.T) {
	t.Parallel()
	o := startRounds(t)
	o.reply("bo", `ROLL 2d6 "my move goes on"`, ledger.Accepted)
	expect(t, o.tick(pastTheGrace), "ann: only waiting for another seat", "bo: ann sent nothing")
	if got := o.misses(); got != "[0 0]" {
		t.Errorf("the misses are %s", got)
	}

	// In other rulesets, each seat that is asked has a choice of its own to make.
	o = kashmir(t)
	o.tick(pastTheGrace)
	if got := o.misses(); got != "[1 1]" {
		t.Errorf("the misses are %s", got)
	}
}
