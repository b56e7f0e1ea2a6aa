package pbem_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/orders"
)

const (
	sealedSalt  = "0f1e2d3c4b5a6978"
	sealedOrder = "allocate 3 tac interdiction"
	rightReveal = "REVEAL " + sealedSalt + "\n" + sealedOrder
)

func (o *office) commitLine(seat string) string {
	return "COMMIT " + orders.Commitment("g", o.game().Step, seat, sealedSalt, []string{sealedOrder})
}

// confirmation returns the CONFIRM line that India's last mail asks for.
func (o *office) confirmation() string {
	return "CONFIRM " + regexp.MustCompile(`CONFIRM\s+(\w{8})`).FindStringSubmatch(o.last("india").text)[1]
}

// revealing returns a game in which both seats are asked to reveal.
func revealing(t *testing.T) *office {
	t.Helper()
	o := kashmir(t)
	o.reply("india", o.commitLine("india"), ledger.Accepted)
	o.reply("pakistan", o.commitLine("pakistan"), ledger.Accepted)
	return o
}

func TestACommitmentForSomethingElseIsRefusedAtOnce(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	expect(t, []sent{o.last("india")}, "india: sortie seal --game g --step 2 --seat india --scenario kashmir")
	commit := o.commitLine("india")
	for tags, want := range map[string]string{
		" #game:g #step:3 #seat:india":                         "step 3, not 2",
		"\n#game:g #step:2\n#seat:inda":                        "seat inda, not india",
		" #Game:H #step:2 #seat:pakistan":                      "game h, not g, and for seat pakistan, not india",
		" #game:g\n\n#step:2 #seat:india #ruleset:freeform.\n": "ruleset freeform, not millennium",
	} {
		expect(t, o.reply("india", commit+tags, ledger.Refused), "india: sealed for "+want)
	}
	narrow := strings.ReplaceAll(commit+" #game:g #step:1", " ", "\n")
	expect(t, o.reply("india", narrow, ledger.Refused), "india: Seal them again for game g, step 2 and seat india")

	expect(t, o.reply("india", commit, ledger.Accepted), "india: only if that was game g, step 2 and seat india")
	o.reply("india", commit+"\n#game:g #step:2 #seat:india #ruleset:millennium\nPRESS \"Hi\" #step:9", ledger.Accepted)
	if text := o.last("india").text; strings.Contains(text, "Note:") {
		t.Error(text)
	}
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	o.reply("india", rightReveal, ledger.Accepted)
	o.finish(func() {})
	o.passes()
}

func TestASeatThatCannotRevealIsLedToTheDefault(t *testing.T) {
	t.Parallel()
	o := revealing(t)
	expect(t, []sent{o.last("india")}, "india: If you have lost them, reply DEFAULT")
	head := o.game().Head
	for _, wrong := range []string{"REVEAL " + sealedSalt + "\nDEFAULT", sealedOrder, "DEFAULT\n" + sealedOrder} {
		expect(t, o.reply("india", wrong, ledger.Refused), "india: lost the salt or the orders, send DEFAULT")
	}
	for _, text := range []string{
		"DEFAULT",
		"I lost my salt",
		"Hi Sam,\nsorry, I can’t find the file.\nAsha",
		"REVEAL forgotten",
		"my phone was reset, salt gone",
		"take the default please",
	} {
		expect(t, o.reply("india", text, ledger.Unconfirmed), "india: give them up for good")
	}
	confirm := o.confirmation()
	o.reply("india", "CHECK\nDEFAULT", ledger.Answered)
	if o.game().Head != head {
		t.Error("something was done unconfirmed")
	}

	// The salt turns up after all.
	o.reply("india", rightReveal, ledger.Accepted)
	expect(t, o.reply("india", confirm, ledger.Refused), "india: No mail waits")
}

