package pbem_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/audit"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/transport"
)

// Each test here tries one thing that docs/protocol.md says cannot be done.

func (o *office) rolls() []dice.Roll {
	x, _ := o.export()
	h, err := history.Read(x.Entries)
	must(o.t, err)
	return h.Dice().Rolls
}

func (o *office) caught(x chain.Export, mail audit.Mail, want string) {
	o.t.Helper()
	f := audit.Game(rulesets, audit.Evidence{Export: x, Mail: mail}).Findings
	if !strings.Contains(fmt.Sprint(f), want) {
		o.t.Errorf("the audit finds %v, want %q", f, want)
	}
}

func TestAPlayerCannotForeseeOrSteerADie(t *testing.T) {
	t.Parallel()
	var seeds []string
	for _, fidget := range []string{
		"STATUS",
		"CHECK\nDEFAULT",
		"JOIN better words",
		"LUCK better words",
		`PRESS "x"`,
		"ALLOCATE 1 TAC reserve",
	} {
		o := kashmir(t)
		game := o.game()
		next := dice.Chain{Last: game.LastLink, Length: game.Links}.Link(2)
		_, err := o.Receive(t.Context(), transport.Mail{Raw: o.write("india", replyTo(o.last("india")), fidget)})
		must(t, err)
		o.flush()
		if strings.Contains(fmt.Sprint(o.tray), next) {
			t.Errorf("after %q, the next link has been mailed", fidget)
		}
		o.reply("india", "DEFAULT", ledger.Accepted)
		o.reply("pakistan", "DEFAULT", ledger.Accepted)
		seeds = append(seeds, o.rolls()[1].Seed)
		if seeds[0] != o.rolls()[1].Seed || o.rolls()[1].Link != next {
			t.Errorf("%q changed the next roll", fidget)
		}
	}
}

func TestAPlayerCannotSeeOrChangeSealedOrders(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", "ALLOCATE 3 TAC interdiction", ledger.Accepted)
	for _, m := range o.reply("pakistan", "STATUS\nHISTORY 1", ledger.Answered) {
		if strings.Contains(strings.ToLower(m.text+m.html+m.proof), "3 tac interdiction") {
			t.Errorf("Pakistan reads:\n%s", m.text)
		}
	}
	o.reply("pakistan", "COMMIT "+strings.Repeat("0", 64), ledger.Accepted)
	o.reply("india", "DEFAULT", ledger.Refused)
	o.reply("pakistan", "REVEAL 0f1e2d3c4b5a6978\nDEFAULT", ledger.Refused)
}

func TestAPlayerCannotActForASeatWithoutItsTicket(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	head := o.game().Head
	o.receive(o.write("india", "", "ORDERS aaaa-bbbb-cccc\nDEFAULT\nEND"), ledger.Refused)
	o.receive(o.write("india", replyTo(o.last("pakistan")), "RESIGN"), ledger.Unconfirmed)
	o.receive(o.write("india", "", "ADDRESS eve@example.org"), ledger.Refused)
	if o.game().Head != head {
		t.Error("the ledger has changed")
	}
}

func TestAPlayerCannotTakeBackARoll(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	asked := replyTo(o.last("pakistan"))
	o.reply("india", "DEFAULT", ledger.Accepted)
	answer := o.write("pakistan", asked, "DEFAULT")
	o.receive(answer, ledger.Accepted)
	before := fmt.Sprint(o.rolls())
	o.receive(answer, ledger.Duplicate)
	o.receive(o.write("pakistan", asked, "ALLOCATE 1 TAC air-superiority"), ledger.Refused)
	if fmt.Sprint(o.rolls()) != before {
		t.Error("the dice have changed")
	}
}

func TestTheHostCannotChangeADie(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	x, _ := o.forge(`"value":[1-6],"for"`, `"value":0,"for"`)
	o.caught(x.For(chain.Public), audit.Mail{}, "its seed makes die")
}

func TestTheHostCannotRewriteMailedHistory(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", `PRESS "I offer peace"`, ledger.Accepted)
	x, _ := o.forge(`"text":"I offer peace"`, `"text":"I offer war"`)
	o.caught(x.For(chain.Public), o.saved(), "was rewritten")
}

