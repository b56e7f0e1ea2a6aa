package pbem_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
)

// A final is a game with shared dice, and how far each seat's chain has been used.
type final struct {
	*office
	secrets map[string]string
	used    map[string]int
}

func (f final) link(seat string, n int) string {
	return dice.Chain{Last: f.secrets[seat], Length: 100}.Link(n)
}

func (f final) luck(seat string) string {
	f.used[seat]++
	return "LUCK " + f.link(seat, f.used[seat])
}

// newFinal returns a game whose first roll waits for both seats.
func newFinal(t *testing.T, pakistanSecret string) final {
	t.Helper()
	f := final{
		office:  newOffice(t),
		secrets: map[string]string{"india": "a", "pakistan": pakistanSecret},
		used:    map[string]int{},
	}
	f.sharedDice = true
	f.turns = 1
	f.start("kashmir")
	f.reply("india", "JOIN monsoon", ledger.Refused)
	f.reply("india", "JOIN "+f.link("india", 0), ledger.Accepted)
	expect(t, f.reply("pakistan", "JOIN "+f.link("pakistan", 0), ledger.Accepted),
		"india: sortie seal --luck "+f.link("india", 0)[:12], "pakistan: Dice: shared")
	return f
}

func TestEverybodyElseTogetherCannotForeseeOrSteerASharedDie(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	twin := newFinal(t, "c")
	for _, f := range []final{f, twin} {
		f.reply("pakistan", f.luck("pakistan"), ledger.Accepted)
		if len(f.rolls()) > 0 {
			t.Fatal("a die was rolled without India's link")
		}
		// India and the host now know the roll, and can only play it or leave.
		for _, trick := range []string{
			"LUCK better words",
			"LUCK " + f.link("india", 2),
			"STANDING auto",
			`ROLL 1d6 "first"`,
		} {
			f.reply("india", trick, ledger.Refused)
		}
		if _, err := f.rule("amend matrix.bombardment.tac 2"); err == nil {
			t.Error("the host changed a value")
		}
		f.reply("india", f.luck("india"), ledger.Accepted)
	}
	a := f.rolls()[0]
	b := twin.rolls()[0]
	if a.Link != b.Link || a.Shares[0] != b.Shares[0] || a.Seed == b.Seed {
		t.Error("what the others know decides the seed")
	}
	f.reply("india", "DEFAULT\n"+"LUCK "+f.link("india", 2), ledger.Refused)
	f.reply("india", "DEFAULT", ledger.Accepted)
	f.reply("india", "ALLOCATE 1 TAC air-superiority", ledger.Refused)
	f.reply("india", "STANDING auto", ledger.Refused)
	x, _ := f.forge(`("luck":\{"seat":"india","words":")`, `${1}0`)
	f.caught(x.For(chain.Public), audit.Mail{}, "does not hash to the link")
}

func TestAGameWithSharedDicePasses(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	for game := f.game(); !game.Over; game = f.game() {
		switch seat := game.Waiting[0]; {
		case strings.Contains(f.last(seat).text, "YOUR LUCK"):
			f.reply(seat, f.luck(seat), ledger.Accepted)
		case strings.Contains(f.last(seat).text, "To save a mail"):
			f.reply(seat, "DEFAULT\n"+f.luck(seat), ledger.Accepted)
		default:
			f.reply(seat, "DEFAULT", ledger.Accepted)
		}
	}
	r := f.audit()
	mail := f.saved().Verify()
	if !r.Passed || !mail.Passed || len(f.rolls()) < 2 {
		t.Error(r.Findings, mail.Findings, len(f.rolls()))
	}
}

func TestASeatThatWithholdsItsLinkCanLoseTheGame(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	f.reply("pakistan", f.luck("pakistan"), ledger.Accepted)
	f.reply("pakistan", "CLAIM", ledger.Refused)
	f.tick(97 * time.Hour)
	f.reply("india", "CLAIM", ledger.Refused)
	expect(t, f.reply("pakistan", "CLAIM", ledger.Accepted), "india: pakistan claims the game", "pakistan: GAME OVER")
	if r := f.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestAClaimBeforeTheGraceHasRunOutFailsTheAudit(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	f.reply("pakistan", f.luck("pakistan"), ledger.Accepted)
	f.tick(97 * time.Hour)
	f.mustRule("pause")
	f.reply("pakistan", "CLAIM", ledger.Refused)
	f.mustRule("resume")
	f.tick(97 * time.Hour)
	f.reply("pakistan", "CLAIM", ledger.Accepted)
	x, _ := f.forge(`("default":.*?"expires":")2027`, `${1}2028`)
	f.caught(x, audit.Mail{}, "before the grace had run out")
}

func TestASpentChainCannotJoinAgain(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	f.reply("pakistan", f.luck("pakistan"), ledger.Accepted)
	f.mustRule("substitute india meera@example.org")
	for n := range 2 {
		expect(t, f.reply("pakistan", "JOIN "+f.link("pakistan", n), ledger.Refused), "pakistan: is spent")
	}
	f.reply("pakistan", "JOIN "+dice.Hash("a new chain"), ledger.Accepted)
	if r := f.audit(); !r.Passed || !strings.Contains(strings.Join(r.Unchecked, " "), "a new dice chain") {
		t.Error(r)
	}
}

func TestASeatMayResignWhileARollWaits(t *testing.T) {
	t.Parallel()
	f := newFinal(t, "b")
	f.reply("india", "RESIGN", ledger.Unconfirmed)
	confirm := regexp.MustCompile(`CONFIRM\s+\w+`).FindString(f.last("india").text)
	expect(t, f.reply("india", strings.Join(strings.Fields(confirm), " "), ledger.Accepted),
		"india: GAME OVER", "pakistan: pakistan wins")
	f.passes()
}