func TestGivingUpIsFinalAndLooksLikeARevealUntilTheStepOpens(t *testing.T) {
	t.Parallel()
	o := revealing(t)
	o.reply("india", "I lost my salt", ledger.Unconfirmed)
	expect(t, o.reply("india", o.confirmation(), ledger.Accepted), "india: Your sealed orders are given up")
	twin := revealing(t)
	twin.reply("india", rightReveal, ledger.Accepted)
	seenByPakistan := func(o *office) (bodies []string) {
		x, _ := o.export()
		entries := x.For(chain.Public, chain.Seat("pakistan")).Entries
		for _, e := range entries[len(entries)-4:] {
			if e.Body != nil {
				bodies = append(bodies, *e.Body)
			}
		}
		return bodies
	}
	if got, want := seenByPakistan(o), seenByPakistan(twin); !slices.Equal(got, want) {
		t.Errorf("Pakistan sees %q, and after a reveal %q", got, want)
	}

	o.reply("india", rightReveal, ledger.Refused)
	const told = "india gave up its sealed orders unrevealed, so it gets the default"
	expect(t, o.reply("pakistan", rightReveal, ledger.Accepted), "india: "+told, "pakistan: "+told)
	o.finish(func() {})
	o.passes()
}

func TestADefaultHeldBeforeACommitCannotGiveItUp(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", "DEFAULT\nmaybe the TAC should do something else", ledger.Unconfirmed)
	confirm := o.confirmation()
	o.reply("india", o.commitLine("india"), ledger.Accepted)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	expect(t, o.reply("india", confirm, ledger.Refused), "india: No mail waits")
	o.reply("india", rightReveal, ledger.Accepted)
}

func TestGivingUpGetsWhatSilenceGets(t *testing.T) {
	t.Parallel()
	givesUp := revealing(t)
	silent := revealing(t)
	givesUp.reply("pakistan", rightReveal, ledger.Accepted)
	silent.reply("pakistan", rightReveal, ledger.Accepted)
	givesUp.reply("india", "DEFAULT", ledger.Unconfirmed)
	givesUp.reply("india", givesUp.confirmation(), ledger.Accepted)
	silent.tick(97 * time.Hour)

	allocation := regexp.MustCompile(`India allocates.*`)
	got := allocation.FindString(givesUp.last("pakistan").text)
	if want := allocation.FindString(silent.last("pakistan").text); got != want || got == "" {
		t.Errorf("giving up gets %q, and silence %q", got, want)
	}
}

func TestAHostWhoPlaysCannotRevealAfterGivingUp(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.hostPlays = engine.Seat("india")
	o.start("kashmir")
	o.reply("india", "JOIN", ledger.Accepted)
	o.reply("pakistan", "JOIN monsoon\nLUCK one crow", ledger.Accepted)
	o.reply("india", o.commitLine("india"), ledger.Accepted)
	o.reply("india", "DEFAULT", ledger.Refused)
	o.reply("pakistan", o.commitLine("pakistan"), ledger.Accepted)

	// Until the host's choice is final, the guest's LUCK would inform it.
	o.reply("india", "DEFAULT", ledger.Unconfirmed)
	confirm := o.confirmation()
	o.reply("pakistan", rightReveal+"\nLUCK two crows", ledger.Refused)
	o.reply("pakistan", "DEFAULT\nLUCK two crows", ledger.Refused)
	o.reply("india", confirm, ledger.Accepted)
	o.reply("india", rightReveal, ledger.Refused)
	o.reply("india", "STANDING auto", ledger.Refused)
	o.reply("pakistan", rightReveal+"\nLUCK three crows", ledger.Accepted)
	o.passes()
}

func TestGivingUpWithSharedDiceRollsNothingUntilAllHaveGivenLuck(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	f.reply("india", f.luck("india"), ledger.Accepted)
	f.reply("pakistan", f.luck("pakistan"), ledger.Accepted)
	f.reply("india", f.commitLine("india"), ledger.Accepted)
	f.reply("india", "DEFAULT", ledger.Refused)
	f.reply("pakistan", "DEFAULT", ledger.Accepted)
	rolls := len(f.rolls())
	f.reply("india", "DEFAULT\nSTANDING auto", ledger.Refused)
	f.reply("india", "DEFAULT", ledger.Unconfirmed)
	f.reply("india", f.confirmation(), ledger.Accepted)
	f.reply("india", rightReveal, ledger.Refused)
	if len(f.rolls()) != rolls {
		t.Error("a die was rolled")
	}
	f.passes()
}