func TestTheHostCannotReadSelfSealedOrders(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	const salt = "0f1e2d3c4b5a6978"
	commitment := orders.Commitment("g", 2, "india", salt, []string{"allocate 3 tac interdiction"})
	o.reply("india", "COMMIT "+commitment, ledger.Accepted)
	x, _ := o.export()
	var all strings.Builder
	must(t, x.Write(&all))
	if strings.Contains(all.String(), "tac interdiction") || strings.Contains(all.String(), salt) {
		t.Error("the ledger holds the orders")
	}
	// Guessing the orders is no help without the salt.
	for _, known := range regexp.MustCompile(`[0-9a-f]{16,64}`).FindAllString(all.String(), -1) {
		if orders.Commitment("g", 2, "india", known, []string{"allocate 3 tac interdiction"}) == commitment {
			t.Error("the ledger holds the salt")
		}
	}
}

// hosted returns a game at its first allocation, with India played by the host.
func hosted(t *testing.T, words string) *office {
	t.Helper()
	o := newOffice(t)
	o.hostPlays = "india"
	o.start("kashmir")
	o.reply("pakistan", "JOIN", ledger.Accepted)
	o.reply("india", "JOIN", ledger.Accepted)
	if len(o.rolls()) > 0 {
		t.Fatal("a die was rolled before the guest gave words")
	}
	o.reply("india", "LUCK my own", ledger.Refused)
	o.reply("india", "STANDING auto", ledger.Refused)
	o.reply("pakistan", "LUCK "+words, ledger.Accepted)
	return o
}

func TestAHostWhoPlaysCannotForeseeADie(t *testing.T) {
	t.Parallel()
	o := hosted(t, "crows")
	twin := hosted(t, "magpies")
	a := o.rolls()[0]
	b := twin.rolls()[0]
	if a.Link != b.Link || a.Seed == b.Seed {
		t.Error("what the host knows decides the seed")
	}
	o.reply("india", "DEFAULT", ledger.Accepted)
	o.reply("pakistan", "DEFAULT\nLUCK crows", ledger.Refused)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	o.tick(1000 * time.Hour)
	if len(o.rolls()) != 1 {
		t.Error("a die was rolled with no new words")
	}
	x, _ := o.forge(`"luck":\{.*?\},`, ``)
	o.caught(x.For(chain.Public), audit.Mail{}, "no new LUCK from pakistan")
}

func TestAHostWhoPlaysCannotChangeItsOrdersAfterSeeingTheGuests(t *testing.T) {
	t.Parallel()
	o := hosted(t, "crows")
	o.reply("pakistan", "DEFAULT", ledger.Refused)
	o.reply("india", "ALLOCATE 3 TAC bombardment", ledger.Accepted)
	for _, second := range []string{
		"ALLOCATE 3 TAC air-superiority",
		"STANDING losses THEN LOSE TAC",
		`ADJUST c4i +1 "x"`,
	} {
		o.reply("india", second, ledger.Refused)
	}
	o.reply("pakistan", "DEFAULT\nLUCK magpies", ledger.Accepted)
	x, _ := o.forge(`("openings":.*?)bombardment`, `${1}air-superiority`)
	o.caught(x.For(chain.Public), audit.Mail{}, "do not match its commitment")
}

func TestARollOfTheGuestsOwnLeavesTheHostBound(t *testing.T) {
	t.Parallel()
	o := hosted(t, "crows")
	step := o.game().Step
	o.reply("india", "ALLOCATE 3 TAC bombardment", ledger.Accepted)
	expect(t, o.reply("pakistan", `ROLL 1d6 "weather"`, ledger.Accepted), "pakistan: YOUR LUCK")
	expect(t, o.reply("pakistan", "LUCK rooks", ledger.Accepted), "india: rolls 1d6", "pakistan: WHAT YOU ARE ASKED")
	o.reply("india", "DEFAULT", ledger.Refused)
	if o.game().Step != step {
		t.Error("the roll has closed the step")
	}
	o.reply("pakistan", "ALLOCATE 1 TAC interdiction\n"+`ROLL 2d6 "morale"`, ledger.Accepted)
	expect(t, o.reply("pakistan", "LUCK ravens", ledger.Accepted),
		"india: > pakistan: allocate 1 tac interdiction", "pakistan: rolls 2d6")
	o.mustRule("adjudicate draw")
	o.passes()
}

func TestWordsThatJoinedCannotBeLuck(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.hostPlays = "india"
	o.start("kashmir")
	o.reply("pakistan", "JOIN crows", ledger.Accepted)
	o.reply("india", "JOIN", ledger.Accepted)
	expect(t, o.reply("pakistan", "LUCK crows", ledger.Refused), "pakistan: Choose new ones")
}
